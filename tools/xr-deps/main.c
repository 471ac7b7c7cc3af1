/* xr-deps lists what game files refer to. This file reads the options; deps.h is the guide. */
#include "deps.h"

static bool is_outside_git(const xr_tool *tool, const char *path)
{
    (void)tool;
    return !strstr(path, "/.git/") && strncmp(path, ".git/", 5) != 0;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-deps",
        .usage = "[--missing | --unused | --closure] [-G PLACE] [-L DIR] [FILE|DIR...]",
        .summary = "List what files refer to, what is missing, or what nothing uses.",
        .example = "xr-deps --closure meshes/chest.ogf | tar czf chest.tgz -T -",
        .formats = xr_all_formats(),
    };
    deps run = {.met.arena = &run.arena,
                .on_disk.arena = &run.arena,
                .named = {.words.arena = &run.arena,
                          .starts.arena = &run.arena,
                          .referred.arena = &run.arena,
                          .patterns.arena = &run.arena}};
    bool unused = false, closure = false, header = false, null = false;
    const xr_option table[] = {
        {0, "missing", NULL, "list only the references whose file is not found",
         .flag = &run.only_missing},
        {0, "unused", NULL, "list the models and textures that nothing names", .flag = &unused},
        {0, "closure", NULL, "list the files and all that they need", .flag = &closure},
        {0, "null", NULL, "end each listed file with a NUL", .flag = &null},
        XR_OPTION_HEADER(header),
        XR_OPTION_GAMEDATA(run.gamedata),
        XR_OPTION_LIBRARY(run.gamedata),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        XR_OPTION_OUTPUT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (run.only_missing + unused + closure > 1)
        xr_usage_error(&tool, "--missing, --unused and --closure exclude one another; choose one");
    if ((unused || closure) ? header : null)
        xr_usage_error(
            &tool, "--null goes only with --unused or --closure, and --header only without them");
    if (unused && tool.operands.count == 0)
        xr_usage_error(&tool, "--unused needs the folder whose files it is to judge, as in xr-deps "
                              "--unused gamedata");
    run.line_end = null ? '\0' : '\n';
    xr_gamedata_open(&run.gamedata, &tool);

    xr_work work = {.on_file = print_rows, .heading = header ? "file\tkind\tname\tpath\n" : NULL};
    if (closure)
        work = (xr_work){.on_file = print_closure,
                         .wants = is_outside_git,
                         .finish = finish_closure,
                         .takes_archive_whole = true,
                         .serial = true};
    if (unused)
        work = (xr_work){.on_path = survey_file,
                         .wants = is_outside_git,
                         .finish = print_unused,
                         .serial = true};
    work.context = &run;
    work.gathers = true;
    const int status = xr_run_tool(&tool, &work);
    xr_gamedata_close(&run.gamedata);
    xr_arena_free(&run.arena);
    return status;
}
