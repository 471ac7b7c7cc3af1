/* This puts an X-Ray model, level or camera path on the stage, posed at a frame of a motion. */
#include "record/escape.h"
#include "subject.h"

static const char *name_of(xr_job *job, const xr_motion *motion)
{
    return xr_escaped(job->arena, motion->name, XR_AS_ASSET);
}

/* Finds the motion and frame that -m and --frame ask for. */
static bool choose_moment(xr_job *job, staging *how, const xr_file *file, moment *chosen)
{
    xr_motions motions;
    *chosen = (moment){0};
    if (!xr_gather_motions(job, &how->sources, file, &motions))
        return false;
    if (motions.count == 0)
        return job->several ||
               xr_fail(&job->error, "there is no motion in it; leave out -m and --frame, or give "
                                    "-G to find the .omf files that it uses");
    const xr_motion *const motion = &motions.items[0];
    const double last = (double)xr_max(motion->frame_count, 1) - 1;
    const double first = (double)motion->first_frame;
    const double frame = how->has_frame ? how->frame - first : 0;
    if ((frame < 0 || frame > last) && !job->several)
        return xr_fail(&job->error, "there is no frame %.10g: those of %s are %.0f to %.0f",
                       how->frame, name_of(job, motion), first, first + last);
    if (motions.count > 1)
        xr_say(job, "%s is shown, the first of %zu motions; -m chooses another",
               name_of(job, motion), motions.count);
    *chosen = (moment){motion, fmax(fmin(frame, last), 0)};
    return true;
}

/* Each of the `moves` takes one bone from its bind pose to its new pose. */
static void skin(xr_mesh *mesh, const xr_pose *moves)
{
    for (size_t i = 0; mesh->links && i < mesh->vertex_count; i++) {
        xr_vertex *const vertex = &mesh->vertices[i];
        xr_links links = mesh->links[i];
        const size_t count = xr_min(xr_tidy_links(&links, XR_MOST_LINKS), XR_MOST_LINKS);
        xr_vec3 position = {0}, normal = {0};
        for (size_t link = 0; link < xr_max(count, 1); link++) {
            const xr_pose move = moves[links.bones[link]];
            const float weight = links.weights[link];
            position = xr_add(position, xr_scale(xr_apply(move, vertex->position), weight));
            normal = xr_add(normal, xr_scale(xr_rotate(move.rotation, vertex->normal), weight));
        }
        vertex->position = position;
        vertex->normal = normal;
    }
}

/* Moves the bones to that frame, and the skinned vertices with them. */
static void pose_model(xr_job *job, xr_model *model, moment when)
{
    xr_playback playback;
    xr_pose *const moves = XR_NEW(job->arena, xr_pose, model->bone_count);
    const uint32_t *const order = xr_bones_in_sdk_order(job->arena, model);
    xr_start_playback(&playback, job->arena, model, when.motion);
    if (playback.matched < when.motion->track_count)
        xr_say(job,
               "tracks of %s match no bone: %zu of %zu; the motion may be for another skeleton",
               name_of(job, when.motion), when.motion->track_count - playback.matched,
               when.motion->track_count);
    for (size_t i = 0; i < model->bone_count; i++) {
        xr_bone *const bone = &model->bones[order[i]];
        const xr_pose above =
            bone->parent == XR_NO_PARENT ? XR_IDENTITY : model->bones[bone->parent].world;
        const xr_pose world = xr_compose(above, xr_played_pose(&playback, order[i], when.frame));
        moves[order[i]] = xr_compose(world, xr_invert(bone->world));
        bone->world = world;
    }
    for (xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        skin(mesh, moves);
}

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
static void plant_in_rows(stage *set)
{
    const size_t count = set->pieces.count;
    piece *const pieces = set->pieces.items;
    const size_t columns = (size_t)ceil(sqrt((double)count));
    xr_placement *const places = XR_NEW(set->arena, xr_placement, count);
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns;
        const xr_pose plot = {{-(float)(i % columns), 0, (float)row}, XR_IDENTITY.rotation};
        const float scale = 0.55F / radius_of(pieces[i].mesh);
        places[i] = xr_placement_of(plot, (xr_vec3){scale, scale, scale});
        pieces[i].placement = &places[i];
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
    if (how->sources.baked_light)
        use_baked_light(job, how, &model, set);
    if (xr_is_of_kind(file, XR_KIND_GRASS) && !how->sources.grass_as_slots)
        plant_in_rows(set);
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
