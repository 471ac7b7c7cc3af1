/* Layouts that several formats share. */
#ifndef XR_FORMATS_PARTS_H
#define XR_FORMATS_PARTS_H

#include "formats/format.h"

#define XR_AXES "f32 xx xy xz yx yy yz zx zy zz"
#define XR_MATRIX "f32 xx xy xz xw yx yy yz yw zx zy zz zw x y z w"
#define XR_FACE "f32 x0 y0 z0 x1 y1 z1 x2 y2 z2"
#define XR_COLOUR "f32 red green blue alpha"
#define XR_TRIANGLE "u16 a b c"
#define XR_MOTION_FLAGS                                                                            \
    "|fx,stop_at_end,no_mix,sync_part,use_foot_steps,root_mover,idle,use_weapon_bone"
#define XR_JOINT_TYPE "u32 =rigid,cloth,joint,wheel,none,slider"
#define XR_QUALITY "u16 =draft,high,custom"
#define XR_IK_FLAGS "u32 |breakable"
#define XR_LIGHT_TYPE "u32 =,point,spot,directional"
#define XR_ATTENUATION "f32 constant linear quadratic"
#define XR_LIMIT "f32 low high spring damping"

enum { XR_MOTION_FX = 1, XR_STOP_AT_END = 2, XR_ALL_PARTS = 0xffff };

void xr_box(xr_io *io);
void xr_sphere(xr_io *io);
/* u16 indices as triangles; `count` is where their number is stored. */
void xr_triangles(xr_io *io, xr_slot count);
/* The same with the number in front. */
void xr_index_buffer(xr_io *io);
/* A progressive mesh's levels of detail. */
void xr_windows(xr_io *io);
void xr_bone_shape(xr_io *io);
void xr_marks(xr_io *io);
/* Names of objects in an editor scene. */
void xr_members(xr_io *io);
void xr_motion_refs(xr_io *io);
void xr_motion_refs_soc(xr_io *io);
/* The variants are for xr_try; nothing but their size tells them apart. */
#define XR_TIME_WIDTHS "time32,time64"
void xr_authors(xr_io *io, size_t time_width);

/* The flags of a motion's records, in whichever form; 0 for NULL. */
int64_t xr_motion_flags(const xr_node *records);

#endif
