#include "cli/editing.h"

#include "base/path.h"
#include "cli/message.h"
#include "cli/result.h"
#include "record/print.h"

bool xr_is_in_scope(xr_job *job, const xr_editing *editing, const xr_node *node)
{
    return editing->paths.count == 0 ||
           xr_shows_path(&(xr_view){.paths = editing->paths}, xr_path_of(job->arena, node));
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

static bool write_changed(xr_job *job, const xr_file *file, const xr_buffer *changes)
{
    xr_file packed;
    return !xr_failed(&job->error) &&
           xr_pack_tree(file->tree.root, job->arena, job->encoder, &packed, &job->error) &&
           (job->tool->dry_run || xr_write_edited(job, file, packed.bytes, xr_contents(changes)));
}

bool xr_finish_edit(xr_job *job, const xr_file *file, xr_buffer *changes)
{
    const xr_tool *const tool = job->tool;
    bool done = !xr_failed(&job->error);
    if (changes->failed || job->arena->failed)
        done = xr_fail(&job->error, "out of memory");
    else if (changes->size > 0)
        done = write_changed(job, file, changes);
    else if (done && !tool->in_place && !tool->directory && !tool->dry_run &&
             (!tool->output || ((const xr_editing *)job->context)->matched))
        done = xr_write_edited(job, file, file->bytes, (xr_bytes){0});
    if (done && changes->size > 0 && tool->dry_run)
        xr_put(job->out, changes->data, changes->size);
    xr_buffer_free(changes);
    return done;
}

int xr_run_editor(xr_tool *tool, bool (*on_file)(xr_job *job, xr_file *file), xr_editing *editing,
                  const char *missing)
{
    if (xr_names_several(tool->operands) && !tool->in_place && !tool->directory && !tool->dry_run)
        xr_usage_error(tool, "several files need -i, -C DIR or -n");
    const int status = xr_run_tool(tool, &(xr_work){.on_file = on_file, .context = editing});
    if (status != XR_EXIT_OK || editing->matched)
        return status;
    xr_print_message(tool, "%s", missing);
    return XR_EXIT_BAD_INPUT;
}
