#include "scene/index.h"

/* Consumes one character, or one invalid byte, and returns the code by which it is compared. */
static inline uint32_t next_key(const char **at, const char *end)
{
    const uint32_t first = (uint8_t) * (*at)++;
    if (first < 0x80)
        return first == ' ' ? '_' : first >= 'a' && first <= 'z' ? first - 0x20 : first;
    if ((first & 0xfe) != 0xd0 || *at == end || (**at & 0xc0) != 0x80)
        return first;
    return xr_cyrillic_capital((first & 0x1f) << 6 | ((uint8_t) * (*at)++ & 0x3fU));
}

bool xr_scene_same_name(xr_text a, xr_text b)
{
    if (a.size != b.size)
        return false;
    const char *const a_end = a.data + a.size, *const b_end = b.data + b.size;
    while (a.data < a_end && b.data < b_end)
        if (next_key(&a.data, a_end) != next_key(&b.data, b_end))
            return false;
    return true;
}

/* The seed is an address, so that no file can be crafted to put all its names in one bucket. */
static uint32_t hash_of(const xr_scene_index *index, uint32_t space, xr_text name)
{
    uint64_t hash = (uintptr_t)index + ((uint64_t)space << 48);
    for (const char *const end = name.data + name.size; name.data < end;) {
        hash = (hash ^ next_key(&name.data, end)) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    return (uint32_t)hash;
}

static xr_scene_entry **bucket_of(const xr_scene_index *index, uint32_t hash)
{
    return &index->buckets[hash & (index->capacity - 1)];
}

void *xr_scene_look_up(const xr_scene_index *index, uint32_t space, xr_text name)
{
    if (index->count == 0)
        return NULL;
    const uint32_t hash = hash_of(index, space, name);
    xr_scene_entry *entry = *bucket_of(index, hash);
    while (entry && (entry->hash != hash || entry->space != space ||
                     !xr_scene_same_name(xr_scene_view(entry->name), name)))
        entry = entry->next;
    return entry;
}

static void link_entry(const xr_scene_index *index, xr_scene_entry *entry)
{
    xr_scene_entry **const bucket = bucket_of(index, entry->hash);
    entry->next = *bucket;
    *bucket = entry;
}

static bool grow(xr_heap *heap, xr_scene_index *index, xr_error *error)
{
    const xr_scene_index old = *index;
    const uint32_t capacity = old.capacity ? 4 * old.capacity : 4;
    xr_scene_entry **const buckets = xr_heap_alloc(heap, capacity * sizeof(void *), error);
    if (!buckets)
        return false;
    *index = (xr_scene_index){buckets, old.count, capacity};
    for (size_t i = 0; i < old.capacity; i++) {
        for (xr_scene_entry *entry = old.buckets[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(index, entry);
        }
    }
    xr_heap_free(old.buckets);
    return true;
}

bool xr_scene_insert(xr_heap *heap, xr_scene_index *index, xr_scene_entry *entry, xr_error *error)
{
    if (index->count == index->capacity && !grow(heap, index, error))
        return false;
    entry->hash = hash_of(index, entry->space, xr_scene_view(entry->name));
    link_entry(index, entry);
    index->count++;
    return true;
}

void xr_scene_remove(xr_scene_index *index, xr_scene_entry *entry)
{
    xr_scene_entry **link = bucket_of(index, entry->hash);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    index->count--;
}

static void free_entry(xr_scene_entry *entry)
{
    xr_scene_drop_text(&entry->name);
    xr_heap_free(entry);
}

void *xr_scene_find_or_insert(xr_heap *heap, xr_scene_index *index, uint32_t space, xr_text name,
                              size_t size, xr_error *error)
{
    xr_scene_entry *entry = xr_scene_look_up(index, space, name);
    if (entry || !(entry = xr_heap_alloc(heap, size, error)))
        return entry;
    entry->space = space;
    if (xr_scene_append(heap, &entry->name, name, error) &&
        xr_scene_insert(heap, index, entry, error))
        return entry;
    free_entry(entry);
    return NULL;
}

void xr_scene_discard(xr_scene_index *index, xr_scene_entry *entry)
{
    xr_scene_remove(index, entry);
    free_entry(entry);
}

void xr_scene_clear_index(xr_scene_index *index, void (*finish)(void *entry))
{
    for (size_t i = 0; i < index->capacity; i++) {
        for (xr_scene_entry *entry = index->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            if (finish)
                finish(entry);
            free_entry(entry);
        }
    }
    xr_heap_free(index->buckets);
    *index = (xr_scene_index){0};
}
