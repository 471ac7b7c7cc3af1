/* Writing binary glTF 2.0, as xr-gltf(5) describes it. */
#ifndef XR_EXCHANGE_GLB_H
#define XR_EXCHANGE_GLB_H

#include "model/losses.h"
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

/* Adds what glTF cannot hold to `losses`. Writes nothing if it fails. */
bool xr_write_glb(xr_buffer *out, xr_arena *arena, const xr_glb_source *source, xr_losses *losses,
                  xr_error *error);

#endif
