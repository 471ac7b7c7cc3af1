/* Reads a Wavefront OBJ file, and the MTL files that it names, into a model. obj_read.c parses the
 * OBJ's statements into lists, and the files named obj_read_* do the rest. */
#ifndef XR_EXCHANGE_OBJ_READ_H
#define XR_EXCHANGE_OBJ_READ_H

#include "exchange/material.h"

/* The model gets one mesh, with normals, for each pair of group and material. `materials` are
 * those that it uses. */
bool xr_read_obj(const xr_import *import, xr_model *model, xr_materials *materials);

#endif
