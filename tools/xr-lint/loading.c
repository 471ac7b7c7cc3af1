/* Tells which chunks of a compiled model the game loads, as only faults in those are errors. */
#include "lint.h"

#include "formats/edit.h"
#include "formats/ogf.h"
#include "record/print.h"

int64_t type_of(const xr_node *visual)
{
    return xr_get_integer(xr_branch(visual, "header"), "type");
}

const char *type_name(const lint *file, const xr_node *visual)
{
    const xr_node *const record = xr_record(xr_branch(visual, "header"), "type");
    return record ? xr_values_as_text(file->arena, record) : "normal";
}

bool is_skeleton(int64_t type)
{
    return type == XR_OGF_SKELETON_ANIM || type == XR_OGF_SKELETON_RIGID;
}

bool is_group(int64_t type)
{
    return is_skeleton(type) || type == XR_OGF_HIERARCHY;
}

bool is_skinned(int64_t type)
{
    return type == XR_OGF_SKINNED_PLAIN || type == XR_OGF_SKINNED_PROGRESSIVE;
}

bool is_progressive(int64_t type)
{
    return type == XR_OGF_PROGRESSIVE || type == XR_OGF_SKINNED_PROGRESSIVE;
}

bool is_skipped(const xr_node *visual, xr_text label)
{
    const int64_t type = type_of(visual);
    if (!xr_branch(visual, "header") || (xr_is(label, "windows") && is_progressive(type)))
        return false;
    if (xr_is(label, "motion_refs") && xr_branch(visual, "motion_refs_soc"))
        return true;
    return xr_word_index("windows,impostor,tree,window_container,fast_path", label) >= 0 ||
           (!is_skeleton(type) && xr_word_index("bones,userdata,lod", label) >= 0) ||
           (type != XR_OGF_SKELETON_ANIM &&
            xr_word_index("motion_refs,motion_refs_soc", label) >= 0) ||
           (is_skinned(type) && xr_is(label, "vertex_container")) ||
           xr_word_index(is_group(type)
                             ? "vertices,indices,geometry,vertex_container,index_container"
                             : "children,child_links",
                         label) >= 0;
}

const xr_node *motion_refs_in_effect(const lint *file)
{
    const xr_node *const old = xr_branch(file->root, "motion_refs_soc");
    if (is_format(file, "object"))
        return xr_motion_refs_of(file->root);
    if (type_of(file->root) != XR_OGF_SKELETON_ANIM)
        return NULL;
    return old || !file->game->reads_motion_ref_list ? old : xr_branch(file->root, "motion_refs");
}

bool plays_own_motions(const lint *file)
{
    return type_of(file->root) == XR_OGF_SKELETON_ANIM && !motion_refs_in_effect(file);
}

const char *porting_motions(const lint *file)
{
    return xr_sprintf(file->arena,
                      is_format(file, "ogf") ? PORTING_MODEL
                                             : "convert the motions with xr-omf2skls FILE | "
                                               "xr-skls2omf --skeleton FILE --game %s -o NEW",
                      file->game->name);
}

bool is_motion_chunk(xr_text label)
{
    return xr_word_index("params,partitions,motions,motion_keys,motion_keys.chunk", label) >= 0;
}

size_t first_window_past(const xr_node *windows, size_t indices)
{
    size_t row = 0;
    while (row < windows->count &&
           (size_t)(xr_cell(windows, row, 0) + 3 * xr_cell(windows, row, 1)) <= indices)
        row++;
    return row;
}
