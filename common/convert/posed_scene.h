/* Loads an AbTim scene for the tools that show one, and poses its objects as --pose says. */
#ifndef XR_CONVERT_POSED_SCENE_H
#define XR_CONVERT_POSED_SCENE_H

#include "cli/run.h"
#include "scene/scene.h"

// clang-format off
#define XR_OPTION_POSE(poses) \
    {0, "pose", "OBJECT=FRAME", "apply a frame to an object of an AbTim scene", .list = &(poses)}
// clang-format on

/* Exits unless each value of --pose has the form OBJECT=FRAME. */
void xr_check_poses(const xr_tool *tool, xr_strings poses);

/* Fills in `host`, which must outlive the scene, and warns of what is skipped in the file. Returns
 * NULL after an error. */
xr_scene *xr_load_posed_scene(xr_job *job, xr_scene_host *host, const xr_file *file,
                              xr_strings poses);

#endif
