/* xr-deps lists what game files refer to. This file reads the options; deps.h is the guide. */
#include "deps.h"

static bool is_outside_git(const xr_tool *tool, const char *path)
{
    (void)tool;
    return !strstr(path, "/.git/") && strncmp(path, ".git/", 5) != 0;
}

static bool may_have_references(const xr_tool *tool, const char *path)
{
    return tool->format
               ? !tool->format->extensions[0] || xr_has_extension(path, tool->format->extensions)
               : xr_has_known_extension(path) || is_lua_or_xml(path);
}

/* The file becomes the first input, since what is read depends on where it lies. */
static void ask_why(deps *run, xr_tool *tool, const char *file)
{
    const xr_strings others = tool->operands;
    run->why = name_for_why(&run->arena, file);
    if (!run->why || xr_is_folder(file))
        xr_usage_error(
            tool, "--why takes a file of gamedata, such as textures/wpn/ak74.dds, not `%s`", file);
    tool->operands = (xr_strings){0};
    XR_APPEND(&tool->arena, tool->operands, file);
    for (size_t i = 0; i < others.count; i++)
        XR_APPEND(&tool->arena, tool->operands, others.items[i]);
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-deps",
        .usage =
            "[--missing | --unused | --closure | --why FILE] [-G PLACE] [-L DIR] [FILE|DIR...]",
        .summary =
            "List what files refer to, what is missing, what nothing uses, or what uses a file.",
        .example = "xr-deps --closure meshes/chest.ogf | tar czf chest.tgz -T -",
        .formats = xr_all_formats(),
    };
    deps run = {.met.arena = &run.arena,
                .on_disk.arena = &run.arena,
                .named = new_mentions(&run.arena),
                .defined = {.lock = XR_NEW_MUTEX, .libraries.lock = XR_NEW_MUTEX}};
    const char *why = NULL;
    bool unused = false, closure = false, header = false, null = false;
    const xr_option table[] = {
        {0, "missing", NULL, "list only the references whose file is not found",
         .flag = &run.only_missing},
        {0, "unused", NULL, "list the models, textures, sounds and animations that nothing names",
         .flag = &unused},
        {0, "closure", NULL, "list the files and all that they need", .flag = &closure},
        {0, "why", "FILE", "list what uses FILE", .text = &why},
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
    if (run.only_missing + unused + closure + (why != NULL) > 1)
        xr_usage_error(&tool,
                       "--missing, --unused, --closure and --why exclude one another; choose one");
    if ((unused || closure) ? header : null)
        xr_usage_error(
            &tool, "--null goes only with --unused or --closure, and --header only without them");
    if (unused && tool.operands.count == 0)
        xr_usage_error(&tool, "--unused needs the folder whose files it is to judge, as in xr-deps "
                              "--unused gamedata");
    if (why)
        ask_why(&run, &tool, why);
    run.line_end = null ? '\0' : '\n';
    xr_gamedata_open(&run.gamedata, &tool);

    xr_work work = {.on_file = print_rows,
                    .wants = may_have_references,
                    .finish = finish_rows,
                    .always_finishes = true,
                    .heading = header ? "file\tkind\tname\tpath\n" : NULL};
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
    if (why)
        work = (xr_work){.on_path = survey_file,
                         .wants = is_outside_git,
                         .finish = finish_why,
                         .heading = header ? "file\tkind\tname\tplace\n" : NULL,
                         .serial = true};
    work.context = &run;
    work.gathers = true;
    const int status = xr_run_tool(&tool, &work);
    xr_libraries_close(&run.defined.libraries);
    xr_arena_free(&run.defined.arena);
    xr_gamedata_close(&run.gamedata);
    xr_arena_free(&run.arena);
    return status;
}
