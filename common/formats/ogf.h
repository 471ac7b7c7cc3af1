/* Compiled models. A visual is a chunk list; an .ogf file is one, and a level holds many. */
#ifndef XR_FORMATS_OGF_H
#define XR_FORMATS_OGF_H

#include "formats/format.h"

/* The types of version 4. */
enum {
    XR_OGF_NORMAL,
    XR_OGF_HIERARCHY,
    XR_OGF_PROGRESSIVE,
    XR_OGF_SKELETON_ANIM,
    XR_OGF_SKINNED_PROGRESSIVE,
    XR_OGF_SKINNED_PLAIN,
    XR_OGF_LOD,
    XR_OGF_TREE_PLAIN,
    XR_OGF_SKELETON_RIGID = 10,
    XR_OGF_TREE_PROGRESSIVE,
};

void xr_visual(xr_io *io);

/* For the files that make up its layout. */
typedef struct {
    int64_t version, type;
} xr_visual_header;
void xr_visual_vertices(xr_io *io);
void xr_visual_bones(xr_io *io);

void xr_check_visual(xr_checker *checker, const xr_node *visual);

/* Which part of a decoded mesh's indices is the mesh at full detail. */
typedef struct {
    size_t first_index, triangles;
} xr_detail;
xr_detail xr_full_detail(const xr_node *mesh);
/* Version 3 may keep a visual for each level of detail, the coarsest first. NULL if it has none. */
const xr_node *xr_finest_lod(const xr_node *visual);

#endif
