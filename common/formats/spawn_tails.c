#include "formats/spawn_tails.h"

#include "formats/spawn_guess.h"

static void text(xr_io *io, const char *key)
{
    xr_require_text(io, xr_string(io, key), 0);
}

static void asset(xr_io *io, const char *key)
{
    xr_require_text(io, xr_asset(io, key), 0);
}

static void end(xr_io *io)
{
    xr_require(io, xr_bytes_left(io) == 0);
}

/* Only a piece that has broken off during play has a source, so a spawn file never names one. */
static void skeleton(xr_io *io)
{
    xr_enter(io, "skeleton");
    text(io, "start_motion");
    xr_field(io, "skeleton_flags", "u8 |active,spawn_copy,saved_data,not_saved");
    xr_require(io, xr_field(io, "source_id", "u16") == UINT16_MAX);
    xr_leave(io);
}

static void physical(xr_io *io)
{
    skeleton(io);
    xr_require(io, xr_field(io, "physics_type", "u32 =box,fixed_chain,free_chain,skeleton") <= 3);
    xr_field(io, "mass", "f32");
    text(io, "fixed_bones");
}

static void lamp(xr_io *io)
{
    skeleton(io);
    xr_field(io, "color", "u8 @2 red @1 green @0 blue @3 alpha");
    xr_field(io, "brightness", "f32");
    asset(io, "light_animation");
    xr_field(io, "range", "f32");
    xr_field(io, "lamp_flags", "u16 |physical,cast_shadow,r1,r2,spot,point_ambient,volumetric");
    text(io, "start_motion");
    text(io, "fixed_bones");
    xr_field(io, "health", "f32");
    xr_field(io, "virtual_size", "f32");
    xr_enter(io, "ambient");
    xr_field(io, "radius", "f32");
    xr_field(io, "strength", "f32");
    asset(io, "texture");
    xr_leave(io);
    asset(io, "texture");
    text(io, "light_bone");
    xr_field(io, "cone_angle", "f32");
    xr_enter(io, "glow");
    asset(io, "texture");
    xr_field(io, "radius", "f32");
    xr_leave(io);
    text(io, "ambient_bone");
    if (xr_packet_version(io) > 118)
        xr_field(io, "volumetric", "f32 quality intensity distance");
}

static void helicopter(xr_io *io)
{
    asset(io, "animation");
    skeleton(io);
    text(io, "start_motion");
    xr_require_text(io, xr_asset(io, "sound"), 1);
}

static void after_model(xr_io *io, size_t tail)
{
    static xr_layout *const tails[] = {physical, lamp, helicopter};
    const xr_spawn_guess *const guess = xr_context(io);
    if (tail < XR_COUNT(tails)) {
        tails[tail](io);
        end(io);
    } else {
        xr_require(io, guess->has_model); /* or nothing shows that this was a model at all */
        xr_undescribed(io);
    }
}

void xr_tail_after_model(xr_io *io)
{
    xr_try_layouts(io, "physical,lamp,helicopter,plain", after_model);
}

static void restrictor(xr_io *io)
{
    xr_require(io, xr_field(io, "restrictor_type",
                            "u8 =default_none,default_out,default_in,none,in,out") <= 5);
}

static void ladder(xr_io *io)
{
    xr_require(io, xr_packet_version(io) > 126);
    xr_require_text(io, xr_asset(io, "game_material"), 2);
}

static void level_changer(xr_io *io)
{
    restrictor(io);
    xr_enter(io, "target");
    xr_field(io, "target_vertex", "u16");
    xr_field(io, "target_node", "u32");
    xr_field(io, "target_position", XR_VEC3);
    xr_field(io, "target_rotation", XR_VEC3);
    xr_require_text(io, xr_asset(io, "level"), 2);
    text(io, "target_point");
    xr_leave(io);
    if (xr_packet_version(io) > 116)
        xr_require(io, xr_field(io, "silent", "u8") <= 1);
}

/* The script ends its part with the size of that part, and stops the game if it finds another. */
static void scripted_level_changer(xr_io *io)
{
    level_changer(io);
    xr_require(io, xr_field(io, "enabled", "u8") <= 1);
    const char *const hint = xr_require_text(io, xr_string(io, "hint"), 0);
    xr_derived(io, XR_U16, "stored_script_size", (uint32_t)strlen(hint) + 2);
}

static void anomaly(xr_io *io)
{
    xr_require(io, xr_packet_version(io) >= 118);
    restrictor(io);
    xr_field(io, "max_power", "f32");
    xr_field(io, "owner_id", "s32");
    xr_field(io, "enabled_time", "u32");
    xr_field(io, "disabled_time", "u32");
    xr_field(io, "start_time_shift", "u32");
}

/* The script of an anomaly may add one byte. */
static void script_byte(xr_io *io)
{
    xr_require(io, xr_bytes_left(io) <= 1);
    xr_undescribed(io);
}

static void moving_anomaly(xr_io *io)
{
    anomaly(io);
    xr_require_text(io, xr_asset(io, "animation"), 2);
    script_byte(io);
}

static void visible_anomaly(xr_io *io)
{
    anomaly(io);
    xr_field(io, "offline_radius", "f32");
    xr_field(io, "artefact_count", "u16");
    xr_field(io, "artefact_offset", "u32");
    xr_require(io, xr_spawn_model(io));
    text(io, "start_motion");
    text(io, "attack_motion");
    script_byte(io);
}

static void after_shapes(xr_io *io, size_t tail)
{
    static xr_layout *const tails[] = {
        restrictor,     ladder,          level_changer, scripted_level_changer,
        moving_anomaly, visible_anomaly, xr_undescribed};
    tails[tail](io);
    end(io);
}

void xr_tail_after_shapes(xr_io *io)
{
    xr_try_layouts(io,
                   "restrictor,ladder,level_changer,scripted_level_changer,moving_anomaly,"
                   "visible_anomaly,plain",
                   after_shapes);
}
