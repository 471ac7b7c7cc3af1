/* level.spawn holds the objects of one level, as the editor wrote them. A multiplayer game loads
 * it; for a single-player game the compiler gathers those of all levels in all.spawn. */
#include "formats/spawn_packet.h"
#include "formats/world_layouts.h"

static void layout(xr_io *io)
{
    xr_numbered_file(io, "objects", xr_spawn_packet);
}

static bool is_packet(xr_bytes payload, uint32_t index)
{
    (void)index;
    return xr_starts_spawn_packet(payload);
}

static bool recognise(xr_bytes bytes)
{
    return xr_is_numbered_list(bytes, is_packet);
}

/* The file has no version, so that of its first object stands for one. */
static void summarise(const xr_node *root, xr_summary *summary)
{
    xr_summarise_version(xr_branch_from(xr_first(xr_branch(root, "objects"))), summary);
}

XR_FORMAT(level_spawn, ".spawn", recognise, .layout = layout, .summarise = summarise,
          .list_references = xr_refer_as_spawn);
