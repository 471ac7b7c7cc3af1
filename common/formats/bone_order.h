/* The SDK numbers the bones of an .object itself, whatever their order in the file: depth first,
 * and siblings by name. */
#ifndef XR_FORMATS_BONE_ORDER_H
#define XR_FORMATS_BONE_ORDER_H

#include "record/tree.h"

typedef struct {
    const char *name;
    uint32_t parent; /* counted from 1; 0 for none */
} xr_bone_link;

/* Returns the SDK's number for each bone. A bone that is its own ancestor gets 0. */
uint32_t *xr_number_as_sdk(xr_arena *arena, const xr_bone_link *bones, size_t count);
/* Does the same for the items of the branch `bones` of an .object. */
uint32_t *xr_number_records_as_sdk(xr_arena *arena, const xr_node *bones);

#endif
