/* This puts an X-Ray model, level or camera path on the stage. */
#include "subject.h"

static void put_on_stage(void *set, const xr_mesh *mesh, const xr_placement *placement)
{
    if (((stage *)set)->triangle_count <= MOST_SHAPES)
        add_piece(set, (piece){.mesh = mesh, .placement = placement});
}

static float radius_of(const xr_mesh *mesh)
{
    float most = 1e-6F;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (is_drawable(mesh->vertices[i].position))
            most = fmaxf(most, xr_dot(mesh->vertices[i].position, mesh->vertices[i].position));
    return sqrtf(most);
}

/* The grass models of a level all stand at the origin, so they are planted in rows, each
 * scaled to fill its plot. */
static void plant_in_rows(xr_arena *arena, stage *set)
{
    const size_t count = set->piece_count;
    piece *const pieces = set->pieces;
    const size_t columns = (size_t)ceil(sqrt((double)count));
    xr_model bed = {0};
    for (size_t i = 0; i < count; i++) {
        xr_placement *const place = xr_add_placement(&bed, arena, "");
        const size_t row = i / columns;
        const xr_pose plot = {{-(float)(i % columns), 0, (float)row}, XR_IDENTITY.rotation};
        const float scale = 0.55F / radius_of(pieces[i].mesh);
        xr_set_placement(place, plot, (xr_vec3){scale, scale, scale});
        pieces[i].placement = place;
    }
}

static bool stage_camera(xr_job *job, staging *how, const xr_file *file, stage *set)
{
    moment when;
    if (!choose_moment(job, how, file, &when))
        return false;
    if (when.motion)
        mark_camera_path(set, when);
    mark_floor(set);
    return true;
}

static bool apply_motion(xr_job *job, staging *how, const xr_file *file, xr_model *model)
{
    moment when;
    if (!how->has_frame && how->sources.motions.count + how->sources.motion_files.count == 0)
        return true;
    if (model->bone_count == 0)
        return job->several ||
               xr_fail(&job->error,
                       "it has no skeleton for a motion to move; leave out -m and --frame");
    const bool chosen = choose_moment(job, how, file, &when);
    if (when.motion)
        pose_model(job, model, when);
    return chosen;
}

bool stage_xray(xr_job *job, staging *how, xr_file *file, stage *set)
{
    xr_model model;
    if (!xr_load_model(job, &how->sources, file, &model))
        return false;
    if (xr_is_of_kind(file, XR_KIND_CAMERA_PATH))
        return stage_camera(job, how, file, set);
    if (!apply_motion(job, how, file, &model))
        return false;
    xr_each_mesh(&model, put_on_stage, set);
    if (set->triangle_count > MOST_SHAPES)
        return xr_fail(&job->error,
                       "it is past the limit of %d triangles; draw its parts one at a time",
                       MOST_SHAPES);
    choose_materials(job, how, file, set);
    if (xr_is_of_kind(file, XR_KIND_GRASS) && !how->sources.grass_alone)
        plant_in_rows(job->arena, set);
    if (how->with_skeleton || set->triangle_count == 0)
        mark_skeleton(set, &model);
    mark_faults(set, &model);
    if (xr_is_of_kind(file, XR_KIND_EDITOR_SCENE))
        mark_places(set, &model);
    set->is_landscape =
        xr_is_of_kind(file, XR_WORLD_KINDS & ~XR_KIND_GRASS) && file->format != &xr_group_format;
    if (xr_is_of_kind(file, XR_KIND_FAULTY_GEOMETRY) ||
        (model.placements && set->triangle_count == 0))
        mark_floor(set);
    return true;
}
