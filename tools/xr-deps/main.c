#include "deps.h"

#include "cli/listed_path.h"

#include <inttypes.h>

bool is_new(xr_names *set, const char *key)
{
    if (!key || xr_names_find(set, key))
        return false;
    const char *const copy = xr_copy(set->arena, key, strlen(key));
    return copy && xr_names_add(set, copy);
}

const char *identity_of(xr_arena *arena, const char *path)
{
    const xr_status status = path ? xr_status_of(path) : (xr_status){0};
    return status.exists ? xr_sprintf(arena, "%" PRIu64 ":%" PRIu64, status.device, status.inode)
                         : NULL;
}

void print_path(xr_job *job, const char *path)
{
    const deps *const run = job->context;
    if (run->line_end == '\0')
        xr_putf(job->out, "%s%s%c", path[0] == '-' ? "./" : "", path, '\0');
    else if (xr_has_control_character(path))
        xr_complain(
            job, "%s is left out: a name with a line end or another control character needs --null",
            path);
    else
        xr_list_path(job->out, path);
}

static bool is_outside_git(const xr_tool *tool, const char *path)
{
    (void)tool;
    return !strstr(path, "/.git/") && strncmp(path, ".git/", 5) != 0;
}

static int run_with(xr_tool *tool, deps *run, xr_work work)
{
    xr_names *const tables[] = {&run->met, &run->names_on_disk, &run->named.words,
                                &run->named.starts, &run->named.referred};
    for (size_t i = 0; i < XR_COUNT(tables); i++)
        tables[i]->arena = &run->arena;
    run->named.patterns.arena = &run->arena;
    work.context = run;
    work.gathers = true;
    const int status = xr_run_tool(tool, &work);
    xr_gamedata_close(&run->gamedata);
    xr_buffer_free(&run->tree_names);
    xr_buffer_free(&run->candidates);
    xr_arena_free(&run->arena);
    return status;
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
    deps run = {0};
    bool unused = false, closure = false, header = false, null = false;
    const xr_option table[] = {
        {0, "missing", NULL, "only references that lead nowhere", .flag = &run.only_missing},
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
        xr_usage_error(&tool, "--header is for rows, and --null for --unused and --closure");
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
                         .serial = true};
    if (unused)
        work = (xr_work){.on_path = survey_file,
                         .wants = is_outside_git,
                         .finish = print_unused,
                         .serial = true};
    return run_with(&tool, &run, work);
}
