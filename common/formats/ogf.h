/* The .ogf format: a compiled model, as the game loads it. The engine calls such a model a visual.
 * A visual may hold other visuals as its children, and a level holds many. */
#ifndef XR_FORMATS_OGF_H
#define XR_FORMATS_OGF_H

#include "formats/format.h"

/* The types of visual in version 4, which all released games use. */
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
/* The same, but version 2 is allowed too. */
void xr_old_level_visual(xr_io *io);
/* A Direct3D flexible vertex format, a count, and that many vertices. */
void xr_fvf_vertices(xr_io *io);

/* The parts of that layout that have files of their own. Their context is the header of the visual.
 */
typedef struct {
    int64_t version, type;
    bool is_in_old_level;
} xr_visual_header;
void xr_visual_vertices(xr_io *io);
/* Returns the long form of the number that starts vertices with 1 to 4 weights. */
uint32_t xr_long_vertex_tag(size_t weights);
void xr_visual_bones(xr_io *io);

void xr_check_visual(xr_checker *checker, const xr_node *visual);

/* The span of a mesh's indices that draws it at full detail. A progressive mesh also holds its
 * LODs. */
typedef struct {
    size_t first_index, triangles;
} xr_index_span;
xr_index_span xr_full_detail(const xr_node *mesh);
/* Version 3 may keep a whole visual for each LOD. Returns the most detailed one, or NULL. */
const xr_node *xr_finest_lod(const xr_node *visual);

#endif
