/* This chooses a frame of a motion, and moves the bones and vertices of a model to it. */
#include "model/model.h"
#include "record/escape.h"
#include "subject.h"

static const char *name_of(xr_job *job, const xr_motion *motion)
{
    return xr_escaped(job->arena, motion->name, XR_AS_ASSET);
}

bool choose_moment(xr_job *job, staging *how, const xr_file *file, moment *chosen)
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

void pose_model(xr_job *job, xr_model *model, moment when)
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
