#include "formats/library.h"

#include "formats/string_layouts.h"

const xr_library_list xr_library_lists[XR_LIBRARY_LISTS] = {
    {"materials", "game material", false, false},
    {"constants", "shader constant", true, true},
    {"matrices", "shader matrix", true, true},
    {"shaders", "shader", true, false},
    {"compiler_shaders", "compiler shader", false, false},
    {"effects", "particle effect", true, false},
    {"groups", "particle group", true, false},
    {"light_animations", "light animation", true, false},
    {"environments", "sound environment", false, false},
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
