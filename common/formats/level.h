/* The file `level` of a compiled level: its shaders, visuals, lights, sectors and portals. From
 * version 13 on, the vertices and indices of the visuals are in level.geom. The functions here hide
 * how the versions differ. */
#ifndef XR_FORMATS_LEVEL_H
#define XR_FORMATS_LEVEL_H

#include "formats/format.h"

enum {
    XR_LAST_LEVEL_WITH_LIGHT_MAP_FIRST = 5,
    XR_LAST_LEVEL_WITH_COLLISION = 9,
    XR_LAST_LEVEL_WITH_STRINGS = 11,
    XR_LAST_LEVEL_WITH_BUFFERS = 12,
    XR_LEVEL_VERSION = 14, /* that of all released games */
};

/* A level without a header is taken to be of the released version. */
int64_t xr_level_version(const xr_node *root);
/* Returns the list of vertex buffers in a level.geom, or in a level that holds them itself. */
xr_node *xr_vertex_buffers_of(const xr_node *root);

/* Returns, for each of the `visuals` of the level, the number of the sector that draws it. */
enum { XR_NO_SECTOR = INT32_MAX };
uint32_t *xr_sectors_of_visuals(xr_arena *arena, const xr_node *root, xr_nodes visuals);

/* Where a visual has its mesh at full detail. The vertices, and also the indices, are either a
 * range (a row of buffer, first and count) or a branch of the visual's own. The others are NULL. */
typedef struct {
    const xr_node *vertex_range, *index_range, *vertices, *indices;
} xr_visual_mesh;
xr_visual_mesh xr_mesh_of_visual(const xr_node *visual);

/* The lists in which a level has the names of its shaders and textures. From version 8 on, the
 * two are one. */
xr_node *xr_shader_list_of(const xr_node *root);
const xr_node *xr_texture_list_of(const xr_node *root);

/* The entries of those lists, by number. */
typedef struct {
    xr_arena *arena;
    int64_t version;
    xr_nodes shaders, textures;
} xr_level_names;
xr_level_names xr_names_of_level(xr_arena *arena, const xr_node *root);

/* The numbers of a visual's entries in those two lists. */
typedef struct {
    size_t shader, texture;
} xr_material_ids;
xr_material_ids xr_material_of_visual(const xr_node *visual);
const char *xr_shader_name(const xr_level_names *names, xr_material_ids ids);
const char *xr_base_texture_name(const xr_level_names *names, xr_material_ids ids);

/* Counts the triangles at full detail. `geom` is the decoded level.geom, which only trees with LODs
 * need. If the level has such trees and `geom` is NULL, this returns XR_NOT_APPLICABLE. */
int64_t xr_level_triangles(xr_arena *arena, const xr_node *root, const xr_node *geom);
int64_t xr_visual_vertex_count(const xr_node *visual);

/* Reports the textures that a level of version 11 or older names in its strings. */
void xr_refer_to_level_strings(const xr_reference_visitor *visitor, const xr_node *root);

#endif
