/* Vectors, rotations and transforms, in X-Ray's own axes: x right, y up, z forward. */
#ifndef XR_MODEL_MATHS_H
#define XR_MODEL_MATHS_H

#include "record/tree.h"

#include <math.h>

#define XR_PI 3.14159265358979323846

typedef struct {
    float x, y, z;
} xr_vec3;

/* The textbook quaternion. An .omf key is its conjugate. */
typedef struct {
    float x, y, z, w;
} xr_quat;

/* A rotation, then a translation. */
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

/* Whether they are three different, finite places. */
static inline bool xr_is_triangle(xr_vec3 a, xr_vec3 b, xr_vec3 c)
{
    return xr_is_finite(xr_add(xr_add(a, b), c)) && !xr_same_place(a, b) && !xr_same_place(b, c) &&
           !xr_same_place(c, a);
}

typedef struct {
    xr_vec3 low, high;
} xr_extent;

#define XR_NO_EXTENT                                                                               \
    ((xr_extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* Whether each coordinate is a number, and at most `most` either way. */
static inline bool xr_is_within(xr_vec3 a, float most)
{
    return fabsf(a.x) <= most && fabsf(a.y) <= most && fabsf(a.z) <= most;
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

/* The identity if `q` has no direction. */
static inline xr_quat xr_unit_quat(xr_quat q)
{
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!isnormal(length))
        return XR_IDENTITY.rotation;
    return (xr_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* `otherwise` if the vector is too short to have a direction. */
xr_vec3 xr_unit(xr_vec3 a, xr_vec3 otherwise);
/* Outward and of unit length; zero if the face has no area. */
xr_vec3 xr_face_normal(xr_vec3 a, xr_vec3 b, xr_vec3 c);

/* Along the shorter arc. */
xr_quat xr_slerp(xr_quat a, xr_quat b, float part);
/* `b` acts first. */
xr_quat xr_multiply(xr_quat a, xr_quat b);
xr_vec3 xr_rotate(xr_quat q, xr_vec3 v);
/* Angles about x, y and z are pitch, heading and bank. Bank acts first, then pitch. */
xr_quat xr_from_angles(xr_vec3 angles);
xr_vec3 xr_to_angles(xr_quat q);
/* Of all the angles that give the same rotation, those nearest to `previous`. */
xr_vec3 xr_nearest_angles(xr_vec3 angles, xr_vec3 previous);

xr_vec3 xr_apply(xr_pose pose, xr_vec3 point);
xr_pose xr_compose(xr_pose parent, xr_pose child);
xr_pose xr_invert(xr_pose pose);

xr_vec3 xr_get_vec3(const xr_node *node, const char *key);
xr_node *xr_add_vec3(xr_tree *tree, xr_node *parent, const char *key, xr_vec3 value);

#endif
