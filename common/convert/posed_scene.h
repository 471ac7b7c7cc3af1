/* --pose, for the tools that show an AbTim scene. */
#ifndef XR_CONVERT_POSED_SCENE_H
#define XR_CONVERT_POSED_SCENE_H

#include "cli/run.h"
#include "scene/scene.h"

#define XR_OPTION_POSE(poses)                                                                      \
    {                                                                                              \
        0, "pose", "OBJECT=FRAME", "apply a frame to an object of an AbTim scene",                 \
            .list = &(poses)                                                                       \
    }
/* Exits unless each is OBJECT=FRAME. */
void xr_check_poses(const xr_tool *tool, xr_strings poses);

/* Fills in `host`, which must outlive the scene. What is skipped in the file is a warning. NULL
 * after an error. */
xr_scene *xr_load_posed_scene(xr_job *job, xr_scene_host *host, const xr_file *file,
                              xr_strings poses);

#endif
