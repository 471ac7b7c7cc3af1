#include "skeleton.h"

#include "formats/object.h"
#include "formats/omf.h"
#include "model/source_model.h"

static bool name_bones(xr_model *model, xr_arena *arena, xr_strings names)
{
    model->bones = XR_NEW(arena, xr_bone, names.count);
    for (size_t i = 0; model->bones && i < names.count; i++)
        model->bones[model->bone_count++] = (xr_bone){.name = names.items[i],
                                                      .parent = XR_NO_PARENT,
                                                      .local = XR_IDENTITY,
                                                      .world = XR_IDENTITY};
    return model->bones != NULL;
}

static xr_strings bones_of(xr_arena *arena, const xr_motion *motion)
{
    xr_strings names = {XR_NEW(arena, const char *, motion->track_count), 0};
    for (; names.items && names.count < motion->track_count; names.count++)
        names.items[names.count] = motion->tracks[names.count].bone;
    return names;
}

bool find_skeleton(xr_job *job, xr_motion_target *target, xr_model *model, const xr_motion *first,
                   xr_losses *losses)
{
    *model = (xr_model){0};
    target->skeleton = model;
    target->lacks_bind_pose = !xr_newest(target->like, "bones");
    if (target->lacks_bind_pose)
        name_bones(model, job->arena,
                   target->like ? xr_track_names(job->arena, target->like)
                                : bones_of(job->arena, first));
    else if (xr_record(xr_holder_of_object_flags(target->like), "object_flags"))
        xr_read_game_skeleton(model, job->arena, target->like, false, losses);
    else
        xr_read_skeleton(model, job->arena, xr_branch(target->like, "bones"));
    return !job->arena->failed || xr_fail(&job->error, "out of memory");
}

bool load_skeleton(xr_job *job, const char *path, const xr_node **root)
{
    xr_file file;
    if (!xr_load_path(job->arena, path, &file, &job->error))
        return false;
    *root = file.tree.root;
    const bool has_bones = xr_has_format(&file, "ogf,object")
                               ? xr_count_branches(xr_newest(*root, "bones")) > 0
                               : xr_has_format(&file, "omf") && xr_count_tracks(*root) > 0;
    return has_bones ||
           xr_fail(&job->error, "--skeleton %s: expected an .ogf, .object or .omf with bones",
                   path);
}
