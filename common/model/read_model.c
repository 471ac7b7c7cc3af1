/* Chooses the reader for a file by its kind, after checking that its indices are in range. */
#include "model/read.h"

typedef struct {
    xr_arena *arena;
    xr_error *error;
} fault_context;

/* Faults in motions or parents leave the geometry usable. */
static void fail_on_geometry(void *context, const xr_fault *fault)
{
    const fault_context *const state = context;
    const bool in_vertex = strcmp(fault->node->key, "vertex") == 0;
    if (in_vertex || strcmp(fault->rule, "index_range") == 0 ||
        strcmp(fault->rule, "window_range") == 0)
        xr_fail(state->error, "%s: %s %zu: %s", xr_path_of(state->arena, fault->node),
                fault->node->key, fault->row, fault->message);
}

bool xr_has_sound_geometry(const xr_file *file, xr_error *error)
{
    xr_arena *const arena = file->tree.arena;
    if (file->format->check)
        file->format->check(&(xr_checker){arena, fail_on_geometry, &(fault_context){arena, error}},
                            file->tree.root);
    return !xr_failed(error);
}

static void read_grass(xr_model *model, xr_arena *arena, const xr_node *root)
{
    XR_BRANCHES (grass, xr_branch(root, "models")) {
        xr_mesh *const mesh = xr_read_detail_model(model, arena, grass);
        if (mesh)
            mesh->name = xr_sprintf(arena, "model_%s", grass->key);
    }
}

bool xr_read_model(const xr_file *file, xr_model *model, xr_error *error)
{
    xr_arena *const arena = file->tree.arena;
    const xr_node *const root = file->tree.root;
    *model = (xr_model){0};
    if (!xr_has_sound_geometry(file, error))
        return false;

    xr_read_skeleton(model, arena, xr_newest_branch(root, "bones"));
    if (xr_is_of_kind(file, XR_KIND_COMPILED_MODEL))
        xr_read_ogf_meshes(model, arena, root, error);
    else if (xr_is_of_kind(file, XR_KIND_SOURCE_MODEL))
        xr_read_object_meshes(model, arena, root, xr_has_edge_flags(arena, root, true),
                              &(xr_warnings){0});
    else if (xr_is_of_kind(file, XR_KIND_DETAIL_MODEL))
        xr_read_detail_model(model, arena, root);
    else
        read_grass(model, arena, root);
    return !xr_failed(error);
}
