/* The SDK's source models, and .bones, which holds a part of one. */
#ifndef XR_FORMATS_OBJECT_H
#define XR_FORMATS_OBJECT_H

#include "formats/format.h"

#define XR_SOURCE_FACE "u32 a @8 b @16 c @4 vmref_a @12 vmref_b @20 vmref_c"
#define XR_VMREF "* s32 vmap entry"

enum { XR_VMAP_UV, XR_VMAP_WEIGHT };

/* For the files that make up its layout. */
void xr_object_mesh(xr_io *io);
void xr_object_bones(xr_io *io);
void xr_object_bones_v0(xr_io *io);
void xr_object_partitions(xr_io *io);

void xr_check_object(xr_checker *checker, const xr_node *root);
/* That check passes over junk in vmrefs that no face uses, which does no harm. This one does not.
 */
void xr_check_object_fully(xr_checker *checker, const xr_node *root);

/* The branch `name`, or else that of an older generation, `name_v1` or `name_v0`. */
xr_node *xr_newest(const xr_node *node, const char *name);
/* The node that holds the record `object_flags`: the root, or a branch of that name in old files
 * whose flags are one byte. */
const xr_node *xr_holder_of_object_flags(const xr_node *root);
/* A vmap's table of values, whatever its key; NULL if it has none. */
const xr_node *xr_vmap_values(const xr_node *vmap);

#endif
