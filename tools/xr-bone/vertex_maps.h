/* Rebuilds the vertex maps (vmaps) of a mesh of an .object. Each corner of a face names a vmref,
 * which lists entries of those maps: one for its UV, and one for each bone that moves it. */
#ifndef XR_BONE_VERTEX_MAPS_H
#define XR_BONE_VERTEX_MAPS_H

#include "bone.h"

typedef struct {
    uint8_t value[sizeof(xr_vec3)];
    uint32_t vertex, face; /* of the first corner that uses it */
    uint32_t number;       /* in the rebuilt map */
    uint32_t sum;          /* the entry last made from it in the heir's map, counted from 1 */
    bool is_used;
} entry;

typedef struct vmap vmap;
struct vmap {
    xr_node *records;
    const bone *bone; /* whose weights it holds, or NULL */
    vmap *heir;       /* the map that takes its entries; NULL if it keeps them */
    entry *items;
    size_t count;
    uint32_t number; /* in the rebuilt list */
};

typedef struct {
    edit *state;
    xr_node *mesh;
    vmap *maps;
    size_t map_count;
    const uint8_t **vmrefs;
    size_t vmref_count;
} vertex_maps;

/* Returns whether any map holds the weights of a deleted bone. If none does, nothing is read. */
bool read_vertex_maps(vertex_maps *all, edit *state, xr_node *mesh);
/* Returns the part of a vmref's weight, from 0 to 1, that the deleted bones have. */
float deleted_share(const vertex_maps *all, size_t vmref);
/* Gives the weights of deleted bones to their heirs, and keeps only the vmrefs and entries that the
 * mesh's faces still use. It renumbers the vmrefs in `faces`, the writable rows of that table. */
void rebuild_vertex_maps(vertex_maps *all, uint8_t *faces, size_t face_count);

#endif
