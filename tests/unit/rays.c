/* The ray caster against a search of all triangles in double precision, and daylight against values
 * that can be worked out on paper. */
#include "unit.h"

#include "model/daylight.h"

static float random_between(uint64_t *state, float low, float high)
{
    return low + (high - low) * (float)(next_random(state) >> 8) / (1 << 24);
}

static xr_vec3 random_point(uint64_t *state, float reach)
{
    const float x = random_between(state, -reach, reach), y = random_between(state, -reach, reach);
    return (xr_vec3){x, y, random_between(state, -reach, reach)};
}

/* Six times the volume between three points and the origin. */
static double volume(xr_vec3 a, xr_vec3 b, xr_vec3 c)
{
    return (double)a.x * ((double)b.y * (double)c.z - (double)b.z * (double)c.y) +
           (double)a.y * ((double)b.z * (double)c.x - (double)b.x * (double)c.z) +
           (double)a.z * ((double)b.x * (double)c.y - (double)b.y * (double)c.x);
}

/* A line goes through a triangle if it passes all three edges on the same side. `is_close` is set
 * if it only just hits or misses. */
static double distance_to(const xr_blocker *triangle, xr_ray ray, bool *is_close)
{
    xr_vec3 at[3];
    for (size_t i = 0; i < 3; i++)
        at[i] = xr_subtract(triangle->corners[i], ray.from);
    const double a = volume(at[1], at[2], ray.direction), b = volume(at[2], at[0], ray.direction);
    const double c = volume(at[0], at[1], ray.direction), sum = a + b + c;
    const double least = fmin(a / sum, fmin(b / sum, c / sum));
    const double distance = volume(at[0], at[1], at[2]) / sum;
    *is_close |= fabs(least) < 1e-3;
    return least >= 0 && distance > 0 && distance <= (double)ray.reach ? distance : HUGE_VAL;
}

START_TEST(the_tree_finds_what_a_full_search_finds)
{
    enum { TRIANGLES = 3000, RAYS = 2000 };
    uint64_t state = 1;
    xr_arena arena = {0};
    xr_blocker *const triangles = XR_NEW(&arena, xr_blocker, TRIANGLES);
    for (size_t i = 0; i < TRIANGLES; i++) {
        const xr_vec3 centre = random_point(&state, 20);
        for (size_t corner = 0; corner < 3; corner++)
            triangles[i].corners[corner] = xr_add(centre, random_point(&state, i % 500 ? 2 : 15));
        triangles[i].passing = i % 3 ? 0.5F : 0;
    }
    const xr_ray_tree *const tree = xr_build_ray_tree(&arena, triangles, TRIANGLES);
    size_t hits = 0, dimmed = 0;
    for (size_t n = 0; n < RAYS; n++) {
        const xr_vec3 way = n % 10 ? random_point(&state, 1) : (xr_vec3){0, -1, 0};
        const xr_ray ray = {random_point(&state, 22), xr_unit(way, way), 15};
        double nearest = HUGE_VAL;
        size_t first = 0;
        float light = 1;
        bool is_close = false;
        for (size_t i = 0; i < TRIANGLES; i++) {
            const double distance = distance_to(&triangles[i], ray, &is_close);
            light *= isfinite(distance) ? triangles[i].passing : 1;
            first = distance < nearest ? i : first;
            nearest = fmin(distance, nearest);
        }
        xr_hit hit;
        if (is_close)
            continue;
        ck_assert(xr_light_passing(tree, ray) == light);
        ck_assert_int_eq(xr_first_hit(tree, ray, &hit), isfinite(nearest) != 0);
        ck_assert(!isfinite(nearest) ||
                  (hit.triangle == first && fabs((double)hit.distance - nearest) < 1e-3));
        hits += isfinite(nearest) != 0;
        dimmed += light > 0 && light < 1;
    }
    ck_assert(hits > RAYS / 4 && hits < 3 * RAYS / 4 && dimmed > RAYS / 10);
    xr_arena_free(&arena);
}
END_TEST

START_TEST(no_triangles_and_many_equal_ones)
{
    enum { COPIES = 5000 };
    xr_arena arena = {0};
    const xr_ray down = {{0.25F, 3, 0.25F}, {0, -1, 0}, 10};
    xr_blocker *const copies = XR_NEW(&arena, xr_blocker, COPIES);
    xr_hit hit;
    ck_assert(!xr_first_hit(xr_build_ray_tree(&arena, copies, 0), down, &hit));
    for (size_t i = 0; i < COPIES; i++)
        copies[i] = (xr_blocker){{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, 0};
    ck_assert(xr_first_hit(xr_build_ray_tree(&arena, copies, COPIES), down, &hit));
    ck_assert(hit.distance == 3);
    xr_arena_free(&arena);
}
END_TEST

/* Adds a level square of 20 km, with triangles for both sides. */
static void add_roof(xr_model *model, xr_arena *arena, float height, const char *shader)
{
    xr_mesh *const mesh = xr_add_mesh(model, arena, 4, 4);
    for (size_t i = 0; i < 4; i++)
        mesh->vertices[i].position = (xr_vec3){i & 1 ? 1e4F : -1e4F, height, i & 2 ? 2e4F : -1e4F};
    memcpy(mesh->indices, (const uint32_t[]){0, 1, 2, 2, 1, 3, 0, 2, 1, 2, 3, 1}, 48);
    mesh->shader = shader;
}

static xr_light_sample light_at(xr_arena *arena, const xr_model *model, xr_vec3 normal)
{
    xr_light_sample sample = {.normal = normal};
    xr_measure_daylight(&(xr_daylight){xr_shadow_casters(arena, model), XR_USUAL_SUN, .threads = 1},
                        &sample, 1);
    return sample;
}

START_TEST(daylight_on_the_ground_and_under_roofs)
{
    const xr_vec3 up = {0, 1, 0};
    const float open = (196.0F - 30) / 196; /* 30 directions lie on the horizon */
    xr_arena arena = {0};
    xr_model model = {0};
    add_roof(&model, &arena, 0, "default");
    ck_assert(light_at(&arena, &model, up).sky == open);
    ck_assert(light_at(&arena, &model, up).sun == 0.5F);
    ck_assert(light_at(&arena, &model, (xr_vec3){-1, 0, 0}).sun == 0.5F);
    ck_assert(light_at(&arena, &model, (xr_vec3){1, 0, 0}).sun == 0);
    add_roof(&model, &arena, 1, "def_shaders\\def_trans");
    ck_assert(light_at(&arena, &model, up).sky == open);
    add_roof(&model, &arena, 2, "def_shaders\\def_aref");
    ck_assert(light_at(&arena, &model, up).sky == open / 2);
    ck_assert(light_at(&arena, &model, up).sun == 0.25F);
    add_roof(&model, &arena, 3, "default");
    ck_assert(light_at(&arena, &model, up).sky == 0);
    xr_arena_free(&arena);
}
END_TEST

SUITE("rays", the_tree_finds_what_a_full_search_finds, no_triangles_and_many_equal_ones,
      daylight_on_the_ground_and_under_roofs)
