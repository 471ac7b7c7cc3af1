/* Writes each mesh of an .ogf or .object as a model of its own. A part keeps all else that the
 * model has, its bounds too, so that xr-join can put the parts together to the same bytes. */
#ifndef XR_SPLIT_MESHES_H
#define XR_SPLIT_MESHES_H

#include "parts.h"

bool write_meshes(splitter *split, const xr_file *file);

#endif
