/* Warns of collision shapes that may no longer fit. A shape follows its bone, so it stays behind
 * when the user moves or resizes only the mesh. */
#include "restore.h"

#include "model/model.h"

/* A shape still fits if the box around its bone's vertices changes by less than this share. */
#define TOLERATED_SHARE 0.15F

/* For each bone, the box around the vertices that it moves most, after `to_bone`. */
static xr_extent *extents_of_bones(xr_arena *arena, const xr_model *model,
                                   const xr_placement *to_bone)
{
    xr_extent *const boxes = XR_NEW(arena, xr_extent, model->bone_count);
    for (size_t i = 0; i < model->bone_count; i++)
        boxes[i] = XR_NO_EXTENT;
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        for (size_t i = 0; mesh->links && i < mesh->vertex_count; i++) {
            xr_links links = mesh->links[i];
            xr_tidy_links(&links, XR_MOST_LINKS);
            /* Rounding decides between two equal weights, so both bones count. */
            for (size_t at = 0; at < XR_MOST_LINKS && links.weights[at] > 0.987F * links.weights[0];
                 at++)
                xr_extend(&boxes[links.bones[at]],
                          xr_place_point(&to_bone[links.bones[at]], mesh->vertices[i].position));
        }
    }
    return boxes;
}

static size_t count_stale_by_bone(const restoration *work, const xr_bone *old,
                                  const xr_placement *spaces)
{
    xr_arena *const arena = work->import->arena;
    const xr_model *const model = &work->asset->model, *const like = &work->like->model;
    xr_placement *const to_new = XR_NEW(arena, xr_placement, model->bone_count);
    xr_placement *const to_old = XR_NEW(arena, xr_placement, like->bone_count);
    for (size_t i = 0; i < model->bone_count; i++)
        xr_invert_placement(&spaces[i], &to_new[i]);
    for (size_t i = 0; i < like->bone_count; i++)
        to_old[i] = xr_placement_of(xr_invert(like->bones[i].world), XR_UNSCALED);
    const xr_extent *const now = extents_of_bones(arena, model, to_new);
    const xr_extent *const before = extents_of_bones(arena, like, to_old);
    size_t count = 0;
    for (size_t i = 0; i < model->bone_count; i++) {
        const int32_t was = has_shape(&old[i]) && old[i].name
                                ? find_exact_name(&work->like->bones, old[i].name)
                                : NOT_FOUND;
        count +=
            was != NOT_FOUND && xr_length(xr_subtract(before[was].high, before[was].low)) > 0 &&
            xr_is_finite(before[was].low) && !is_same_extent(now[i], before[was], TOLERATED_SHARE);
    }
    return count;
}

/* Without the original's mesh, only the size of the whole is known. */
static size_t count_stale_by_size(const restoration *work, const xr_model *result)
{
    const xr_extent before = old_extent_of(work), now = extent_of(&work->asset->model, NULL);
    const float ratio = xr_length(xr_subtract(now.high, now.low)) /
                        xr_length(xr_subtract(before.high, before.low)) / work->scale;
    size_t count = 0;
    for (size_t i = 0; i < result->bone_count; i++)
        count += has_shape(&result->bones[i]);
    return isnormal(ratio) && fabsf(logf(ratio)) > TOLERATED_SHARE ? count : 0;
}

void note_stale_shapes(const restoration *work, const xr_bone *old, const xr_placement *spaces,
                       const xr_model *result)
{
    const bool can_compare_bones = work->like && work->asset->model.bone_count > 0;
    xr_add_warning(
        work->import->warnings,
        can_compare_bones ? count_stale_by_bone(work, old, spaces)
                          : count_stale_by_size(work, result),
        "collision shapes may not fit any more, since the mesh around them has been moved "
        "or resized without their bones (xr-set changes box_center, box_half_size and so on)");
}
