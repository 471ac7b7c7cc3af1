#include "model/daylight.h"

#include "base/cleanup.h"
#include "os/thread.h"

enum { SKY_STEPS = 6, SUN_SIDE = 7, MOST_DIRECTIONS = 196, SAMPLES_A_TURN = 256 };

#define REACH 1000.0F
#define LIFT 0.01F
#define SUN_WIDTH (3 * (float)XR_PI / 180)
/* Directions this near to the surface count as blocked. A stored normal has only 8 bits, and
 * without this the horizon would light half of all level ground. */
#define GRAZING 0.012F

typedef struct {
    xr_arena *arena;
    struct {
        xr_blocker *items;
        size_t count;
    } triangles;
} caster_list;

static void sort_two(xr_vec3 *a, xr_vec3 *b)
{
    const xr_vec3 first = *a;
    if (a->x != b->x ? a->x > b->x : a->y != b->y ? a->y > b->y : a->z > b->z) {
        *a = *b;
        *b = first;
    }
}

static void add_casters(void *context, const xr_mesh *mesh, const xr_placement *placement)
{
    caster_list *const list = context;
    const xr_transparency transparency = xr_transparency_of(mesh);
    for (size_t i = 0; transparency != XR_BLENDED && i < mesh->triangle_count; i++) {
        xr_blocker triangle = {.passing = transparency == XR_OPAQUE ? 0 : 0.5F};
        xr_vec3 *const at = triangle.corners;
        for (size_t corner = 0; corner < 3; corner++)
            at[corner] =
                xr_place_point(placement, mesh->vertices[mesh->indices[3 * i + corner]].position);
        sort_two(&at[0], &at[1]);
        sort_two(&at[1], &at[2]);
        sort_two(&at[0], &at[1]);
        if (xr_is_triangle(at[0], at[1], at[2]))
            XR_APPEND(list->arena, list->triangles, triangle);
    }
}

/* A two-sided surface has each triangle twice, but must dim the light only once. */
const xr_ray_tree *xr_shadow_casters(xr_arena *arena, const xr_model *model)
{
    xr_arena scratch = {0};
    xr_push_cleanup(xr_release_arena, &scratch);
    caster_list list = {.arena = &scratch};
    xr_each_mesh(model, add_casters, &list);
    xr_blocker *const triangles = list.triangles.items;
    const uint32_t *const first =
        xr_find_first_equal_keys(&scratch, triangles, sizeof *triangles, list.triangles.count);
    size_t count = 0;
    for (size_t i = 0; i < list.triangles.count; i++)
        if (first[i] == i)
            triangles[count++] = triangles[i];
    const xr_ray_tree *const tree = xr_build_ray_tree(arena, triangles, count);
    xr_pop_cleanup();
    return tree;
}

typedef struct {
    xr_vec3 items[MOST_DIRECTIONS];
    size_t count;
} directions;

static void add_if_new(directions *sky, xr_vec3 point)
{
    const xr_vec3 direction = xr_unit(point, point);
    for (size_t i = 0; i < sky->count; i++)
        if (xr_is_near(sky->items[i], direction, 1e-3F))
            return;
    if (direction.y >= 0)
        sky->items[sky->count++] = direction;
}

static void add_face(directions *sky, xr_vec3 a, xr_vec3 b, xr_vec3 c)
{
    for (size_t i = 0; i <= SKY_STEPS; i++)
        for (size_t j = 0; i + j <= SKY_STEPS; j++)
            add_if_new(sky, xr_add(xr_add(xr_scale(a, (float)i), xr_scale(b, (float)j)),
                                   xr_scale(c, (float)(SKY_STEPS - i - j))));
}

/* The upper half of an icosahedron with a corner straight up, whose edges are cut in six. */
static directions sky_directions(void)
{
    /* Ten corners zigzag around its middle, 36 degrees apart. These are the first five. */
    static const xr_vec3 half[] = {{1, 0.5F, 0},
                                   {0.80901699F, -0.5F, 0.58778525F},
                                   {0.30901699F, 0.5F, 0.95105652F},
                                   {-0.30901699F, -0.5F, 0.95105652F},
                                   {-0.80901699F, 0.5F, 0.58778525F}};
    const xr_vec3 top = {0, 1.118034F, 0};
    xr_vec3 ring[12];
    for (size_t i = 0; i < XR_COUNT(ring); i++)
        ring[i] = xr_scale(half[i % 5], i / 5 == 1 ? -1 : 1);
    directions sky = {.count = 0};
    for (size_t i = 0; i < 10; i++) {
        add_face(&sky, ring[i], ring[i + 1], ring[i + 2]);
        if (ring[i].y > 0)
            add_face(&sky, top, ring[i], ring[i + 2]);
    }
    return sky;
}

/* Keeps every third direction. Those on the horizon are counted apart, to keep their share. */
static directions thinned(directions all)
{
    directions few = {.count = 0};
    size_t seen[2] = {0};
    for (size_t i = 0; i < all.count; i++)
        if (seen[all.items[i].y > GRAZING]++ % 3 == 1)
            few.items[few.count++] = all.items[i];
    return few;
}

/* A square grid over the sun, which softens the edge of a shadow. */
static directions sun_directions(xr_vec3 travel, size_t side)
{
    const xr_vec3 toward = xr_unit(xr_scale(travel, -1), (xr_vec3){0, 1, 0});
    const xr_vec3 right = xr_unit(xr_cross((xr_vec3){0, 1, 0}, toward), (xr_vec3){1, 0, 0});
    const xr_vec3 up = xr_cross(toward, right);
    const float step = SUN_WIDTH / SUN_SIDE, middle = (float)(side - 1) / 2;
    directions sun = {.count = 0};
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++) {
            const xr_vec3 aside = xr_add(xr_scale(right, step * ((float)column - middle)),
                                         xr_scale(up, step * ((float)row - middle)));
            sun.items[sun.count++] = xr_unit(xr_add(toward, aside), toward);
        }
    }
    return sun;
}

static float open_share(const xr_ray_tree *casters, const directions *toward,
                        const xr_light_sample *sample)
{
    const xr_vec3 from = xr_add(sample->position, xr_scale(sample->normal, LIFT));
    float open = 0;
    for (size_t i = 0; i < toward->count; i++)
        if (xr_dot(toward->items[i], sample->normal) > GRAZING)
            open += xr_light_passing(casters, (xr_ray){from, toward->items[i], REACH});
    return open / (float)toward->count;
}

typedef struct {
    const xr_daylight *day;
    directions sky, sun;
    xr_light_sample *samples;
    size_t count, taken;
    xr_mutex lock;
} measurement;

/* Returns the first of the next samples that no thread has taken, or `count` if none is left. */
static size_t take_turn(measurement *work)
{
    xr_lock(&work->lock);
    const size_t first = work->taken;
    work->taken = xr_min(first + SAMPLES_A_TURN, work->count);
    if (work->day->show_progress)
        work->day->show_progress(work->day->context, first, work->count);
    xr_unlock(&work->lock);
    return first;
}

static void measure_in_turns(void *context)
{
    measurement *const work = context;
    for (size_t first; (first = take_turn(work)) < work->count;) {
        for (size_t i = first; i < xr_min(first + SAMPLES_A_TURN, work->count); i++) {
            xr_light_sample *const sample = &work->samples[i];
            if (!sample->skips_sky)
                sample->sky = open_share(work->day->casters, &work->sky, sample);
            if (!sample->skips_sun)
                sample->sun = open_share(work->day->casters, &work->sun, sample) / 2;
        }
    }
}

void xr_measure_daylight(const xr_daylight *day, xr_light_sample *samples, size_t count)
{
    measurement work = {day,
                        day->is_draft ? thinned(sky_directions()) : sky_directions(),
                        sun_directions(day->sun_direction, day->is_draft ? 1 : SUN_SIDE),
                        samples,
                        count,
                        .lock = XR_NEW_MUTEX};
    xr_run_on_threads(xr_min(day->threads, count / SAMPLES_A_TURN + 1), measure_in_turns, &work);
}
