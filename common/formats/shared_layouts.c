#include "formats/shared_layouts.h"

#include "record/io.h"

void xr_name_alone(xr_io *io)
{
    xr_name(io);
}

void xr_box(xr_io *io)
{
    xr_field(io, "box_min", XR_VEC3);
    xr_field(io, "box_max", XR_VEC3);
}

void xr_sphere(xr_io *io)
{
    xr_field(io, "sphere_center", XR_VEC3);
    xr_field(io, "sphere_radius", "f32");
}

void xr_triangles(xr_io *io, xr_slot count)
{
    const size_t triangles = xr_table(io, "triangle", XR_TRIANGLE, xr_given(count.value / 3));
    const size_t surplus = xr_table(io, "index", "u16", xr_given(count.value % 3));
    xr_settle(io, count, "stored_count", 3 * triangles + surplus);
}

void xr_index_buffer(xr_io *io)
{
    xr_triangles(io, xr_reserve(io, XR_U32));
}

void xr_lod_windows(xr_io *io)
{
    const size_t bare_size = 4 + (size_t)8 * xr_peek(io, 0);
    if (!xr_unusual_layout(io, "no_reserved",
                           bare_size > 4 && xr_bytes_ahead(io).size == bare_size))
        xr_field(io, "reserved", "u32 a b c d");
    xr_table(io, "window", "u32 offset u16 triangles vertices", xr_counted(io, XR_U32));
}

void xr_bone_shape(xr_io *io)
{
    xr_field(io, "shape_type", "u16 =none,box,sphere,cylinder");
    xr_field(io, "shape_flags", "u16 |no_pickable,remove_after_break,no_physics,no_fog_collider");
    xr_field(io, "box_axes", XR_AXES);
    xr_field(io, "box_center", XR_VEC3);
    xr_field(io, "box_half_size", XR_VEC3);
    xr_sphere(io);
    xr_field(io, "cylinder_center", XR_VEC3);
    xr_field(io, "cylinder_direction", XR_VEC3);
    xr_field(io, "cylinder_height", "f32");
    xr_field(io, "cylinder_radius", "f32");
}

static void marks(xr_io *io)
{
    XR_ENTRIES (io, "mark", xr_counted(io, XR_U32)) {
        const char *const name = xr_string_line(io, "mark", false);
        const uint8_t count =
            (uint8_t)xr_table(io, "interval", "f32 start end", xr_counted(io, XR_U32));
        if (!name[0] || count == '\n' || count == '\r')
            xr_warn_on_pack(
                io, "the engine misreads a mark with no name, or with 10 or 13 intervals; name "
                    "it, or repeat one interval");
    }
}

void xr_marks(xr_io *io, bool has_place, const char *remedy)
{
    if (has_place)
        marks(io);
    else if (!io->decoding && xr_at_record(io->source, "mark"))
        xr_reject(io, "%s, or delete the mark", remedy);
}

void xr_members(xr_io *io)
{
    XR_ENTRIES (io, "member", xr_counted(io, XR_U32))
        xr_string(io, "member");
}

void xr_motion_refs(xr_io *io)
{
    XR_ENTRIES (io, "motion_ref", xr_counted(io, XR_U32))
        xr_asset(io, "motion_ref");
}

void xr_motion_refs_soc(xr_io *io)
{
    xr_asset_list(io, NULL, "motion_ref");
}

void xr_authors(xr_io *io, size_t time_width)
{
    xr_string(io, "creator");
    xr_field(io, "creation_time", time_width ? "u64" : "u32");
    xr_string(io, "modifier");
    xr_field(io, "modification_time", time_width ? "u64" : "u32");
    xr_expect_chunk_end(io);
}

void xr_expect_chunk_end(xr_io *io)
{
    if (xr_bytes_ahead(io).size > 0)
        xr_reject(io, "%zu bytes are left over", xr_bytes_ahead(io).size);
}
