/* Finding what is equal or connected among many vertices or faces, in linear time. */
#ifndef XR_MODEL_WELD_H
#define XR_MODEL_WELD_H

#include "base/names.h"

/* For each of `count` keys, the index of the first with the same bytes. Their `size` is a multiple
 * of 4. NULL without memory. */
uint32_t *xr_first_equals(xr_arena *arena, const void *keys, size_t size, size_t count);

/* Numbers keys from 0 in order of appearance. A key is NULL only if memory has run out. */
uint32_t xr_number_key(xr_names *names, const char *key);

/* Those with key k are items[starts[k]] up to items[starts[k + 1]]. */
typedef struct {
    uint32_t *items, *starts;
} xr_buckets;

/* Sorts indices into `keys`, each of which is under `key_count`. Equal ones stay as in `order`,
 * or ascending if that is NULL. `items` is NULL without memory. */
xr_buckets xr_sort_by_key(xr_arena *arena, const uint32_t *keys, size_t key_count,
                          const uint32_t *order, size_t count);

/* Disjoint sets, at first of one member each. NULL without memory. */
uint32_t *xr_new_sets(xr_arena *arena, size_t count);

/* The lowest member of its set. */
static inline uint32_t xr_leader(uint32_t *sets, uint32_t member)
{
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

static inline void xr_unite(uint32_t *sets, uint32_t one, uint32_t other)
{
    const uint32_t a = xr_leader(sets, one), b = xr_leader(sets, other);
    sets[a > b ? a : b] = a > b ? b : a;
}

#endif
