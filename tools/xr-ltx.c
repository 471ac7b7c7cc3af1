/* xr-ltx prints the keys of a config as the game sees them: with includes followed, parents applied
 * and overrides merged. */
#include "base/path.h"
#include "base/print_number.h"
#include "base/sort.h"
#include "cli/config_input.h"
#include "record/escape.h"
#include "record/print.h"

#include <stdatomic.h>

enum { MOST_MESSAGES = 20 };

typedef struct {
    xr_gamedata gamedata;
    const xr_game *game; /* NULL without --game */
    xr_globs sections;
    xr_record_filter keys;
    bool with_origin;
    atomic_bool matched;
} listing;

/* Most other configs in a folder are parts of this one, and lack their parents when read alone. */
static bool is_main_config(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_same_name(xr_base_name(path), "system.ltx");
}

static void say_faults(xr_job *job, const xr_config *config)
{
    const char *const input = job->name;
    size_t said[2] = {0};
    bool lacks_parent = false;
    for (size_t i = 0; i < config->faults.count; i++) {
        const xr_config_fault *const fault = &config->faults.items[i];
        job->failed |= fault->is_fatal;
        lacks_parent |= fault->kind == XR_FAULT_MISSING_PARENT;
        job->name = xr_sprintf(job->arena, "%s:%u", fault->place.file->path, fault->place.line);
        if (said[fault->is_fatal]++ < MOST_MESSAGES)
            xr_say(job, "%s%s", fault->is_fatal ? "" : "warning: ", fault->message);
    }
    job->name = input;
    xr_say_count(
        job, said[0] + said[1] - xr_min(said[0], MOST_MESSAGES) - xr_min(said[1], MOST_MESSAGES),
        "further faults, which xr-lint --all lists");
    if (lacks_parent && input && !is_main_config(job->tool, input))
        xr_say(job, "if system.ltx includes this file, the parents may be defined there; name "
                    "system.ltx instead, and choose sections with --section");
}

/* `head` is all that comes before the key in each row. */
static void print_section(xr_job *job, const xr_section *section, xr_buffer *head)
{
    listing *const list = job->context;
    xr_escape(head, xr_text_of(section->name), XR_AS_LABEL);
    xr_put_byte(head, '\t');
    bool matched = list->keys.keys.count == 0;
    for (size_t i = 0; i < section->keys.count; i++) {
        const xr_config_key *const key = section->keys.items[i];
        if (list->keys.keys.count > 0 && !xr_shows_key(&list->keys, key->name))
            continue;
        matched = true;
        xr_put(job->out, head->data, head->size);
        xr_escape(job->out, xr_text_of(key->name), XR_AS_STRING);
        xr_put_byte(job->out, '\t');
        xr_escape(job->out, xr_text_of(key->value), XR_AS_STRING);
        if (list->with_origin) {
            xr_put_byte(job->out, '\t');
            xr_put_file_cell(job->out, key->place.file->path);
            xr_put_byte(job->out, ':');
            xr_put_integer(job->out, key->place.line);
        }
        xr_put_byte(job->out, '\n');
    }
    if (matched)
        list->matched = true;
}

static int by_name(const void *left, const void *right)
{
    return strcmp((*(const xr_section *const *)left)->name,
                  (*(const xr_section *const *)right)->name);
}

static void print_config(xr_job *job, xr_sections sections)
{
    const listing *const list = job->context;
    xr_buffer head = {0};
    if (job->several) {
        xr_escape(&head, xr_text_of(job->name ? job->name : "-"), XR_AS_FILE);
        xr_put_byte(&head, ':');
    }
    const size_t prefix = head.size;
    xr_sort(sections.items, sections.count, sizeof(xr_section *), by_name);
    for (size_t i = 0; i < sections.count; i++, head.size = prefix)
        if (!sections.items[i]->is_deleted &&
            xr_is_selected(list->sections, sections.items[i]->name))
            print_section(job, sections.items[i], &head);
    xr_buffer_free(&head);
}

static bool list_config(xr_job *job, xr_file *file)
{
    listing *const list = job->context;
    xr_config_input input;
    if (!xr_locate_config(job, &list->gamedata, job->arena, &input))
        return false;
    xr_config config = xr_start_config(job, &list->gamedata, job->arena, &input, list->game);
    xr_read_config(&config, &input.file,
                   (xr_text){(const char *)file->bytes.data, file->bytes.size});
    xr_inherit_keys(&config);
    say_faults(job, &config);
    print_config(job, config.sections);
    return !xr_failed(&job->error);
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-ltx",
        .usage = "[--section GLOB] [-k KEY,...] [--origin] [--game " XR_GAME_NAMES
                 "] [-G PLACE] [-f FORMAT] [-j N] [-o FILE] [FILE|DIR...]",
        .summary = "Print the keys of a config as the game sees them.",
        .example = "xr-ltx --section 'wpn_ak74*' -k cost gamedata/configs/system.ltx",
        .formats = {{&xr_ltx_format}},
    };
    listing list = {0};
    const char *game = NULL;
    const xr_option table[] = {
        {0, "section", "GLOB", "only these sections", .globs = &list.sections},
        {'k', "keys", "KEY,...", "only these keys", .list = &list.keys.keys},
        {0, "origin", NULL, "add the file and line that set each value", .flag = &list.with_origin},
        {0, "game", XR_GAME_NAMES, "read as this engine does (default: accept all)", .text = &game},
        XR_OPTION_GAMEDATA(list.gamedata),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        XR_OPTION_OUTPUT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    list.game = game ? xr_game_named(game) : NULL;
    for (size_t i = 0; i < list.keys.keys.count; i++) {
        const char *const stored = xr_to_cp1251(&tool.arena, list.keys.keys.items[i]);
        list.keys.keys.items[i] = stored ? stored : list.keys.keys.items[i];
    }
    const bool filters = list.sections.count > 0 || list.keys.keys.count > 0;
    xr_gamedata_open(&list.gamedata, &tool);
    const int status = xr_run_tool(&tool, &(xr_work){.on_file = list_config,
                                                     .wants = is_main_config,
                                                     .context = &list,
                                                     .gathers = true});
    xr_gamedata_close(&list.gamedata);
    return filters && !list.matched ? XR_EXIT_BAD_INPUT : status;
}
