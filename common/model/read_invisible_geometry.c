/* Reads geometry that the game does not draw, so that it can be looked at: collision meshes,
 * occluders, portals, grass slots, and the faults that the level compiler marked. */
#include "base/sort.h"
#include "model/read.h"

#include "formats/editor.h"
#include "game/engine_limits.h"

/* Starts a mesh for add_polygon, with `room` for that many triangles. Returns NULL if that is 0. */
static xr_mesh *start_mesh(xr_model *model, xr_arena *arena, const char *name, size_t room)
{
    xr_mesh *const mesh = room > 0 ? xr_add_mesh(model, arena, 3 * room, room) : NULL;
    if (mesh) {
        mesh->name = mesh->material = name;
        mesh->lacks_uv = mesh->two_sided = true;
        mesh->vertex_count = mesh->triangle_count = 0;
    }
    return mesh;
}

/* Adds a convex polygon. `points` are three or more xr_vec3, which need not be aligned. */
static void add_polygon(xr_mesh *mesh, const void *points, size_t count)
{
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(&mesh->vertices[mesh->vertex_count++].position,
               (const uint8_t *)points + i * sizeof(xr_vec3), sizeof(xr_vec3));
        if (i >= 2)
            memcpy(&mesh->indices[3 * mesh->triangle_count++],
                   (const uint32_t[]){first, first + i - 1, first + i}, 3 * sizeof(uint32_t));
    }
}

static void read_faces(xr_model *model, xr_arena *arena, const char *name, const xr_node *faces)
{
    xr_mesh *const mesh = faces ? start_mesh(model, arena, name, faces->count) : NULL;
    for (size_t i = 0; mesh && i < faces->count; i++)
        add_polygon(mesh, xr_row(faces, i), 3);
}

void xr_read_occluders(xr_model *model, xr_arena *arena, const xr_node *root)
{
    read_faces(model, arena, "occluders", xr_record(xr_branch(root, "faces"), "face"));
}

/* An .err may list its faults twice, as in `editor_faces` and `faces`. The first is preferred. */
static const xr_node *fault_table(const xr_node *root, const char *editors, const char *key)
{
    const xr_node *const preferred = xr_branch(root, editors);
    return xr_record(preferred ? preferred : xr_branch(root, editors + strlen("editor_")), key);
}

static size_t copy_points(xr_vec3 **points, xr_arena *arena, const xr_node *table, size_t each)
{
    const size_t count = table ? table->count : 0;
    *points = XR_NEW(arena, xr_vec3, each * count);
    for (size_t i = 0; i < count; i++)
        memcpy(*points + each * i, xr_row(table, i), each * sizeof(xr_vec3));
    return count;
}

void xr_read_faulty_geometry(xr_model *model, xr_arena *arena, const xr_node *root)
{
    read_faces(model, arena, "faces", fault_table(root, "editor_faces", "face"));
    model->point_count =
        copy_points(&model->points, arena, fault_table(root, "editor_points", "point"), 1);
    model->edge_count =
        copy_points(&model->edges, arena, fault_table(root, "editor_edges", "edge"), 2);
}

static void add_portal(xr_model *model, xr_arena *arena, const char *name, const void *points,
                       size_t count)
{
    xr_mesh *const mesh = count >= 3 ? start_mesh(model, arena, name, count - 2) : NULL;
    if (mesh) {
        mesh->material = "portals";
        add_polygon(mesh, points, count);
    }
}

/* LTX text has a key for each point. */
static void read_text_portal(xr_model *model, xr_arena *arena, const xr_node *object)
{
    enum { MOST_POINTS = 256 };
    xr_vec3 points[MOST_POINTS];
    size_t count = 0;
    for (char *key;
         count < MOST_POINTS && xr_record(object, key = xr_sprintf(arena, "vertex_%04zu", count));)
        points[count++] = xr_get_vec3(object, key);
    add_portal(model, arena, xr_get_string(object, "name"), points, count);
}

void xr_read_portals(xr_model *model, xr_arena *arena, const xr_node *root)
{
    enum { POINT_COUNT = 2, FIRST_POINT };
    const xr_node *const rows = xr_record(xr_branch(root, "portals"), "portal");
    for (size_t i = 0; rows && i < rows->count; i++)
        add_portal(model, arena, xr_sprintf(arena, "portal_%zu", i),
                   xr_row(rows, i) + rows->shape->columns[FIRST_POINT].offset,
                   xr_min((size_t)xr_cell(rows, i, POINT_COUNT), XR_MOST_PORTAL_POINTS));
    XR_DESCENDANTS(node, root)
    {
        if (!xr_is_editor_object(node))
            continue;
        const xr_node *const points = xr_record(xr_branch(node, "points"), "point");
        if (points)
            add_portal(model, arena, xr_get_string(node, "name"), points->data, points->count);
        else
            read_text_portal(model, arena, node);
    }
}

static bool has_grass(const uint8_t *slot, const xr_column *models, const xr_column *densities)
{
    enum { LAYERS = 4 };
    for (size_t layer = 0; layer < LAYERS; layer++)
        if ((uint64_t)xr_load_cell(&models[layer], slot) != models[layer].most &&
            xr_load_cell(&densities[layer], slot))
            return true;
    return false;
}

/* Returns the height of the top of a grass slot, or NaN if the slot has no ground. */
static float top_of(const xr_node *slots, size_t row)
{
    const float first = xr_cell_float(slots, row, 0), second = xr_cell_float(slots, row, 1);
    if (slots->shape->columns[0].type == XR_F32)
        return first <= second ? second : NAN;
    return first > 0 ? 0.2F * first - 200 + 0.1F * second : NAN;
}

void xr_read_grass_slots(xr_model *model, xr_arena *arena, const xr_node *root)
{
    const xr_node *const slots = xr_record(xr_branch(root, "slots"), "slot");
    if (!slots)
        return;
    const xr_column *const models = xr_column_named(slots->shape, "model0");
    const xr_column *const densities = xr_column_named(slots->shape, "density0");
    const float offset_x = xr_get_float(xr_branch(root, "header"), "offset_x");
    const float offset_z = xr_get_float(xr_branch(root, "header"), "offset_z");
    size_t count = 0;
    for (size_t i = 0; i < slots->count; i++)
        count += has_grass(xr_row(slots, i), models, densities) && isfinite(top_of(slots, i));
    xr_mesh *const mesh = start_mesh(model, arena, "grass_slots", 2 * count);
    for (size_t i = 0; mesh && i < slots->count; i++) {
        const size_t column = i % slots->shape->grid, row = i / slots->shape->grid;
        const float x = 2 * ((float)column - offset_x), z = 2 * ((float)row - offset_z);
        const float y = top_of(slots, i);
        const xr_vec3 corners[] = {{x, y, z}, {x, y, z + 2}, {x + 2, y, z + 2}, {x + 2, y, z}};
        if (has_grass(xr_row(slots, i), models, densities) && isfinite(y))
            add_polygon(mesh, corners, XR_COUNT(corners));
    }
}

static int ascending(const void *a, const void *b)
{
    return (xr_u64(a) > xr_u64(b)) - (xr_u64(a) < xr_u64(b));
}

/* Adds a mesh of some triangles. Each of `faces` has a triangle's index in its lower 32 bits.
 * `numbers` has a 0 for each vertex, before and after. */
static xr_mesh *add_collision(xr_model *model, xr_arena *arena, const xr_node *root,
                              const uint64_t *faces, size_t count, uint32_t *numbers)
{
    const xr_node *const points = xr_record(root, "vertex");
    const xr_node *const triangles = xr_record(root, "triangle");
    xr_mesh *const mesh = xr_add_mesh(model, arena, xr_min(3 * count, points->count), count);
    mesh->lacks_uv = true;
    mesh->vertex_count = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        const size_t point = (size_t)xr_cell(triangles, (uint32_t)faces[i / 3], i % 3);
        if (!numbers[point]) {
            memcpy(&mesh->vertices[mesh->vertex_count].position, xr_row(points, point),
                   sizeof(xr_vec3));
            numbers[point] = (uint32_t)++mesh->vertex_count;
        }
        mesh->indices[i] = numbers[point] - 1;
    }
    for (size_t i = 0; i < 3 * count; i++)
        numbers[xr_cell(triangles, (uint32_t)faces[i / 3], i % 3)] = 0;
    return mesh;
}

static void read_collision(xr_model *model, xr_arena *arena, const xr_node *root, bool by_sector)
{
    const xr_node *const triangles = xr_record(root, "triangle");
    const xr_node *const built = xr_record(xr_branch(root, "build_faces"), "surface_info");
    const size_t count = triangles ? triangles->count : 0;
    /* In a build.cform the triangles hold junk where the material would be. */
    const xr_node *const materials = built && built->count == count ? built : triangles;
    uint64_t *const faces = XR_NEW(arena, uint64_t, count);
    uint32_t *const numbers = XR_NEW(arena, uint32_t, xr_count_rows(root, "vertex"));
    if (count == 0)
        return;
    const xr_column *const id = xr_column_named(materials->shape, "material_id");
    const xr_column *const sector = xr_column_named(triangles->shape, "sector_id");
    for (size_t i = 0; i < count; i++) {
        uint64_t group = (uint64_t)xr_load_cell(id, xr_row(materials, i));
        if (by_sector)
            group = (group & UINT16_MAX) | (uint64_t)xr_load_cell(sector, xr_row(triangles, i))
                                               << 16;
        faces[i] = group << 32 | i;
    }
    xr_sort(faces, count, sizeof *faces, ascending);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint32_t group = (uint32_t)(faces[first] >> 32);
        while (end < count && faces[end] >> 32 == group)
            end++;
        xr_mesh *const mesh =
            add_collision(model, arena, root, faces + first, end - first, numbers);
        mesh->name = by_sector ? xr_sprintf(arena, "sector_%u", group >> 16) : "collision";
        mesh->material = xr_sprintf(arena, "collision_%u", by_sector ? group & UINT16_MAX : group);
    }
}

void xr_read_collision(xr_model *model, xr_arena *arena, const xr_node *root)
{
    read_collision(model, arena, root, false);
}

void xr_read_collision_by_sector(xr_model *model, xr_arena *arena, const xr_node *root)
{
    read_collision(model, arena, root, true);
}
