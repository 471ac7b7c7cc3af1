#include "convert/shared_partitions.h"

#include "base/cleanup.h"
#include "model/write.h"
#include "record/escape.h"

void xr_open_shared_partitions(xr_shared_partitions *shared, const xr_tool *tool)
{
    xr_gamedata_open(&shared->gamedata, tool);
    shared->lock = (xr_mutex)XR_NEW_MUTEX;
    shared->paths.arena = &shared->arena;
}

void xr_close_shared_partitions(xr_shared_partitions *shared)
{
    xr_gamedata_close(&shared->gamedata);
    xr_arena_free(&shared->arena);
}

/* Copies the names of the partitions and of their bones into `arena`. */
static const xr_node *keep_partitions(xr_arena *arena, const xr_node *root)
{
    xr_tree tree;
    xr_node *const partitions = xr_add_branch(&tree, xr_start_tree(&tree, arena), "partitions");
    XR_BRANCHES (given, xr_branch(root, "partitions")) {
        xr_node *const item = xr_add_branch(&tree, partitions, "partition");
        for (const xr_node *record = given->first; record; record = record->next)
            if (record->kind == XR_STRING)
                xr_add_string(&tree, item, record->key, XR_STRING,
                              xr_copy(arena, record->text, strlen(record->text)));
    }
    return tree.root;
}

/* The lock must be held. */
static const xr_node *read_once(xr_shared_partitions *shared, xr_arena *arena,
                                const xr_asset_file *asset)
{
    const xr_named *const known = xr_names_find(&shared->paths, asset->path);
    if (known)
        return shared->items[known->value];
    xr_file file;
    const xr_node *const root = xr_load_asset(asset, XR_FORMATS(&xr_omf_format, &xr_ogf_format),
                                              arena, &file, &(xr_error){0})
                                    ? keep_partitions(&shared->arena, file.tree.root)
                                    : NULL;
    XR_APPEND(&shared->arena, *shared, root);
    xr_names_add(&shared->paths, asset->path)->value = (uint32_t)shared->count - 1;
    return root;
}

const xr_node *xr_find_shared_partitions(xr_shared_partitions *shared, xr_arena *arena,
                                         const char *path, const xr_node *model,
                                         const char **missing)
{
    const xr_strings references = xr_motion_refs_to_keep(arena, model);
    if (xr_has_partitions(model) || references.count == 0)
        return NULL;
    const xr_reference reference = {.kind = XR_REF_MOTIONS, .name = references.items[0]};
    xr_job beside_model = {.name = path, .arena = arena};
    xr_surroundings around = {.is_lenient = true};
    xr_assets found;
    const xr_node *root = NULL;
    if (xr_job_surroundings(&beside_model, &shared->gamedata, &around) &&
        xr_resolve(&around, &reference, arena, &found, &beside_model.error) && found.count > 0) {
        xr_lock(&shared->lock);
        xr_push_cleanup(xr_release_mutex, &shared->lock);
        root = read_once(shared, arena, found.items[0]);
        xr_pop_cleanup();
    }
    if (xr_has_partitions(root))
        return root;
    *missing = xr_sprintf(arena, "meshes\\%s.omf", xr_escaped(arena, reference.name, XR_AS_STRING));
    return NULL;
}
