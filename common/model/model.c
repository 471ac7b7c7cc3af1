#include "model/model.h"

xr_mesh *xr_add_mesh(xr_model *model, xr_arena *arena, size_t vertex_count, size_t triangle_count)
{
    xr_mesh *const mesh = XR_NEW(arena, xr_mesh, 1);
    xr_vertex *const vertices = XR_NEW(arena, xr_vertex, vertex_count);
    uint32_t *const indices = XR_NEW(arena, uint32_t, 3 * triangle_count);
    if (!mesh || !vertices || !indices)
        return NULL;
    *mesh = (xr_mesh){.name = "",
                      .texture = "",
                      .shader = "",
                      .vertices = vertices,
                      .indices = indices,
                      .vertex_count = vertex_count,
                      .triangle_count = triangle_count};
    *(model->last_mesh ? &model->last_mesh->next : &model->meshes) = mesh;
    model->last_mesh = mesh;
    return mesh;
}

void xr_reverse_triangle(xr_mesh *mesh, size_t triangle)
{
    uint32_t *const corners = &mesh->indices[3 * triangle];
    const uint32_t second = corners[1];
    corners[1] = corners[2];
    corners[2] = second;
}

void xr_each_mesh(const xr_model *model, xr_mesh_visit *visit, void *context)
{
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        visit(context, mesh, NULL);
    for (const xr_placement *at = model->placements; at; at = at->next)
        for (const xr_mesh *mesh = at->model ? at->model->meshes : NULL; mesh; mesh = mesh->next)
            visit(context, mesh, at);
}

xr_transparency xr_transparency_of(const xr_mesh *mesh)
{
    static const char *const tested[] = {"*aref*", "*leaf*", "details?*", "*_fur*", "*hair*"};
    static const char *const blended[] = {
        "*trans*", "*blend*",   "effects?*", "*glass*",   "*window*", "*lightplanes*",
        "*water*", "*pautina*", "*distort*", "*anomaly*", "*lens*",   "*collimsight*"};
    for (size_t i = 0; i < XR_COUNT(tested); i++)
        if (xr_glob(tested[i], mesh->shader))
            return XR_ALPHA_TESTED;
    for (size_t i = 0; i < XR_COUNT(blended); i++)
        if (xr_glob(blended[i], mesh->shader))
            return XR_BLENDED;
    return XR_OPAQUE;
}

typedef struct {
    xr_arena *arena;
    xr_error *error;
} judge;

/* Faults in motions or parents leave the geometry usable. */
static void fail_on_geometry(void *context, const xr_fault *fault)
{
    const judge *const by = context;
    const bool in_vertex = strcmp(fault->node->key, "vertex") == 0;
    if (in_vertex || strcmp(fault->rule, "index_range") == 0 ||
        strcmp(fault->rule, "window_range") == 0)
        xr_fail(by->error, "%s: %s %zu: %s", xr_path_of(by->arena, fault->node), fault->node->key,
                fault->row, fault->message);
}

bool xr_has_sound_geometry(const xr_file *file, xr_error *error)
{
    xr_arena *const arena = file->tree.arena;
    if (file->format->check)
        file->format->check(&(xr_checker){arena, fail_on_geometry, &(judge){arena, error}},
                            file->tree.root);
    return arena->failed ? xr_fail(error, "out of memory") : !xr_failed(error);
}

static void read_grass(xr_model *model, xr_arena *arena, const xr_node *root)
{
    XR_BRANCHES (grass, xr_branch(root, "models")) {
        const char *const name = xr_sprintf(arena, "model_%s", grass->key);
        if (name && xr_read_detail_model(model, arena, grass) && model->last_mesh &&
            model->last_mesh->records == grass)
            model->last_mesh->name = name;
    }
}

bool xr_read_model(const xr_file *file, xr_model *model, xr_error *error)
{
    xr_arena *const arena = file->tree.arena;
    const xr_node *const root = file->tree.root;
    *model = (xr_model){0};
    if (!xr_has_sound_geometry(file, error))
        return false;

    if (xr_is_of_kind(file, XR_KIND_COMPILED_MODEL))
        xr_read_ogf(model, arena, root, error);
    else if (xr_is_of_kind(file, XR_KIND_SOURCE_MODEL))
        xr_read_object(model, arena, root, XR_GUESS_SMOOTHING, &(xr_losses){0});
    else if (xr_is_of_kind(file, XR_KIND_DETAIL_MODEL))
        xr_read_detail_model(model, arena, root);
    else
        read_grass(model, arena, root);
    return arena->failed ? xr_fail(error, "out of memory") : !xr_failed(error);
}
