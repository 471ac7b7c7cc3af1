#include "game/layer.h"

#include "base/input.h"
#include "base/memory.h"
#include "game/asset_name.h"
#include "os/thread.h"

#include <stdlib.h>

struct xr_places {
    xr_mutex lock; /* over the layers' trees and the arena */
    xr_arena arena;
    xr_layer *layers;
    xr_names patterns; /* to positions in `matches`; many models have the same wildcard */
    xr_buffer matches; /* of xr_assets */
};

typedef struct {
    const xr_asset_file *asset;
    size_t rank; /* lower for a file that hides others of its name */
} hit;

typedef struct {
    xr_arena *arena;
    xr_error *error;
    const char *pattern; /* NULL when one name is looked for */
    const xr_asset_file *first;
    xr_buffer hits;
} search;

xr_places *xr_places_open(xr_strings paths, xr_error *error)
{
    xr_places *const places = xr_allocated(malloc(sizeof *places));
    *places = (xr_places){.lock = XR_NEW_MUTEX, .patterns.arena = &places->arena};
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
        for (size_t i = 0; i < layer->mounted; i++)
            if (layer->mounts[i].is_open)
                xr_archive_close(&layer->mounts[i].archive);
    xr_buffer_free(&places->matches);
    xr_arena_free(&places->arena);
    free(places);
}

bool xr_places_are_empty(const xr_places *places)
{
    return !places->layers;
}

/* This and the next four functions return whether the search should go on. */
static bool take_file(search *s, xr_layer_node *file)
{
    xr_asset_file *const asset = &file->asset;
    if (s->pattern && !xr_matches_wildcard(s->pattern, asset->name))
        return true;
    if (!asset->path)
        asset->path = xr_sprintf(s->arena, "%s:%s", file->archive_path,
                                 xr_name_for_disk(s->arena, asset->name));
    if (s->pattern)
        xr_put(&s->hits, &(hit){asset, s->hits.size}, sizeof(hit));
    s->first = s->pattern ? NULL : asset;
    return !s->first;
}

static bool take_all(search *s, xr_layer_node *item)
{
    if (!item->is_folder)
        return take_file(s, item);
    const xr_listing *const listing = xr_listing_of(item, s->arena, s->error);
    for (size_t i = 0; listing && i < listing->names.count; i++)
        for (xr_layer_node *child = listing->items[i]; child; child = child->same_name)
            if (!take_all(s, child))
                return false;
    return listing != NULL;
}

/* `part` is the first of `count` parts of a name, each ended by a NUL. */
static bool descend(search *s, xr_layer_node *item, const char *part, size_t count)
{
    if (count == 0)
        return (item->is_folder && !s->pattern) || take_all(s, item);
    if (!item->is_folder)
        return true;
    const xr_listing *const listing = xr_listing_of(item, s->arena, s->error);
    const xr_named *const known = listing ? xr_names_find(&listing->names, part) : NULL;
    for (xr_layer_node *child = known ? listing->items[known->value] : NULL; child;
         child = child->same_name)
        if (!descend(s, child, part + strlen(part) + 1, count - 1))
            return false;
    return listing != NULL;
}

/* One name needs only the archives up to the one that has it, and a pattern needs all. */
static bool search_layer(search *s, xr_layer *layer, const char *parts, size_t count)
{
    do {
        const bool is_whole = layer->mounted == layer->mount_count;
        if ((is_whole || !s->pattern) && !descend(s, &layer->root, parts, count))
            return false;
    } while (xr_mount_next(layer, s->arena, s->error));
    return !layer->failure;
}

/* Of a pattern, only the parts before the first wildcard are followed. Needs the lock. */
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
    s->arena = &places->arena;
    xr_layer *layer = places->layers;
    while (layer && search_layer(s, layer, name.text, count))
        layer = layer->next;
    return !layer;
}

const xr_asset_file *xr_find_asset(xr_places *places, const char *name, xr_error *error)
{
    search s = {.error = error};
    xr_asset_name tidy;
    if (!xr_tidy_name(name, &tidy))
        return NULL;
    xr_lock(&places->lock);
    search_layers(places, &s, tidy);
    xr_unlock(&places->lock);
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

static xr_assets without_hidden(hit *hits, size_t count, xr_arena *arena)
{
    xr_assets found = {XR_NEW(arena, const xr_asset_file *, count), 0};
    if (count > 0)
        qsort(hits, count, sizeof(hit), by_name_then_rank);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || !xr_same_name(hits[i - 1].asset->name, hits[i].asset->name))
            found.items[found.count++] = hits[i].asset;
    return found;
}

/* Searches for a pattern, or gives the list that was kept from an earlier search. Needs the lock.
 */
static bool match_once(xr_places *places, const xr_asset_name *pattern, xr_assets *found,
                       xr_error *error)
{
    const xr_named *const known = xr_names_find(&places->patterns, pattern->text);
    if (known) {
        *found = ((const xr_assets *)(void *)places->matches.data)[known->value];
        return true;
    }
    search s = {.error = error, .pattern = pattern->text};
    const bool done = search_layers(places, &s, *pattern);
    if (done) {
        *found = without_hidden((void *)s.hits.data, s.hits.size / sizeof(hit), &places->arena);
        const char *const key = xr_copy(&places->arena, pattern->text, strlen(pattern->text));
        xr_names_add(&places->patterns, key)->value =
            (uint32_t)(places->matches.size / sizeof *found);
        xr_put(&places->matches, found, sizeof *found);
    }
    xr_buffer_free(&s.hits);
    return done;
}

bool xr_match_assets(xr_places *places, const char *pattern, xr_arena *arena, xr_assets *found,
                     xr_error *error)
{
    *found = (xr_assets){0};
    xr_asset_name tidy;
    if (!xr_tidy_name(pattern, &tidy))
        return true;
    xr_assets kept = {0};
    xr_lock(&places->lock);
    const bool done = match_once(places, &tidy, &kept, error);
    xr_unlock(&places->lock);
    found->items = XR_NEW(arena, const xr_asset_file *, kept.count);
    for (; found->count < kept.count; found->count++)
        found->items[found->count] = kept.items[found->count];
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
