/* Writes a model as Wavefront OBJ, and its materials as an MTL file. OBJ is right-handed, so z is
 * negated and each triangle is reversed. */
#ifndef XR_EXCHANGE_OBJ_WRITE_H
#define XR_EXCHANGE_OBJ_WRITE_H

#include "model/model.h"

/* `library` is the name of the .mtl file, or NULL. Returns how many values were NaN or infinite,
 * which OBJ cannot hold and which are written as 0. */
size_t xr_write_obj(xr_buffer *out, xr_arena *arena, const xr_model *model, const char *library);

/* Returns the path of a picture of the texture, in UTF-8, or NULL to have its .dds named. */
typedef const char *xr_picture_of(void *context, const char *texture);
/* If `picture_of` is NULL, each material names the .dds file of its texture. */
void xr_write_mtl(xr_buffer *out, xr_arena *arena, const xr_model *model, xr_picture_of *picture_of,
                  void *context);

#endif
