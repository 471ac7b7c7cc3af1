/* This is a hash table that compares names as AbTim does: ignoring the case of Latin and Cyrillic
 * letters, and taking a space for `_`. A struct that is stored in it has an xr_scene_entry as its
 * first member. */
#ifndef XR_SCENE_INDEX_H
#define XR_SCENE_INDEX_H

#include "scene/text.h"

typedef struct xr_scene_entry xr_scene_entry;
struct xr_scene_entry {
    xr_scene_entry *next;
    xr_scene_text name;
    uint32_t hash;
    uint32_t space; /* entries in different name spaces may share a name */
};

/* A zeroed index is empty. */
typedef struct {
    xr_scene_entry **buckets;
    uint32_t count, capacity;
} xr_scene_index;

bool xr_scene_same_name(xr_text a, xr_text b);

void *xr_scene_look_up(const xr_scene_index *index, uint32_t space, xr_text name);
/* Set the entry's name and space first. Directly after a removal, this cannot fail. */
bool xr_scene_insert(xr_heap *heap, xr_scene_index *index, xr_scene_entry *entry, xr_error *error);
void xr_scene_remove(xr_scene_index *index, xr_scene_entry *entry);

/* Finds the entry, or inserts a zeroed one of `size` bytes, which xr_scene_discard frees. */
void *xr_scene_find_or_insert(xr_heap *heap, xr_scene_index *index, uint32_t space, xr_text name,
                              size_t size, xr_error *error);
void xr_scene_discard(xr_scene_index *index, xr_scene_entry *entry);
/* Discards all entries, after handing each to `finish` unless that is NULL. */
void xr_scene_clear_index(xr_scene_index *index, void (*finish)(void *entry));

#endif
