/* A bone is stored in two chunks: its place in the skeleton, and its physics and bind pose. */
#include "formats/ogf.h"
#include "formats/shared_layouts.h"
#include "record/chunk.h"

enum { IK, PLAIN, IK_B, IK_A };

static void ik_data(xr_io *io, size_t form)
{
    bool has_friction = false;
    if (form == IK) {
        has_friction = !xr_unusual_layout(io, "no_friction", (xr_peek(io, 0) & 0xffff) == 0);
        xr_derived(io, XR_U32, "stored_version", has_friction);
    }
    xr_asset(io, "game_material");
    xr_bone_shape(io);
    xr_field(io, "joint_type", XR_JOINT_TYPE);
    xr_field(io, "limit_x", XR_LIMIT);
    xr_field(io, "limit_y", XR_LIMIT);
    xr_field(io, "limit_z", XR_LIMIT);
    xr_field(io, "spring", "f32");
    xr_field(io, "damping", "f32");
    if (form != IK_A) {
        xr_field(io, "ik_flags", XR_IK_FLAGS);
        xr_field(io, "break_force", "f32");
        xr_field(io, "break_torque", "f32");
    }
    if (has_friction)
        xr_field(io, "friction", "f32");
    xr_field(io, "bind_rotation", XR_VEC3);
    xr_field(io, "bind_offset", XR_VEC3);
    xr_field(io, "mass", "f32");
    xr_field(io, "center_of_mass", XR_VEC3);
}

static void bones(xr_io *io, size_t form, uint32_t ik_chunk)
{
    if (form != PLAIN)
        xr_pair_with_chunk(io, ik_chunk);
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        xr_name(io);
        xr_string(io, "parent");
        xr_field(io, "bounds_axes", XR_AXES);
        xr_field(io, "bounds_center", XR_VEC3);
        xr_field(io, "bounds_half_size", XR_VEC3);
        if (form != PLAIN) {
            xr_swap_paired_chunks(io);
            ik_data(io, form);
            xr_swap_paired_chunks(io);
        }
    }
}

static void bones_v4(xr_io *io, size_t variant)
{
    bones(io, variant, 16);
}

static void bones_v3(xr_io *io, size_t variant)
{
    static const size_t forms[] = {IK, IK_B, IK_A, PLAIN};
    static const uint32_t chunks[] = {28, 25, 23, 0};
    bones(io, forms[variant], chunks[variant]);
}

void xr_visual_bones(xr_io *io)
{
    const xr_visual_header *const visual = xr_context(io);
    if (visual->version == 3)
        xr_try_layouts(io, "ik,ik_b,ik_a,plain", bones_v3);
    else
        xr_try_layouts(io, "ik,plain", bones_v4);
}
