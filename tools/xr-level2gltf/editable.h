/* Exports a compiled level with all that xr-gltf2level needs to build it again. xr-gltf(5)
 * describes the scene. It uses only what comes back from Blender: names, parents, sets of UVs, and
 * the custom properties of nodes, materials and the scene. */
#ifndef XR_LEVEL2GLTF_EDITABLE_H
#define XR_LEVEL2GLTF_EDITABLE_H

#include "convert/export.h"

/* The context of the job is an xr_export. */
bool export_editable(xr_job *job, xr_file *file);

#endif
