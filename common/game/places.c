#include "game/layer.h"

#include "base/input.h"
#include "game/asset_name.h"

#include <pthread.h>
#include <stdlib.h>

struct xr_places {
    pthread_mutex_t lock; /* over the layers' trees and the arena */
    xr_arena arena;
    xr_layer *layers;
};

typedef struct {
    const xr_asset_file *asset;
    size_t rank;
} hit;

typedef struct {
    xr_arena *arena;
    xr_error *error;
    xr_layer *layer;
    const char *pattern; /* NULL when one name is looked for */
    const xr_asset_file *first;
    xr_buffer hits;
} search;

xr_places *xr_places_open(xr_strings paths, xr_error *error)
{
    xr_places *const places = malloc(sizeof *places);
    if (!places) {
        xr_fail(error, "out of memory");
        return NULL;
    }
    *places = (xr_places){.lock = PTHREAD_MUTEX_INITIALIZER};
    xr_layer **end = &places->layers;
    for (size_t i = 0; end && i < paths.count; i++)
        end = xr_add_layers(end, &places->arena, paths.items[i], error);
    if (end)
        return places;
    xr_places_close(places);
    return NULL;
}

void xr_places_close(xr_places *places)
{
    if (!places)
        return;
    for (xr_layer *layer = places->layers; layer; layer = layer->next)
        if (layer->is_open)
            xr_archive_close(&layer->archive);
    xr_arena_free(&places->arena);
    free(places);
}

bool xr_places_are_empty(const xr_places *places)
{
    return !places->layers;
}

/* The functions of a search return whether it goes on. */
static bool take_file(search *s, xr_asset_file *asset)
{
    if (s->pattern && !xr_matches_wildcard(s->pattern, asset->name))
        return true;
    if (!asset->path)
        asset->path = xr_sprintf(s->arena, "%s:%s", s->layer->root.asset.path,
                                 xr_name_for_disk(s->arena, asset->name));
    if (s->pattern)
        xr_put(&s->hits, &(hit){asset, s->hits.size}, sizeof(hit));
    if (s->arena->failed || s->hits.failed)
        return xr_fail(s->error, "out of memory");
    s->first = s->pattern ? NULL : asset;
    return !s->first;
}

static bool take_all(search *s, xr_item *item)
{
    if (!item->is_folder)
        return take_file(s, &item->asset);
    const xr_listing *const listing = xr_listing_of(s->layer, item, s->arena, s->error);
    for (size_t i = 0; listing && i < listing->names.count; i++)
        for (xr_item *child = listing->items[i]; child; child = child->twin)
            if (!take_all(s, child))
                return false;
    return listing != NULL;
}

/* `part` is the first of `count` parts of a name, each ended by a NUL. */
static bool descend(search *s, xr_item *item, const char *part, size_t count)
{
    if (count == 0)
        return (item->is_folder && !s->pattern) || take_all(s, item);
    if (!item->is_folder)
        return true;
    const xr_listing *const listing = xr_listing_of(s->layer, item, s->arena, s->error);
    const xr_named *const known = listing ? xr_names_find(&listing->names, part) : NULL;
    for (xr_item *child = known ? listing->items[known->value] : NULL; child; child = child->twin)
        if (!descend(s, child, part + strlen(part) + 1, count - 1))
            return false;
    return listing != NULL;
}

/* Of a pattern, only the parts before the first wildcard are followed. */
static bool search_layers(xr_places *places, search *s, xr_asset_name name)
{
    size_t count = 0;
    char *at = name.text;
    for (; *at && !(s->pattern && (*at == '*' || *at == '?')); at++)
        if (*at == '\\') {
            *at = '\0';
            count++;
        }
    count += *at == '\0';
    pthread_mutex_lock(&places->lock);
    s->arena = &places->arena;
    s->layer = places->layers;
    while (s->layer && descend(s, &s->layer->root, name.text, count))
        s->layer = s->layer->next;
    pthread_mutex_unlock(&places->lock);
    return !s->layer;
}

const xr_asset_file *xr_find_asset(xr_places *places, const char *name, xr_error *error)
{
    search s = {.error = error};
    xr_asset_name tidy;
    if (xr_tidy_name(name, &tidy))
        search_layers(places, &s, tidy);
    return s.first;
}

static int by_name_then_rank(const void *left, const void *right)
{
    const hit *const a = left, *const b = right;
    const uint8_t *x = (const uint8_t *)a->asset->name, *y = (const uint8_t *)b->asset->name;
    while (*x && (*x == *y || xr_fold(*x) == xr_fold(*y))) {
        x++;
        y++;
    }
    return *x || *y ? xr_fold(*x) - xr_fold(*y) : (a->rank > b->rank) - (a->rank < b->rank);
}

static bool keep_winners(hit *hits, size_t count, xr_arena *arena, xr_assets *found)
{
    found->items = XR_NEW(arena, const xr_asset_file *, count);
    if (found->items && count > 0)
        qsort(hits, count, sizeof(hit), by_name_then_rank);
    for (size_t i = 0; found->items && i < count; i++)
        if (i == 0 || !xr_same_name(hits[i - 1].asset->name, hits[i].asset->name))
            found->items[found->count++] = hits[i].asset;
    return found->items != NULL;
}

bool xr_match_assets(xr_places *places, const char *pattern, xr_arena *arena, xr_assets *found,
                     xr_error *error)
{
    *found = (xr_assets){0};
    xr_asset_name tidy;
    if (!xr_tidy_name(pattern, &tidy))
        return true;
    search s = {.error = error, .pattern = tidy.text};
    const bool done = search_layers(places, &s, tidy) &&
                      (keep_winners((void *)s.hits.data, s.hits.size / sizeof(hit), arena, found) ||
                       xr_fail(error, "out of memory"));
    xr_buffer_free(&s.hits);
    return done;
}

bool xr_read_asset(const xr_asset_file *asset, xr_arena *arena, xr_bytes *bytes, xr_error *error)
{
    if (!asset->archive)
        return xr_read_file(arena, asset->path, bytes, error);
    xr_error cause = {0};
    return xr_archive_read(asset->archive, asset->entry, arena, bytes, &cause) ||
           xr_fail(error, "%s: %s", asset->path, cause.text);
}
