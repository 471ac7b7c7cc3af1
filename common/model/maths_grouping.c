#include "model/maths_grouping.h"

#include "base/bytes.h"

/* Slots are fetched this many keys early, so that a table larger than the cache costs no more. */
enum { LOOK_AHEAD = 16 };

static uint32_t hash_of(const uint8_t *key, size_t size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += 4)
        hash = (hash ^ hash >> 32 ^ xr_u32(key + at)) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(hash >> 32);
}

uint32_t *xr_find_first_equal_keys(xr_arena *arena, const void *keys, size_t size, size_t count)
{
    const uint8_t *const bytes = keys;
    const size_t capacity = 2 * count + 1;
    uint32_t *const firsts = XR_NEW(arena, uint32_t, count);
    xr_arena scratch = {0}; /* allocated last, so that running out of memory cannot leak it */
    uint32_t *const slots = XR_NEW(&scratch, uint32_t, capacity);
    for (size_t i = 0; i < count; i++)
        firsts[i] = (uint32_t)((uint64_t)hash_of(bytes + i * size, size) * capacity >> 32);
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&slots[firsts[xr_min(i + LOOK_AHEAD, count - 1)]]);
        size_t at = firsts[i];
        while (slots[at] && memcmp(bytes + (slots[at] - 1) * size, bytes + i * size, size) != 0)
            at = at + 1 < capacity ? at + 1 : 0;
        slots[at] = slots[at] ? slots[at] : (uint32_t)i + 1;
        firsts[i] = slots[at] - 1;
    }
    xr_arena_free(&scratch);
    return firsts;
}

xr_buckets xr_sort_by_key(xr_arena *arena, const uint32_t *keys, size_t key_count,
                          const uint32_t *order, size_t count)
{
    uint32_t *const starts = XR_NEW(arena, uint32_t, key_count + 2);
    uint32_t *const items = XR_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        starts[keys[i] + 2]++;
    for (size_t key = 0; key < key_count; key++)
        starts[key + 2] += starts[key + 1];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t item = order ? order[i] : i;
        items[starts[keys[item] + 1]++] = item;
    }
    return (xr_buckets){items, starts};
}

uint32_t *xr_new_sets(xr_arena *arena, size_t count)
{
    uint32_t *const sets = XR_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = i;
    return sets;
}

uint32_t xr_number_key(xr_names *names, const char *key)
{
    xr_named *const entry = xr_names_add(names, key);
    if (!entry->value)
        entry->value = (uint32_t)names->count;
    return entry->value - 1;
}
