#include "formats/skl.h"

#include "formats/shared_layouts.h"
#include "record/chunk.h"

enum { ANM = 0x1100, SKL = 0x1200 };

const char *xr_channel_name(size_t channel)
{
    static const char *const names[] = {"pos_x", "pos_y", "pos_z", "heading", "pitch", "bank"};
    return names[channel];
}

static void curve(xr_io *io, bool wide)
{
    xr_field(io, "behaviour", wide ? "s32 " XR_BEHAVIOURS : "u8 " XR_BEHAVIOURS);
    xr_table(io, "key", wide ? XR_WIDE_KEY : XR_PACKED_KEY, xr_counted(io, wide ? XR_U32 : XR_U16));
}

void xr_packed_curve(xr_io *io)
{
    curve(io, false);
}

static void curves(xr_io *io, bool wide, bool pitch_first)
{
    for (size_t i = 0; i < XR_CHANNELS; i++) {
        xr_enter(io, xr_channel_name(pitch_first && (i == 3 || i == 4) ? 7 - i : i));
        curve(io, wide);
        xr_leave(io);
    }
}

static int64_t head(xr_io *io)
{
    xr_name(io);
    xr_field(io, "frame_start", "s32");
    xr_field(io, "frame_end", "s32");
    xr_field(io, "fps", "f32");
    return xr_field(io, "version", "u16");
}

static void object_motion(xr_io *io)
{
    const int64_t version = head(io);
    if (version < 3 || version > 5)
        xr_reject(io, "version %d is not one of 3 to 5", (int)version);
    curves(io, version == 3, version == 4);
}

static void skeletal_motion(xr_io *io)
{
    const int64_t version = head(io);
    const bool wide = version < 6;
    if (version < 4)
        xr_reject(io, "version %d is not one of 4 to 7", (int)version);
    if (version > 4)
        xr_field(io, "flags", wide ? "u32 " XR_MOTION_FLAGS : "u8 " XR_MOTION_FLAGS);
    xr_field(io, "bone_or_part", wide ? "u32" : "u16");
    if (version == 4) {
        xr_field(io, "fx", "u8");
        xr_field(io, "stop_at_end", "u8");
    }
    xr_field(io, "speed", "f32");
    xr_field(io, "accrue", "f32");
    xr_field(io, "falloff", "f32");
    xr_field(io, "power", "f32");
    XR_ITEMS (io, xr_counted(io, wide ? XR_U32 : XR_U16)) {
        if (version > 4)
            xr_label(io, xr_string(io, "bone"));
        xr_field(io, "bone_flags", wide ? "u32 |world_orient,added" : "u8 |world_orient,added");
        curves(io, wide, false);
    }
    xr_marks(io, version >= 7, "marks need version 7; set that as the motion's version");
}

void xr_skeletal_motions(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        skeletal_motion(io);
}

void xr_object_motions(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        object_motion(io);
}

void xr_one_object_motion(xr_io *io)
{
    XR_ITEMS (io, xr_exactly(1))
        object_motion(io);
}

static void one_skeletal_motion(xr_io *io)
{
    XR_ITEMS (io, xr_exactly(1))
        skeletal_motion(io);
}

static void anm(xr_io *io)
{
    static const xr_chunk chunks[] = {{ANM, "motions", xr_one_object_motion, XR_MANDATORY}, {0}};
    xr_chunks(io, chunks);
}

static void skl(xr_io *io)
{
    static const xr_chunk chunks[] = {{SKL, "motions", one_skeletal_motion, XR_MANDATORY}, {0}};
    xr_chunks(io, chunks);
}

static void skls(xr_io *io)
{
    xr_enter(io, "motions");
    xr_skeletal_motions(io);
    xr_leave(io);
}

static bool is_anm(xr_bytes bytes)
{
    return xr_first_chunk_id(bytes) == ANM;
}

static bool is_skl(xr_bytes bytes)
{
    return xr_first_chunk_id(bytes) == SKL;
}

/* It has no chunks, and its count can pass for any id, so its first motion must look like one. */
static bool is_skls(xr_bytes bytes)
{
    if (bytes.size <= 4)
        return bytes.size == 4 && xr_u32(bytes.data) == 0;
    const size_t at = 5 + strnlen((const char *)bytes.data + 4, xr_min(bytes.size - 4, 1024));
    if (at + 14 > bytes.size || xr_u32(bytes.data) - 1 >= bytes.size / 32)
        return false;
    const float fps = xr_f32(bytes.data + at + 8);
    const uint16_t version = xr_u16(bytes.data + at + 12);
    return fps >= 0.01F && fps <= 1000 && version >= 4 && version <= 7 && !xr_is_chunk_list(bytes);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    const xr_node *const motions = xr_branch(root, "motions");
    const xr_node *const first = xr_branch_from(xr_first(motions));
    if (motions)
        summary->motions = (int64_t)xr_count_branches(motions);
    if (first)
        summary->version = xr_get_integer(first, "version");
}

XR_FORMAT(anm, ".anm", is_anm, .layout = anm, .kind = XR_KIND_CAMERA_PATH, .summarise = summarise);
XR_FORMAT(skl, ".skl", is_skl, .layout = skl, .kind = XR_KIND_SOURCE_MOTIONS,
          .summarise = summarise);
XR_FORMAT(skls, ".skls", is_skls, .layout = skls, .kind = XR_KIND_SOURCE_MOTIONS,
          .summarise = summarise);
