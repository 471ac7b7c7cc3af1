/* Compiles neutral motions into the form that the game plays, for an .omf or for inside an .ogf. */
#ifndef XR_MODEL_COMPILE_MOTIONS_H
#define XR_MODEL_COMPILE_MOTIONS_H

#include "game/engine_limits.h"
#include "model/model.h"
#include "model/motion.h"

/* What the motions are compiled for. */
typedef struct {
    const xr_model *skeleton;
    /* The root of the skeleton's file, or NULL. It gives the partitions and any `transform`. */
    const xr_node *like;
    const xr_node *partitions; /* the root of another file to take the partitions from, or NULL */
    const xr_game *game;
    bool high_quality;    /* use 16-bit keys throughout, if the game has them */
    bool lacks_bind_pose; /* only the bones' names are known, so each needs a track */
} xr_motion_target;

/* Adds `params`, `partitions` and `motions` to the tree's root. The motions may be source or
 * compiled ones. Each bone gets a track, in the skeleton's order, with a key for every frame. */
bool xr_compile_motions(xr_tree *tree, const xr_motion *motions, size_t count,
                        const xr_motion_target *target, xr_warnings *warnings, xr_error *error);

#endif
