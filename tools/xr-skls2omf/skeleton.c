#include "skeleton.h"

#include "formats/object.h"
#include "formats/omf.h"
#include "model/compile_skeleton.h"
#include "model/read.h"

/* An .omf or a motion gives only the names of the bones. */
static void name_bones(xr_model *model, xr_arena *arena, const xr_node *omf,
                       const xr_motion *motion)
{
    const xr_strings names = omf ? xr_track_names(arena, omf) : (xr_strings){0};
    model->bone_count = omf ? names.count : motion->track_count;
    model->bones = XR_NEW(arena, xr_bone, model->bone_count);
    for (size_t i = 0; i < model->bone_count; i++)
        model->bones[i] = (xr_bone){omf ? names.items[i] : motion->tracks[i].bone, XR_NO_PARENT,
                                    XR_IDENTITY, XR_IDENTITY, NULL};
}

void find_skeleton(xr_arena *arena, xr_motion_target *target, xr_model *model,
                   const xr_motion *first, xr_losses *losses)
{
    *model = (xr_model){0};
    target->skeleton = model;
    target->lacks_bind_pose = !xr_newest(target->like, "bones");
    if (target->lacks_bind_pose)
        name_bones(model, arena, target->like, first);
    else if (xr_record(xr_holder_of_object_flags(target->like), "object_flags"))
        xr_read_game_skeleton(model, arena, target->like, false, losses);
    else
        xr_read_skeleton(model, arena, xr_branch(target->like, "bones"));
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
