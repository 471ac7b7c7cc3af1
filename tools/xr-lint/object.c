/* Checks a source model (.object) for what the SDK refuses to load or to export, and for faults
 * that would reach the game in the exported model. */
#include "lint.h"

#include "formats/object.h"

enum { WELDING_CELLS = 16 };

/* The SDK sorts the vertices into a grid over the box. Up to one cell outside it does no harm. */
static void check_box(lint *file, const xr_node *mesh, const xr_node *vertices, xr_extent extent)
{
    float low[3], high[3];
    xr_get_floats(mesh, "box_min", low, 3);
    xr_get_floats(mesh, "box_max", high, 3);
    for (size_t axis = 0; axis < 3; axis++) {
        const float cell = (high[axis] - low[axis]) / WELDING_CELLS + 0.001F;
        low[axis] -= cell;
        high[axis] += cell;
    }
    const bool is_inside = !is_empty(extent) && extent.low.x >= low[0] && extent.low.y >= low[1] &&
                           extent.low.z >= low[2] && extent.high.x <= high[0] &&
                           extent.high.y <= high[1] && extent.high.z <= high[2];
    for (size_t i = 0; !is_inside && i < (size_t)3 * vertices->count; i++) {
        const float value = xr_f32(vertices->data + i * sizeof(float));
        if (!(value >= low[i % 3] && value <= high[i % 3])) {
            REPORT(file, "mesh_box", vertices,
                   "vertex %zu: %c is %g, outside the mesh's box, so the SDK may crash on export; "
                   "make the box anew with xr-fit FILE -o NEW",
                   i / 3, "xyz"[i % 3], (double)value);
            return;
        }
    }
}

static void check_faces(lint *file, const xr_node *faces)
{
    for (size_t row = 0; row < faces->count; row++) {
        const int64_t a = xr_cell(faces, row, 0), b = xr_cell(faces, row, 1),
                      c = xr_cell(faces, row, 2);
        if (a == b || b == c || c == a) {
            REPORT(file, "flat_face", faces,
                   "triangle %zu repeats a vertex, so the SDK drops it on export; delete it", row);
            return;
        }
    }
}

static void check_weights(lint *file, const xr_node *mesh, const xr_names *weight_maps)
{
    const xr_nodes vmaps = xr_list_branches(file->arena, xr_newest_branch(mesh, "vmaps"));
    bool *const is_weight = XR_NEW(file->arena, bool, vmaps.count);
    for (size_t i = 0; i < vmaps.count; i++) {
        const char *const name = xr_get_string(vmaps.items[i], "name");
        is_weight[i] = (xr_get_integer(vmaps.items[i], "vmap_type") & 3) == XR_VMAP_WEIGHT;
        if (is_weight[i] && xr_vmap_values(vmaps.items[i]) && !xr_names_find(weight_maps, name))
            REPORT(file, "weight_map", vmaps.items[i],
                   "no bone has the weight_map `%s`, so the SDK cannot export the model; name the "
                   "vertex map exactly as a bone's weight_map",
                   escaped(file, name));
    }
    const xr_node *const vmrefs = xr_record(xr_branch(mesh, "vmrefs"), "vmref");
    const size_t most = file->game->most_weights;
    const uint8_t *at = vmrefs ? vmrefs->data : NULL;
    for (size_t row = 0; at && row < vmrefs->count; row++) {
        size_t weights = 0;
        for (uint8_t left = *at++; left > 0; left--, at += 8)
            weights += xr_u32(at) < vmaps.count && is_weight[xr_u32(at)];
        if (weights > most) {
            REPORT(file, "extra_weights", vmrefs,
                   "a vertex (vmref %zu) has %zu weights, and only the heaviest %zu are exported; "
                   "limit the weights in the 3D program",
                   row, weights, most);
            return;
        }
    }
}

/* Export splits vertices at seams, so it makes at least as many as the faces use here. */
static void check_surface_size(lint *file, const xr_node *list, const xr_node *faces,
                               size_t vertex_count)
{
    const xr_node *const members = xr_record(list, "face_index");
    if (members->count <= XR_MOST_SURFACE_VERTICES / 3 || vertex_count <= XR_MOST_SURFACE_VERTICES)
        return;
    bool *const is_used = XR_NEW(file->arena, bool, vertex_count);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)3 * members->count; i++) {
        const size_t face = (size_t)xr_cell(members, i / 3, 0);
        const size_t vertex = face < faces->count ? (size_t)xr_cell(faces, face, i % 3) : SIZE_MAX;
        if (vertex < vertex_count && !is_used[vertex]) {
            is_used[vertex] = true;
            count++;
        }
    }
    if (count > XR_MOST_SURFACE_VERTICES)
        REPORT(file, "surface_size", list,
               "the faces use %zu vertices, and the SDK exports at most %d in a surface; split "
               "the surface, or compile with xr-object2ogf",
               count, XR_MOST_SURFACE_VERTICES);
}

static void check_source_mesh(lint *file, const xr_node *mesh, const xr_names *weight_maps)
{
    const bool has_bones = weight_maps->count > 0;
    const xr_node *const vertices = xr_record(xr_branch(mesh, "vertices"), "vertex");
    const xr_node *const faces = xr_record(xr_branch(mesh, "faces"), "triangle");
    if (!xr_record(mesh, "version") || !check_version(file, mesh, 17, 17))
        return;
    if (!xr_newest_branch(mesh, "vmaps"))
        report_missing_chunk(file, mesh, "0x1012 (vmaps)");
    if (!faces || !vertices || vertices->count < 3) {
        REPORT(file, "empty_mesh", mesh,
               "the mesh has no face or fewer than 3 vertices, so the SDK refuses the file; remove "
               "the mesh");
        return;
    }
    check_box(file, mesh, vertices,
              check_positions(file, vertices, has_bones ? XR_SKINNED_REACH : XR_WORLD_REACH));
    check_faces(file, faces);
    XR_BRANCHES (list, xr_branch(mesh, "surface_faces")) {
        if (!xr_record(list, "face_index"))
            REPORT(file, "empty_mesh", list,
                   "the surface is listed with no faces, so the SDK refuses the file; remove it "
                   "from the mesh");
        else if (has_bones)
            check_surface_size(file, list, faces, vertices->count);
    }
    if (has_bones)
        check_weights(file, mesh, weight_maps);
}

static void check_surfaces(lint *file, bool has_bones)
{
    const xr_node *const surfaces = xr_newest_branch(file->root, "surfaces");
    if (!surfaces)
        report_missing_chunk(file, file->root, "0x907 (surfaces)");
    XR_BRANCHES (surface, surfaces) {
        check_length(file, xr_record(surface, "name"), XR_SURFACE_BUFFER);
        if (xr_get_integer(surface, "uv_count") == 0)
            REPORT(file, "uv_count", surface,
                   "uv_count is 0, so the SDK refuses the file; set it to 1");
        if (has_bones)
            check_material(file, surface, true);
        else /* its shader may be meant for a level */
            check_textures(file, surface);
    }
}

static void check_partitions(lint *file, const xr_node *bones)
{
    const xr_node *const partitions = xr_branch(file->root, "partitions");
    xr_names listed = {.arena = file->arena};
    check_partition_count(file);
    XR_BRANCHES (partition, partitions) {
        XR_RECORDS (bone, partition, "bone")
            if (xr_names_add(&listed, bone->text)->value++ > 0)
                REPORT(file, "partition_bones", bone,
                       "the bone `%s` is in two partitions, so the SDK cannot export the model; "
                       "list it once",
                       escaped(file, bone->text));
    }
    XR_BRANCHES (bone, xr_branch_from(xr_first(partitions)) ? bones : NULL)
        if (!xr_names_find(&listed, xr_get_string(bone, "name")))
            REPORT(
                file, "partition_bones", bone,
                "the bone is in no partition, so the SDK cannot export the model; add it to one");
}

void check_object(lint *file)
{
    const xr_node *const bones = xr_newest_branch(file->root, "bones");
    const bool has_bones = xr_count_branches(bones) > 0;
    /* The SDK matches a vertex map of weights to a bone by its name, in exact case. */
    xr_names weight_maps = {.arena = file->arena, .is_exact = true};
    if (!check_version(file, file->root, 16, 16))
        return;
    XR_BRANCHES (bone, bones) {
        xr_names_add(&weight_maps, xr_get_string(bone, "weight_map"));
        check_version(file, bone, 1, 2);
    }
    check_surfaces(file, has_bones);
    XR_BRANCHES (mesh, xr_branch(file->root, "meshes"))
        check_source_mesh(file, mesh, &weight_maps);
    if (!has_bones)
        return;
    const xr_node *const transform = xr_branch(file->root, "transform");
    check_skeleton(file, bones);
    check_partitions(file, bones);
    check_userdata(file);
    check_length(file, xr_record(xr_branch(file->root, "lod"), "lod_ref"), XR_NAME_BUFFER);
    check_numbers(file, xr_record(transform, "position"), 3, XR_BONE_REACH);
    check_numbers(file, xr_record(transform, "rotation"), 3, XR_WORLD_REACH);
    check_motion_source(file);
}
