#include "base/names.h"

#include "base/text.h"

static xr_named *slot_of(const xr_names *names, const char *name)
{
    uint32_t hash = 2166136261U;
    for (const char *at = name; *at; at++)
        hash = (hash ^ xr_fold((uint8_t)*at)) * 16777619U;
    for (size_t i = hash ^ hash >> 15;; i++) {
        xr_named *slot = &names->slots[i & (names->capacity - 1)];
        if (!slot->name || xr_same_name(slot->name, name))
            return slot;
    }
}

static bool grow(xr_names *names)
{
    const xr_names old = *names;
    const size_t capacity = old.capacity ? 4 * old.capacity : 16;
    xr_named *slots = XR_NEW(names->arena, xr_named, capacity);
    if (!slots)
        return false;
    names->slots = slots;
    names->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *slot_of(names, old.slots[i].name) = old.slots[i];
    return true;
}

xr_named *xr_names_add(xr_names *names, const char *name)
{
    if (4 * names->count >= 3 * names->capacity && !grow(names))
        return NULL;
    xr_named *slot = slot_of(names, name);
    if (!slot->name) {
        slot->name = name;
        names->count++;
    }
    return slot;
}

const xr_named *xr_names_find(const xr_names *names, const char *name)
{
    const xr_named *slot = names->capacity ? slot_of(names, name) : NULL;
    return slot && slot->name ? slot : NULL;
}
