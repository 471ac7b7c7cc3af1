#include "formats/library.h"

#include "formats/string_layouts.h"

const xr_library_list xr_library_lists[XR_LIBRARY_LISTS] = {
    {"materials", "game material", false, NULL},
    {"constants", "shader constant", true, "constant_ref"},
    {"matrices", "shader matrix", true, "matrix_ref"},
    {"shaders", "shader", true, NULL},
    {"compiler_shaders", "compiler shader", false, NULL},
    {"effects", "particle effect", true, NULL},
    {"groups", "particle group", true, NULL},
    {"light_animations", "light animation", true, NULL},
    {"environments", "sound environment", false, NULL},
};

xr_names xr_index_items(xr_arena *arena, const xr_library_list *list, const xr_node *branch)
{
    xr_names positions = {.arena = arena, .is_exact = list->is_exact};
    uint32_t count = 0;
    XR_BRANCHES (item, branch) {
        xr_named *const entry = xr_names_add(&positions, xr_get_string(item, "name"));
        count++;
        entry->value = entry->value ? entry->value : count;
    }
    return positions;
}

const char *xr_item_name(xr_io *io)
{
    const char *const name = xr_asset(io, "name");
    xr_label(io, name);
    return name;
}

const char *xr_padded_item_name(xr_io *io, size_t size)
{
    const char *const name = xr_padded_asset(io, "name", size);
    xr_label(io, name);
    return name;
}

size_t xr_plausible_name(xr_bytes bytes, size_t offset, size_t most)
{
    for (size_t size = 0; size < most && offset + size < bytes.size; size++)
        if (bytes.data[offset + size] < ' ')
            return bytes.data[offset + size] == '\0' ? size : 0;
    return 0;
}
