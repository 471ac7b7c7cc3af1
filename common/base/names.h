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
    xr_arena *arena; /* the caller sets this */
    xr_named *slots;
    size_t count, capacity;
    bool is_exact; /* for the caller to set, if names that differ in any byte are to stay apart */
} xr_names;

/* The entry of `name`, which must outlive the table; a new one has value 0. NULL without memory. */
xr_named *xr_names_add(xr_names *names, const char *name);
const xr_named *xr_names_find(const xr_names *names, const char *name);

#endif
