/* Changes the curves of a source motion. A new curve is a sum of old ones, and keeps their keys if
 * they all have theirs at the same times. Otherwise it gets a key for each frame. */
#include "transform.h"

#include "formats/edit.h"
#include "formats/omf.h"

enum { X, Y, Z, HEADING, PITCH, BANK };
enum { TIME, VALUE, SHAPE, FIRST_TANGENT = 6 }; /* the columns of a key */

/* A packed tangent spreads 16 bits over this much either way. */
#define MOST_PACKED 32.0

typedef struct {
    edit *state;
    xr_motion motion; /* only its frames and their rate */
    xr_node *channels[XR_CHANNELS];
    xr_node old_keys[XR_CHANNELS];
    xr_curve old[XR_CHANNELS];
} track_edit;

/* A new curve is the sum of `count` old ones from `first` on, each times its weight, plus `offset`.
 */
typedef struct {
    size_t first, count;
    const double *weights;
    double offset;
} curve_sum;

/* Returns false for a track without any key, which stands for the bind pose. */
static bool start_track(track_edit *track, edit *state, const xr_node *motion, xr_node *records)
{
    size_t keys = 0;
    *track = (track_edit){.state = state,
                          .motion = {.records = motion,
                                     .first_frame = xr_get_integer(motion, "frame_start"),
                                     .frame_count = xr_max(xr_count_frames(motion), 1),
                                     .fps = xr_get_float(motion, "fps")}};
    for (size_t i = 0; i < XR_CHANNELS; i++) {
        track->channels[i] = xr_branch(records, xr_channel_name(i));
        xr_read_curve(&track->old[i], state->job->arena, track->channels[i]);
        if (track->old[i].count > 0)
            track->old_keys[i] = *xr_record(track->channels[i], "key");
        keys += track->old[i].count;
    }
    return keys > 0 || records == motion;
}

/* Which of a key's four tangent numbers are in the unit of the curve's values. */
static bool is_height(const xr_curve *curve, size_t key, size_t number)
{
    const uint8_t shape = curve->keys[key].shape;
    if (shape == XR_HERMITE || shape == XR_BEZIER_1D)
        return number < 2;
    if (shape == XR_BEZIER_2D)
        return number % 2 == 1;
    return number == 1 && key + 1 < curve->count && curve->keys[key + 1].shape == XR_BEZIER_2D;
}

static bool have_same_timing(const xr_curve *a, const xr_curve *b)
{
    if (a->count != b->count || a->before != b->before || a->after != b->after)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        const xr_key *const one = &a->keys[i], *const other = &b->keys[i];
        if (one->time != other->time || one->shape != other->shape ||
            one->tension != other->tension || one->continuity != other->continuity ||
            one->bias != other->bias ||
            (one->shape == XR_BEZIER_2D && (one->p[0] != other->p[0] || one->p[2] != other->p[2])))
            return false;
    }
    return true;
}

/* Returns the channel whose keys the sum can take over, or SIZE_MAX. Curves of one key or none are
 * constants, and join the `offset`. The behaviour `reset` gives 0, which no offset can move. */
static size_t pattern_for(const track_edit *track, curve_sum sum, double *offset)
{
    size_t pattern = SIZE_MAX, single = SIZE_MAX;
    *offset = sum.offset;
    for (size_t i = sum.first; i < sum.first + sum.count; i++) {
        const xr_curve *const curve = &track->old[i];
        if (sum.weights[i - sum.first] == 0 || curve->count == 0)
            continue;
        if (curve->count == 1) {
            *offset += sum.weights[i - sum.first] * (double)curve->keys[0].value;
            single = i;
        } else if (pattern == SIZE_MAX) {
            pattern = i;
        } else if (!have_same_timing(&track->old[pattern], curve)) {
            return SIZE_MAX;
        }
    }
    if (pattern == SIZE_MAX)
        return single;
    const bool resets =
        track->old[pattern].before == XR_RESET || track->old[pattern].after == XR_RESET;
    return resets && *offset != 0 ? SIZE_MAX : pattern;
}

/* Adds up a key's value if `tangent` is negative, or else that one of its tangent numbers. */
static double sum_at_key(const track_edit *track, curve_sum sum, size_t key, int32_t tangent)
{
    double total = 0;
    for (size_t i = 0; i < sum.count; i++) {
        const xr_curve *const curve = &track->old[sum.first + i];
        if (sum.weights[i] != 0 && curve->count > 1)
            total += sum.weights[i] *
                     (double)(tangent < 0 ? curve->keys[key].value : curve->keys[key].p[tangent]);
    }
    return total;
}

static void set_keys(track_edit *track, size_t channel, const xr_node *keys, int64_t before,
                     int64_t after)
{
    xr_node *const holder = track->channels[channel], *const old = xr_record(holder, "key");
    xr_copy_values(old ? old : xr_add_node(&track->state->file->tree, holder, "key", XR_TABLE),
                   keys);
    xr_node *const behaviour = xr_record(holder, "behaviour");
    uint8_t *const row = own_rows(track->state, behaviour);
    xr_store_cell(&behaviour->shape->columns[0], row, before);
    xr_store_cell(&behaviour->shape->columns[1], row, after);
}

/* Returns false if the sum needs other keys than the old curves have. */
static bool add_up_keys(track_edit *track, size_t channel, curve_sum sum)
{
    double offset = 0;
    const size_t pattern = pattern_for(track, sum, &offset);
    if (pattern == SIZE_MAX)
        return false;
    const xr_curve *const curve = &track->old[pattern];
    xr_node keys = track->old_keys[pattern];
    const xr_column *const columns = keys.shape->columns;
    uint8_t *row = own_rows(track->state, &keys);
    for (size_t key = 0; key < keys.count; key++, row += xr_row_size(keys.shape, row)) {
        store_number(&columns[VALUE], row, sum_at_key(track, sum, key, -1) + offset);
        for (int32_t i = 0; i < 4 && keys.count > 1 && !xr_is_short(keys.shape, row); i++) {
            const xr_column *const column = &columns[FIRST_TANGENT + i];
            if (!is_height(curve, key, (size_t)i))
                continue;
            const double height = sum_at_key(track, sum, key, i);
            if (column->type != XR_F32 && fabs(height) > MOST_PACKED)
                return false;
            store_number(column, row,
                         column->type == XR_F32
                             ? height
                             : (height + MOST_PACKED) * UINT16_MAX / (2 * MOST_PACKED));
        }
    }
    set_keys(track, channel, &keys, curve->before, curve->after);
    return true;
}

static float time_of(const track_edit *track, size_t frame)
{
    return (float)((double)track->motion.first_frame + (double)frame) / track->motion.fps;
}

/* Returns room for a value at each frame, or NULL if the motion cannot have that many keys. */
static float *new_samples(track_edit *track)
{
    xr_job *const job = track->state->job;
    if (track->motion.frame_count <= UINT16_MAX && track->motion.fps > 0)
        return XR_NEW(job->arena, float, track->motion.frame_count);
    xr_fail(&job->error,
            "%s: the change needs a key at each frame, which takes a positive fps and at most %d "
            "frames; correct fps or frame_end with xr-set",
            xr_path_of(job->arena, track->motion.records), UINT16_MAX);
    return NULL;
}

/* Straight lines join the keys. A value that never changes gets one key. */
static void set_samples(track_edit *track, size_t channel, const float *values)
{
    edit *const state = track->state;
    const bool is_packed =
        xr_record(track->channels[channel], "behaviour")->shape->columns[0].type == XR_U8;
    const xr_shape *const shape = xr_shape_of(&state->file->tree.shapes, state->job->arena,
                                              is_packed ? XR_PACKED_KEY : XR_WIDE_KEY);
    size_t count = 1;
    for (size_t i = 1; i < track->motion.frame_count; i++)
        count = values[i] == values[0] ? count : track->motion.frame_count;
    uint8_t *const rows = xr_alloc(state->job->arena, count, shape->size);
    for (size_t i = 0; i < count; i++) {
        const double fields[] = {(double)time_of(track, i), (double)values[i], XR_LINEAR};
        const double zero = is_packed ? UINT16_MAX / 2 + 1 : 0;
        for (size_t column = 0; column < shape->width; column++)
            store_number(&shape->columns[column], rows + i * shape->size,
                         column <= SHAPE ? fields[column] : zero);
    }
    const xr_node keys = {.data = rows, .shape = shape, .count = (uint32_t)count, .kind = XR_TABLE};
    set_keys(track, channel, &keys, XR_CONSTANT, XR_CONSTANT);
    xr_add_warning(&state->warnings, count > 1,
                   "curves that cannot keep their keys get one at each frame");
}

static void set_sum(track_edit *track, size_t channel, curve_sum sum)
{
    bool is_same = sum.offset == 0, is_zero = sum.offset == 0 && track->old[channel].count == 0;
    for (size_t i = 0; i < sum.count; i++) {
        is_same &= sum.weights[i] == (sum.first + i == channel);
        is_zero &= sum.weights[i] == 0 || track->old[sum.first + i].count == 0;
    }
    float *const values =
        is_same || is_zero || add_up_keys(track, channel, sum) ? NULL : new_samples(track);
    for (size_t frame = 0; values && frame < track->motion.frame_count; frame++) {
        double total = sum.offset;
        for (size_t i = 0; i < sum.count; i++)
            if (sum.weights[i] != 0)
                total += sum.weights[i] *
                         (double)xr_curve_at(&track->old[sum.first + i], time_of(track, frame));
        values[frame] = (float)total;
    }
    if (values)
        set_samples(track, channel, values);
}

static void map_positions(track_edit *track, const affine *map)
{
    for (size_t axis = X; axis <= Z; axis++)
        set_sum(track, axis, (curve_sum){X, 3, map->rows[axis], map->offset[axis]});
}

static void map_angle(track_edit *track, size_t channel, double factor, double offset)
{
    set_sum(track, channel, (curve_sum){channel, 1, &factor, offset});
}

/* A camera looks along its own z axis, and must look along the mirror image of that. So where z is
 * mirrored, it also turns about its own y axis by half a turn. */
void resize_curves(edit *state, xr_node *motion, xr_node *records)
{
    const change *const whole = state->change;
    const affine points = resizing(whole);
    const bool turns_round = records == motion && whole->signs[2] < 0;
    track_edit track;
    if (!start_track(&track, state, motion, records))
        return;
    map_positions(&track, &points);
    map_angle(&track, HEADING, turn_sign(whole, 1), turns_round ? XR_PI : 0);
    map_angle(&track, PITCH, turn_sign(whole, 0) * (turns_round ? -1 : 1), 0);
    map_angle(&track, BANK, turn_sign(whole, 2) * (turns_round ? -1 : 1), 0);
}

static void sample_turned_angles(track_edit *track)
{
    float *const pitch = new_samples(track), *const heading = new_samples(track),
                 *const bank = new_samples(track);
    if (!pitch || !heading || !bank)
        return;
    xr_vec3 angles = {0};
    for (size_t frame = 0; frame < track->motion.frame_count; frame++) {
        const xr_pose old =
            xr_pose_at(&track->motion, &(xr_track){.curves = track->old}, (double)frame);
        angles = xr_nearest_angles(
            xr_to_angles(xr_multiply(track->state->change->turn, old.rotation)), angles);
        pitch[frame] = angles.x;
        heading[frame] = angles.y;
        bank[frame] = angles.z;
    }
    set_samples(track, PITCH, pitch);
    set_samples(track, HEADING, heading);
    set_samples(track, BANK, bank);
}

/* The rotation of a world-oriented track is in the model's space, like that of a root. Of the three
 * angles the heading acts last, so a turn about y only adds to it. */
void place_curves(edit *state, xr_node *motion, xr_node *records, bool is_root)
{
    track_edit track;
    double heading = 0;
    if (!(is_root || xr_get_integer(records, "bone_flags") & XR_WORLD_ORIENT) ||
        !start_track(&track, state, motion, records))
        return;
    if (is_root)
        map_positions(&track, &state->change->place);
    if (turns_about_y(state->change, &heading))
        map_angle(&track, HEADING, 1, heading);
    else
        sample_turned_angles(&track);
}
