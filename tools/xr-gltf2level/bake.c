/* Bakes the light of the sky and the sun into vertices, with the steps of the SDK's compiler. The
 * sky is measured once for each position and then blurred, which hides the errors at corners that
 * reach into the ground. The sun is measured for each vertex, with its own normal. */
#include "level.h"

#include "cli/progress.h"

enum { BLURS = 5, SAMPLES_A_TREE = 16 };
enum { SKY_CHANNEL = 3, SUN_CHANNEL };

/* The vertices of several batches as one mesh, in which those at one position are one point. */
typedef struct {
    LIST(vertex *) vertices;
    LIST(triangle) triangles; /* their corners are points */
    uint32_t *point_of;       /* for each vertex */
    size_t point_count;
} welded_mesh;

static welded_mesh weld(xr_arena *arena, batch_list batches)
{
    welded_mesh mesh = {0};
    for (size_t n = 0; n < batches.count; n++) {
        const batch *const group = batches.items[n];
        const uint32_t base = (uint32_t)mesh.vertices.count;
        for (size_t i = 0; group->needs_light && i < group->vertices.count; i++)
            XR_APPEND(arena, mesh.vertices, &group->vertices.items[i]);
        for (size_t i = 0; group->needs_light && i < group->front_count; i++) {
            const uint32_t *const at = group->triangles.items[i].corners;
            XR_APPEND(arena, mesh.triangles,
                      (triangle){{base + at[0], base + at[1], base + at[2]}});
        }
    }
    xr_vec3 *const positions = XR_NEW(arena, xr_vec3, mesh.vertices.count);
    for (size_t i = 0; i < mesh.vertices.count; i++) /* adding 0 turns -0 into 0 */
        positions[i] = xr_add(mesh.vertices.items[i]->shape.position, (xr_vec3){0});
    uint32_t *const points = mesh.point_of =
        xr_find_first_equal_keys(arena, positions, sizeof *positions, mesh.vertices.count);
    for (size_t i = 0; i < mesh.vertices.count; i++)
        points[i] = points[i] == i ? (uint32_t)mesh.point_count++ : points[points[i]];
    for (size_t i = 0; i < 3 * mesh.triangles.count; i++) {
        uint32_t *const corner = &mesh.triangles.items[i / 3].corners[i % 3];
        *corner = points[*corner];
    }
    return mesh;
}

/* A point faces as its triangles do on average. On a two-sided surface those cancel out, and the
 * point then takes the side that looks up. */
static void place_sky_samples(const welded_mesh *mesh, xr_light_sample *samples)
{
    for (size_t i = 0; i < mesh->vertices.count; i++)
        samples[mesh->point_of[i]] =
            (xr_light_sample){mesh->vertices.items[i]->shape.position, .skips_sun = true};
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *const at = mesh->triangles.items[i].corners;
        const xr_vec3 normal = xr_face_normal(samples[at[0]].position, samples[at[1]].position,
                                              samples[at[2]].position);
        for (size_t corner = 0; corner < 3; corner++)
            samples[at[corner]].normal = xr_add(samples[at[corner]].normal, normal);
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        xr_vec3 *const sum = &samples[mesh->point_of[i]].normal;
        const xr_vec3 own = mesh->vertices.items[i]->shape.normal;
        *sum = xr_dot(*sum, *sum) > 1e-4F ? xr_unit(*sum, own) : xr_scale(own, own.y < 0 ? -1 : 1);
    }
}

/* Gives each point the mean of itself and its neighbours, several times over. */
static void blur_sky(xr_arena *arena, const welded_mesh *mesh, xr_light_sample *samples)
{
    const size_t count = 3 * mesh->triangles.count;
    uint32_t(*const edges)[2] = xr_alloc(arena, count, sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *const at = mesh->triangles.items[i / 3].corners;
        edges[i][0] = (uint32_t)xr_min(at[i % 3], at[(i + 1) % 3]);
        edges[i][1] = (uint32_t)xr_max(at[i % 3], at[(i + 1) % 3]);
    }
    const uint32_t *const first = xr_find_first_equal_keys(arena, edges, sizeof *edges, count);
    float *const sums = XR_NEW(arena, float, mesh->point_count);
    float *const weights = XR_NEW(arena, float, mesh->point_count);
    for (size_t blur = 0; blur < BLURS; blur++) {
        for (size_t i = 0; i < mesh->point_count; i++) {
            sums[i] = samples[i].sky;
            weights[i] = 1;
        }
        for (size_t i = 0; i < count; i++) {
            for (size_t end = 0; first[i] == i && end < 2; end++) {
                sums[edges[i][end]] += samples[edges[i][1 - end]].sky;
                weights[edges[i][end]]++;
            }
        }
        for (size_t i = 0; i < mesh->point_count; i++)
            samples[i].sky = sums[i] / weights[i];
    }
}

/* Each vertex gets halfway to the most sun at its position, as if the surface were translucent. */
static void store_light(xr_arena *arena, const welded_mesh *mesh, const xr_light_sample *skies,
                        const xr_light_sample *suns)
{
    float *const most = XR_NEW(arena, float, mesh->point_count);
    for (size_t i = 0; i < mesh->vertices.count; i++)
        most[mesh->point_of[i]] = fmaxf(most[mesh->point_of[i]], suns[i].sun);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        xr_baked *const light = &mesh->vertices.items[i]->light;
        light->sky = skies[mesh->point_of[i]].sky;
        light->sun = (suns[i].sun + most[mesh->point_of[i]]) / 2;
    }
}

static void light_batches(xr_arena *arena, const xr_daylight *day, batch_list batches)
{
    const welded_mesh mesh = weld(arena, batches);
    xr_light_sample *const skies =
        XR_NEW(arena, xr_light_sample, mesh.point_count + mesh.vertices.count);
    xr_light_sample *const suns = skies + mesh.point_count;
    place_sky_samples(&mesh, skies);
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        const xr_vertex *const shape = &mesh.vertices.items[i]->shape;
        suns[i] = (xr_light_sample){shape->position, shape->normal, .skips_sky = true};
    }
    xr_measure_daylight(day, skies, mesh.point_count + mesh.vertices.count);
    blur_sky(arena, &mesh, skies);
    store_light(arena, &mesh, skies, suns);
}

xr_extent box_of_tree(const tree_model *model)
{
    xr_extent box = XR_NO_EXTENT;
    for (const xr_mesh *mesh = model->meshes.meshes; mesh; mesh = mesh->next)
        for (size_t i = 0; i < mesh->vertex_count; i++)
            xr_extend(&box, mesh->vertices[i].position);
    return box;
}

/* The wind moves a vertex more the higher it is, and the farther from the foot of the tree. */
static void set_sway(const tree_model *model)
{
    const xr_extent box = box_of_tree(model);
    const xr_vec3 foot = {(box.low.x + box.high.x) / 2, box.low.y, (box.low.z + box.high.z) / 2};
    const float height = fmaxf(box.high.y - box.low.y, 0.001F);
    for (size_t n = 0; n < model->batches.count; n++) {
        const batch *const group = model->batches.items[n];
        for (size_t i = 0; group->needs_light && i < group->vertices.count; i++) {
            const xr_vec3 arm = xr_subtract(group->vertices.items[i].shape.position, foot);
            group->vertices.items[i].light.sway = fminf((arm.y + xr_length(arm)) / (2 * height), 2);
        }
    }
}

static bool any_needs_light(batch_list batches)
{
    for (size_t i = 0; i < batches.count; i++)
        if (batches.items[i]->needs_light)
            return true;
    return false;
}

/* Returns one of SAMPLES_A_TREE vertices that are spread evenly over the model's lists. */
static xr_vec3 sampled_point(const tree_model *model, size_t sample)
{
    size_t count = 0, n = 0;
    for (size_t i = 0; i < model->batches.count; i++)
        count += model->batches.items[i]->vertices.count;
    size_t at = (2 * sample + 1) * count / (2 * (size_t)SAMPLES_A_TREE);
    for (; at >= model->batches.items[n]->vertices.count; n++)
        at -= model->batches.items[n]->vertices.count;
    return model->batches.items[n]->vertices.items[at].shape.position;
}

/* A tree's vertices have the light that it would get alone. Each copy scales that by the medians of
 * real levels, less what the meshes around it hide of the sky and the sun. */
static void light_trees(level *work, xr_daylight day)
{
    const float open_sky = 0.847F, full_sun = 0.5F;
    const planted_tree *const end = work->trees.items + work->trees.count;
    LIST(xr_light_sample) samples = {0};
    for (const planted_tree *at = work->trees.items; at < end; at++)
        for (size_t i = 0; at->needs_light && i < SAMPLES_A_TREE; i++)
            XR_APPEND(work->arena, samples,
                      (xr_light_sample){xr_place_point(&at->place, sampled_point(at->model, i)),
                                        .normal = {0, 1, 0}});
    if (samples.count == 0)
        return;
    day.is_draft = true;
    day.casters = xr_shadow_casters(work->arena, &(xr_model){.meshes = work->casters.meshes});
    xr_measure_daylight(&day, samples.items, samples.count);
    const xr_light_sample *next = samples.items;
    for (planted_tree *at = work->trees.items; at < end; at++) {
        float sky = 0, sun = 0;
        if (!at->needs_light)
            continue;
        for (size_t i = 0; i < SAMPLES_A_TREE; i++, next++) {
            sky += next->sky / (open_sky * SAMPLES_A_TREE);
            sun += next->sun / (full_sun * SAMPLES_A_TREE);
        }
        at->light_scale[SKY_CHANNEL] = 0.53F * sky;
        at->light_bias[SKY_CHANNEL] = 0.22F * sky;
        at->light_scale[SUN_CHANNEL] = 0.31F * sun;
        at->light_bias[SUN_CHANNEL] = 0.09F * sun;
    }
}

void bake_light(level *work, xr_vec3 sun_direction)
{
    xr_daylight day = {.sun_direction = sun_direction, .threads = xr_threads_of_job(work->job)};
    for (size_t i = 0; i < work->tree_models.count; i++) {
        const tree_model *const model = work->tree_models.items[i];
        if (!any_needs_light(model->batches))
            continue;
        day.casters = xr_shadow_casters(work->arena, &model->meshes);
        light_batches(work->arena, &day, model->batches);
        set_sway(model);
    }
    xr_progress progress = {work->job->tool, " points lit", .last_shown = 0};
    day.show_progress = xr_show_progress;
    day.context = &progress;
    if (any_needs_light(work->batches)) {
        day.casters = xr_shadow_casters(work->arena, &work->casters);
        light_batches(work->arena, &day, work->batches);
    }
    progress.what = " points of trees lit";
    light_trees(work, day);
}
