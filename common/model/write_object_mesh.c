/* Writes the records of a welded mesh. UVs and weights are stored in vertex maps ("vmaps"): one
 * with a UV for each point, one with the UVs of the corners on seams, which differ from their
 * point's, and one with the weights of each bone. Each corner has a "vmref" that lists its entries
 * in those maps. There is a vmref for each point, and then one for each corner on a seam. */
#include "model/write_object_mesh.h"

#include "formats/object.h"

enum { MESH_VERSION = 17, VISIBLE = 1, POINT_UVS = 0, SEAM_UVS = 1, PAIR_SIZE = 8 };

typedef struct {
    const char *name;
    float *values;
    uint32_t *points, *faces;
    uint32_t count, number;
} vmap;

typedef struct {
    xr_tree *tree;
    xr_node *item;
    const xr_source_mesh *mesh;
    vmap uvs, seams;
    vmap *weights; /* one for each bone */
} writer;

static size_t link_count(const xr_point *point)
{
    size_t count = 0;
    for (size_t i = 0; i < XR_MOST_LINKS; i++)
        count += point->links.weights[i] > 0;
    return count;
}

static void add_table_chunk(writer *out, const char *chunk, const char *key, const char *spec,
                            const void *rows, size_t count)
{
    xr_add_table(out->tree, xr_add_branch(out->tree, out->item, chunk), key, spec, rows, count);
}

static void add_points(writer *out)
{
    xr_vec3 *const places = XR_NEW(out->tree->arena, xr_vec3, out->mesh->point_count);
    xr_extent box = XR_NO_EXTENT;
    for (size_t i = 0; i < out->mesh->point_count; i++) {
        places[i] = out->mesh->points[i].position;
        xr_extend(&box, places[i]);
    }
    xr_add_vec3(out->tree, out->item, "box_min", box.low);
    xr_add_vec3(out->tree, out->item, "box_max", box.high);
    xr_add_integer(out->tree, out->item, "mesh_flags", VISIBLE);
    xr_add_string(out->tree, out->item, "options", XR_WORDS, "0 0");
    add_table_chunk(out, "vertices", "vertex", XR_VEC3, places, out->mesh->point_count);
}

static void make_room(vmap *map, xr_arena *arena, size_t count, size_t dimension)
{
    map->values = xr_alloc(arena, count, dimension * sizeof(float));
    map->points = XR_NEW(arena, uint32_t, count);
    map->count = 0;
}

/* Gives each corner its point and its vmref. The first corner at a point sets that point's UV. */
static void add_faces(writer *out)
{
    xr_arena *const arena = out->tree->arena;
    const xr_source_mesh *const mesh = out->mesh;
    vmap *const uvs = &out->uvs, *const seams = &out->seams;
    uint32_t *const rows = XR_NEW(arena, uint32_t, 6 * mesh->face_count), *next = rows;
    bool *const has_uv = XR_NEW(arena, bool, mesh->point_count);
    make_room(uvs, arena, mesh->point_count, 2);
    for (; uvs->count < mesh->point_count; uvs->count++)
        uvs->points[uvs->count] = uvs->count;
    make_room(seams, arena, 3 * mesh->face_count, 2);
    seams->faces = XR_NEW(arena, uint32_t, 3 * mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t point = mesh->faces[face].points[corner];
            const xr_vertex *const vertex = mesh->faces[face].corners[corner];
            const float uv[] = {vertex->u, vertex->v};
            float *const own = &uvs->values[(size_t)2 * point];
            if (!has_uv[point])
                memcpy(own, uv, sizeof uv);
            has_uv[point] = true;
            const bool is_on_seam = xr_u64(own) != xr_u64(uv);
            *next++ = point;
            *next++ = is_on_seam ? uvs->count + seams->count : point;
            if (is_on_seam) {
                memcpy(&seams->values[(size_t)2 * seams->count], uv, sizeof uv);
                seams->points[seams->count] = point;
                seams->faces[seams->count++] = face;
            }
        }
    }
    add_table_chunk(out, "faces", "triangle", XR_SOURCE_FACE, rows, mesh->face_count);
}

static void add_smoothing(writer *out)
{
    const xr_source_mesh *const mesh = out->mesh;
    add_table_chunk(out, "smoothing", "smoothing", "u32", mesh->smoothing, mesh->face_count);
    if (!mesh->has_normals)
        return;
    xr_vec3 *const normals = XR_NEW(out->tree->arena, xr_vec3, 3 * mesh->face_count);
    for (size_t face = 0; face < mesh->face_count; face++)
        for (size_t corner = 0; corner < 3; corner++)
            normals[3 * face + corner] = mesh->faces[face].corners[corner]->normal;
    add_table_chunk(out, "normals", "normal", XR_VEC3, normals, 3 * mesh->face_count);
}

static void plan_weights(writer *out, const xr_model *model)
{
    out->weights = XR_NEW(out->tree->arena, vmap, model->bone_count);
    const xr_point *const points = out->mesh->points;
    for (size_t i = 0; i < out->mesh->point_count; i++)
        for (size_t link = link_count(&points[i]); link-- > 0;)
            out->weights[points[i].links.bones[link]].count++;
    uint32_t number = SEAM_UVS + (out->seams.count > 0);
    for (size_t bone = 0; bone < model->bone_count; bone++) {
        vmap *const map = &out->weights[bone];
        map->name = model->bones[bone].name;
        map->number = map->count > 0 ? number++ : 0;
        make_room(map, out->tree->arena, map->count, 1);
    }
}

static uint8_t *put_pair(uint8_t *at, uint32_t map, uint32_t entry)
{
    xr_set_u32(at, map);
    xr_set_u32(at + 4, entry);
    return at + PAIR_SIZE;
}

static void add_vmrefs(writer *out)
{
    const xr_source_mesh *const mesh = out->mesh;
    size_t *const starts = XR_NEW(out->tree->arena, size_t, mesh->point_count + 1);
    for (size_t i = 0; i < mesh->point_count; i++)
        starts[i + 1] = starts[i] + 1 + PAIR_SIZE * (1 + link_count(&mesh->points[i]));
    size_t size = starts[mesh->point_count];
    for (size_t i = 0; i < out->seams.count; i++)
        size += starts[out->seams.points[i] + 1] - starts[out->seams.points[i]];
    uint8_t *const rows = xr_alloc(out->tree->arena, size, 1), *at = rows;
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        const size_t count = link_count(&mesh->points[i]);
        *at = (uint8_t)(1 + count);
        at = put_pair(at + 1, POINT_UVS, i);
        for (size_t link = 0; link < count; link++) {
            vmap *const map = &out->weights[mesh->points[i].links.bones[link]];
            map->values[map->count] = mesh->points[i].links.weights[link];
            map->points[map->count] = i;
            at = put_pair(at, map->number, map->count++);
        }
    }
    for (uint32_t i = 0; i < out->seams.count; i++) {
        const size_t *const own = &starts[out->seams.points[i]];
        memcpy(at, rows + own[0], own[1] - own[0]);
        put_pair(at + 1, SEAM_UVS, i);
        at += own[1] - own[0];
    }
    add_table_chunk(out, "vmrefs", "vmref", XR_VMREF, rows, mesh->point_count + out->seams.count);
}

static void add_vmap(xr_tree *tree, xr_node *vmaps, const vmap *map, bool is_uv)
{
    if (map->count == 0)
        return;
    xr_node *const item = xr_add_branch(tree, vmaps, map->name);
    xr_add_string(tree, item, "name", XR_STRING, map->name);
    xr_add_integer(tree, item, "dimension", is_uv ? 2 : 1);
    xr_add_integer(tree, item, "per_face", map->faces != NULL);
    xr_add_integer(tree, item, "vmap_type", is_uv ? XR_VMAP_UV : XR_VMAP_WEIGHT);
    xr_add_table(tree, item, is_uv ? "uv" : "weight", is_uv ? XR_VEC2 : "f32", map->values,
                 map->count);
    xr_add_table(tree, item, "vertex_index", "u32", map->points, map->count);
    if (map->faces)
        xr_add_table(tree, item, "face_index", "u32", map->faces, map->count);
}

xr_node *xr_add_source_mesh(xr_tree *tree, xr_node *meshes, const char *name,
                            const xr_source_mesh *mesh, const xr_model *model)
{
    writer out = {.tree = tree,
                  .item = xr_add_branch(tree, meshes, name),
                  .mesh = mesh,
                  .uvs.name = XR_UV_MAP,
                  .seams.name = XR_UV_MAP};
    xr_add_integer(tree, out.item, "version", MESH_VERSION);
    xr_add_string(tree, out.item, "name", XR_STRING, name);
    add_points(&out);
    add_faces(&out);
    plan_weights(&out, model);
    add_smoothing(&out);
    add_vmrefs(&out);
    xr_node *const surface_faces = xr_add_branch(tree, out.item, "surface_faces");
    xr_node *const vmaps = xr_add_branch(tree, out.item, "vmaps");
    add_vmap(tree, vmaps, &out.uvs, true);
    add_vmap(tree, vmaps, &out.seams, true);
    for (size_t bone = 0; bone < model->bone_count; bone++)
        add_vmap(tree, vmaps, &out.weights[bone], false);
    return surface_faces;
}
