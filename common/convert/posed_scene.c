#include "convert/posed_scene.h"

void xr_check_poses(const xr_tool *tool, xr_strings poses)
{
    for (size_t i = 0; i < poses.count; i++)
        if (!strchr(poses.items[i], '='))
            xr_usage_error(tool, "--pose takes OBJECT=FRAME, not `%s`", poses.items[i]);
}

xr_scene *xr_load_posed_scene(xr_job *job, xr_scene_host *host, const xr_file *file,
                              xr_strings poses)
{
    *host = (xr_scene_host){.heap.limit = XR_SCENE_MEMORY, .warn = xr_say_warning, .context = job};
    xr_scene *const scene = xr_scene_load(host, file->bytes, NULL, &job->error);
    for (size_t i = 0; scene && i < poses.count; i++) {
        if (!xr_scene_pose(scene, poses.items[i], &job->error)) {
            xr_scene_free(scene);
            return NULL;
        }
    }
    return scene;
}
