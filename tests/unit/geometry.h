/* What the tests of common/model share: comparisons, irregular inputs, and rotations that are
 * worked out without the code under test. */
#ifndef XR_TESTS_GEOMETRY_H
#define XR_TESTS_GEOMETRY_H

#include "model/model.h"
#include "unit.h"

/* Unlike Check's own assertions, these make no system call when they hold. */
#define HOLDS(claim) ((claim) ? (void)0 : (void)ck_abort_msg("%s", #claim))
#define NEAR(a, b, most)                                                                           \
    (fabs((double)(a) - (double)(b)) <= (most)                                                     \
         ? (void)0                                                                                 \
         : (void)ck_abort_msg("%s is %.9g, not %.9g", #a, (double)(a), (double)(b)))
#define SAME_VECTOR(...) HOLDS(is_same_vector(__VA_ARGS__))
#define SAME_TURN(...) HOLDS(is_same_turn(__VA_ARGS__))

static inline xr_vec3 vec(double x, double y, double z)
{
    return (xr_vec3){(float)x, (float)y, (float)z};
}

static inline bool is_same_vector(xr_vec3 a, xr_vec3 b)
{
    return fabsf(a.x - b.x) < 1e-4F && fabsf(a.y - b.y) < 1e-4F && fabsf(a.z - b.z) < 1e-4F;
}

static inline bool is_same_turn(xr_quat a, xr_quat b)
{
    const float sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
    return is_same_vector((xr_vec3){a.x, a.y, a.z}, xr_scale((xr_vec3){b.x, b.y, b.z}, sign)) &&
           fabsf(a.w - b.w * sign) < 1e-4F;
}

/* From -1 to 1. */
static inline float random_float(uint64_t *state)
{
    return (float)(next_random(state) % 20001) / 10000 - 1;
}

static inline xr_vec3 random_vector(uint64_t *state)
{
    const float x = random_float(state), y = random_float(state);
    return (xr_vec3){x, y, random_float(state)};
}

static inline xr_vec3 normalised(xr_vec3 a)
{
    return xr_scale(a, 1 / xr_length(a));
}

static inline xr_quat about(xr_vec3 axis, float angle)
{
    const xr_vec3 part = xr_scale(normalised(axis), sinf(angle / 2));
    return (xr_quat){part.x, part.y, part.z, cosf(angle / 2)};
}

static inline xr_quat random_turn(uint64_t *state)
{
    const xr_vec3 axis = random_vector(state);
    return about(axis, 6 * random_float(state));
}

/* Rodrigues' formula. */
static inline xr_vec3 turned(xr_vec3 point, xr_vec3 axis, float angle)
{
    const xr_vec3 k = normalised(axis);
    return xr_add(xr_add(xr_scale(point, cosf(angle)), xr_scale(xr_cross(k, point), sinf(angle))),
                  xr_scale(k, xr_dot(k, point) * (1 - cosf(angle))));
}

/* The count of the warnings that contain `words`. */
static inline size_t warned(const xr_warnings *warnings, const char *words)
{
    size_t count = 0;
    for (size_t i = 0; i < warnings->count; i++)
        count += strstr(warnings->kinds[i].what, words) ? warnings->kinds[i].count : 0;
    return count;
}

#endif
