#include "formats/library.h"

#include "formats/string_layouts.h"

const xr_library_list xr_library_lists[XR_LIBRARY_LISTS] = {
    {"materials", "game material", false},
    {"constants", "shader constant", true},
    {"matrices", "shader matrix", true},
    {"shaders", "shader", true},
    {"compiler_shaders", "compiler shader", false},
    {"effects", "particle effect", true},
    {"groups", "particle group", true},
    {"light_animations", "light animation", true},
    {"environments", "sound environment", false},
};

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
