/* A hash table of names as scenes compare them: in any case, Latin or Cyrillic, and with a space
 * the same as `_`. An entry is the first member of what it finds. */
#ifndef XR_SCENE_INDEX_H
#define XR_SCENE_INDEX_H

#include "scene/text.h"

typedef struct xr_scene_entry xr_scene_entry;
struct xr_scene_entry {
    xr_scene_entry *next;
    xr_scene_text name;
    uint32_t hash;
    uint32_t space; /* the same name may stand in several */
};

/* Zeroed, it is empty. */
typedef struct {
    xr_scene_entry **buckets;
    uint32_t count, capacity;
} xr_scene_index;

bool xr_scene_same_name(xr_text a, xr_text b);

void *xr_scene_look_up(const xr_scene_index *index, uint32_t space, xr_text name);
/* The entry has its name and space. Right after a removal this cannot fail. */
bool xr_scene_insert(xr_heap *heap, xr_scene_index *index, xr_scene_entry *entry, xr_error *error);
void xr_scene_remove(xr_scene_index *index, xr_scene_entry *entry);

/* The entry of that name, or a new, zeroed one of `size` bytes that the index owns. */
void *xr_scene_intern(xr_heap *heap, xr_scene_index *index, uint32_t space, xr_text name,
                      size_t size, xr_error *error);
void xr_scene_discard(xr_scene_index *index, xr_scene_entry *entry);
/* Discards all entries, after handing each to `finish` unless that is NULL. */
void xr_scene_clear_index(xr_scene_index *index, void (*finish)(void *entry));

#endif
