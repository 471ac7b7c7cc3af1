/* Writes the neutral model and its motions as the records of an .object, the SDK's source model. */
#ifndef XR_MODEL_WRITE_OBJECT_H
#define XR_MODEL_WRITE_OBJECT_H

#include "game/engine_limits.h"
#include "model/model.h"
#include "model/motion.h"

/* What an .object is made from. Only `model` and `game` are required.
 *
 * Meshes of one name are welded into one; with a skeleton, all meshes are. Normals are stored and
 * also turned into smoothing; a mesh without them is smooth. Weights may be in any order and of any
 * sum. A mesh's `surface` may give `name`, `compiler_shader` and `game_material`, and an empty
 * shader gets the default. Placements are ignored.
 *
 * Bones need different names and one root. Their `local` is the bind pose. Their `records`, in the
 * form of an .ogf or an .object, may lack any key; numbers may be XR_WORDS. */
typedef struct {
    const xr_model *model;
    const xr_motion *motions;
    size_t motion_count;
    /* The root of an .ogf or .object, for its userdata, motion references, LOD, partitions, flags
     * and authors. Any of those may be absent. */
    const xr_node *like;
    const xr_node *partitions; /* the root of another file to take those from */
    const xr_game *game;       /* whose SDK is to read it */
} xr_object_source;

/* Returns the root of a new tree, which shares strings with the source. */
xr_node *xr_write_object(xr_arena *arena, const xr_object_source *source, xr_warnings *warnings);

#endif
