/* Checks the meshes that the engine casts rays at: level.cform for collisions, level.hom for what
 * blocks the view, and level.som for what blocks sound. */
#include "lint.h"

static void check_face_count(lint *file, const xr_node *faces, const char *advice)
{
    if (!faces || faces->count < XR_LEAST_COLLISION_FACES)
        REPORT(file, "empty_mesh", faces,
               "the game aborts on a mesh of fewer than %d triangles, and this one has %u; %s",
               XR_LEAST_COLLISION_FACES, faces ? faces->count : 0, advice);
}

void check_collision(lint *file)
{
    const xr_node *const vertices = xr_record(file->root, "vertex");
    /* A `layout` record marks a build.cform, which only the level compiler reads. */
    if (!check_version(file, file->root, 4, 4) || xr_record(file->root, "layout"))
        return;
    check_face_count(file, xr_record(file->root, "triangle"), "compile the level again");
    check_numbers(file, xr_record(file->root, "box_min"), 3, XR_WORLD_REACH);
    check_numbers(file, xr_record(file->root, "box_max"), 3, XR_WORLD_REACH);
    const xr_extent extent = vertices ? extent_of(vertices, XR_WORLD_REACH) : XR_NO_EXTENT;
    if (is_empty(extent))
        check_numbers(file, vertices, 3, XR_WORLD_REACH);
    check_level_box(file, extent);
    check_face_materials(file);
}

void check_occluders(lint *file)
{
    const xr_node *const chunk = xr_branch(file->root, "faces");
    const xr_node *const faces = xr_record(chunk, "face");
    const bool is_sound = is_format(file, "som");
    if (is_sound && !xr_record(file->root, "version"))
        report_missing_chunk(file, file->root, "0x0 (version)");
    else if (is_sound && xr_get_integer(file->root, "version") != 0)
        WARN(file, "version", file->root, "version %u stops a debug build of the game; set it to 0",
             (uint32_t)xr_get_integer(file->root, "version"));
    check_face_count(file, faces, "add faces, or delete the file, which is optional");
    check_whole_rows(file, chunk, "face");
    check_numbers(file, faces, 9, XR_WORLD_REACH);
}
