/* Reading Wavefront OBJ, and the MTL files that it names. */
#ifndef XR_EXCHANGE_OBJ_READ_H
#define XR_EXCHANGE_OBJ_READ_H

#include "exchange/import.h"
#include "model/model.h"

/* A mesh with normals for each pair of group and material. */
bool xr_read_obj(const xr_import *import, xr_model *model);

#endif
