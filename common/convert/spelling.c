#include "convert/spelling.h"

#include "base/path.h"

static const char *key_of(xr_arena *arena, const char *folder, xr_text name)
{
    return xr_sprintf(arena, "%s\n%s", folder, xr_caseless(arena, name));
}

/* Of names that differ only in case, the last in byte order is kept, which favours lower case. */
static void list_folder(xr_folder_cache *cache, const char *folder)
{
    xr_arena *const arena = &cache->arena;
    const xr_child *child = NULL;
    xr_names_add(&cache->folders, xr_copy(arena, folder, strlen(folder)));
    xr_list_folder(arena, folder, &child, &(xr_error){0});
    for (; child; child = child->next) {
        xr_named *const known =
            xr_names_add(&cache->children, key_of(arena, folder, xr_text_of(child->name)));
        if (!known->value || strcmp(child->name, cache->spellings.items[known->value - 1]) > 0) {
            XR_APPEND(arena, cache->spellings, child->name);
            known->value = (uint32_t)cache->spellings.count;
        }
    }
}

static const char *child_like(xr_folder_cache *cache, xr_arena *arena, const char *folder,
                              xr_text name)
{
    xr_lock(&cache->lock);
    if (!cache->folders.arena)
        cache->folders = cache->children = (xr_names){&cache->arena, .is_exact = true};
    if (!xr_names_find(&cache->folders, folder))
        list_folder(cache, folder);
    const xr_named *const child = xr_names_find(&cache->children, key_of(arena, folder, name));
    const char *const found = child ? cache->spellings.items[child->value - 1] : NULL;
    xr_unlock(&cache->lock);
    return found;
}

const char *xr_spelling_on_disk(xr_folder_cache *cache, xr_arena *arena, const char *folder,
                                const char *name)
{
    const char *path = folder, *rest = name;
    while (*rest) {
        const xr_text step = {rest, strcspn(rest, "/\\")};
        if (step.size == 0 || xr_is(step, ".."))
            return name;
        const char *const slash = rest[step.size] ? "/" : "";
        const char *next = xr_sprintf(arena, "%s%.*s%s", path, (int)step.size, step.data, slash);
        if (!xr_path_exists(next)) {
            const char *const child = child_like(cache, arena, path, step);
            if (!child)
                break;
            next = xr_sprintf(arena, "%s%s%s", path, child, slash);
        }
        path = next;
        rest += step.size + strspn(rest + step.size, "/\\");
    }
    return xr_sprintf(arena, "%s%s", path + strlen(folder), rest);
}
