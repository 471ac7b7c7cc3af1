/* The curves of source motions: the game evaluates those of an .anm, and the SDK the others. */
#include "lint.h"

#include "formats/skl.h"

/* Two periods hold both a plain and a mirrored cycle. */
enum { PERIODS = 2, PROBES = 256 };
enum { TIME, VALUE, SHAPE }; /* the first columns of a key */

typedef struct {
    const xr_node *records;
    float first, last; /* the times of its keys */
    bool starts_with_bezier;
} curve;

static bool check_keys(lint *file, curve *channel, const xr_node *keys, float reach)
{
    const xr_column *const columns = keys->shape->columns;
    const uint8_t *at = keys->data;
    bool is_sorted = true;
    for (size_t row = 0; row < keys->count; row++, at += xr_row_size(keys->shape, at)) {
        const float time = xr_f32(at + columns[TIME].offset);
        const float value = xr_f32(at + columns[VALUE].offset);
        if (!isfinite(time) || is_beyond(value, reach)) {
            report_number(file, keys, row, isfinite(time) ? value : time, reach);
            return false;
        }
        if (row > 0 && time < channel->last && is_sorted) {
            REPORT(file, "key_order", keys,
                   "key %zu at %g s comes after one at %g s, so it is passed over; sort the keys "
                   "by time",
                   row, (double)time, (double)channel->last);
            is_sorted = false;
        }
        channel->first = row == 0 ? time : channel->first;
        channel->last = time;
        channel->starts_with_bezier |= row == 1 && at[columns[SHAPE].offset] == XR_BEZIER_2D;
    }
    return true;
}

/* The time that the engine looks up where a curve oscillates. It mirrors about the wrong point
 * unless the first key is at 0. */
static float oscillated(const curve *channel, float time)
{
    const float period = channel->last - channel->first;
    const float wrapped = channel->first + time - period * floorf(time / period);
    return fmodf(roundf((time - wrapped) / period), 2) != 0 ? period - wrapped : wrapped;
}

/* Past the last key the engine's search runs off the list, and before the first one its solver for
 * bezier_2d never ends. It gets there by oscillating, or by a behaviour that it does not know.
 * `key` is the time of the key at one end, and `limit` that end of the motion. */
static bool check_end(lint *file, const curve *channel, int64_t behaviour, float key, float limit)
{
    const float rounding = 1e-4F, longest = PERIODS * (channel->last - channel->first);
    const float span = copysignf(fminf(fabsf(limit - key), longest), limit - key);
    for (size_t i = 1; (behaviour == XR_OSCILLATE || behaviour > XR_EXTEND) && i <= PROBES; i++) {
        const float time = key + span * (float)i / PROBES;
        const float found = behaviour == XR_OSCILLATE ? oscillated(channel, time) : time;
        if (found > channel->last + rounding ||
            (found < channel->first - rounding && channel->starts_with_bezier)) {
            REPORT(file, "curve_ends", channel->records,
                   "the engine crashes when it extends the curve to %.3g s, outside its keys from "
                   "%g to %g s; set the behaviour to constant",
                   (double)time, (double)channel->first, (double)channel->last);
            return false;
        }
    }
    return true;
}

static void check_ends(lint *file, const curve *channel, const xr_node *motion)
{
    const xr_node *const behaviours = xr_record(channel->records, "behaviour");
    const int64_t before = xr_cell(behaviours, 0, 0), after = xr_cell(behaviours, 0, 1);
    if (before == XR_CONSTANT && after == XR_CONSTANT)
        return;
    const float fps = xr_get_float(motion, "fps");
    const float start = (float)xr_get_integer(motion, "frame_start") / fps;
    const float end = (float)xr_get_integer(motion, "frame_end") / fps;
    if ((start >= channel->first || check_end(file, channel, before, channel->first, start)) &&
        end > channel->last)
        check_end(file, channel, after, channel->last, end);
}

void check_curves(lint *file, const xr_node *motion, const xr_node *owner)
{
    XR_BRANCHES (records, owner) {
        const xr_node *const keys = xr_record(records, "key");
        const bool is_bone_position = owner != motion && strncmp(records->key, "pos", 3) == 0;
        curve channel = {.records = records};
        if (keys && check_keys(file, &channel, keys, is_bone_position ? BONE_REACH : WORLD_REACH) &&
            channel.last > channel.first)
            check_ends(file, &channel, motion);
    }
}
