/* Makes a model's meshes from the lists of an OBJ: it cuts faces into triangles, and works out the
 * normals that are missing. */
#include "exchange/obj_read_lists.h"

#include "model/maths_grouping.h"

static xr_vec3 item_of(const xr_obj *obj, size_t corner, size_t list)
{
    const xr_vec3 *const items = (const void *)obj->lists[list].data;
    const uint32_t index = obj->corners[corner].indices[list];
    return index && items ? items[index - 1] : (xr_vec3){0};
}

/* Some programs write indices of normals but no normals at all, so that is let through. */
static bool check_indices(const xr_obj *obj)
{
    static const char *const keywords[] = {"v", "vt", "vn"};
    for (const xr_obj_face *face = obj->faces; face < obj->faces + obj->face_count; face++)
        for (size_t i = 0; i < (size_t)XR_OBJ_LISTS * face->corner_count; i++) {
            const size_t list = i % XR_OBJ_LISTS;
            const size_t count = obj->lists[list].size / sizeof(xr_vec3);
            const uint32_t index =
                obj->corners[face->first_corner + i / XR_OBJ_LISTS].indices[list];
            if (index > count && (count > 0 || list != XR_OBJ_NORMAL))
                return xr_fail(obj->import->error,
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
static void compute_normals(xr_obj *obj)
{
    const xr_import *const import = obj->import;
    uint32_t *const keys = XR_NEW(import->arena, uint32_t, 2 * obj->corner_count);
    obj->normals = XR_NEW(import->arena, xr_vec3, obj->corner_count);
    for (const xr_obj_face *face = obj->faces; face < obj->faces + obj->face_count; face++) {
        const xr_vec3 area = xr_polygon_area(obj->places + face->first_corner, face->corner_count);
        const float size = sqrtf(xr_dot(area, area));
        for (uint32_t i = face->first_corner; i < face->first_corner + face->corner_count; i++) {
            keys[(size_t)2 * i] = face->smoothing ? obj->corners[i].indices[XR_OBJ_POSITION] : i;
            keys[(size_t)2 * i + 1] = face->smoothing;
            obj->normals[i] = isnormal(size) ? xr_scale(area, 1 / size) : (xr_vec3){0};
        }
    }
    const uint32_t *const firsts =
        xr_find_first_equal_keys(import->arena, keys, 2 * sizeof *keys, obj->corner_count);
    for (size_t i = 0; i < obj->corner_count; i++)
        if (firsts[i] != i)
            obj->normals[firsts[i]] = xr_add(obj->normals[firsts[i]], obj->normals[i]);
    for (size_t i = 0; i < obj->corner_count; i++)
        obj->normals[i] = obj->normals[firsts[i]];
}

static xr_vertex vertex_at(const xr_obj *obj, size_t corner, const xr_obj_material *material)
{
    const xr_vec3 place = obj->places[corner], uv = item_of(obj, corner, XR_OBJ_UV);
    const xr_vec3 given = item_of(obj, corner, XR_OBJ_NORMAL);
    const xr_vec3 normal = xr_unit(
        !obj->normals || has_direction(given) ? given : obj->normals[corner], (xr_vec3){0, 1, 0});
    const float u = uv.x * material->scale[0] + material->offset[0];
    const float v = uv.y * material->scale[1] + material->offset[1];
    const bool has_uv = obj->corners[corner].indices[XR_OBJ_UV] && isfinite(u) && isfinite(v);
    if (!has_uv && (material->needs_uv || !isfinite(u + v)))
        xr_add_warning(obj->import->warnings, 1,
                       "corners whose texture coordinates (vt) are missing or not numbers get 0 0");
    return (xr_vertex){{place.x, place.y, -place.z},
                       {normal.x, normal.y, -normal.z},
                       has_uv ? u : 0,
                       has_uv ? 1 - v : 0};
}

static bool add_face(const xr_obj *obj, const xr_obj_face *face, xr_buffer *scratch)
{
    const xr_obj_mesh *const given = &obj->meshes.items[face->mesh];
    xr_mesh *const mesh = given->result;
    uint32_t *const indices = mesh->indices + 3 * mesh->triangle_count;
    if (!xr_triangulate(obj->places + face->first_corner, face->corner_count, indices, scratch))
        return xr_fail(obj->import->error,
                       "line %u: a concave face of %u corners is past the limit "
                       "of %d; export the model as triangles",
                       face->line, face->corner_count, XR_MOST_CONCAVE_CORNERS);
    for (size_t i = 0; i < 3 * ((size_t)face->corner_count - 2); i++)
        indices[i] += (uint32_t)mesh->vertex_count;
    for (size_t i = 2; i < face->corner_count; i++)
        xr_reverse_triangle(mesh, mesh->triangle_count++);
    for (size_t i = 0; i < face->corner_count; i++)
        mesh->vertices[mesh->vertex_count++] =
            vertex_at(obj, face->first_corner + i, given->surface);
    return true;
}

/* Adds the meshes to the model, still empty but with room for their faces. */
static void add_meshes(xr_obj *obj, xr_model *model)
{
    for (size_t i = 0; i < obj->meshes.count; i++) {
        xr_obj_mesh *const given = &obj->meshes.items[i];
        given->surface = xr_use_obj_material(&obj->mtl, given->material, given->line);
    }
    xr_name_textures(obj->import, obj->mtl.used);
    for (size_t i = 0; i < obj->meshes.count; i++) {
        xr_obj_mesh *const given = &obj->meshes.items[i];
        xr_mesh *const mesh = given->result =
            xr_add_mesh(model, obj->import->arena, given->corner_count, given->triangle_count);
        mesh->name = xr_game_name(obj->import, xr_text_of(given->group));
        mesh->texture = given->surface->look.texture;
        mesh->shader = given->surface->look.shader;
        mesh->surface = xr_surface_named(obj->import, given->material);
        mesh->has_normals = true;
        mesh->vertex_count = mesh->triangle_count = 0;
    }
}

bool xr_make_obj_meshes(xr_obj *obj, xr_model *model)
{
    obj->places = XR_NEW(obj->import->arena, xr_vec3, obj->corner_count);
    if (!check_indices(obj))
        return false;
    bool has_normals = true;
    for (size_t i = 0; i < obj->corner_count; i++) {
        obj->places[i] = item_of(obj, i, XR_OBJ_POSITION);
        if (has_direction(item_of(obj, i, XR_OBJ_NORMAL)))
            continue;
        has_normals = false;
        xr_add_warning(
            obj->import->warnings, obj->corners[i].indices[XR_OBJ_NORMAL] != 0,
            "corners whose normal (vn) is missing, zero or not a number get one made from "
            "the faces");
    }
    if (!has_normals)
        compute_normals(obj);
    add_meshes(obj, model);
    xr_buffer scratch = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < obj->face_count; i++)
        ok = add_face(obj, &obj->faces[i], &scratch);
    xr_buffer_free(&scratch);
    return ok;
}
