/* Reads glTF 2.0, binary or text, as a model with its motions or as the path of a camera. The
 * results are in X-Ray's axes, with names in Windows-1251. Open the file with xr_open_gltf, and
 * then call one of the two functions here, once.
 *
 * The files named gltf_read_* do the work, in layers that call only downward: gltf_read_mesh.h and
 * gltf_read_animation.h, then gltf_read_skeleton.h, then gltf_read_document.h. */
#ifndef XR_EXCHANGE_GLTF_READ_H
#define XR_EXCHANGE_GLTF_READ_H

#include "exchange/gltf_read_document.h"
#include "model/motion.h"

typedef struct {
    xr_model model;
    xr_motions motions;
    const xr_node *like;          /* the records of the file that it was exported from, if any */
    const xr_gltf_node **nodes;   /* the node of each bone; NULL for a root that was added */
    const xr_gltf_node *armature; /* the node above the root bone, if there is one */
    bool has_skin;
} xr_gltf_asset;

/* Reads the whole scene as one model. */
bool xr_read_gltf_model(xr_gltf *gltf, const xr_gltf_choices *choices, xr_gltf_asset *asset);
/* Reads how one node moves through the world, as a motion with one track. */
bool xr_read_gltf_path(xr_gltf *gltf, const xr_gltf_choices *choices, xr_motion *motion);

#endif
