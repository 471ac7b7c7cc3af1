#include "cli/changed_records.h"

#include "formats/edit.h"
#include "record/outline.h"

const xr_node *xr_load_for_comparing(xr_job *job, xr_file *file)
{
    xr_decode_exactly(file, job->arena, job->encoder);
    if (xr_failed(&file->problem)) {
        xr_fail(&job->error, "not changed, since it is damaged: %s", file->problem.text);
        return NULL;
    }
    xr_tree copy;
    xr_node *const top = xr_start_tree(&copy, job->arena);
    return xr_add_copy(&copy, top, file->tree.root);
}

/* Most records still share their values with the copy, and then need no comparing. */
static bool has_same_values(const xr_node *a, const xr_node *b)
{
    return a->data == b->data || xr_same_values(a, b);
}

static const char *value_to_list(xr_arena *arena, const xr_node *record)
{
    if (!record)
        return NULL;
    return record->kind == XR_TABLE ? xr_sprintf(arena, "rows %u", record->count)
                                    : xr_values_as_text(arena, record);
}

/* Returns whether anything differs. */
static bool compare(xr_job *job, xr_buffer *changes, const xr_node *before, const xr_node *after,
                    bool stops_at_first)
{
    const xr_node *next_old = xr_first(before);
    bool differs = false;
    for (const xr_node *node = after->first; node && !(differs && stops_at_first);
         node = node->next) {
        const xr_node *const old = next_old && next_old->key == node->key ? next_old : NULL;
        next_old = old ? old->next : next_old;
        if (node->kind == XR_BRANCH) {
            differs |= compare(job, changes, old, node,
                               stops_at_first || strcmp(after->key, "motions") == 0);
        } else if (!old || !has_same_values(old, node)) {
            xr_list_change(job, changes, node, value_to_list(job->arena, old),
                           value_to_list(job->arena, node));
            differs = true;
        }
    }
    return differs;
}

void xr_list_changed_records(xr_job *job, xr_buffer *changes, const xr_node *before,
                             const xr_node *after)
{
    /* Unless the list is printed, it only has to show that the file changes. */
    compare(job, changes, before, after, !job->tool->in_place && !job->tool->dry_run);
}
