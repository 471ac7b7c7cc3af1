/* Writes a model, with its skeleton, motions and textures, as binary glTF 2.0 (a .glb file).
 * xr-gltf(5) describes the result. The files named gltf_write_* do the work. */
#ifndef XR_EXCHANGE_GLTF_WRITE_H
#define XR_EXCHANGE_GLTF_WRITE_H

#include "model/motion.h"

/* The pictures of a material. The last two are made from an X-Ray bump map. */
typedef enum { XR_COLOUR_MAP, XR_NORMAL_MAP, XR_ROUGHNESS_MAP } xr_glb_map;

typedef struct {
    const char *name; /* for the scene, and for meshes that have none; in Windows-1251 */
    const xr_model *model;
    const xr_node *records; /* the root record of the file that the model was read from */
    xr_motions motions;     /* they move its bones or, without bones, its first placement */
    /* Optional. Appends a texture to `out` as PNG, or returns false. Called once for each map. */
    bool (*put_png)(void *context, const char *texture, xr_glb_map map, xr_buffer *out);
    /* Optional. Returns the name of a texture's bump map, or NULL. */
    const char *(*find_bump)(void *context, const char *texture);
    void *context;
} xr_glb_source;

/* Appends the .glb to `out`, or nothing if it fails. `warnings` counts what glTF cannot hold. */
bool xr_write_glb(xr_buffer *out, xr_arena *arena, const xr_glb_source *source,
                  xr_warnings *warnings, xr_error *error);

#endif
