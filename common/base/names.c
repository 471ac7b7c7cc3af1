#include "base/names.h"

#include "base/text.h"

/* Setting the bit 0x20 makes an ASCII letter lower case, which is quicker than xr_fold. */
static uint32_t folded(uint8_t c)
{
    return (c < 0x80 && c != '/' ? c : xr_fold(c)) | 0x20U;
}

static uint32_t hash_of(const xr_names *names, const char *name)
{
    uint32_t hash = 2166136261U;
    const uint8_t *at = (const uint8_t *)name;
    for (; names->is_exact && *at; at++)
        hash = (hash ^ *at) * 16777619U;
    for (; *at; at++)
        hash = (hash ^ folded(*at)) * 16777619U;
    return hash ^ hash >> 15;
}

static xr_named *slot_of(const xr_names *names, const char *name, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        xr_named *slot = &names->slots[i & (names->capacity - 1)];
        if (!slot->name ||
            (slot->hash == hash &&
             (names->is_exact ? strcmp(slot->name, name) == 0 : xr_same_name(slot->name, name))))
            return slot;
    }
}

static void grow(xr_names *names)
{
    const xr_names old = *names;
    names->capacity = old.capacity ? 4 * old.capacity : 16;
    names->slots = XR_NEW(names->arena, xr_named, names->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *slot_of(names, old.slots[i].name, old.slots[i].hash) = old.slots[i];
}

xr_named *xr_names_add(xr_names *names, const char *name)
{
    if (4 * names->count >= 3 * names->capacity)
        grow(names);
    const uint32_t hash = hash_of(names, name);
    xr_named *slot = slot_of(names, name, hash);
    if (!slot->name) {
        slot->name = name;
        slot->hash = hash;
        names->count++;
    }
    return slot;
}

const xr_named *xr_names_find(const xr_names *names, const char *name)
{
    const xr_named *slot = names->capacity ? slot_of(names, name, hash_of(names, name)) : NULL;
    return slot && slot->name ? slot : NULL;
}
