/* Reads a layer's tree: one folder at a time from the disk, or one archive at a time. */
#include "game/layer.h"

#include "base/path.h"
#include "game/asset_name.h"

static xr_listing *new_listing(xr_arena *arena)
{
    xr_listing *const listing = XR_NEW(arena, xr_listing, 1);
    listing->names.arena = arena;
    return listing;
}

/* Returns the head of the chain of nodes that have this name, adding an empty one if need be. */
static xr_layer_node **chain_of(xr_listing *listing, const char *name)
{
    const size_t count = listing->names.count;
    if (count == listing->capacity) {
        xr_layer_node **const items = XR_NEW(listing->names.arena, xr_layer_node *, 2 * count + 4);
        for (size_t i = 0; i < count; i++)
            items[i] = listing->items[i];
        listing->items = items;
        listing->capacity = 2 * count + 4;
    }
    xr_named *const slot = xr_names_add(&listing->names, name);
    if (listing->names.count > count)
        slot->value = (uint32_t)count;
    return &listing->items[slot->value];
}

static xr_layer_node *insert(xr_arena *arena, xr_layer_node **chain, xr_layer_node item)
{
    item.same_name = *chain;
    *chain = XR_NEW(arena, xr_layer_node, 1);
    **chain = item;
    return *chain;
}

static void add_child(xr_arena *arena, xr_layer_node *folder, const xr_child *child)
{
    const char *const part = xr_name_from_disk(arena, child->name);
    if (!part || (!child->is_folder && xr_has_archive_extension(part)))
        return;
    const char *const name =
        folder->parent ? xr_sprintf(arena, "%s\\%s", folder->asset.name, part) : part;
    const char *const path = xr_join_path(arena, folder->asset.path, child->name);
    xr_layer_node **chain = chain_of(folder->listing, part);
    /* Lower case wins, whatever order the disk lists them in. */
    while (*chain && strcmp((*chain)->asset.path, path) > 0)
        chain = &(*chain)->same_name;
    insert(arena, chain,
           (xr_layer_node){
               {.name = name, .path = path}, .parent = folder, .is_folder = child->is_folder});
}

static void read_folder(xr_arena *arena, xr_layer_node *folder, xr_error *error)
{
    folder->listing->status = xr_status_of(folder->asset.path);
    for (const xr_layer_node *above = folder->parent; above; above = above->parent)
        if (xr_same_identity(above->listing->status, folder->listing->status))
            return; /* symlinks that lead in a circle */
    const xr_child *child = NULL;
    if (xr_list_folder(arena, folder->asset.path, &child, error))
        for (; child; child = child->next)
            add_child(arena, folder, child);
}

static xr_layer_node *subfolder(xr_arena *arena, xr_layer_node *folder, const char *part)
{
    const xr_named *const known = xr_names_find(&folder->listing->names, part);
    for (xr_layer_node *item = known ? folder->listing->items[known->value] : NULL; item;
         item = item->same_name)
        if (item->is_folder)
            return item;
    return insert(
        arena, chain_of(folder->listing, xr_copy(arena, part, strlen(part))),
        (xr_layer_node){.parent = folder, .is_folder = true, .listing = new_listing(arena)});
}

/* `whole` starts at the game's root. Files outside gamedata are not assets. */
static void add_entry(xr_arena *arena, xr_layer_node *root, const xr_mount *mount,
                      const xr_archive_entry *entry, const char *whole)
{
    xr_asset_name tidy;
    if (entry->is_folder || !xr_tidy_name(whole, &tidy) ||
        !xr_matches_wildcard("gamedata\\?*", tidy.text))
        return;
    char *part = strchr(tidy.text, '\\') + 1;
    const char *const name =
        strcmp(part, entry->name) == 0 ? entry->name : xr_copy(arena, part, strlen(part));
    xr_layer_node *folder = root;
    for (char *slash; (slash = strchr(part, '\\')); part = slash + 1) {
        *slash = '\0';
        folder = subfolder(arena, folder, part);
    }
    xr_layer_node **const chain = chain_of(folder->listing, name + strlen(name) - strlen(part));
    const xr_asset_file asset = {name, NULL, &mount->archive, entry};
    for (xr_layer_node *same = *chain; same; same = same->same_name)
        if (!same->is_folder) {
            if (same->asset.archive == asset.archive)
                same->asset = asset;
            return;
        }
    insert(arena, chain, (xr_layer_node){asset, .parent = folder, .archive_path = mount->path});
}

static void read_archive(xr_arena *arena, xr_layer_node *root, xr_mount *mount, xr_error *error)
{
    xr_error cause = {0};
    xr_archive *const archive = &mount->archive;
    mount->is_open = xr_archive_open(archive, arena, mount->path, &cause);
    if (!mount->is_open) {
        if (!archive->is_foreign) /* such as Thumbs.db */
            xr_fail(error, "%s: %s", mount->path, cause.text);
        return;
    }
    const char *const start = xr_entry_point(archive->header, arena);
    xr_buffer whole = {0};
    for (size_t i = 0; i < archive->count; i++) {
        whole.size = 0;
        xr_putf(&whole, "%s%s", start, archive->entries[i].name);
        add_entry(arena, root, mount, &archive->entries[i], xr_buffer_string(&whole));
    }
    xr_buffer_free(&whole);
}

/* Nothing is read twice, so the reason for a failure is kept for later look-ups. */
static bool check_and_keep_failure(const char **failure, const xr_error *cause, xr_arena *arena,
                                   xr_error *error)
{
    if (xr_failed(cause))
        *failure = xr_copy(arena, cause->text, strlen(cause->text));
    return !*failure || xr_fail(error, "%s", *failure);
}

bool xr_mount_next(xr_layer *layer, xr_arena *arena, xr_error *error)
{
    xr_error cause;
    xr_clear_error(&cause);
    const bool has_next = !layer->failure && layer->mounted < layer->mount_count;
    if (has_next && xr_listing_of(&layer->root, arena, error))
        read_archive(arena, &layer->root, &layer->mounts[layer->mounted++], &cause);
    return check_and_keep_failure(&layer->failure, &cause, arena, error) && has_next;
}

const xr_listing *xr_listing_of(xr_layer_node *folder, xr_arena *arena, xr_error *error)
{
    xr_error cause;
    xr_clear_error(&cause);
    if (!folder->listing) {
        folder->listing = new_listing(arena);
        if (folder->asset.path)
            read_folder(arena, folder, &cause);
    }
    return check_and_keep_failure(&folder->listing->failure, &cause, arena, error) ? folder->listing
                                                                                   : NULL;
}
