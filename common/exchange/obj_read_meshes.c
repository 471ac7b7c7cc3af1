#include "exchange/obj_read_meshes.h"

#include "model/maths.h"
#include "model/maths_grouping.h"

typedef struct {
    xr_obj *obj;
    const xr_obj_face *faces;
    const xr_obj_corner *corners;
    size_t face_count, corner_count;
    xr_vec3 *places;  /* of each corner, in the file's axes */
    xr_vec3 *normals; /* of each corner, by smoothing group; NULL if the file gives them all */
    xr_obj_material *materials; /* of each mesh */
} builder;

static xr_vec3 item_of(const builder *state, size_t corner, size_t list)
{
    const xr_vec3 *const items = (const void *)state->obj->lists[list].data;
    const uint32_t index = state->corners[corner].indices[list];
    return index && items ? items[index - 1] : (xr_vec3){0};
}

/* Some programs write indices of normals but no normals at all, so that is let through. */
static bool check_indices(const builder *state)
{
    static const char *const keywords[] = {"v", "vt", "vn"};
    for (const xr_obj_face *face = state->faces; face < state->faces + state->face_count; face++)
        for (size_t i = 0; i < (size_t)XR_OBJ_LISTS * face->corner_count; i++) {
            const size_t list = i % XR_OBJ_LISTS;
            const size_t count = state->obj->lists[list].size / sizeof(xr_vec3);
            const uint32_t index =
                state->corners[face->first_corner + i / XR_OBJ_LISTS].indices[list];
            if (index > count && (count > 0 || list != XR_OBJ_NORMAL))
                return xr_fail(state->obj->import->error,
                               "line %u: the face uses `%s` number %u, and the file has %zu; it "
                               "may be cut short, so export the model again",
                               face->line, keywords[list], index, count);
        }
    return true;
}

static bool has_direction(xr_vec3 normal)
{
    return isnormal(xr_dot(normal, normal));
}

/* Gives each corner the summed normals of the faces at its position in its smoothing group. */
static void compute_normals(builder *state)
{
    const xr_import *const import = state->obj->import;
    uint32_t *const keys = XR_NEW(import->arena, uint32_t, 2 * state->corner_count);
    state->normals = XR_NEW(import->arena, xr_vec3, state->corner_count);
    for (const xr_obj_face *face = state->faces; face < state->faces + state->face_count; face++) {
        const xr_vec3 area =
            xr_polygon_area(state->places + face->first_corner, face->corner_count);
        const float size = sqrtf(xr_dot(area, area));
        for (uint32_t i = face->first_corner; i < face->first_corner + face->corner_count; i++) {
            keys[(size_t)2 * i] = face->smoothing ? state->corners[i].indices[XR_OBJ_POSITION] : i;
            keys[(size_t)2 * i + 1] = face->smoothing;
            state->normals[i] = isnormal(size) ? xr_scale(area, 1 / size) : (xr_vec3){0};
        }
    }
    const uint32_t *const firsts =
        xr_find_first_equal_keys(import->arena, keys, 2 * sizeof *keys, state->corner_count);
    for (size_t i = 0; i < state->corner_count; i++)
        if (firsts[i] != i)
            state->normals[firsts[i]] = xr_add(state->normals[firsts[i]], state->normals[i]);
    for (size_t i = 0; i < state->corner_count; i++)
        state->normals[i] = state->normals[firsts[i]];
}

static xr_vertex vertex_at(const builder *state, size_t corner, const xr_obj_material *material)
{
    const xr_vec3 place = state->places[corner], uv = item_of(state, corner, XR_OBJ_UV);
    const xr_vec3 given = item_of(state, corner, XR_OBJ_NORMAL);
    const xr_vec3 normal =
        xr_unit(!state->normals || has_direction(given) ? given : state->normals[corner],
                (xr_vec3){0, 1, 0});
    const float u = uv.x * material->scale[0] + material->offset[0];
    const float v = uv.y * material->scale[1] + material->offset[1];
    const bool has_uv = state->corners[corner].indices[XR_OBJ_UV] && isfinite(u) && isfinite(v);
    if (!has_uv && (material->texture[0] || !isfinite(u + v)))
        xr_add_warning(state->obj->import->warnings, 1,
                       "corners whose texture coordinates (vt) are missing or not numbers get 0 0");
    return (xr_vertex){{place.x, place.y, -place.z},
                       {normal.x, normal.y, -normal.z},
                       has_uv ? u : 0,
                       has_uv ? 1 - v : 0};
}

static bool add_face(const builder *state, const xr_obj_face *face, xr_mesh *mesh,
                     xr_buffer *scratch)
{
    uint32_t *const indices = mesh->indices + 3 * mesh->triangle_count;
    const uint32_t first = (uint32_t)mesh->vertex_count;
    if (!xr_triangulate(state->places + face->first_corner, face->corner_count, indices, scratch))
        return xr_fail(state->obj->import->error,
                       "line %u: a concave face of %u corners is past the limit "
                       "of %d; export the model as triangles",
                       face->line, face->corner_count, XR_MOST_CONCAVE_CORNERS);
    for (uint32_t *at = indices; at < indices + (size_t)3 * (face->corner_count - 2); at += 3) {
        const uint32_t reversed[] = {first + at[0], first + at[2], first + at[1]};
        memcpy(at, reversed, sizeof reversed);
    }
    mesh->triangle_count += face->corner_count - 2;
    for (size_t i = 0; i < face->corner_count; i++)
        mesh->vertices[mesh->vertex_count++] =
            vertex_at(state, face->first_corner + i, &state->materials[face->mesh]);
    return true;
}

/* Adds the meshes to the model, still empty but with room for their faces. */
static xr_mesh **add_meshes(builder *state, xr_model *model)
{
    const xr_import *const import = state->obj->import;
    const xr_obj_mesh *const given = (const void *)state->obj->meshes.data;
    const size_t count = state->obj->meshes.size / sizeof *given;
    xr_mesh **const meshes = XR_NEW(import->arena, xr_mesh *, count);
    state->materials = XR_NEW(import->arena, xr_obj_material, count);
    for (size_t i = 0; i < count; i++) {
        xr_mesh *const mesh = meshes[i] =
            xr_add_mesh(model, import->arena, given[i].corner_count, given[i].triangle_count);
        state->materials[i] =
            xr_use_obj_material(&state->obj->mtl, given[i].material, given[i].line);
        mesh->name = xr_game_name(import, xr_text_of(given[i].group));
        mesh->texture = state->materials[i].texture;
        mesh->shader = state->materials[i].shader;
        mesh->surface = xr_surface_named(import, given[i].material);
        mesh->has_normals = true;
        mesh->vertex_count = mesh->triangle_count = 0;
    }
    return meshes;
}

bool xr_make_obj_meshes(xr_obj *obj, xr_model *model)
{
    builder state = {obj, (const void *)obj->faces.data, (const void *)obj->corners.data,
                     obj->faces.size / sizeof(xr_obj_face),
                     .corner_count = obj->corners.size / sizeof(xr_obj_corner)};
    state.places = XR_NEW(obj->import->arena, xr_vec3, state.corner_count);
    if (!check_indices(&state))
        return false;
    bool has_normals = true;
    for (size_t i = 0; i < state.corner_count; i++) {
        state.places[i] = item_of(&state, i, XR_OBJ_POSITION);
        if (has_direction(item_of(&state, i, XR_OBJ_NORMAL)))
            continue;
        has_normals = false;
        xr_add_warning(
            obj->import->warnings, state.corners[i].indices[XR_OBJ_NORMAL] != 0,
            "corners whose normal (vn) is missing, zero or not a number get one made from "
            "the faces");
    }
    if (!has_normals)
        compute_normals(&state);
    xr_mesh **const meshes = add_meshes(&state, model);
    xr_buffer scratch = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < state.face_count; i++)
        ok = add_face(&state, &state.faces[i], meshes[state.faces[i].mesh], &scratch);
    xr_buffer_free(&scratch);
    return ok;
}
