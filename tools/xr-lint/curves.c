/* Checks the animation curves of source motions. The game evaluates those of an .anm, and the SDK
 * those of an .skl, .skls or .object. */
#include "lint.h"

#include "model/read.h"

/* Outside its keys a curve repeats, every second time mirrored, so two periods show all of it. */
enum { PERIODS = 2, PROBES = 256 };
enum { TIME, VALUE, SHAPE, PARAMETERS }; /* the columns of a key */

/* Only the keys of old versions have parameters that are floats. */
static bool check_parameters(lint *file, const xr_node *keys)
{
    const xr_column *const columns = keys->shape->columns;
    for (size_t row = 0; columns[PARAMETERS].type == XR_F32 && row < keys->count; row++)
        if (!check_cells(file, keys, row, PARAMETERS, keys->shape->width))
            return false;
    return true;
}

static bool check_keys(lint *file, const xr_node *keys, float reach)
{
    const xr_column *const columns = keys->shape->columns;
    const uint8_t *at = keys->data;
    float last = -INFINITY;
    bool is_sorted = true;
    for (size_t row = 0; row < keys->count; row++, at += xr_row_size(keys->shape, at)) {
        const float time = xr_f32(at + columns[TIME].offset);
        const float value = xr_f32(at + columns[VALUE].offset);
        if (xr_is_beyond(time, XR_WORLD_REACH))
            return report_number(file, keys, row, time, XR_WORLD_REACH);
        if (xr_is_beyond(value, reach))
            return report_number(file, keys, row, value, reach);
        if (at[columns[SHAPE].offset] > XR_BEZIER_2D && row > 0)
            return REPORT(
                file, "key_shape", keys,
                "key %zu has the unknown shape %u, so the engine takes the curve for 0 on the way "
                "to it; choose tcb, hermite, bezier_1d, linear, step or bezier_2d",
                row, at[columns[SHAPE].offset]);
        if (time < last && is_sorted) {
            REPORT(file, "key_order", keys,
                   "key %zu at %g s comes after one at %g s, so the engine skips it; sort the keys "
                   "by time",
                   row, (double)time, (double)last);
            is_sorted = false;
        }
        last = time;
    }
    return check_parameters(file, keys);
}

/* The engine maps a time outside the keys to one that should be inside. That fails if the curve
 * oscillates, repeats keys that are out of order, or has an unknown behaviour. Then the search runs
 * off the end of the keys, or the solver for bezier_2d never ends. */
static bool crashes_at(const xr_curve *curve, float time)
{
    const float rounding = 1e-4F, found = xr_curve_search_time(curve, time);
    return found > curve->keys[curve->count - 1].reach + rounding ||
           (found < curve->keys[0].time - rounding && curve->keys[1].shape == XR_BEZIER_2D);
}

/* Tries the times from `key`, the first or last key, to `limit`, the same end of the motion. */
static bool check_end(lint *file, const xr_node *records, const xr_curve *curve, float key,
                      float limit)
{
    const float first = curve->keys[0].time, last = curve->keys[curve->count - 1].time;
    const float longest = last != first ? PERIODS * fabsf(last - first) : INFINITY;
    const float span = copysignf(fminf(fabsf(limit - key), longest), limit - key);
    for (size_t i = 1; i <= PROBES; i++) {
        const float time = key + span * (float)i / PROBES;
        if (crashes_at(curve, time))
            return REPORT(file, "curve_ends", records,
                          "the engine crashes when it extends the curve to %.3g s, outside its "
                          "keys from %g to %g s; set the behaviour to constant",
                          (double)time, (double)first, (double)last);
    }
    return true;
}

static void check_ends(lint *file, const xr_node *records, const xr_node *motion)
{
    const xr_node *const behaviours = xr_record(records, "behaviour");
    xr_curve curve;
    if (xr_cell(behaviours, 0, 0) == XR_CONSTANT && xr_cell(behaviours, 0, 1) == XR_CONSTANT)
        return;
    xr_read_curve(&curve, file->arena, records);
    const float fps = xr_get_float(motion, "fps");
    const float start = (float)xr_get_integer(motion, "frame_start") / fps;
    const float end = (float)xr_get_integer(motion, "frame_end") / fps;
    const float first = curve.keys[0].time, last = curve.keys[curve.count - 1].time;
    if (!isfinite(end - start) ||
        (start < first && !check_end(file, records, &curve, first, start)) ||
        (end > last && !check_end(file, records, &curve, last, end)))
        return;
    if (!isfinite(xr_curve_at(&curve, start) + xr_curve_at(&curve, end)))
        WARN(file, "curve_ends", records,
             "the curve is extended from two keys that have the same time, so it has no finite "
             "value; set the behaviour to constant");
}

void check_curves(lint *file, const xr_node *motion, const xr_node *owner)
{
    XR_BRANCHES (records, owner) {
        const xr_node *const keys = xr_record(records, "key");
        const bool is_bone_position = owner != motion && strncmp(records->key, "pos", 3) == 0;
        if (keys && check_keys(file, keys, is_bone_position ? XR_BONE_REACH : XR_WORLD_REACH) &&
            keys->count > 1)
            check_ends(file, records, motion);
    }
}
