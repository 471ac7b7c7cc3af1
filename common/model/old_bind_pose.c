#include "model/old_bind_pose.h"

#include "model/playback.h"

static bool lacks_bind_pose(const xr_node *root)
{
    return strcmp(xr_get_string(xr_branch(root, "bones"), "layout"), "plain") == 0;
}

static bool is_version_3(const xr_node *root)
{
    return xr_get_integer(xr_branch(root, "header"), "version") == 3;
}

static const xr_node *first_motion(const xr_node *root)
{
    return xr_branch_from(xr_first(xr_branch(root, "motions")));
}

void xr_borrow_bind_pose(xr_model *model, xr_arena *arena, const xr_node *root)
{
    xr_motion motion;
    xr_playback playback;
    if (!lacks_bind_pose(root) || !is_version_3(root) || !first_motion(root) ||
        !xr_read_motion(&motion, arena, first_motion(root), &(xr_error){0}) ||
        !xr_start_playback(&playback, arena, model, &motion))
        return;
    for (size_t i = 0; i < model->bone_count; i++)
        model->bones[i].local = xr_played_pose(&playback, i, 0);
}

const char *xr_bind_pose_warning(const xr_node *root)
{
    if (!lacks_bind_pose(root))
        return NULL;
    if (!is_version_3(root))
        return "the model stores no bind pose, so all bones are at the origin; place them in a 3D "
               "program";
    if (first_motion(root))
        return "the model stores no bind pose, so the first frame of its first motion is used";
    return "the model stores no bind pose and no motion, so all bones are at the origin and the "
           "parts of the model are not put together; place the bones in a 3D program";
}
