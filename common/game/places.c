/* The places are a stack of layers, in which an upper layer's files hide those of a lower one. A
 * layer is the tree of files in one folder on the disk, or in all the archives of one place. Trees
 * are read only as far as look-ups need them. Nothing is read twice, so failures are kept too. */
#include "game/places.h"

#include "base/input.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/path.h"
#include "base/sort.h"
#include "game/asset_name.h"
#include "game/mount_order.h"
#include "os/thread.h"

#include <stdlib.h>

/* A file or a folder in a layer's tree. */
typedef struct node node;
struct node {
    /* Inside an archive this is zeroed for a folder, and a file's path is made when it is found. */
    xr_asset_file asset;
    node *parent;    /* only on the disk */
    node *same_name; /* the next node whose name differs only in case; this one hides it */
    bool is_folder;
    const char *archive_path;
    struct folder_listing *listing; /* of a folder, once it is read */
};

typedef struct folder_listing {
    xr_names names; /* to positions in `items` */
    node **items;
    size_t count;
    xr_status status;
    const char *failure; /* why the folder could not be read, or NULL */
} folder_listing;

typedef struct {
    const char *path;
    bool is_open;
    xr_archive archive;
} mounted_archive;

/* Archives share one tree, so that a look-up costs the same however many there are. */
typedef struct {
    node root;               /* its path is that of the folder, if this is the layer of one */
    mounted_archive *mounts; /* those that hide others come first */
    size_t mount_count, mounted;
    const char *failure; /* why the last archive could not be read, or NULL */
} file_layer;

struct xr_places {
    xr_mutex lock; /* over the layers' trees and the arena */
    xr_arena arena;
    file_layer *items; /* the uppermost first */
    size_t count;
    xr_names patterns; /* to positions in `matches`; many models have the same wildcard */
    struct {
        xr_assets *items;
        size_t count;
    } matches;
};

typedef struct {
    xr_arena *arena;
    xr_error *error;
    const char *pattern; /* NULL when one name is looked for */
    const xr_asset_file *first;
    xr_assets matches;
    xr_names matched; /* their names */
    bool stays_in_folder;
    const char *except; /* NULL, or the path of a file to pass over */
} search;

static folder_listing *new_listing(xr_arena *arena)
{
    folder_listing *const listing = XR_NEW(arena, folder_listing, 1);
    listing->names.arena = arena;
    return listing;
}

/* Returns the head of the chain of nodes that have this name, adding an empty one if need be. */
static node **chain_of(folder_listing *listing, const char *name)
{
    xr_named *const slot = xr_names_add(&listing->names, name);
    if (listing->names.count > listing->count) {
        slot->value = (uint32_t)listing->count;
        XR_APPEND(listing->names.arena, *listing, NULL);
    }
    return &listing->items[slot->value];
}

static node *insert(xr_arena *arena, node **chain, node item)
{
    item.same_name = *chain;
    *chain = XR_NEW(arena, node, 1);
    **chain = item;
    return *chain;
}

static void add_child(xr_arena *arena, node *folder, const xr_child *child)
{
    const char *const part = xr_name_from_disk(arena, child->name);
    if (!part || (!child->is_folder && xr_has_archive_extension(part)))
        return;
    const char *const name =
        folder->parent ? xr_sprintf(arena, "%s\\%s", folder->asset.name, part) : part;
    const char *const path = xr_join_path(arena, folder->asset.path, child->name);
    node **chain = chain_of(folder->listing, part);
    /* Lower case wins, whatever order the disk lists them in. */
    while (*chain && strcmp((*chain)->asset.path, path) > 0)
        chain = &(*chain)->same_name;
    insert(arena, chain,
           (node){{.name = name, .path = path}, .parent = folder, .is_folder = child->is_folder});
}

static void read_folder(xr_arena *arena, node *folder)
{
    folder->listing = new_listing(arena);
    folder->listing->status = xr_status_of(folder->asset.path);
    for (const node *above = folder->parent; above; above = above->parent)
        if (xr_same_identity(above->listing->status, folder->listing->status))
            return; /* symlinks that lead in a circle */
    const xr_child *child = NULL;
    xr_error cause = {0};
    if (!xr_list_folder(arena, folder->asset.path, &child, &cause))
        folder->listing->failure = xr_sprintf(arena, "%s", cause.text);
    for (; child && !folder->listing->failure; child = child->next)
        add_child(arena, folder, child);
}

static node *subfolder(xr_arena *arena, node *folder, const char *part)
{
    const xr_named *const known = xr_names_find(&folder->listing->names, part);
    for (node *item = known ? folder->listing->items[known->value] : NULL; item;
         item = item->same_name)
        if (item->is_folder)
            return item;
    return insert(arena, chain_of(folder->listing, xr_copy(arena, part, strlen(part))),
                  (node){.is_folder = true, .listing = new_listing(arena)});
}

/* `whole` starts at the game's root. Files outside gamedata are not assets. */
static void add_entry(xr_arena *arena, node *root, const mounted_archive *mount,
                      const xr_archive_entry *entry, const char *whole)
{
    xr_asset_name tidy;
    if (entry->is_folder || !xr_tidy_name(whole, &tidy) ||
        !xr_matches_wildcard("gamedata\\?*", tidy.text))
        return;
    char *part = strchr(tidy.text, '\\') + 1;
    const char *const name =
        strcmp(part, entry->name) == 0 ? entry->name : xr_copy(arena, part, strlen(part));
    node *folder = root;
    for (char *slash; (slash = strchr(part, '\\')); part = slash + 1) {
        *slash = '\0';
        folder = subfolder(arena, folder, part);
    }
    node **const chain = chain_of(folder->listing, name + strlen(name) - strlen(part));
    const xr_asset_file asset = {name, NULL, &mount->archive, entry};
    for (node *same = *chain; same; same = same->same_name)
        if (!same->is_folder) {
            if (same->asset.archive == asset.archive)
                same->asset = asset;
            return;
        }
    insert(arena, chain, (node){asset, .archive_path = mount->path});
}

/* Returns why the archive cannot be read, or NULL. A file such as Thumbs.db is passed over. */
static const char *read_archive(xr_arena *arena, node *root, mounted_archive *mount)
{
    xr_error cause = {0};
    xr_archive *const archive = &mount->archive;
    mount->is_open = xr_archive_open(archive, arena, mount->path, &cause);
    if (!mount->is_open)
        return archive->is_foreign ? NULL : xr_sprintf(arena, "%s: %s", mount->path, cause.text);
    const char *const start = xr_entry_point(archive->header, arena);
    xr_buffer whole = {0};
    for (size_t i = 0; i < archive->count; i++) {
        whole.size = 0;
        xr_putf(&whole, "%s%s", start, archive->entries[i].name);
        add_entry(arena, root, mount, &archive->entries[i], xr_buffer_string(&whole));
    }
    xr_buffer_free(&whole);
    return NULL;
}

/* Adds the files of the layer's next archive to its tree, unless they are there from an earlier
 * one. Returns false if there is no further archive, and after an error. */
static bool mount_next(file_layer *layer, xr_arena *arena, xr_error *error)
{
    const bool has_next = !layer->failure && layer->mounted < layer->mount_count;
    if (has_next)
        layer->failure = read_archive(arena, &layer->root, &layer->mounts[layer->mounted++]);
    return layer->failure ? xr_fail(error, "%s", layer->failure) : has_next;
}

static void add_archives(xr_places *places, xr_strings paths)
{
    xr_arena *const arena = &places->arena;
    mounted_archive *const mounts = XR_NEW(arena, mounted_archive, paths.count);
    for (size_t i = 0; i < paths.count; i++)
        mounts[i].path = paths.items[paths.count - 1 - i];
    xr_allow_many_open_files();
    const node root = {.is_folder = true, .listing = new_listing(arena)};
    XR_APPEND(arena, *places, (file_layer){root, mounts, .mount_count = paths.count});
}

static void add_place(xr_places *places, const char *place, xr_error *error)
{
    xr_arena *const arena = &places->arena;
    const xr_status status = xr_status_of(place);
    if (!status.exists) {
        xr_fail_errno(error, place);
    } else if (status.is_folder) {
        const xr_mount_plan plan = xr_plan_mounting(arena, place, error);
        for (size_t i = 0; i < plan.folders.count; i++) {
            const node root = {{"", .path = plan.folders.items[i]}, .is_folder = true};
            XR_APPEND(arena, *places, (file_layer){.root = root});
        }
        if (plan.archives.count > 0)
            add_archives(places, plan.archives);
    } else {
        /* A file that the user named must be an archive, so it is opened at once to check that. */
        add_archives(places, (xr_strings){&place, 1});
        file_layer *const layer = &places->items[places->count - 1];
        if (mount_next(layer, arena, error) && !layer->mounts[0].is_open)
            xr_fail(error,
                    "%s: neither a folder nor a game archive; name a gamedata folder, an archive "
                    "or a game's root",
                    place);
    }
}

xr_places *xr_places_open(xr_strings paths, xr_error *error)
{
    xr_places *const places = xr_allocated(malloc(sizeof *places));
    *places = (xr_places){.lock = XR_NEW_MUTEX, .patterns.arena = &places->arena};
    xr_error cause = {0};
    for (size_t i = 0; !xr_failed(&cause) && i < paths.count; i++)
        add_place(places, xr_sprintf(&places->arena, "%s", paths.items[i]), &cause);
    if (!xr_failed(&cause))
        return places;
    xr_pass_on(error, &cause);
    xr_places_close(places);
    return NULL;
}

xr_places *xr_places_of_folder(const char *path)
{
    xr_places *const places = xr_places_open((xr_strings){0}, &(xr_error){0});
    const node root = {{"", .path = xr_sprintf(&places->arena, "%s", path)}, .is_folder = true};
    XR_APPEND(&places->arena, *places, (file_layer){.root = root});
    return places;
}

void xr_places_close(xr_places *places)
{
    if (!places)
        return;
    for (size_t i = 0; i < places->count; i++)
        for (size_t j = 0; j < places->items[i].mounted; j++)
            if (places->items[i].mounts[j].is_open)
                xr_archive_close(&places->items[i].mounts[j].archive);
    xr_arena_free(&places->arena);
    free(places);
}

bool xr_places_are_empty(const xr_places *places)
{
    return places->count == 0;
}

/* Returns what a folder holds, reading it at the first call. Returns NULL after an error. */
static const folder_listing *listing_of(search *s, node *folder)
{
    if (!folder->listing)
        read_folder(s->arena, folder);
    if (!folder->listing->failure)
        return folder->listing;
    xr_fail(s->error, "%s", folder->listing->failure);
    return NULL;
}

/* This and the next four functions return whether the search should go on. */
static bool take_file(search *s, node *file)
{
    xr_asset_file *const asset = &file->asset;
    if (s->pattern && !xr_matches_wildcard(s->pattern, asset->name))
        return true;
    if (s->except && !asset->archive && xr_is_same_file(asset->path, s->except))
        return true;
    if (!asset->path)
        asset->path = xr_sprintf(s->arena, "%s:%s", file->archive_path,
                                 xr_name_for_disk(s->arena, asset->name));
    if (!s->pattern)
        s->first = asset;
    else if (xr_names_add(&s->matched, asset->name)->value++ == 0) /* the first hides the others */
        XR_APPEND(s->arena, s->matches, asset);
    return !s->first;
}

static bool take_all(search *s, node *item)
{
    if (!item->is_folder)
        return take_file(s, item);
    const folder_listing *const listing = listing_of(s, item);
    for (size_t i = 0; listing && i < listing->count; i++)
        for (node *child = listing->items[i]; child; child = child->same_name)
            if (!(child->is_folder && s->stays_in_folder) && !take_all(s, child))
                return false;
    return listing != NULL;
}

/* `part` is the first of `count` parts of a name, each ended by a NUL. */
static bool descend(search *s, node *item, const char *part, size_t count)
{
    if (count == 0)
        return (item->is_folder && !s->pattern) || take_all(s, item);
    if (!item->is_folder)
        return true;
    const folder_listing *const listing = listing_of(s, item);
    const xr_named *const known = listing ? xr_names_find(&listing->names, part) : NULL;
    for (node *child = known ? listing->items[known->value] : NULL; child; child = child->same_name)
        if (!descend(s, child, part + strlen(part) + 1, count - 1))
            return false;
    return listing != NULL;
}

/* One name needs only the archives up to the one that has it, and a pattern needs all. */
static bool search_layer(search *s, file_layer *layer, const char *parts, size_t count)
{
    do {
        const bool is_whole = layer->mounted == layer->mount_count;
        if ((is_whole || !s->pattern) && !descend(s, &layer->root, parts, count))
            return false;
    } while (mount_next(layer, s->arena, s->error));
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
    for (size_t i = 0; i < places->count; i++)
        if (!search_layer(s, &places->items[i], name.text, count))
            return false;
    return true;
}

const xr_asset_file *xr_find_asset(xr_places *places, const char *name, xr_error *error)
{
    return xr_find_other_copy(places, name, NULL, error);
}

const xr_asset_file *xr_find_other_copy(xr_places *places, const char *name, const char *path,
                                        xr_error *error)
{
    search s = {&places->arena, .error = error, .except = path};
    xr_asset_name tidy;
    if (!xr_tidy_name(name, &tidy))
        return NULL;
    xr_lock(&places->lock);
    search_layers(places, &s, tidy);
    xr_unlock(&places->lock);
    return s.first;
}

static int by_name(const void *left, const void *right)
{
    const xr_asset_file *const *const a = left, *const *const b = right;
    const uint8_t *x = (const uint8_t *)(*a)->name, *y = (const uint8_t *)(*b)->name;
    while (*x && (*x == *y || xr_fold(*x) == xr_fold(*y))) {
        x++;
        y++;
    }
    return xr_fold(*x) - xr_fold(*y);
}

static bool match(xr_places *places, const char *pattern, bool stays_in_folder, xr_assets *found,
                  xr_error *error)
{
    *found = (xr_assets){0};
    xr_asset_name tidy;
    if (!xr_tidy_name(pattern, &tidy))
        return true;
    xr_arena *const arena = &places->arena;
    search s = {arena, error, tidy.text, .matched.arena = arena,
                .stays_in_folder = stays_in_folder};
    char key[sizeof tidy.text + 1];
    snprintf(key, sizeof key, "%d%s", stays_in_folder, tidy.text);
    xr_lock(&places->lock);
    if (!xr_names_find(&places->patterns, key) && search_layers(places, &s, tidy)) {
        xr_sort(s.matches.items, s.matches.count, sizeof(const xr_asset_file *), by_name);
        xr_names_add(&places->patterns, xr_sprintf(arena, "%s", key))->value =
            (uint32_t)places->matches.count;
        XR_APPEND(arena, places->matches, s.matches);
    }
    const xr_named *const known = xr_names_find(&places->patterns, key);
    if (known)
        *found = places->matches.items[known->value];
    xr_unlock(&places->lock);
    return known != NULL;
}

bool xr_match_assets(xr_places *places, const char *pattern, xr_assets *found, xr_error *error)
{
    return match(places, pattern, false, found, error);
}

bool xr_match_in_folder(xr_places *places, const char *pattern, xr_assets *found, xr_error *error)
{
    return match(places, pattern, true, found, error);
}

bool xr_read_asset(const xr_asset_file *asset, xr_arena *arena, xr_bytes *bytes, xr_error *error)
{
    if (!asset->archive)
        return xr_read_file(arena, asset->path, bytes, error);
    xr_error cause = {0};
    return xr_archive_read(asset->archive, asset->entry, arena, bytes, &cause) ||
           xr_fail(error, "%s: %s", asset->path, cause.text);
}
