/* Packs the vertices and indices of the visuals into the buffers of level.geom. */
#include "level.h"

#include "base/cleanup.h"
#include "formats/level.h"

/* Where the SDK's compiler starts a new buffer. */
enum { FULL_VERTEX_BUFFER = 1 << 16, FULL_INDEX_BUFFER = 1 << 20 };

/* The columns of a vertex in the order of its records. A direction has a fourth byte for something
 * else: the sky light, and finer parts of u and v. */
typedef struct {
    xr_vec3 position;
    uint8_t normal[4], tangent[4], binormal[4];
    union {
        int16_t uvs[4]; /* of the texture; then of the light map, or a tree's sway */
        struct {
            uint8_t lamps_and_sun[4];
            int16_t uv[2];
        };
    };
} packed_vertex;

#define COMMON_COLUMNS "f32 x y z u8 nx ny nz hemi tx ty tz u_fraction bx by bz v_fraction "

static const struct {
    const char *columns, *last_elements[2];
} layouts[VERTEX_LAYOUTS] = {
    [VERTEX_LIT] = {COMMON_COLUMNS "red green blue sun s16 u v",
                    {"0 24 d3dcolor 0 color 0", "0 28 short2 0 texcoord 0"}},
    [LIGHT_MAPPED] = {COMMON_COLUMNS "s16 u v u2 v2",
                      {"0 24 short2 0 texcoord 0", "0 28 short2 0 texcoord 1"}},
    [TREE] = {COMMON_COLUMNS "s16 u v sway unused", {"0 24 short4 0 texcoord 0"}},
};

typedef struct {
    vertex_layout layout;
    LIST(packed_vertex) rows;
} vertex_buffer;

typedef LIST(uint16_t) index_buffer;

struct geometry {
    xr_arena *arena;
    LIST(vertex_buffer) vertex_buffers;
    LIST(index_buffer) index_buffers;
    size_t latest[VERTEX_LAYOUTS]; /* the vertex buffer that is being filled, plus 1 */
};

geometry *start_geometry(xr_arena *arena)
{
    geometry *const geom = XR_NEW(arena, geometry, 1);
    geom->arena = arena;
    return geom;
}

/* Rounds to the nearest step, so that a value that was unpacked gets its bytes back. */
static float rounded(float value, float least, float most)
{
    return value > least ? fminf(floorf(value + 0.5F), most) : least;
}

static uint8_t byte_of(float share)
{
    return (uint8_t)rounded(share * 255, 0, UINT8_MAX);
}

static int16_t short_of(float value)
{
    return (int16_t)rounded(value, INT16_MIN, INT16_MAX);
}

static void pack_direction(uint8_t bytes[3], xr_vec3 direction)
{
    bytes[0] = byte_of((direction.x + 1) / 2);
    bytes[1] = byte_of((direction.y + 1) / 2);
    bytes[2] = byte_of((direction.z + 1) / 2);
}

/* A u or v is stored in 1024ths, with a byte for what is left. */
static int16_t pack_coordinate(float value, uint8_t *fraction)
{
    const float steps = floorf(value * 1024);
    *fraction = byte_of(value * 1024 - steps);
    return short_of(steps);
}

static void pack_uvs_and_light(packed_vertex *out, const vertex *point, vertex_layout layout,
                               xr_vec3 shift)
{
    const float u = point->shape.u - shift.x, v = point->shape.v - shift.y;
    const xr_baked *const light = &point->light;
    if (layout == TREE) {
        out->uvs[0] = short_of(u * 2048);
        out->uvs[1] = short_of(v * 2048);
        out->uvs[2] = short_of(light->sway * 2048);
        return;
    }
    int16_t *const base = layout == VERTEX_LIT ? out->uv : out->uvs;
    base[0] = pack_coordinate(u, &out->tangent[3]);
    base[1] = pack_coordinate(v, &out->binormal[3]);
    if (layout == LIGHT_MAPPED) {
        out->uvs[2] = short_of(light->u * 32768);
        out->uvs[3] = short_of(light->v * 32768);
        return;
    }
    const float colour[] = {light->lamps.x, light->lamps.y, light->lamps.z, light->sun};
    for (size_t i = 0; i < XR_COUNT(colour); i++)
        out->lamps_and_sun[i] = byte_of(colour[i]);
}

/* Returns each vertex with its position and directions filled in. */
static packed_vertex *pack_shapes(xr_arena *arena, const batch *group)
{
    const vertex *const all = group->vertices.items;
    xr_tangents *const sums = XR_NEW(arena, xr_tangents, group->vertices.count);
    for (size_t i = 0; i < group->triangles.count; i++) {
        const uint32_t *const at = group->triangles.items[i].corners;
        const xr_tangents own =
            xr_face_tangents(&all[at[0]].shape, &all[at[1]].shape, &all[at[2]].shape);
        for (size_t corner = 0; corner < 3; corner++)
            sums[at[corner]] = (xr_tangents){xr_add(sums[at[corner]].tangent, own.tangent),
                                             xr_add(sums[at[corner]].binormal, own.binormal)};
    }
    packed_vertex *const packed = XR_NEW(arena, packed_vertex, group->vertices.count);
    for (size_t i = 0; i < group->vertices.count; i++) {
        const xr_tangents unit = xr_square_tangents(sums[i], all[i].shape.normal);
        packed[i].position = all[i].shape.position;
        pack_direction(packed[i].normal, all[i].shape.normal);
        pack_direction(packed[i].tangent, unit.tangent);
        pack_direction(packed[i].binormal, unit.binormal);
        packed[i].normal[3] = byte_of(all[i].light.sky);
    }
    return packed;
}

/* A texture repeats, so UVs that are out of reach can be shifted by whole tiles. The shifts are
 * coarse, so that most neighbours get the same one and go on sharing their vertices. */
static xr_vec3 uv_shift(const batch *group, triangle face)
{
    const float reach = uv_reach(group->layout), step = reach / 2;
    xr_extent box = XR_NO_EXTENT;
    for (size_t i = 0; i < 3; i++) {
        const xr_vertex *const shape = &group->vertices.items[face.corners[i]].shape;
        xr_extend(&box, (xr_vec3){shape->u, shape->v, 0});
    }
    if (fminf(box.low.x, box.low.y) >= -reach && fmaxf(box.high.x, box.high.y) < reach)
        return (xr_vec3){0};
    return (xr_vec3){step * roundf((box.low.x + box.high.x) / (2 * step)),
                     step * roundf((box.low.y + box.high.y) / (2 * step)), 0};
}

static vertex_buffer *vertex_buffer_for(geometry *geom, vertex_layout layout, size_t count)
{
    size_t *const latest = &geom->latest[layout];
    if (!*latest ||
        geom->vertex_buffers.items[*latest - 1].rows.count + count >= FULL_VERTEX_BUFFER) {
        XR_APPEND(geom->arena, geom->vertex_buffers, (vertex_buffer){.layout = layout});
        *latest = geom->vertex_buffers.count;
    }
    return &geom->vertex_buffers.items[*latest - 1];
}

static index_buffer *index_buffer_for(geometry *geom, size_t count)
{
    const size_t buffers = geom->index_buffers.count;
    if (!buffers || geom->index_buffers.items[buffers - 1].count + count >= FULL_INDEX_BUFFER)
        XR_APPEND(geom->arena, geom->index_buffers, (index_buffer){0});
    return &geom->index_buffers.items[geom->index_buffers.count - 1];
}

/* Corners whose packed bytes are equal become one vertex. */
static void store_corners(geometry *geom, xr_arena *scratch, vertex_layout layout,
                          const packed_vertex *corners, piece *part)
{
    const size_t count = part->index_range[2];
    uint32_t *const numbers = xr_find_first_equal_keys(scratch, corners, sizeof *corners, count);
    vertex_buffer *const vertices = vertex_buffer_for(geom, layout, count);
    index_buffer *const indices = index_buffer_for(geom, count);
    part->vertex_range[0] = (uint32_t)(vertices - geom->vertex_buffers.items);
    part->vertex_range[1] = (uint32_t)vertices->rows.count;
    part->index_range[0] = (uint32_t)(indices - geom->index_buffers.items);
    part->index_range[1] = (uint32_t)indices->count;
    for (size_t i = 0; i < count; i++) {
        const bool is_new = numbers[i] == i;
        numbers[i] = is_new ? part->vertex_range[2]++ : numbers[numbers[i]];
        if (is_new)
            XR_APPEND(geom->arena, vertices->rows, corners[i]);
        XR_APPEND(geom->arena, *indices, (uint16_t)numbers[i]);
    }
}

void pack_batch(geometry *geom, batch *group)
{
    const packed_vertex *const shapes = pack_shapes(geom->arena, group);
    xr_arena scratch = {0};
    xr_push_cleanup(xr_release_arena, &scratch);
    for (piece *part = group->pieces.items; part < group->pieces.items + group->pieces.count;
         part++) {
        packed_vertex *const corners = XR_NEW(&scratch, packed_vertex, part->index_range[2]);
        for (size_t i = 0; i < part->index_range[2] / 3; i++) {
            const triangle face = group->triangles.items[part->triangles[i]];
            const xr_vec3 shift = uv_shift(group, face);
            for (size_t corner = 0; corner < 3; corner++) {
                corners[3 * i + corner] = shapes[face.corners[corner]];
                pack_uvs_and_light(&corners[3 * i + corner],
                                   &group->vertices.items[face.corners[corner]], group->layout,
                                   shift);
            }
        }
        store_corners(geom, &scratch, group->layout, corners, part);
        xr_arena_reset(&scratch);
    }
    xr_pop_cleanup();
}

static void add_vertex_buffer(xr_tree *tree, xr_node *branch, const vertex_buffer *buffer)
{
    static const char *const first_elements[] = {
        "0 0 float3 0 position 0", "0 12 d3dcolor 0 normal 0", "0 16 d3dcolor 0 tangent 0",
        "0 20 d3dcolor 0 binormal 0"};
    for (size_t i = 0; i < XR_COUNT(first_elements); i++)
        xr_add_string(tree, branch, "element", XR_WORDS, first_elements[i]);
    for (size_t i = 0; i < 2; i++)
        xr_add_string(tree, branch, "element", XR_WORDS, layouts[buffer->layout].last_elements[i]);
    xr_add_table(tree, branch, "vertex", layouts[buffer->layout].columns, buffer->rows.items,
                 buffer->rows.count);
}

/* The game reads 520 bytes at the start of each vertex buffer, so the file must not end sooner. */
static void pad_last_buffer(geometry *geom)
{
    enum { READ_AHEAD = 520 };
    vertex_buffer *const last = &geom->vertex_buffers.items[geom->vertex_buffers.count - 1];
    while (last->rows.count * sizeof(packed_vertex) < READ_AHEAD)
        XR_APPEND(geom->arena, last->rows, last->rows.items[0]);
}

const xr_node *finish_geometry(geometry *geom)
{
    xr_tree tree;
    xr_node *const root = xr_start_records(&tree, geom->arena, &xr_geom_format);
    xr_node *const header = xr_add_branch(&tree, root, "header");
    xr_add_integer(&tree, header, "version", XR_LEVEL_VERSION);
    xr_add_integer(&tree, header, "quality", 0);
    if (geom->vertex_buffers.count > 0)
        pad_last_buffer(geom);
    xr_node *const vertices = xr_add_branch(&tree, root, "vertex_buffers");
    for (size_t i = 0; i < geom->vertex_buffers.count; i++)
        add_vertex_buffer(&tree, xr_add_branch(&tree, vertices, xr_sprintf(geom->arena, "%zu", i)),
                          &geom->vertex_buffers.items[i]);
    xr_node *const indices = xr_add_branch(&tree, root, "index_buffers");
    for (size_t i = 0; i < geom->index_buffers.count; i++)
        xr_add_table(&tree, xr_add_branch(&tree, indices, xr_sprintf(geom->arena, "%zu", i)),
                     "triangle", "u16 a b c", geom->index_buffers.items[i].items,
                     geom->index_buffers.items[i].count / 3);
    xr_add_branch(&tree, root, "window_sets");
    return root;
}
