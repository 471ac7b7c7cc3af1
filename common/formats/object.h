/* The .object format: a source model, as the SDK's Actor Editor saves it. Its layout is spread over
 * object.c, object_mesh.c and bones.c. */
#ifndef XR_FORMATS_OBJECT_H
#define XR_FORMATS_OBJECT_H

#include "formats/format.h"
#include "formats/model_records.h"

/* Each corner of a face names a vertex and a vmref. A vmref lists entries of vertex maps (vmaps),
 * which hold the corner's UV and bone weights. */
#define XR_SOURCE_FACE "u32 a @8 b @16 c @4 vmref_a @12 vmref_b @20 vmref_c"
#define XR_VMREF "* s32 vmap entry"

enum { XR_VMAP_UV, XR_VMAP_WEIGHT };

void xr_object_mesh(xr_io *io);
void xr_object_bones(xr_io *io);
void xr_object_bones_v0(xr_io *io);
void xr_object_partitions(xr_io *io);

/* The first of these ignores bad indices in vmrefs that no face uses, since they do no harm. The
 * second reports those too. */
void xr_check_object(xr_checker *checker, const xr_node *root);
void xr_check_object_fully(xr_checker *checker, const xr_node *root);

/* Returns a vertex map's table of weights, UVs or other values, or NULL if it has none. */
const xr_node *xr_vmap_values(const xr_node *vmap);

#endif
