/* Reading a source model in order to compile it. */
#ifndef XR_MODEL_READ_OBJECT_H
#define XR_MODEL_READ_OBJECT_H

#include "model/losses.h"
#include "model/model.h"
#include "model/smoothing.h"

/* Like xr_read_object, and counts the weights that it has to drop or invent. */
bool xr_read_source_model(xr_model *model, xr_arena *arena, const xr_node *root,
                          xr_smoothing smoothing, xr_losses *losses);

#endif
