/* From neutral motions to the compiled ones of an .omf or an .ogf. */
#ifndef XR_MODEL_COMPILE_MOTIONS_H
#define XR_MODEL_COMPILE_MOTIONS_H

#include "model/losses.h"
#include "model/model.h"
#include "model/motion.h"

typedef struct {
    const xr_model *skeleton;
    /* The root of its file, or NULL. It gives the partitions, and an .object's `transform`. */
    const xr_node *like;
    const xr_node *partitions; /* the root of another file to take those from */
    bool for_soc;              /* 8-bit keys and no marks */
    bool high_quality;         /* otherwise, 16-bit keys throughout */
    bool lacks_bind_pose;      /* so a bone without a track is an error */
} xr_motion_target;

/* Adds `params`, `partitions` and `motions` to the tree's root. The motions may be source or
 * compiled ones. Each bone gets a track, in the skeleton's order, with a key for every frame. */
bool xr_compile_motions(xr_tree *tree, const xr_motion *motions, size_t count,
                        const xr_motion_target *target, xr_losses *losses, xr_error *error);

#endif
