#include "cli/editing.h"

#include "base/cleanup.h"
#include "cli/guard.h"
#include "cli/inputs.h"
#include "cli/listed_path.h"
#include "cli/message.h"
#include "cli/result.h"
#include "record/print.h"

static void release_signals(void *held)
{
    xr_release_signals(held);
}

/* Neither a signal nor a lack of memory may come between replacing a file and listing it. */
static bool replace_and_list(xr_job *job, const char *path, xr_bytes bytes, xr_bytes listing)
{
    if (listing.size == 0 && !job->tool->dry_run) {
        xr_buffer line = {0};
        xr_list_path(&line, path);
        listing.size = line.size;
        listing.data = (const uint8_t *)xr_keep_string(job->arena, &line);
    }
    xr_room(job->out, listing.size);
    xr_held_signals held = xr_hold_signals();
    xr_push_cleanup(release_signals, &held);
    const bool done = xr_write_result(job, path, bytes);
    if (done)
        xr_put(job->out, listing.data, listing.size);
    xr_flush_job(job, false);
    xr_pop_cleanup();
    return done;
}

/* Replaces the file that the job's records were dumped from. */
static bool replace_dumped_file(xr_job *job, const xr_file *file, xr_bytes bytes, xr_bytes listing)
{
    if (!file->name || strcmp(file->name, "-") == 0)
        return xr_fail(&job->error,
                       "-i needs the FILE: of each record; use xr-dump -H on named files");
    if (!file->has_source)
        return xr_fail(&job->error, "-i needs the `source` record that xr-dump -H writes");
    int lock = xr_is_same_file(file->name, job->path) ? XR_NO_LOCK : xr_lock_file(file->name);
    xr_push_cleanup(xr_release_file_lock, &lock);
    xr_input input = {0};
    xr_push_cleanup(xr_release_input, &input);
    xr_bytes old = {0};
    const bool changes = xr_input_open(&input, file->name, &job->error) &&
                         xr_input_all(&input, &old, &job->error) && !xr_same_bytes(old, bytes);
    if (changes && !xr_matches_source(file, old))
        xr_fail(&job->error, "not replaced: it is not the file that these records were dumped "
                             "from, or has changed since; dump it again");
    xr_pop_cleanup();
    const bool done =
        !xr_failed(&job->error) && (!changes || replace_and_list(job, file->name, bytes, listing));
    xr_pop_cleanup();
    return done;
}

/* Under -C, the FILE: of some records may lead to a file other than the one they were dumped from.
 */
static bool would_replace_unrelated_file(xr_job *job, const xr_file *file, const char *path)
{
    xr_bytes old;
    return job->from_records && job->name != job->path && job->tool->directory &&
           xr_status_of(path).is_file &&
           !(file->has_source && xr_read_file(job->arena, path, &old, &(xr_error){0}) &&
             xr_matches_source(file, old));
}

bool xr_write_edited(xr_job *job, const xr_file *file, xr_bytes bytes, xr_bytes listing)
{
    if (job->tool->in_place && xr_job_name_in_archive(job) && !xr_path_exists(job->name))
        return xr_refuse_archived_edit(&job->error);
    if (job->tool->in_place && job->from_records)
        return replace_dumped_file(job, file, bytes, listing);
    if (job->tool->in_place && !file->name)
        return xr_fail(&job->error, "-i needs a named file; it cannot replace standard input");
    if (job->tool->in_place)
        return xr_same_bytes(file->bytes, bytes) ||
               replace_and_list(job, file->name, bytes, listing);
    const char *const path = xr_result_path(job, NULL);
    if (!path || !xr_check_format_of_target(job, path, file->format->signature, bytes))
        return false;
    return would_replace_unrelated_file(job, file, path)
               ? xr_write_with_backup(job, job->tool->directory, path, bytes)
               : xr_write_result(job, path, bytes);
}

bool xr_is_in_chosen_paths(xr_job *job, const xr_node *node)
{
    const xr_editor *const editor = job->context;
    return editor->paths.count == 0 ||
           xr_shows_path(&(xr_record_filter){.paths = editor->paths}, xr_path_of(job->arena, node));
}

/* A value is spelled as in a record already, but a spreadsheet must not take it for a formula. */
static void put_value(xr_buffer *changes, const xr_node *record, const char *value)
{
    const bool is_text = record->kind >= XR_STRING && record->kind != XR_WORDS;
    xr_put_byte(changes, '\t');
    if (value && is_text && value[0] && strchr("=+-@\"", value[0]))
        xr_putf(changes, "%%%02X", (uint8_t)*value++);
    xr_puts(changes, value ? value : "-");
}

void xr_list_change(xr_job *job, xr_buffer *changes, const xr_node *record, const char *before,
                    const char *after)
{
    xr_put_file_cell(changes, job->name);
    xr_put_byte(changes, ':');
    xr_put_path(changes, record);
    xr_putf(changes, "\t%s", record->key);
    put_value(changes, record, before);
    put_value(changes, record, after);
    xr_put_byte(changes, '\n');
}

static bool write_changes(xr_job *job, const xr_file *file, xr_bytes changes)
{
    const xr_tool *const tool = job->tool;
    const xr_editor *const editor = job->context;
    if (changes.size == 0) {
        const bool passes_on = !tool->in_place && !tool->directory && !tool->dry_run &&
                               (!tool->output || editor->matched);
        return !passes_on || xr_write_edited(job, file, file->bytes, changes);
    }
    xr_file packed;
    if (!xr_pack_tree(file->tree.root, job->arena, job->encoder, &packed, &job->error))
        return false;
    if (tool->dry_run)
        xr_put(job->out, changes.data, changes.size);
    return tool->dry_run || xr_write_edited(job, file, packed.bytes, changes);
}

static bool edit_file(xr_job *job, xr_file *file)
{
    const xr_editor *const editor = job->context;
    xr_buffer changes = {0};
    xr_push_cleanup(xr_release_buffer, &changes);
    const bool done = editor->edit(job, file, &changes) && !xr_failed(&job->error) &&
                      write_changes(job, file, xr_contents(&changes));
    xr_pop_cleanup();
    return done;
}

int xr_run_editor(xr_tool *tool, xr_editor *editor, const char *no_match)
{
    const bool has_one_output = !tool->in_place && !tool->directory && !tool->dry_run;
    if (has_one_output && xr_may_be_several_files(tool->operands))
        xr_usage_error(tool, "several files need -i, -C DIR or -n");
    if (has_one_output && tool->operands.count == 1 &&
        xr_is_archive_operand(tool, tool->operands.items[0]))
        xr_usage_error(tool,
                       "the files of an archive need -C DIR or -n; or name one as ARCHIVE:NAME");
    const int status = xr_run_tool(tool, &(xr_work){.on_file = edit_file, .context = editor});
    if (status != XR_EXIT_OK || editor->matched)
        return status;
    xr_print_message(tool, "%s", no_match);
    return XR_EXIT_BAD_INPUT;
}
