#include "formats/spawn_packet.h"

#include "formats/spawn_state.h"
#include "formats/world_layouts.h"
#include "record/io.h"

enum { SPAWN_MESSAGE = 1, HAS_VERSION = 1 << 5, FIRST_VERSION = 98, LAST_OF_SOC = 118 };
/* The engines read a packet into a buffer of this size. */
enum { LARGEST_IN_SOC = 8192, LARGEST_LATER = 16384 };

static void spawn_control(xr_io *io)
{
    xr_enter(io, "control");
    xr_field(io, "probability", "f32");
    xr_field(io, "control_flags", "u32");
    xr_string(io, "control_name");
    xr_field(io, "max_spawn_count", "u32");
    xr_field(io, "spawn_count", "u32");
    xr_field(io, "last_spawn_time", "u64");
    xr_field(io, "spawn_interval", "u64 low high");
    xr_leave(io);
}

/* Returns the packet's version, which is 0 if it has none. */
static int64_t header(xr_io *io)
{
    xr_constant(io, XR_U16, SPAWN_MESSAGE);
    xr_string(io, "section");
    xr_name(io);
    xr_field(io, "game_id", "u8");
    xr_field(io, "respawn_point", "u8");
    xr_field(io, "position", XR_VEC3);
    xr_field(io, "rotation", XR_VEC3);
    xr_field(io, "respawn_time", "u16");
    xr_field(io, "object_id", "u16");
    xr_field(io, "parent_id", "u16");
    xr_field(io, "phantom_id", "u16");
    const int64_t flags = xr_field(
        io, "spawn_flags", "u16 |local,,has_update,as_player,phantom,version,update,time,denied");
    return flags & HAS_VERSION ? xr_field(io, "version", "u16") : 0;
}

static void check_size(xr_io *io, size_t size, int64_t version)
{
    const size_t largest = version <= LAST_OF_SOC ? LARGEST_IN_SOC : LARGEST_LATER;
    if (size > UINT16_MAX)
        xr_reject(io,
                  "the object before this line has %zu bytes, and the format holds at most 65535; "
                  "move its custom data to a file, and name that with `cfg =`",
                  size);
    else if (size > largest)
        xr_warn_on_pack(
            io,
            "the object has %zu bytes, and the game's own engine has room for %zu; move "
            "its custom data to a file, and name that with `cfg =`",
            size, largest);
}

void xr_spawn_packet(xr_io *io)
{
    const size_t start = io->decoding ? 0 : io->out->size;
    const int64_t version = header(io);
    if (version < FIRST_VERSION) {
        xr_undescribed(io);
        return;
    }
    if (version > 120)
        xr_field(io, "game_types", "u16");
    xr_field(io, "script_version", "u16");
    xr_raw(io, "client_data", xr_counted(io, XR_U16));
    xr_field(io, "spawn_id", "u16");
    if (version < 112)
        spawn_control(io);
    const xr_slot size = xr_reserve(io, XR_U16);
    xr_spawn_state(io, version);
    if (!io->decoding)
        check_size(io, io->out->size - start, version);
    xr_settle_size(io, size, "stored_state_size", true);
}

bool xr_starts_spawn_packet(xr_bytes bytes)
{
    enum { LEAST_AFTER_NAMES = 36 };
    if (bytes.size < 2 || xr_u16(bytes.data) != SPAWN_MESSAGE)
        return false;
    const size_t section = xr_printable_string_size(xr_bytes_after(bytes, 2));
    return section > 1 && bytes.size > 2 + section + LEAST_AFTER_NAMES;
}

void xr_refer_as_spawn(const xr_reference_visitor *visitor, const xr_node *root)
{
    XR_BRANCHES (object, xr_branch(root, "objects")) {
        xr_refer_by_keys(visitor, object);
        xr_refer_in_ltx_text(visitor, xr_branch(object, "custom_data"));
    }
    xr_refer_by_keys(visitor, xr_branch(root, "graph"));
}
