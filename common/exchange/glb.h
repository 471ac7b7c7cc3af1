/* Writing binary glTF 2.0, as xr-gltf(5) describes it. */
#ifndef XR_EXCHANGE_GLB_H
#define XR_EXCHANGE_GLB_H

#include "model/playback.h"

typedef struct {
    const char *name; /* of the scene, and of meshes that have none; Windows-1251 */
    const xr_model *model;
    const xr_node *records; /* the root of the file that it was read from */
    xr_motions motions;     /* of its bones, or if it has none of its first placement */
    /* Optional. Appends a texture as PNG, or returns false. It is asked once for each. */
    bool (*put_png)(void *context, const char *texture, xr_buffer *out);
    void *context;
} xr_glb_source;

/* What glTF cannot hold. */
typedef struct {
    size_t values;  /* NaN or infinite, and written as 0 */
    size_t normals; /* without a direction, and taken from a face */
    size_t shears;  /* placements whose axes were set at right angles */
    size_t tracks;  /* left out: they have no bone */
    size_t motions; /* left out: none of their tracks has one */
} xr_glb_losses;

/* Writes nothing if it fails. */
bool xr_write_glb(xr_buffer *out, xr_arena *arena, const xr_glb_source *source,
                  xr_glb_losses *losses, xr_error *error);

#endif
