/* Prints where -G or -L leads for each input. Usage: find-asset [--object] --name PATTERN FILE...
 */
#include "cli/gamedata.h"

typedef struct {
    xr_gamedata gamedata;
    const char *name;
    bool in_library;
} lookup;

static bool print_matches(xr_job *job)
{
    lookup *const wanted = job->context;
    xr_places *const places =
        (wanted->in_library ? xr_job_library : xr_job_places)(job, &wanted->gamedata);
    const char *const pattern = xr_to_cp1251(job->arena, wanted->name);
    xr_assets found;
    if (!places || !pattern || !xr_match_assets(places, pattern, &found, &job->error))
        return false;
    for (size_t i = 0; i < found.count; i++)
        xr_putf(job->out, "%s\n", found.items[i]->path);
    return !xr_places_are_empty(places) || xr_fail(&job->error, "no places");
}

int main(int argc, char **argv)
{
    xr_tool tool = {.name = "find-asset",
                    .formats = xr_all_formats(),
                    .usage = "",
                    .summary = "",
                    .example = ""};
    lookup wanted = {.name = "*"};
    const xr_option table[] = {
        {0, "name", "PATTERN", "what to find", .text = &wanted.name},
        {0, "object", NULL, "look in the library", .flag = &wanted.in_library},
        XR_OPTION_GAMEDATA(wanted.gamedata),
        XR_OPTION_LIBRARY(wanted.gamedata),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_gamedata_open(&wanted.gamedata, &tool);
    const int status = xr_run_tool(&tool, &(xr_work){.on_path = print_matches, .context = &wanted});
    xr_gamedata_close(&wanted.gamedata);
    return status;
}
