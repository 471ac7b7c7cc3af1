/* town SIDE glb|rays makes a level of hills with SIDE * SIDE squares of a metre, and houses on
 * them: about 2.1 * SIDE * SIDE triangles. `glb` writes it as glTF. `rays` casts rays from its
 * vertices to the sky, and prints the millions a second of xr's tree and of a plain one that is
 * split at the median, and the share of rays on which the two agree. */
#include "exchange/gltf_write.h"
#include "model/daylight.h"

#include <stdlib.h>
#include <time.h>

enum { PLOT = 10, LEAF_SIZE = 4, DIRECTIONS = 100, POINTS = 20000 };

static xr_arena arena;
static uint64_t seed = 1;

static float random_share(void)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(seed >> 40) / (1 << 24);
}

static float height_at(float x, float z)
{
    return 9 * sinf(x / 41) * cosf(z / 53) + 1.5F * sinf(x / 7 + z / 11);
}

static void add_square(xr_mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    memcpy(&mesh->indices[3 * mesh->triangle_count], (const uint32_t[]){a, b, c, c, b, d}, 24);
    mesh->triangle_count += 2;
}

static void add_house(xr_mesh *mesh, float x, float z)
{
    static const uint32_t sides[][4] = {
        {4, 6, 5, 7}, {0, 4, 1, 5}, {1, 5, 3, 7}, {3, 7, 2, 6}, {2, 6, 0, 4}};
    const float half = 1 + 2 * random_share(), tall = 3 + 6 * random_share();
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (uint32_t i = 0; i < 8; i++) {
        const xr_vec3 out = {i & 1 ? half : -half, i & 4 ? tall : -1, i & 2 ? half : -half};
        mesh->vertices[mesh->vertex_count++] =
            (xr_vertex){{x + out.x, height_at(x, z) + out.y, z + out.z}, xr_unit(out, out), 0, 0};
    }
    for (size_t i = 0; i < XR_COUNT(sides); i++)
        add_square(mesh, first + sides[i][0], first + sides[i][1], first + sides[i][2],
                   first + sides[i][3]);
}

static const xr_mesh *make_town(xr_model *model, uint32_t side)
{
    const size_t squares = (size_t)side * side;
    xr_mesh *const mesh = xr_add_mesh(model, &arena, 2 * squares, 3 * squares);
    mesh->texture = "ground";
    mesh->has_normals = true;
    mesh->vertex_count = mesh->triangle_count = 0;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const float x = (float)column, z = (float)row, y = height_at(x, z);
            const xr_vec3 up = {y - height_at(x + 1, z), 1, y - height_at(x, z + 1)};
            const uint32_t i = (uint32_t)mesh->vertex_count++;
            mesh->vertices[i] = (xr_vertex){{x, y, z}, xr_unit(up, up), x / 4, z / 4};
            if (row + 1 < side && column + 1 < side)
                add_square(mesh, i, i + side, i + 1, i + side + 1);
        }
    }
    for (uint32_t row = PLOT / 2; row < side; row += PLOT)
        for (uint32_t column = PLOT / 2; column < side; column += PLOT)
            add_house(mesh, (float)column, (float)row);
    return mesh;
}

/* The plain tree: two children a node, cut at the median of the longest side. */
typedef struct plain_node {
    xr_extent box;
    const xr_blocker *triangles;
    size_t count;
    const struct plain_node *children[2];
} plain_node;

static xr_vec3 sort_axis;

static int by_place(const void *first, const void *second)
{
    const xr_vec3 *const a = ((const xr_blocker *)first)->corners;
    const xr_vec3 *const b = ((const xr_blocker *)second)->corners;
    const float difference = xr_dot(xr_add(xr_add(a[0], a[1]), a[2]), sort_axis) -
                             xr_dot(xr_add(xr_add(b[0], b[1]), b[2]), sort_axis);
    return (difference > 0) - (difference < 0);
}

static const plain_node *build_plain(xr_blocker *triangles, size_t count)
{
    plain_node *const node = XR_NEW(&arena, plain_node, 1);
    *node = (plain_node){XR_NO_EXTENT, triangles, count, {NULL, NULL}};
    for (size_t i = 0; i < 3 * count; i++)
        xr_extend(&node->box, triangles[i / 3].corners[i % 3]);
    if (count <= LEAF_SIZE)
        return node;
    const xr_vec3 size = xr_subtract(node->box.high, node->box.low);
    const float longest = fmaxf(size.x, fmaxf(size.y, size.z));
    sort_axis = size.x == longest   ? (xr_vec3){1, 0, 0}
                : size.y == longest ? (xr_vec3){0, 1, 0}
                                    : (xr_vec3){0, 0, 1};
    qsort(triangles, count, sizeof *triangles, by_place);
    node->children[0] = build_plain(triangles, count / 2);
    node->children[1] = build_plain(triangles + count / 2, count - count / 2);
    return node;
}

static void narrow(float span[2], float low, float high, float inverse)
{
    const float enters = (inverse < 0 ? high : low) * inverse;
    const float leaves = (inverse < 0 ? low : high) * inverse;
    span[0] = enters > span[0] ? enters : span[0];
    span[1] = leaves < span[1] ? leaves : span[1];
}

static bool meets(const xr_vec3 *corners, const xr_ray *ray)
{
    const xr_vec3 first = xr_subtract(corners[1], corners[0]);
    const xr_vec3 second = xr_subtract(corners[2], corners[0]);
    const xr_vec3 offset = xr_subtract(ray->from, corners[0]);
    const xr_vec3 p = xr_cross(ray->direction, second), q = xr_cross(offset, first);
    const float scale = 1 / xr_dot(first, p);
    const float u = xr_dot(offset, p) * scale, v = xr_dot(ray->direction, q) * scale;
    return u >= 0 && v >= 0 && u + v <= 1 && xr_dot(second, q) * scale > 0;
}

static bool is_blocked(const plain_node *node, const xr_ray *ray, xr_vec3 inverse)
{
    const xr_vec3 low = xr_subtract(node->box.low, ray->from);
    const xr_vec3 high = xr_subtract(node->box.high, ray->from);
    float span[] = {0, ray->reach};
    narrow(span, low.x, high.x, inverse.x);
    narrow(span, low.y, high.y, inverse.y);
    narrow(span, low.z, high.z, inverse.z);
    if (span[0] > span[1])
        return false;
    if (node->children[0])
        return is_blocked(node->children[0], ray, inverse) ||
               is_blocked(node->children[1], ray, inverse);
    for (size_t i = 0; i < node->count; i++)
        if (meets(node->triangles[i].corners, ray))
            return true;
    return false;
}

static xr_ray *rays_to_sky(const xr_mesh *mesh)
{
    xr_ray *const rays = XR_NEW(&arena, xr_ray, (size_t)POINTS * DIRECTIONS);
    for (size_t point = 0; point < POINTS; point++) {
        const xr_vertex *const from = &mesh->vertices[point * mesh->vertex_count / POINTS];
        for (size_t i = 0; i < DIRECTIONS; i++) {
            const float y = ((float)i + 0.5F) / DIRECTIONS, around = 2.39996F * (float)i;
            const float level = sqrtf(1 - y * y);
            rays[point * DIRECTIONS + i] =
                (xr_ray){xr_add(from->position, xr_scale(from->normal, 0.01F)),
                         {level * cosf(around), y, level * sinf(around)},
                         1000};
        }
    }
    return rays;
}

static void compare_trees(const xr_mesh *mesh)
{
    const size_t count = (size_t)POINTS * DIRECTIONS;
    xr_blocker *const triangles = XR_NEW(&arena, xr_blocker, mesh->triangle_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        triangles[i / 3].corners[i % 3] = mesh->vertices[mesh->indices[i]].position;
    const xr_ray_tree *const ours = xr_build_ray_tree(&arena, triangles, mesh->triangle_count);
    const plain_node *const plain = build_plain(triangles, mesh->triangle_count);
    const xr_ray *const rays = rays_to_sky(mesh);
    bool *const blocked = XR_NEW(&arena, bool, count);
    size_t agreed = 0;
    const clock_t start = clock();
    for (size_t i = 0; i < count; i++)
        blocked[i] = xr_light_passing(ours, rays[i]) == 0;
    const clock_t middle = clock();
    for (size_t i = 0; i < count; i++) {
        const xr_vec3 way = rays[i].direction;
        agreed +=
            blocked[i] == is_blocked(plain, &rays[i], (xr_vec3){1 / way.x, 1 / way.y, 1 / way.z});
    }
    const double millions = (double)count / 1e6 * CLOCKS_PER_SEC;
    printf("%.3f %.3f %.4f\n", millions / (double)(middle - start),
           millions / (double)(clock() - middle), 100.0 * (double)agreed / (double)count);
}

int main(int argc, char **argv)
{
    const long side = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    xr_model model = {0};
    if (side < PLOT || side > 4096)
        return EXIT_FAILURE;
    const xr_mesh *const mesh = make_town(&model, (uint32_t)side);
    xr_buffer glb = {0};
    if (strcmp(argv[2], "rays") == 0)
        compare_trees(mesh);
    else if (xr_write_glb(&glb, &arena, &(xr_glb_source){.name = "town", .model = &model},
                          &(xr_warnings){0}, &(xr_error){0}))
        fwrite(glb.data, 1, glb.size, stdout);
    xr_buffer_free(&glb);
    xr_arena_free(&arena);
    return EXIT_SUCCESS;
}
