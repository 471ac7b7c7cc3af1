/* Finds out what has been done to a level since xr-level2gltf exported it: what the 3D program has
 * lost, which faces were added, and what no longer fits together. */
#include "level.h"

#include <stdlib.h>

/* Returns one of the checksums that the export left in the scene's extras, or 0. */
static uint32_t exported_checksum(const level *work, const char *key)
{
    const xr_node *const records = xr_gltf_records(work->gltf, work->gltf->scene, false);
    return (uint32_t)strtoul(xr_get_string(records, key), NULL, 10);
}

bool check_export(const level *work, xr_model *all, const edit_signs *signs)
{
    const bool was_editable = exported_checksum(work, "visible_checksum") != 0;
    bool has_light = false, has_records = false;
    for (const xr_mesh *mesh = all->meshes; mesh; mesh = mesh->next) {
        has_light |= mesh->baked != NULL;
        has_records |= mesh->shader_entry != NULL;
    }
    if (has_light && !has_records && signs->has_sector)
        return xr_fail(&work->job->error,
                       "its meshes have a level's baked light, but the extras with their shaders "
                       "and light maps are gone; export it from Blender again with Include > "
                       "Custom Properties ticked, and with its materials");
    if (!has_light && has_records && was_editable && !work->relights)
        return xr_fail(&work->job->error,
                       "it is an exported level, but no mesh has the five UV maps that hold its "
                       "baked light; export it from Blender again with UVs ticked, or give "
                       "--relight");
    if (!has_light && has_records && signs->has_sector && !was_editable)
        xr_say(work->job, "the level was exported without --editable, so its light is baked anew "
                          "and all that is visible becomes solid");
    for (xr_mesh *mesh = all->meshes; mesh && !has_records; mesh = mesh->next)
        mesh->baked = NULL; /* it is some other scene with five sets of UVs */
    return true;
}

/* Faces that the user has added to a lit mesh have Blender's empty UV in every set of light. */
static bool is_blank(const xr_baked *light)
{
    return light->sky == 0 && light->sun == 1 && light->lamps.y == 1 && light->sway == 1;
}

xr_mesh *take_added_faces(xr_arena *arena, xr_mesh *mesh)
{
    xr_mesh *const blank = xr_add_mesh_copy(&(xr_model){0}, arena, mesh);
    const size_t count = mesh->triangle_count;
    blank->baked = NULL;
    blank->indices = XR_NEW(arena, uint32_t, 3 * count);
    blank->triangle_count = mesh->triangle_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *const at = &mesh->indices[3 * i];
        xr_mesh *const owner = is_blank(&mesh->baked[at[0]]) || is_blank(&mesh->baked[at[1]]) ||
                                       is_blank(&mesh->baked[at[2]])
                                   ? blank
                                   : mesh;
        memmove(&owner->indices[3 * owner->triangle_count++], at, 3 * sizeof *at);
    }
    return blank;
}

static bool keeps_some_light(const level *work)
{
    for (size_t i = 0; i < work->batches.count; i++)
        if (!work->batches.items[i]->needs_light)
            return true;
    return false;
}

void say_that_sun_has_turned(const level *work)
{
    if (keeps_some_light(work))
        xr_say(work->job, "the sun is not the exported one, but the baked shadows are as they "
                          "were; --relight bakes them again");
}

void say_what_is_stale(const level *work, const edit_signs *signs)
{
    const uint32_t visible = exported_checksum(work, "visible_checksum");
    const uint32_t collision = exported_checksum(work, "collision_checksum");
    if (collision && !signs->has_exported_collision)
        xr_say(work->job, "the exported collision is not in the scene, so %s",
               signs->has_collision
                   ? "only the collision objects and the new meshes are solid"
                   : "it is made from all that is visible, even water, and has lost its game "
                     "materials (the custom property game_material names them)");
    if (!visible || (visible == signs->visible_checksum && !signs->has_moved_tree))
        return;
    if (keeps_some_light(work))
        xr_say(work->job, "meshes or trees of the exported level were changed, but its baked light "
                          "is as it was; --relight bakes it again");
    if (signs->has_collision && collision == signs->collision_checksum)
        xr_say(work->job, "meshes or trees of the exported level were changed, but its collision "
                          "was not; edit that too, or delete all collision objects to have it made "
                          "from what is visible");
}
