/* senvironment.xr defines the sound environments: how a room or a tunnel reverberates. */
#include "formats/library.h"

enum { OLDEST_VERSION = 3, VERSION_WITH_PRESET = 4, VALUES_SIZE = 48, LONGEST_NAME = 256 };

static void environment(xr_io *io)
{
    static const char *const keys[] = {
        "room",           "room_hf",     "room_rolloff",      "decay_time",
        "decay_hf_ratio", "reflections", "reflections_delay", "reverb",
        "reverb_delay",   "room_size",   "diffusion",         "air_absorption_hf",
    };
    const int64_t version = xr_field(io, "version", "u32");
    if (version < OLDEST_VERSION)
        xr_reject(io, "version %d is not 3 or later", (int)version);
    xr_item_name(io);
    for (size_t i = 0; i < XR_COUNT(keys); i++)
        xr_field(io, keys[i], "f32");
    if (version >= VERSION_WITH_PRESET)
        xr_field(io, "preset", "u32");
}

static void layout(xr_io *io)
{
    xr_enter(io, "environments");
    if (xr_numbered_chunks(io, environment) == 0 && xr_bytes_ahead(io).size > 0)
        xr_reject(io, "nothing in it is of this format");
    xr_leave(io);
}

static bool recognise(xr_bytes bytes)
{
    if (xr_first_chunk_id(bytes) != 0)
        return false;
    const xr_bytes first = xr_top_chunk(bytes, 0);
    const size_t name = xr_plausible_name(first, 4, LONGEST_NAME);
    const uint32_t version = name > 0 ? xr_u32(first.data) : 0;
    return (version == OLDEST_VERSION || version == VERSION_WITH_PRESET) &&
           first.size == 4 + name + 1 + VALUES_SIZE + (version == VERSION_WITH_PRESET ? 4 : 0);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    xr_summarise_version(xr_branch_from(xr_first(xr_branch(root, "environments"))), summary);
}

XR_FORMAT(senvironment, ".xr,senvironment.xr", recognise, .layout = layout, .kind = XR_KIND_LIBRARY,
          .summarise = summarise);
