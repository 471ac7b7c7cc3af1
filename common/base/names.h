/* A hash table from names to numbers. Names are compared as xr_same_name does, ignoring case and
 * the kind of slash. */
#ifndef XR_BASE_NAMES_H
#define XR_BASE_NAMES_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    const char *name;
    uint32_t value;
    uint32_t hash;
} xr_named;

typedef struct {
    xr_arena *arena; /* the caller sets this */
    xr_named *slots;
    size_t count, capacity;
    bool is_exact; /* the caller may set this to have names compared byte for byte */
} xr_names;

/* Returns the entry for `name`, adding one with the value 0 if there is none. The name is not
 * copied. The pointer is valid until the next addition. */
xr_named *xr_names_add(xr_names *names, const char *name);
/* Returns NULL if the table does not have the name. */
const xr_named *xr_names_find(const xr_names *names, const char *name);

#endif
