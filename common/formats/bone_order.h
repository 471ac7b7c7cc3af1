/* The SDK numbers the bones of an .object itself, whatever their order in the file: depth first,
 * and siblings by name. */
#ifndef XR_FORMATS_BONE_ORDER_H
#define XR_FORMATS_BONE_ORDER_H

#include "record/tree.h"

typedef struct {
    const char *name;
    uint32_t parent; /* counted from 1; 0 for none */
} xr_bone_link;

/* The number of each bone; 0 for one that no root leads to. NULL without memory or `bones`. */
uint32_t *xr_number_as_sdk(xr_arena *arena, const xr_bone_link *bones, size_t count);
/* The same for the items of a branch `bones`. */
uint32_t *xr_number_records_as_sdk(xr_arena *arena, const xr_node *bones);

#endif
