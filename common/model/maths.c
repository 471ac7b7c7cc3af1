#include "model/maths.h"

xr_vec3 xr_unit(xr_vec3 a, xr_vec3 otherwise)
{
    const float length = sqrtf(xr_dot(a, a));
    return length >= 1e-7F && isfinite(length) ? xr_scale(a, 1 / length) : otherwise;
}

xr_vec3 xr_face_normal(xr_vec3 a, xr_vec3 b, xr_vec3 c)
{
    const xr_vec3 normal = xr_cross(xr_subtract(b, a), xr_subtract(c, a));
    const float length = sqrtf(xr_dot(normal, normal));
    return isnormal(length) ? xr_scale(normal, 1 / length) : (xr_vec3){0};
}

xr_quat xr_slerp(xr_quat a, xr_quat b, float fraction)
{
    const float cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const float angle = xr_acos(fminf(fabsf(cosine), 1));
    const float from = angle > 1e-3F ? xr_sin((1 - fraction) * angle) : 1 - fraction;
    const float to = copysignf(angle > 1e-3F ? xr_sin(fraction * angle) : fraction, cosine);
    return xr_unit_quat((xr_quat){a.x * from + b.x * to, a.y * from + b.y * to,
                                  a.z * from + b.z * to, a.w * from + b.w * to});
}

xr_quat xr_multiply(xr_quat a, xr_quat b)
{
    return (xr_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

xr_vec3 xr_rotate(xr_quat q, xr_vec3 v)
{
    const xr_vec3 axis = {q.x, q.y, q.z};
    const xr_vec3 twice = xr_scale(xr_cross(axis, v), 2);
    return xr_add(xr_add(v, xr_scale(twice, q.w)), xr_cross(axis, twice));
}

xr_quat xr_from_angles(xr_vec3 angles)
{
    const xr_quat pitch = {xr_sin(angles.x / 2), 0, 0, xr_cos(angles.x / 2)};
    const xr_quat heading = {0, xr_sin(angles.y / 2), 0, xr_cos(angles.y / 2)};
    const xr_quat bank = {0, 0, xr_sin(angles.z / 2), xr_cos(angles.z / 2)};
    return xr_multiply(heading, xr_multiply(pitch, bank));
}

typedef float lanes __attribute__((vector_size(16)));
typedef int32_t lane_bits __attribute__((vector_size(16)));

static lanes choose(lane_bits where, lanes there, lanes elsewhere)
{
    return (lanes)((where & (lane_bits)there) | (~where & (lane_bits)elsewhere));
}

/* Computes atan2 of four pairs at once, since libc's would be most of the cost of decompiling a
 * motion. Each angle is brought within 22.5 degrees of 0, where its series is short. */
static lanes angles_of(lanes y, lanes x)
{
    const lanes zero = {0}, one = zero + 1, pi = zero + (float)XR_PI;
    const lanes rise = choose(y < 0, -y, y), run = choose(x < 0, -x, x);
    const lanes low = choose(rise > run, run, rise), high = choose(rise > run, rise, run);
    const lanes eighths = choose(low > 0.4142F * high, one, zero);
    const lanes t = (low - eighths * high) / choose(high > 0, high + eighths * low, one);
    const lanes s = t * t, s2 = s * s;
    const lanes rest = 1.0F / 3 - s * (1.0F / 5) + s2 * (1.0F / 7 - s * (1.0F / 9)) +
                       s2 * s2 * (1.0F / 11 - s * (1.0F / 13) + s2 * (1.0F / 15));
    const lanes flat = eighths * (pi / 4) + (t - t * s * rest);
    const lanes right = choose(rise > run, pi / 2 - flat, flat);
    const lanes upper = choose(x < 0, pi - right, right);
    return choose(y < 0, -upper, upper);
}

/* This works in doubles, since floats lose whole degrees when the pitch is near straight up. The
 * length of `q` does not matter. */
xr_vec3 xr_to_angles(xr_quat q)
{
    const double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    const double m10 = 2 * (x * y + w * z), m11 = w * w - x * x + y * y - z * z;
    const double level = sqrt(m10 * m10 + m11 * m11);
    const bool is_upright = level <= 2e-6;
    const double east = is_upright ? 2 * (w * y - x * z) : 2 * (x * z + w * y);
    const double north = is_upright ? w * w + x * x - y * y - z * z : w * w - x * x - y * y + z * z;
    const lanes angles = angles_of((lanes){(float)(2 * (w * x - y * z)), (float)east, (float)m10},
                                   (lanes){(float)level, (float)north, (float)m11});
    return (xr_vec3){angles[0], angles[1], is_upright ? 0 : angles[2]};
}

static float nearest_turn(double angle, float previous)
{
    return (float)(angle + 2 * XR_PI * rint(((double)previous - angle) / (2 * XR_PI)));
}

xr_vec3 xr_nearest_angles(xr_vec3 angles, xr_vec3 previous)
{
    const xr_vec3 step = xr_subtract(angles, previous);
    if (xr_dot(step, step) < 1)
        return angles;
    const double x = (double)angles.x, y = (double)angles.y, z = (double)angles.z;
    const xr_vec3 same = {nearest_turn(x, previous.x), nearest_turn(y, previous.y),
                          nearest_turn(z, previous.z)};
    const xr_vec3 flipped = {nearest_turn(XR_PI - x, previous.x),
                             nearest_turn(y + XR_PI, previous.y),
                             nearest_turn(z + XR_PI, previous.z)};
    const xr_vec3 a = xr_subtract(same, previous), b = xr_subtract(flipped, previous);
    return xr_dot(b, b) < xr_dot(a, a) ? flipped : same;
}

xr_vec3 xr_apply(xr_pose pose, xr_vec3 point)
{
    return xr_add(xr_rotate(pose.rotation, point), pose.position);
}

xr_pose xr_compose(xr_pose parent, xr_pose child)
{
    return (xr_pose){xr_apply(parent, child.position),
                     xr_multiply(parent.rotation, child.rotation)};
}

xr_pose xr_invert(xr_pose pose)
{
    const xr_quat back = xr_conjugate(pose.rotation);
    return (xr_pose){xr_scale(xr_rotate(back, pose.position), -1), back};
}

xr_vec3 xr_get_vec3(const xr_node *node, const char *key)
{
    float values[3];
    xr_get_floats(node, key, values, 3);
    return (xr_vec3){values[0], values[1], values[2]};
}

xr_node *xr_add_vec3(xr_tree *tree, xr_node *parent, const char *key, xr_vec3 value)
{
    return xr_add_floats(tree, parent, key, (const float[]){value.x, value.y, value.z}, 3);
}
