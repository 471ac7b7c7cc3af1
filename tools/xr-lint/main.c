/* xr-lint reports what in a game file would stop the game or the SDK. This file reads the options;
 * lint.h is the guide to the checks. */
#include "findings.h"

#include "cli/message.h"

#include <stdio.h>

static void disable(const xr_tool *tool, lint_run *run, const char *list)
{
    for (xr_text rest = xr_text_of(list); rest.data;) {
        const xr_text name = xr_trim(xr_next_piece(&rest, ','));
        const rule *const row = rule_named(name);
        if (!row->name)
            xr_usage_error(tool, "there is no rule `%.*s`; --rules lists them", XR_SHOW(name));
        run->disabled[row - rules] = true;
    }
}

static int print_rules(const lint_run *run)
{
    for (const rule *row = rules; row->name; row++)
        printf("%s\t%s\t%s\n", row->name,
               run->disabled[row - rules] ? "off"
               : is_error(run, row)       ? "error"
                                          : "warning",
               row->summary);
    if (fflush(stdout) == 0)
        return XR_EXIT_OK;
    perror("xr-lint: standard output");
    return XR_EXIT_BAD_INPUT;
}

/* Input in the form of records is packed even if xr-pack would refuse it, so that all its faults
 * are reported, just as those of the binary file would be. */
static bool examine_input(xr_job *job)
{
    job->input_encoder->force = true;
    return xr_each_file(job, examine);
}

static bool finish(xr_job *job)
{
    check_configs(job);
    return print_findings(job) && !xr_failed(&job->error);
}

static int examine_all(xr_tool *tool, lint_run *run, const char *baseline)
{
    const xr_work work = {.on_path = examine_input,
                          .finish = finish,
                          .always_finishes = true,
                          .context = run,
                          .gathers = true,
                          .reads_archived = true};
    xr_error error = {0};
    int status = XR_EXIT_BAD_INPUT;
    xr_gamedata_open(&run->gamedata, tool);
    run->summarised.arena = &run->arena;
    run->rows = (xr_names){&run->arena, .is_exact = true};
    run->on_disk = (xr_names){&run->arena, .is_exact = true};
    if (!baseline || read_baseline(run, baseline, &error))
        status = xr_run_tool(tool, &work);
    else
        xr_print_message(tool, "%s", error.text);
    xr_libraries_close(&run->libraries);
    xr_gamedata_close(&run->gamedata);
    xr_arena_free(&run->arena);
    xr_arena_free(&tool->arena);
    return status;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-lint",
        .usage = "[--game " XR_GAME_NAMES
                 "] [-G PLACE] [--errors] [--all] [--baseline FILE] [FILE|DIR...]",
        .summary = "Find what would stop the game or the SDK, before they do.",
        .example = "xr-lint -G gamedata gamedata/meshes",
        .formats = xr_all_formats(),
    };
    lint_run run = {.lock = XR_NEW_MUTEX, .libraries.lock = XR_NEW_MUTEX};
    const char *game = NULL, *baseline = NULL;
    xr_strings disabled = {0};
    bool lists_rules = false;
    const xr_option table[] = {
        XR_OPTION_GAME(game),
        {0, "disable", "RULE,...", "switch these rules off", .list = &disabled},
        {0, "errors", NULL, "print no warnings", .flag = &run.errors_only},
        {0, "all", NULL, "print every finding instead of counting repeats", .flag = &run.lists_all},
        {0, "baseline", "FILE", "hide the findings that an earlier run wrote to FILE",
         .text = &baseline},
        {0, "rules", NULL, "list the rules", .flag = &lists_rules},
        XR_OPTION_GAMEDATA(run.gamedata),
        XR_OPTION_LIBRARY(run.gamedata),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        XR_OPTION_OUTPUT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    run.game = xr_game_named(game);
    run.named_game = game ? run.game : NULL;
    for (size_t i = 0; i < disabled.count; i++)
        disable(&tool, &run, disabled.items[i]);
    if (!lists_rules)
        return examine_all(&tool, &run, baseline);
    xr_arena_free(&tool.arena);
    return print_rules(&run);
}
