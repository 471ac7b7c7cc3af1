/* Finds which of many items, such as vertices or faces, are equal or connected, in linear time. */
#ifndef XR_MODEL_MATHS_GROUPING_H
#define XR_MODEL_MATHS_GROUPING_H

#include "base/names.h"

/* Returns, for each of `count` keys, the index of the first key with the same bytes. The `size` of
 * a key must be a multiple of 4. */
uint32_t *xr_find_first_equal_keys(xr_arena *arena, const void *keys, size_t size, size_t count);

/* Returns the number of a string. Different strings count from 0 in order of first appearance. */
uint32_t xr_number_key(xr_names *names, const char *key);

/* Returns the number of a string in a table made by xr_number_key, xr_index_bones_by_name or
 * xr_names_of, which all store the number plus 1. Returns SIZE_MAX if the string is not there. */
static inline size_t xr_find_number(const xr_names *names, const char *key)
{
    const xr_named *const entry = xr_names_find(names, key);
    return entry ? entry->value - 1 : SIZE_MAX;
}

/* The items with key k are items[starts[k]] up to items[starts[k + 1]], exclusive. */
typedef struct {
    uint32_t *items, *starts;
} xr_buckets;

/* Sorts the indices of `keys` by their key, which must be under `key_count`. Indices with equal
 * keys keep the order that they have in `order`, or are ascending if that is NULL. */
xr_buckets xr_sort_by_key(xr_arena *arena, const uint32_t *keys, size_t key_count,
                          const uint32_t *order, size_t count);

/* Starts a union-find structure, in which each of `count` members is alone in its set. xr_join_sets
 * joins the sets of two members. */
uint32_t *xr_new_sets(xr_arena *arena, size_t count);

/* Returns the lowest member of the set that `member` is in. */
static inline uint32_t xr_lowest_in_set(uint32_t *sets, uint32_t member)
{
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

static inline void xr_join_sets(uint32_t *sets, uint32_t one, uint32_t other)
{
    const uint32_t a = xr_lowest_in_set(sets, one), b = xr_lowest_in_set(sets, other);
    sets[a > b ? a : b] = a > b ? b : a;
}

#endif
