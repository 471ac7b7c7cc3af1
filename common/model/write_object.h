/* From the neutral model to the records of an .object. */
#ifndef XR_MODEL_WRITE_OBJECT_H
#define XR_MODEL_WRITE_OBJECT_H

#include "model/losses.h"
#include "model/model.h"
#include "model/motion.h"
#include "model/smoothing.h"

/* All but the model may be left zero.
 *
 * Meshes of one name are welded into one; with a skeleton, all are. Normals are stored and also
 * turned into smoothing; a mesh without them is smooth. Links may be in any order and of any sum.
 * A mesh's `surface` may give `name`, `compiler_shader` and `game_material`, and an empty shader
 * gets the usual one. Placements are ignored.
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
    bool for_soc;              /* smoothing groups for edge flags, and references in one string */
} xr_object_source;

/* Returns the root of a new tree, which shares strings with the source; NULL without memory. */
xr_node *xr_write_object(xr_arena *arena, const xr_object_source *source, xr_losses *losses);

#endif
