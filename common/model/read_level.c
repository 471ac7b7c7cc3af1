/* Reads a level, either compiled or as the level editor's scene. The visuals of a compiled one name
 * ranges of the vertex and index buffers in level.geom. Nothing shows that the two files belong
 * together, so every range is checked. */
#include "base/sort.h"
#include "model/read.h"

#include "formats/editor.h"
#include "formats/level.h"
#include "formats/model_records.h"

/* The vertices and triangles that one visual draws. */
typedef struct {
    const xr_node *visual;
    const xr_node *vertices; /* a whole buffer */
    const uint8_t *indices;
    size_t first_vertex, vertex_count, triangle_count;
    size_t number, sector;
    xr_material_ids material;
} batch;

typedef struct {
    xr_model *model;
    xr_arena *arena;
    xr_error *error;
    xr_level_names names;
    xr_nodes visuals, vertex_buffers, index_buffers, window_sets;
    size_t vertices_taken, triangles_taken;
    xr_names known_trees; /* numbers the different meshes in `trees` */
    xr_model *trees;
    bool with_light;
} reader;

static bool mismatch(const reader *state, const xr_node *visual, const char *what)
{
    return xr_fail(state->error, "%s: %s; %s", xr_path_of(state->arena, visual), what,
                   state->names.version > XR_LAST_LEVEL_WITH_BUFFERS
                       ? "check that the level.geom belongs to this level"
                       : "restore the level from a sound copy");
}

static bool find_vertices(const reader *state, xr_visual_mesh mesh, batch *item)
{
    const xr_node *const range = mesh.vertex_range;
    item->vertices = xr_record(
        range ? xr_node_at(state->vertex_buffers, (size_t)xr_cell(range, 0, 0)) : mesh.vertices,
        "vertex");
    item->first_vertex = range ? (size_t)xr_cell(range, 0, 1) : 0;
    item->vertex_count = (size_t)xr_visual_vertex_count(item->visual);
    if (!item->vertices ||
        (uint64_t)item->first_vertex + item->vertex_count > item->vertices->count)
        return mismatch(state, item->visual, "its vertices are out of range");
    const xr_column *const z = xr_column_named(item->vertices->shape, "z");
    return (z && z->type == XR_F32) ||
           mismatch(state, item->visual, "its vertices have no position");
}

/* Leaves `triangle_count` 0 if the visual draws nothing. */
static bool find_batch(const reader *state, batch *item)
{
    const xr_node *const visual = item->visual;
    const xr_visual_mesh mesh = xr_mesh_of_visual(visual);
    const xr_node *const range = mesh.index_range;
    const int64_t all =
        range ? xr_cell(range, 0, 2) / 3 : (int64_t)xr_count_rows(mesh.indices, "triangle");
    if ((!mesh.vertex_range && !mesh.vertices) || all == 0)
        return true;
    if (!find_vertices(state, mesh, item))
        return false;

    const xr_node *const container = xr_branch(visual, "window_container");
    const xr_node *const windows = xr_record(
        container ? xr_node_at(state->window_sets, (size_t)xr_get_integer(container, "window_set"))
                  : xr_branch(visual, "windows"),
        "window");
    if (container && !windows)
        return mismatch(state, visual, "its window set is out of range");
    const int64_t first =
        (range ? xr_cell(range, 0, 1) : 0) + (windows ? xr_cell(windows, 0, 0) : 0);
    const int64_t triangles = windows ? xr_cell(windows, 0, 1) : all;
    const xr_node *const buffer =
        range ? xr_node_at(state->index_buffers, (size_t)xr_cell(range, 0, 0)) : mesh.indices;
    const xr_node *const table = xr_record(buffer, "triangle");
    if (!table || first + 3 * triangles > (int64_t)xr_count_indices(buffer))
        return mismatch(state, visual, "its indices are out of range");
    item->indices = table->data + 2 * first;
    item->triangle_count = (size_t)triangles;
    item->material = xr_material_of_visual(visual);
    return true;
}

static float load(const xr_column *column, const uint8_t *row)
{
    return column ? (float)xr_load_real(column, row) : 0;
}

static xr_vec3 load_normal(const xr_column *x, const uint8_t *row)
{
    const xr_vec3 stored = {load(x, row), load(x + 1, row), load(x + 2, row)};
    if (x->type != XR_U8)
        return stored;
    return xr_unit(xr_subtract(stored, (xr_vec3){127.5F, 127.5F, 127.5F}), stored);
}

/* A packed u or v is in 1024ths, with a byte of fraction elsewhere; a tree's is in 2048ths. In
 * version 11 a light-mapped mesh has the same columns as a tree. */
static void unpack_vertices(xr_vertex *out, const batch *item, int64_t version)
{
    const xr_shape *const shape = item->vertices->shape;
    const xr_column *const z = xr_column_named(shape, "z");
    const xr_column *const nz = xr_column_named(shape, "nz");
    const xr_column *const v2 = xr_column_named(shape, "v2");
    const bool is_second = v2 && version <= XR_LAST_LEVEL_WITH_LIGHT_MAP_FIRST;
    const xr_column *const u = is_second ? v2 - 1 : xr_column_named(shape, "u");
    const xr_column *const v = is_second ? v2 : xr_column_named(shape, "v");
    const bool is_packed = u && u->type != XR_F32;
    const bool is_tree =
        xr_column_named(shape, "sway") && (version > 11 || xr_branch(item->visual, "tree"));
    const bool has_fraction = is_packed && !is_tree;
    const xr_column *const u_fraction = has_fraction ? xr_column_named(shape, "u_fraction") : NULL;
    const xr_column *const v_fraction = has_fraction ? xr_column_named(shape, "v_fraction") : NULL;
    const float step = !is_packed ? 1 : is_tree ? 1.0F / 2048 : 1.0F / 1024;
    for (size_t i = 0; i < item->vertex_count; i++) {
        const uint8_t *const row = xr_row(item->vertices, item->first_vertex + i);
        memcpy(&out[i].position, row + z[-2].offset, sizeof(xr_vec3));
        if (nz)
            out[i].normal = load_normal(nz - 2, row);
        out[i].u = (load(u, row) + load(u_fraction, row) / 255) * step;
        out[i].v = (load(v, row) + load(v_fraction, row) / 255) * step;
    }
}

static void unpack_light(xr_baked *out, const batch *item)
{
    const xr_shape *const shape = item->vertices->shape;
    const xr_column *const u = xr_column_named(shape, "u2"), *const v =
                                                                 xr_column_named(shape, "v2");
    const xr_column *const sky = xr_column_named(shape, "hemi");
    const xr_column *const sun = xr_column_named(shape, "sun");
    const xr_column *const sway = xr_column_named(shape, "sway");
    const float step = u && u->type == XR_F32 ? 1 : 1.0F / 32768;
    for (size_t i = 0; i < item->vertex_count; i++) {
        const uint8_t *const row = xr_row(item->vertices, item->first_vertex + i);
        out[i] = (xr_baked){load(u, row) * step, load(v, row) * step, load(sky, row) / 255,
                            load(sun, row) / 255, .sway = load(sway, row) / 2048};
        if (sun) /* red, green and blue are the three columns before it */
            out[i].lamps = xr_scale(
                (xr_vec3){load(sun - 3, row), load(sun - 2, row), load(sun - 1, row)}, 1.0F / 255);
    }
}

/* Makes one mesh of batches that share a material. */
static bool add_batches(reader *state, xr_model *model, const char *name, const batch *batches,
                        size_t count)
{
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < count; i++) {
        vertices += batches[i].vertex_count;
        triangles += batches[i].triangle_count;
        if (xr_max(state->vertices_taken += batches[i].vertex_count,
                   state->triangles_taken += batches[i].triangle_count) > XR_LARGEST_LEVEL)
            return xr_fail(state->error, "the level is past the limit of %d vertices or triangles",
                           XR_LARGEST_LEVEL);
    }
    xr_mesh *const mesh = xr_add_mesh(model, state->arena, vertices, triangles);
    mesh->name = name;
    mesh->shader = xr_shader_name(&state->names, batches->material);
    mesh->texture = xr_base_texture_name(&state->names, batches->material);
    mesh->has_normals = true;
    if (state->with_light) {
        mesh->shader_entry = xr_node_at(state->names.shaders, batches->material.shader);
        mesh->baked = XR_NEW(state->arena, xr_baked, vertices);
    }
    uint32_t *next = mesh->indices, base = 0;
    for (const batch *item = batches; item < batches + count;
         base += (uint32_t)item++->vertex_count) {
        mesh->has_normals &= xr_column_named(item->vertices->shape, "nz") != NULL;
        unpack_vertices(mesh->vertices + base, item, state->names.version);
        if (mesh->baked)
            unpack_light(mesh->baked + base, item);
        for (size_t i = 0; i < 3 * item->triangle_count; i++) {
            const uint32_t index = xr_u16(item->indices + 2 * i);
            if (index >= item->vertex_count)
                return mismatch(state, item->visual, "an index is past its vertices");
            *next++ = base + index;
        }
    }
    return true;
}

xr_placement xr_place_of_tree(const xr_node *tree)
{
    float m[16];
    xr_get_floats(tree, "matrix", m, XR_COUNT(m));
    return (xr_placement){.axes = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}},
                          .origin = {m[12], m[13], m[14]}};
}

static bool add_tree(reader *state, const batch *item, const xr_node *records)
{
    const char *const key =
        xr_sprintf(state->arena, "%p %zu %p %zu %zu %zu",
                   (const void *)xr_row(item->vertices, item->first_vertex), item->vertex_count,
                   (const void *)item->indices, item->triangle_count, item->material.shader,
                   item->material.texture);
    const size_t known = state->known_trees.count, number = xr_number_key(&state->known_trees, key);
    xr_placement *const placement = xr_add_placement(state->model, state->arena, "");
    *placement = xr_place_of_tree(records);
    placement->name = xr_sprintf(state->arena, "tree_%zu", item->number);
    placement->model = &state->trees[number];
    placement->records = records;
    return number < known || add_batches(state, &state->trees[number], placement->name, item, 1);
}

static int by_sector_and_material(const void *first, const void *second)
{
    const batch *const a = first, *const b = second;
    if (a->sector != b->sector)
        return a->sector < b->sector ? -1 : 1;
    if (a->material.shader != b->material.shader)
        return a->material.shader < b->material.shader ? -1 : 1;
    if (a->material.texture != b->material.texture)
        return a->material.texture < b->material.texture ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

static bool add_sectors(reader *state, batch *batches, size_t count)
{
    xr_sort(batches, count, sizeof *batches, by_sector_and_material);
    for (const batch *first = batches, *end = batches; first < batches + count; first = end) {
        while (end < batches + count && end->sector == first->sector &&
               end->material.shader == first->material.shader &&
               end->material.texture == first->material.texture)
            end++;
        const char *const name = first->sector == XR_NO_SECTOR
                                     ? "no_sector"
                                     : xr_sprintf(state->arena, "sector_%zu", first->sector);
        if (!add_batches(state, state->model, name, first, (size_t)(end - first)))
            return false;
    }
    return true;
}

/* In a scene that is saved as LTX text, the key `light_type` is called `type`. */
static void read_light(xr_placement *placement, xr_arena *arena, float brightness)
{
    const xr_node *const records = placement->records;
    const float type =
        xr_get_float(records, xr_record(records, "light_type") ? "light_type" : "type");
    xr_light *const light = XR_NEW(arena, xr_light, 1);
    if (!(type >= XR_POINT_LIGHT && type <= XR_DIRECTIONAL_LIGHT))
        return;
    *light = (xr_light){(xr_light_type)type, xr_scale(xr_get_vec3(records, "color"), brightness),
                        xr_get_float(records, "range"), xr_get_float(records, "cone")};
    placement->light = light;
}

static xr_quat facing(xr_vec3 direction)
{
    const xr_vec3 to = xr_unit(direction, (xr_vec3){0, -1, 0});
    return xr_from_angles(
        (xr_vec3){xr_atan2(-to.y, xr_hypot(to.x, to.z)), xr_atan2(to.x, to.z), 0});
}

/* The fields that a light's type does not use hold junk. */
static void read_level_lights(xr_model *model, xr_arena *arena, const xr_node *level)
{
    XR_BRANCHES (records, xr_branch(level, "lights")) {
        xr_placement *const placement =
            xr_add_placement(model, arena, xr_sprintf(arena, "light_%s", records->key));
        const int64_t type = xr_get_integer(records, "light_type");
        xr_pose pose = XR_IDENTITY;
        if (type != XR_DIRECTIONAL_LIGHT)
            pose.position = xr_get_vec3(records, "position");
        if (type != XR_POINT_LIGHT)
            pose.rotation = facing(xr_get_vec3(records, "direction"));
        xr_set_placement(placement, pose, XR_UNSCALED);
        placement->records = records;
        read_light(placement, arena, 1);
    }
    const xr_node *const glows = xr_record(xr_branch(level, "glows"), "glow");
    for (size_t i = 0; glows && i < glows->count; i++) {
        xr_placement *const placement =
            xr_add_placement(model, arena, xr_sprintf(arena, "glow_%zu", i));
        memcpy(&placement->origin, xr_row(glows, i), sizeof(xr_vec3));
    }
}

bool xr_read_level(xr_model *model, xr_arena *arena, const xr_node *level, const xr_node *geom,
                   bool with_light, size_t *strays, xr_error *error)
{
    reader state = {model,
                    arena,
                    error,
                    .visuals = xr_list_branches(arena, xr_branch(level, "visuals")),
                    .names = xr_names_of_level(arena, level),
                    .vertex_buffers = xr_list_branches(arena, xr_vertex_buffers_of(geom)),
                    .index_buffers = xr_list_branches(arena, xr_branch(geom, "index_buffers")),
                    .window_sets = xr_list_branches(arena, xr_branch(geom, "window_sets")),
                    .known_trees.arena = arena,
                    .with_light =
                        with_light && xr_level_version(level) > XR_LAST_LEVEL_WITH_BUFFERS};
    batch *const batches = XR_NEW(arena, batch, state.visuals.count);
    state.trees = XR_NEW(arena, xr_model, state.visuals.count);
    bool done = true;
    const uint32_t *const sectors = xr_sectors_of_visuals(arena, level, state.visuals);
    size_t count = 0;
    for (size_t i = 0; done && i < state.visuals.count; i++) {
        batches[i] = (batch){.visual = state.visuals.items[i], .number = i, .sector = sectors[i]};
        const xr_node *const tree = xr_branch(batches[i].visual, "tree");
        done = find_batch(&state, &batches[i]);
        *strays += batches[i].triangle_count > 0 && batches[i].sector == XR_NO_SECTOR;
        if (batches[i].triangle_count > 0 && tree)
            done = add_tree(&state, &batches[i], tree);
        else if (batches[i].triangle_count > 0)
            batches[count++] = batches[i];
    }
    done = done && add_sectors(&state, batches, count);
    read_level_lights(model, arena, level);
    return done;
}

/* The angles of a scene object have the opposite sign to those of a bone. */
static void read_editor_object(xr_model *model, xr_arena *arena, const xr_node *records)
{
    xr_placement *const placement = xr_add_placement(model, arena, xr_get_string(records, "name"));
    const xr_node *const old = xr_branch(records, "placement"), *const place = old ? old : records;
    const xr_pose pose = {xr_get_vec3(place, "position"),
                          xr_from_angles(xr_scale(xr_get_vec3(place, "rotation"), -1))};
    xr_set_placement(placement, pose,
                     xr_record(place, "scale") ? xr_get_vec3(place, "scale") : XR_UNSCALED);
    placement->records = records;
    if (xr_record(records, "brightness"))
        read_light(placement, arena, xr_get_float(records, "brightness"));
}

void xr_read_editor_scene(xr_model *model, xr_arena *arena, const xr_node *root)
{
    if (xr_record(root, "name")) /* a .group is itself an object */
        read_editor_object(model, arena, root);
    XR_DESCENDANTS(node, root)
    if (xr_is_editor_object(node))
        read_editor_object(model, arena, node);
}
