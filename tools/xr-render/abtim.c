/* This puts an AbTim scene on the stage: its planes as one mesh, and the rest as strokes. */
#include "convert/posed_scene.h"
#include "subject.h"

typedef struct {
    stage *set;
    size_t planes;
    xr_mesh *mesh; /* has room for all planes */
    xr_vec3 *colours;
} gathering;

/* AbTim is right-handed, so Z is negated. */
static xr_vec3 position_of(const xr_scene_corner *corner)
{
    const double *const at = corner->position;
    if (fabs(at[0]) + fabs(at[1]) + fabs(at[2]) > 1e30)
        return (xr_vec3){NAN, NAN, NAN};
    return (xr_vec3){(float)at[0], (float)at[1], (float)-at[2]};
}

static uint32_t rgb_of(const xr_scene_corner *corner)
{
    return __builtin_bswap32(corner->colour) >> 8;
}

static void add_plane(gathering *found, const xr_scene_corner corners[4])
{
    const uint32_t first = (uint32_t)(4 * found->planes);
    const uint32_t indices[] = {first, first + 1, first + 2, first + 2, first + 3, first};
    memcpy(found->mesh->indices + 6 * found->planes, indices, sizeof indices);
    for (size_t i = 0; i < 4; i++) {
        found->mesh->vertices[first + i].position = position_of(&corners[i]);
        found->colours[first + i] = xr_scale(linear_rgb(rgb_of(&corners[i])), 0.75F);
    }
    found->planes++;
}

static void add_shape(void *context, const xr_scene_shape *shape)
{
    gathering *const found = context;
    const xr_scene_corner *const corners = shape->corners;
    if (shape->count == 4)
        add_plane(found, corners);
    else if (!shape->route)
        add_line(found->set, position_of(corners), position_of(&corners[shape->count - 1]),
                 rgb_of(corners), shape->count == 1 ? 3 : 1.5F);
}

static bool add_shapes(xr_job *job, xr_scene *scene, stage *set)
{
    const size_t planes = scene->counts[XR_SCENE_PLANE];
    gathering found = {set, 0, xr_add_mesh(&(xr_model){0}, job->arena, 4 * planes, 2 * planes),
                       XR_NEW(job->arena, xr_vec3, 4 * planes)};
    found.mesh->two_sided = true;
    add_piece(set, (piece){.mesh = found.mesh, .colours = found.colours});
    return xr_scene_visit(scene, add_shape, &found, &job->error);
}

bool stage_abtim(xr_job *job, const staging *how, const xr_file *file, stage *set)
{
    if (!job->several && (how->has_frame || how->sources.motions.count > 0))
        return xr_fail(&job->error, "an AbTim scene has no motions; use --pose OBJECT=FRAME");
    xr_scene_host host;
    xr_scene *const scene = xr_load_posed_scene(job, &host, file, how->poses);
    const bool done = scene && add_shapes(job, scene, set);
    xr_scene_free(scene);
    return done;
}
