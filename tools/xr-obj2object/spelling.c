#include "spelling.h"

#include "base/path.h"

void open_folder_cache(folder_cache *cache)
{
    *cache = (folder_cache){.lock = XR_NEW_MUTEX,
                            .folders = {.arena = &cache->arena, .is_exact = true},
                            .children = {.arena = &cache->arena, .is_exact = true}};
}

void close_folder_cache(folder_cache *cache)
{
    xr_buffer_free(&cache->spellings);
    xr_arena_free(&cache->arena);
}

static const char *key_of(xr_arena *arena, uint32_t folder, xr_text name)
{
    return xr_sprintf(arena, "%u/%s", folder, xr_caseless(arena, name));
}

/* Of names that differ only in case, the last in byte order is kept, which favours lower case. */
static void add_child(folder_cache *cache, uint32_t folder, const char *name)
{
    const char *const key = key_of(&cache->arena, folder, xr_text_of(name));
    xr_named *const child = xr_names_add(&cache->children, key);
    const char **const spellings = (void *)cache->spellings.data;
    if (!child->value) {
        xr_put(&cache->spellings, &name, sizeof name);
        child->value = (uint32_t)(cache->spellings.size / sizeof name);
    } else if (strcmp(name, spellings[child->value - 1]) > 0) {
        spellings[child->value - 1] = name;
    }
}

/* Returns the folder's number in the cache, and lists the folder if it is not there yet. */
static uint32_t number_of(folder_cache *cache, const char *folder)
{
    const xr_named *const known = xr_names_find(&cache->folders, folder);
    if (known)
        return known->value;
    const char *const copy = xr_copy(&cache->arena, folder, strlen(folder));
    xr_named *const added = xr_names_add(&cache->folders, copy);
    added->value = (uint32_t)cache->folders.count;
    const xr_child *child = NULL;
    xr_list_folder(&cache->arena, folder, &child, &(xr_error){0});
    for (; child; child = child->next)
        add_child(cache, added->value, child->name);
    return added->value;
}

static const char *child_like(folder_cache *cache, xr_arena *arena, const char *folder,
                              xr_text name)
{
    xr_lock(&cache->lock);
    const char *const key = key_of(arena, number_of(cache, folder), name);
    const xr_named *const child = xr_names_find(&cache->children, key);
    const char *const *const spellings = (const void *)cache->spellings.data;
    const char *const found = child ? spellings[child->value - 1] : NULL;
    xr_unlock(&cache->lock);
    return found;
}

const char *spelling_on_disk(folder_cache *cache, xr_arena *arena, const char *folder,
                             const char *name)
{
    const char *path = folder;
    for (const char *rest = name; *rest; rest += strspn(rest, "/\\")) {
        const xr_text step = {rest, strcspn(rest, "/\\")};
        rest += step.size;
        const char *const slash = *rest ? "/" : "";
        const char *next = xr_sprintf(arena, "%s%.*s%s", path, (int)step.size, step.data, slash);
        if (step.size == 0 || xr_is(step, ".."))
            return name;
        if (!xr_path_exists(next)) {
            const char *const child = child_like(cache, arena, path, step);
            if (!child)
                return name;
            next = xr_sprintf(arena, "%s%s%s", path, child, slash);
        }
        path = next;
    }
    return path + strlen(folder);
}
