/* Compiles the poses of one bone into a track of a compiled motion. Rotations become 16-bit keys.
 * Positions become 8-bit or 16-bit keys, with a scale and a base for each axis. */
#include "model/compile.h"

#include "formats/omf.h"

enum { NARROW_STEPS = 254, WIDE_STEPS = 65534 };

#define NOISE 1e-6F /* metres; a smaller movement is only the rounding of floats */
#define FAR 3       /* metres; see XR_16_BITS_IF_FAR */

/* The positions that keys can give on one axis, which are base + key * scale. */
typedef struct {
    float scale, base, error;
} grid;

static float on_axis(xr_vec3 a, size_t axis)
{
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

static float key_for(grid axis, float value, float most)
{
    const float key = axis.scale > 0 ? rintf((value - axis.base) / axis.scale) : 0;
    return key > most ? most : key >= -most - 1 ? key : -most - 1;
}

static grid fit_grid(const xr_pose *poses, size_t count, xr_extent box, size_t axis, int32_t steps)
{
    const double low = (double)on_axis(box.low, axis), high = (double)on_axis(box.high, axis);
    const int32_t below = (steps + 1) / 2;
    grid fit = {(float)((high - low) / steps), (float)(low + (high - low) * below / steps), 0};
    for (size_t i = 0; i < count; i++) {
        const float value = on_axis(poses[i].position, axis);
        const float error = fabsf(key_for(fit, value, INT16_MAX) * fit.scale + fit.base - value);
        fit.error = error > fit.error ? error : fit.error;
    }
    return fit;
}

/* Poses that were 8-bit keys once lie on their old grid, whose ends the keys need not have reached.
 * Finding it again keeps a motion from wearing down as it goes back and forth. */
static bool fit_narrow_grid(grid *fit, const xr_pose *poses, size_t count, xr_extent box,
                            size_t axis)
{
    static const int32_t steps[] = {NARROW_STEPS, 253, 255, 252};
    const float range = on_axis(box.high, axis) - on_axis(box.low, axis);
    for (size_t i = 0; i < XR_COUNT(steps); i++) {
        const grid tried = fit_grid(poses, count, box, axis, steps[i]);
        const bool is_exact = tried.error <= fmaxf(range / WIDE_STEPS, NOISE);
        if (i == 0 || is_exact)
            *fit = tried;
        if (is_exact)
            return true;
    }
    return false;
}

/* Fills in a grid for each axis, and returns whether they are for 16-bit keys. */
static bool choose_grids(grid *grids, const xr_pose *poses, size_t count, xr_extent box,
                         xr_key_bits bits)
{
    const xr_vec3 size = xr_subtract(box.high, box.low);
    bool wide = bits == XR_16_BITS || (bits != XR_8_BITS && xr_dot(size, size) > FAR * FAR);
    for (size_t axis = 0; axis < 3 && !wide; axis++)
        wide = !fit_narrow_grid(&grids[axis], poses, count, box, axis) &&
               bits == XR_16_BITS_IF_INEXACT;
    for (size_t axis = 0; axis < 3 && wide; axis++)
        grids[axis] = fit_grid(poses, count, box, axis, WIDE_STEPS);
    return wide;
}

static void add_translations(xr_tree *tree, xr_node *track, const xr_pose *poses, size_t count,
                             const grid *grids, bool wide)
{
    const size_t size = wide ? sizeof(int16_t) : sizeof(int8_t);
    uint8_t *const rows = xr_alloc(tree->arena, count, 3 * size);
    for (size_t i = 0; i < 3 * count; i++) {
        const int16_t key = (int16_t)key_for(grids[i % 3], on_axis(poses[i / 3].position, i % 3),
                                             wide ? INT16_MAX : INT8_MAX);
        memcpy(rows + i * size, &key, size);
    }
    xr_add_table(tree, track, "translation", wide ? "s16 x y z" : "s8 x y z", rows, count);
    xr_add_vec3(tree, track, "translation_scale",
                (xr_vec3){grids[0].scale, grids[1].scale, grids[2].scale});
    xr_add_vec3(tree, track, "translation_base",
                (xr_vec3){grids[0].base, grids[1].base, grids[2].base});
}

/* A quaternion and its negative are the same rotation; each key is the one nearer to the previous
 * key. Returns how many keys are needed: 1 if the bone never turns, or else all. */
static size_t quantise_rotations(int16_t (*keys)[4], const xr_pose *poses, size_t count)
{
    xr_quat last = XR_IDENTITY.rotation;
    bool turns = false;
    for (size_t i = 0; i < count; i++) {
        const xr_quat q = xr_conjugate(xr_unit_quat(poses[i].rotation));
        const float sign = q.x * last.x + q.y * last.y + q.z * last.z + q.w * last.w < 0 ? -1 : 1;
        last = (xr_quat){q.x * sign, q.y * sign, q.z * sign, q.w * sign};
        const float values[] = {last.x, last.y, last.z, last.w};
        for (size_t axis = 0; axis < 4; axis++)
            keys[i][axis] = (int16_t)rintf(values[axis] * INT16_MAX);
        turns |= xr_u64(keys[i]) != xr_u64(keys[0]);
    }
    return turns ? count : 1;
}

float xr_compile_track(xr_tree *tree, xr_node *track, const xr_pose *poses, size_t count,
                       xr_key_bits bits)
{
    int16_t(*const rotations)[4] = xr_alloc(tree->arena, count, sizeof *rotations);
    const size_t rotation_count = quantise_rotations(rotations, poses, count);
    xr_extent box = XR_NO_EXTENT;
    for (size_t i = 0; i < count; i++)
        xr_extend(&box, poses[i].position);
    const xr_vec3 size = xr_subtract(box.high, box.low);
    const bool moves = size.x > NOISE || size.y > NOISE || size.z > NOISE;
    grid grids[3] = {0};
    const bool wide = moves && choose_grids(grids, poses, count, box, bits);

    xr_add_integer(tree, track, "track_flags",
                   (moves ? XR_TRANSLATION_PRESENT : 0) | (wide ? XR_TRANSLATION_16 : 0) |
                       (rotation_count == 1 ? XR_ROTATION_ABSENT : 0));
    xr_add_table(tree, track, "rotation", "s16 x y z w", rotations, rotation_count);
    if (moves)
        add_translations(tree, track, poses, count, grids, wide);
    else
        xr_add_vec3(tree, track, "position", xr_add(box.low, xr_scale(size, 0.5F)));
    return fmaxf(grids[0].error, fmaxf(grids[1].error, grids[2].error));
}
