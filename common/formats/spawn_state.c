#include "formats/spawn_state.h"

#include "formats/spawn_guess.h"
#include "formats/spawn_tails.h"

static void graph_point(xr_io *io)
{
    xr_require_text(io, xr_string(io, "target_point"), 0);
    xr_require_text(io, xr_asset(io, "level"), 0);
    xr_field(io, "terrain", "u8 a b c d");
    xr_expect_chunk_end(io);
}

static void character(xr_io *io)
{
    const int64_t version = xr_packet_version(io);
    if (version < 108)
        xr_constant(io, XR_U32, 0);
    xr_field(io, "money", "u32");
    xr_require_text(io, xr_string(io, "specific_character"), 0);
    xr_field(io, "trader_flags", "u32 |infinite_ammo");
    xr_require_text(io, xr_string(io, "character_profile"), 2);
    xr_field(io, "community", "s32");
    xr_field(io, "rank", "s32");
    xr_field(io, "reputation", "s32");
    if (version > 104)
        xr_string(io, "character_name");
    if (version > 124) {
        xr_field(io, "body_can_take", "u8");
        xr_field(io, "body_closed", "u8");
    }
}

static void object(xr_io *io)
{
    xr_field(io, "graph_vertex", "u16");
    xr_field(io, "distance", "f32");
    xr_require(io, xr_field(io, "direct_control", "u32") <= 1);
    xr_field(io, "node_id", "u32");
    xr_field(io, "life_flags", "u32");
    xr_enter(io, "custom_data");
    xr_long_text(io);
    xr_leave(io);
    xr_field(io, "story_id", "s32");
    if (xr_packet_version(io) > 111)
        xr_field(io, "spawn_story_id", "s32");
}

static void shapes(xr_io *io)
{
    enum { SPHERE, BOX };
    xr_list list = {.count = xr_counted(io, XR_U8)};
    xr_enter(io, "shapes");
    while (xr_next_item(io, &list)) {
        const int64_t type = xr_field(io, "volume_type", "u8 =sphere,box");
        if (type == SPHERE) {
            xr_sphere(io);
        } else if (type == BOX) {
            xr_field(io, "axes", XR_AXES);
            xr_field(io, "center", XR_VEC3);
        } else {
            xr_reject(io, "the volume_type is neither sphere nor box");
        }
    }
    xr_leave(io);
    xr_require(io, list.index > 0);
}

static void model_and_tail(xr_io *io)
{
    xr_spawn_guess *const guess = xr_context(io);
    guess->has_model = xr_spawn_model(io);
    xr_tail_after_model(io);
}

#define KINDS "graph_point,person,zone,thing,other,opaque"

static void state(xr_io *io, size_t kind)
{
    enum { GRAPH_POINT, PERSON, ZONE, THING, OTHER };
    switch (kind) {
    case GRAPH_POINT:
        graph_point(io);
        break;
    case PERSON:
        character(io);
        object(io);
        xr_require(io, xr_spawn_model(io));
        xr_undescribed(io);
        break;
    case ZONE:
        object(io);
        shapes(io);
        xr_tail_after_shapes(io);
        break;
    case THING:
        object(io);
        model_and_tail(io);
        break;
    case OTHER:
        object(io);
        xr_undescribed(io);
        break;
    default:
        xr_undescribed(io);
    }
}

void xr_spawn_state(xr_io *io, int64_t version)
{
    void *const outer = io->context;
    io->context = &(xr_spawn_guess){.version = version};
    xr_try_layouts(io, KINDS, state);
    io->context = outer;
}
