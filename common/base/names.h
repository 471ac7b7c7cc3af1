/* A hash table from names, compared as xr_same_name does, to numbers. */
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
    xr_arena *arena; /* the one member that the caller sets */
    xr_named *slots;
    size_t count, capacity;
} xr_names;

/* The entry of `name`, which must outlive the table; a new one has value 0. NULL without memory. */
xr_named *xr_names_add(xr_names *names, const char *name);
const xr_named *xr_names_find(const xr_names *names, const char *name);

#endif
