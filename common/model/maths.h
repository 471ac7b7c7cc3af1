/* Vectors, rotations and poses. The axes are X-Ray's own, which are left-handed: x points right, y
 * up and z forward. Lengths are in metres and angles in radians. */
#ifndef XR_MODEL_MATHS_H
#define XR_MODEL_MATHS_H

#include "record/tree.h"

#include "model/maths_functions.h"

#define XR_PI 3.14159265358979323846

typedef struct {
    float x, y, z;
} xr_vec3;

/* A rotation, as the textbook quaternion. A key in an .omf stores the conjugate of this. */
typedef struct {
    float x, y, z, w;
} xr_quat;

/* Where something is and how it is turned. The rotation acts first, then the translation. */
typedef struct {
    xr_vec3 position;
    xr_quat rotation;
} xr_pose;

#define XR_IDENTITY ((xr_pose){{0, 0, 0}, {0, 0, 0, 1}})

static inline xr_vec3 xr_add(xr_vec3 a, xr_vec3 b)
{
    return (xr_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline xr_vec3 xr_subtract(xr_vec3 a, xr_vec3 b)
{
    return (xr_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline xr_vec3 xr_scale(xr_vec3 a, float factor)
{
    return (xr_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float xr_dot(xr_vec3 a, xr_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float xr_length(xr_vec3 a)
{
    return sqrtf(xr_dot(a, a));
}

static inline xr_vec3 xr_cross(xr_vec3 a, xr_vec3 b)
{
    return (xr_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline bool xr_is_finite(xr_vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline bool xr_same_place(xr_vec3 a, xr_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Whether the three points are finite, and no two of them are in the same place. */
static inline bool xr_is_triangle(xr_vec3 a, xr_vec3 b, xr_vec3 c)
{
    return xr_is_finite(xr_add(xr_add(a, b), c)) && !xr_same_place(a, b) && !xr_same_place(b, c) &&
           !xr_same_place(c, a);
}

/* A bounding box. Start with XR_NO_EXTENT, and add each point with xr_extend. */
typedef struct {
    xr_vec3 low, high;
} xr_extent;

#define XR_NO_EXTENT                                                                               \
    ((xr_extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* Whether each coordinate is between -`most` and `most`. NaN is not. */
static inline bool xr_is_within(xr_vec3 a, float most)
{
    return fabsf(a.x) <= most && fabsf(a.y) <= most && fabsf(a.z) <= most;
}

/* Whether the two differ by at most `most` on each axis. */
static inline bool xr_is_near(xr_vec3 a, xr_vec3 b, float most)
{
    return xr_is_within(xr_subtract(a, b), most);
}

static inline void xr_extend(xr_extent *box, xr_vec3 a)
{
    box->low = (xr_vec3){a.x < box->low.x ? a.x : box->low.x, a.y < box->low.y ? a.y : box->low.y,
                         a.z < box->low.z ? a.z : box->low.z};
    box->high =
        (xr_vec3){a.x > box->high.x ? a.x : box->high.x, a.y > box->high.y ? a.y : box->high.y,
                  a.z > box->high.z ? a.z : box->high.z};
}

static inline xr_quat xr_conjugate(xr_quat q)
{
    return (xr_quat){-q.x, -q.y, -q.z, q.w};
}

/* Returns `q` scaled to length 1, or no rotation if its length is 0 or not a number. */
static inline xr_quat xr_unit_quat(xr_quat q)
{
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!isnormal(length))
        return XR_IDENTITY.rotation;
    return (xr_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* Returns `a` scaled to length 1, or `otherwise` if it is too short to have a direction. */
xr_vec3 xr_unit(xr_vec3 a, xr_vec3 otherwise);
/* Returns the unit normal on the front of a triangle, or zero if it has no area. */
xr_vec3 xr_face_normal(xr_vec3 a, xr_vec3 b, xr_vec3 c);

/* Interpolates along the shorter arc, from `a` at a `fraction` of 0 to `b` at 1. */
xr_quat xr_slerp(xr_quat a, xr_quat b, float fraction);
/* Returns the rotation that turns by `b` first and then by `a`. */
xr_quat xr_multiply(xr_quat a, xr_quat b);
xr_vec3 xr_rotate(xr_quat q, xr_vec3 v);
/* The Euler angles about x, y and z are pitch, heading and bank. Bank acts first, heading last. */
xr_quat xr_from_angles(xr_vec3 angles);
xr_vec3 xr_to_angles(xr_quat q);
/* Many sets of angles give the same rotation as `angles`. Returns the set nearest to `previous`, so
 * that an animation curve does not jump by a whole turn. */
xr_vec3 xr_nearest_angles(xr_vec3 angles, xr_vec3 previous);

/* Moves a point from the pose's own space to that of its parent. */
xr_vec3 xr_apply(xr_pose pose, xr_vec3 point);
/* Takes a pose that is relative to `parent` into the space that `parent` is in. */
xr_pose xr_compose(xr_pose parent, xr_pose child);
xr_pose xr_invert(xr_pose pose);

/* These read and add a record of three floats. An absent record reads as zero. */
xr_vec3 xr_get_vec3(const xr_node *node, const char *key);
xr_node *xr_add_vec3(xr_tree *tree, xr_node *parent, const char *key, xr_vec3 value);

/* The time to cut a concave polygon grows with the square of its corners, so there is a limit. */
enum { XR_MOST_CONCAVE_CORNERS = 4096 };

/* Returns a vector along the polygon's normal, whose length is twice its area. */
xr_vec3 xr_polygon_area(const xr_vec3 *corners, size_t count);
/* Cuts a polygon into `count` - 2 triangles with its winding, as indices into `corners`.
 * Returns false if the polygon is concave and has more corners than the limit. */
bool xr_triangulate(const xr_vec3 *corners, size_t count, uint32_t *triangles, xr_buffer *scratch);

#endif
