/* The specs and small layouts that several X-Ray formats share. */
#ifndef XR_FORMATS_SHARED_LAYOUTS_H
#define XR_FORMATS_SHARED_LAYOUTS_H

#include "formats/format.h"
#include "formats/model_records.h"
#include "formats/string_layouts.h"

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

/* A chunk that holds only the name of its item. */
void xr_name_alone(xr_io *io);
/* A bounding box, and a bounding sphere. */
void xr_box(xr_io *io);
void xr_sphere(xr_io *io);
/* 16-bit indices, as a `triangle` record for each three. `count` is where their number is stored.
 */
void xr_triangles(xr_io *io, xr_slot count);
/* Such indices with their number just before them. */
void xr_index_buffer(xr_io *io);
/* The LODs of a progressive mesh. Each is a window: the span of the mesh's indices that it draws.
 */
void xr_lod_windows(xr_io *io);
/* A bone's collision shape. All three shapes are stored, and `shape_type` says which one counts. */
void xr_bone_shape(xr_io *io);
/* A motion's marks: named spans of time, for footsteps and such. If its version has no place for
 * marks, there must be none, and `remedy` tells the user how to make one. */
void xr_marks(xr_io *io, bool has_place, const char *remedy);
/* The names of some objects in an editor scene. */
void xr_members(xr_io *io);
/* The .omf files that a model takes its motions from: as a list, and as one string with commas. */
void xr_motion_refs(xr_io *io);
void xr_motion_refs_soc(xr_io *io);
/* Who made and changed a model, and when. Times have 32 or 64 bits, and only the size of the chunk
 * tells which, so pass this and these words to xr_try_layouts. */
#define XR_TIME_WIDTHS "time32,time64"
void xr_authors(xr_io *io, size_t time_width);
/* Rejects the chunk if any of its bytes are not yet decoded. */
void xr_expect_chunk_end(xr_io *io);

#endif
