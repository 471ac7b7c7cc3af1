/* A placement is an affine transform: it says where something stands, and unlike a pose it can also
 * scale, mirror and shear. A level or scene is a list of placements, so the type also names what is
 * placed. The functions here use only its `axes` and `origin`. */
#ifndef XR_MODEL_MATHS_PLACEMENT_H
#define XR_MODEL_MATHS_PLACEMENT_H

#include "model/maths.h"

typedef struct xr_placement xr_placement;
struct xr_placement {
    xr_placement *next;
    const char *name;
    xr_vec3 axes[3], origin;      /* a point goes to origin + x axes[0] + y axes[1] + z axes[2] */
    const struct xr_model *model; /* has no placements itself; NULL for a light or a marker */
    const xr_node *records;       /* what the placement was read from, or NULL */
    const struct xr_light *light; /* NULL unless a light is placed */
    bool is_camera;               /* a camera looks along its z axis */
};

#define XR_UNMOVED ((xr_placement){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})
#define XR_UNSCALED ((xr_vec3){1, 1, 1})

/* These two make the transform that scales first and then applies the pose. */
void xr_set_placement(xr_placement *placement, xr_pose pose, xr_vec3 scale);
xr_placement xr_placement_of(xr_pose pose, xr_vec3 scale);
/* Undoes xr_placement_of. A mirror image gets a negative x scale. Returns false if the placement is
 * sheared, in which case the pose and scale only come near to it. */
bool xr_split_placement(const xr_placement *placement, xr_pose *pose, xr_vec3 *scale);

/* For these three, a NULL placement moves nothing. Mirrored triangles need to be reversed. */
xr_vec3 xr_place_point(const xr_placement *placement, xr_vec3 point);
xr_vec3 xr_place_normal(const xr_placement *placement, xr_vec3 normal);
bool xr_is_mirrored(const xr_placement *placement);

/* Returns the transform that applies `inner` first and then `outer`. */
xr_placement xr_place_within(const xr_placement *outer, const xr_placement *inner);
/* Returns false if there is no inverse, as with a scale of 0. */
bool xr_invert_placement(const xr_placement *placement, xr_placement *inverse);
/* Returns the uniform scale that would change a volume as much as the placement does. */
float xr_mean_scale(const xr_placement *placement);
/* Whether the two are equal but for rounding, such as a trip through a 3D program causes. */
bool xr_same_placement(const xr_placement *a, const xr_placement *b);

#endif
