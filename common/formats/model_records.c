#include "formats/model_records.h"

#include <stdio.h>

xr_node *xr_newest_branch(const xr_node *node, const char *label)
{
    xr_node *found = xr_branch(node, label);
    for (int32_t generation = 1; !found && generation >= 0; generation--) {
        char old[64];
        snprintf(old, sizeof old, "%s_v%d", label, generation);
        found = xr_branch(node, old);
    }
    return found;
}

const xr_node *xr_holder_of_object_flags(const xr_node *root)
{
    const xr_node *const branch = xr_branch(root, "object_flags");
    return branch ? branch : root;
}

size_t xr_count_indices(const xr_node *branch)
{
    return 3 * xr_count_rows(branch, "triangle") + xr_count_rows(branch, "index");
}

int64_t xr_motion_flags(const xr_node *motion)
{
    const bool fx = xr_get_integer(motion, "fx") ||
                    (xr_record(motion, "kind") && !xr_get_integer(motion, "kind"));
    return xr_get_integer(motion, "flags") | (fx ? XR_MOTION_FX : 0) |
           (xr_get_integer(motion, "stop_at_end") ? XR_STOP_AT_END : 0);
}

xr_node *xr_motion_refs_of(const xr_node *root)
{
    xr_node *const old = xr_branch(root, "motion_refs_soc");
    xr_node *const refs = old ? old : xr_branch(root, "motion_refs");
    XR_RECORDS (record, refs, "motion_ref")
        if (record->text[0])
            return refs;
    return NULL;
}

xr_strings xr_motion_ref_names(xr_arena *arena, const xr_node *refs)
{
    xr_strings names = {XR_NEW(arena, const char *, xr_count_records(refs, "motion_ref")), 0};
    XR_RECORDS (record, refs, "motion_ref") {
        const xr_text name = xr_trim(xr_text_of(record->text));
        if (name.size > 0)
            names.items[names.count++] = xr_copy(arena, name.data, name.size);
    }
    return names;
}
