/* xr-mv moves an asset and rewrites the references to it. This file reads the options, and has
 * every file of the game searched on all cores; mv.h is the guide. */
#include "mv.h"

#include "base/output.h"
#include "cli/listed_path.h"
#include "cli/message.h"
#include "record/escape.h"

#include <stdatomic.h>

typedef struct {
    plan *work;
    xr_assets files;
    outcome *outcomes;
    atomic_size_t next;
    xr_mutex lock;
    size_t first_failure; /* the file whose error is in the plan; so -j does not change which */
} search;

static void search_files(void *context)
{
    search *const all = context;
    xr_arena arena = {0};
    for (size_t i; (i = all->next++) < all->files.count; xr_arena_reset(&arena)) {
        xr_error error = {0};
        if (all->files.items[i]->name[0] == '.' || /* such as .git */
            rewrite_file(all->work, all->files.items[i], i, &arena, &all->outcomes[i], &error))
            continue;
        xr_lock(&all->lock);
        if (i < all->first_failure) {
            all->first_failure = i;
            *all->work->error = error;
        }
        xr_unlock(&all->lock);
    }
    xr_arena_free(&arena);
}

static void list_moves(const plan *work, xr_buffer *out)
{
    for (const move *at = work->moves.items; at < work->moves.items + work->moves.count; at++) {
        xr_put_listed_path(out, at->file->path);
        xr_putf(out, "\tfile\t%s\t%s\n", xr_as_cell(work->arena, at->file->name, XR_AS_TEXT),
                xr_as_cell(work->arena, at->new_name, XR_AS_TEXT));
    }
}

static void say_tally(const plan *work, tally files, const char *what)
{
    if (files.count == 1)
        xr_print_message(work->tool, "%s: %s", files.first, what);
    else if (files.count > 1)
        xr_print_message(work->tool, "%s and %zu more: %s", files.first, files.count - 1, what);
}

/* The rows are printed only once they are true, since a closed pipe ends the program. */
static bool report(const search *all)
{
    const plan *const work = all->work;
    xr_output *const output = XR_NEW(work->arena, xr_output, 1);
    for (size_t i = 0; i < all->files.count; i++) {
        xr_text rest = {(const char *)all->outcomes[i].messages.data,
                        all->outcomes[i].messages.size};
        while (rest.size > 0) {
            const xr_text line = xr_next_piece(&rest, '\n');
            xr_print_message(work->tool, "%.*s", (int)line.size, line.data);
        }
    }
    say_tally(work, work->unasked,
              "the engine may load it by the old name, which cannot be rewritten");
    say_tally(work, work->newly_unasked,
              "the engine may load it by the new name, even where nothing refers to it");
    say_tally(work, work->replacing,
              "it replaced a file of the game, which shows again under the old name");
    say_tally(work, work->parted,
              "the game finds it by the name of a texture or model, and only one of the two "
              "moves; give the other the same name");
    if (!xr_output_open(output, "-", work->error))
        return false;
    list_moves(work, &output->buffer);
    for (size_t i = 0; i < all->files.count; i++)
        xr_output_write(output, xr_contents(&all->outcomes[i].rows));
    return xr_output_commit(output, work->error);
}

static bool commit(const search *all)
{
    const plan *const work = all->work;
    step_list steps = {0};
    for (size_t i = 0; i < all->files.count; i++)
        if (all->outcomes[i].is_staged)
            add_replacement(work, &steps, i, all->files.items[i]->path);
    for (size_t i = 0; i < work->steps.count; i++)
        add_renaming(work, &steps, work->steps.items[i]);
    return commit_journal(work, steps);
}

static bool move_and_rewrite(plan *work)
{
    const xr_tool *const tool = work->tool;
    search all = {work, .lock = XR_NEW_MUTEX, .first_failure = SIZE_MAX};
    if (!plan_moves(work) || !xr_match_assets(work->places, "*", &all.files, work->error) ||
        (!tool->dry_run && !start_journal(work)))
        return false;
    all.outcomes = XR_NEW(work->arena, outcome, all.files.count);
    xr_run_on_threads(xr_thread_count(tool), search_files, &all);
    if (xr_failed(work->error) && !tool->dry_run)
        remove_journal(work);
    const bool done = !xr_failed(work->error) && (tool->dry_run || commit(&all)) && report(&all);
    for (size_t i = 0; i < all.files.count; i++) {
        xr_buffer_free(&all.outcomes[i].rows);
        xr_buffer_free(&all.outcomes[i].messages);
    }
    return done;
}

static bool run(plan *work, xr_strings given)
{
    xr_strings places = {0};
    bool is_done = false;
    XR_APPEND(work->arena, places, work->root);
    for (size_t i = 0; i < given.count; i++)
        XR_APPEND(work->arena, places, given.items[i]);
    const int lock = xr_lock_folder(work->root[0] ? work->root : ".");
    const bool is_sound = recover_journal(work, &is_done);
    if (is_sound && !is_done && (work->places = xr_places_open(places, work->error))) {
        is_done = move_and_rewrite(work);
        xr_libraries_close(&work->libraries);
        xr_places_close(work->places);
    }
    xr_release_lock(lock);
    return is_done;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-mv",
        .usage = "[-n] [-G PLACE] [-j N] OLD NEW",
        .summary = "Move an asset or a folder of them, and rewrite the references to it.",
        .example = "xr-mv -G gamedata textures/wpn/ak74.dds textures/wpn/ak/body.dds",
    };
    xr_gamedata gamedata = {0};
    const xr_option table[] = {
        XR_OPTION_GAMEDATA(gamedata),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    const char *const old = xr_take_operand(&tool, "OLD");
    const char *const new = xr_take_operand(&tool, "NEW");
    if (tool.operands.count > 0)
        xr_usage_error(&tool, "it moves one file or folder at a time; give only OLD and NEW");
    xr_set_up_signals();
    xr_gamedata_open(&gamedata, &tool);
    xr_error error = {0};
    plan work = {&tool,
                 &tool.arena,
                 &error,
                 .libraries.lock = XR_NEW_MUTEX,
                 .move_numbers.arena = &tool.arena,
                 .watched.arena = &tool.arena};
    const bool done = read_operands(&work, gamedata.paths, old, new) && run(&work, gamedata.paths);
    if (!done)
        xr_print_message(&tool, "%s", error.text);
    xr_gamedata_close(&gamedata);
    xr_arena_free(&tool.arena);
    return done ? XR_EXIT_OK : XR_EXIT_BAD_INPUT;
}
