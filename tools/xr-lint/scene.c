/* Checks the files of the level editor: scenes (.level), their .part files, and .group files. */
#include "lint.h"

#include "base/input.h"
#include "base/path.h"
#include "formats/edit.h"
#include "formats/editor.h"

static void check_object_in_scene(lint *file, const xr_node *object)
{
    check_length(file, xr_record(object, "reference"), XR_REFERENCE_BUFFER);
    if (!file->game->loads_open_groups && xr_get_integer(object, "group_flags") & 1)
        REPORT(file, "open_group", object,
               "the group is open, so the editor of %s refuses it; close it in the editor that "
               "saved it",
               file->game->name);
}

static const char *guid_of(xr_arena *arena, const xr_node *root)
{
    const xr_node *const low = xr_record(xr_branch(root, "guid"), "guid_g0");
    const xr_node *const high = xr_record(xr_branch(root, "guid"), "guid_g1");
    return low && high ? xr_sprintf(arena, "%s %s", xr_values_as_text(arena, low),
                                    xr_values_as_text(arena, high))
                       : NULL;
}

/* The parts of NAME.level lie in the folder NAME. */
static void check_guid(lint *file)
{
    xr_arena *const arena = file->arena;
    const char *const name = file->job->name;
    const int folder = name ? (int)(xr_base_name(name) - name) - 1 : 0;
    const char *const path = folder > 0 ? xr_sprintf(arena, "%.*s.level", folder, name) : NULL;
    xr_file scene = {.format = &xr_selection_format};
    xr_error absent = {0};
    if (!path || !xr_read_file(arena, path, &scene.bytes, &absent))
        return;
    xr_decode_file(&scene, arena);
    const char *const own = guid_of(arena, file->root);
    const char *const wanted = guid_of(arena, scene.tree.root);
    if (own && wanted && strcmp(own, wanted) != 0)
        REPORT(
            file, "part_guid", xr_branch(file->root, "guid"),
            "the guid is not that of %s, so the editor skips this part; copy the guid from there",
            escaped_path(file, path));
}

void check_scene(lint *file)
{
    const xr_node *const root = file->root;
    const bool is_text = strcmp(xr_get_string(root, "layout"), "ltx") == 0;
    if (is_format(file, "selection") && !check_version(file, root, 5, 5))
        return;
    XR_DESCENDANTS(node, root)
    {
        if (xr_is_editor_object(node))
            check_object_in_scene(file, node);
        else if (is_text && strcmp(node->key, "stored_count") == 0 &&
                 xr_cell(node, 0, 0) > xr_cell(node, 0, 1))
            REPORT(file, "missing_key", node,
                   "%u objects are counted, but there are only %u, so the editor aborts; " CLEANING,
                   (uint32_t)xr_cell(node, 0, 0), (uint32_t)xr_cell(node, 0, 1));
    }
    if (is_format(file, "group"))
        check_object_in_scene(file, root);
    if (is_format(file, "part"))
        check_guid(file);
}
