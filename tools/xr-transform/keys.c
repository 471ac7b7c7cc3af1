/* Turns and moves the track of a root bone in a compiled motion. */
#include "transform.h"

#include "formats/omf.h"

/* A key is the conjugate of its rotation. It keeps its length, whatever its unit is. */
static void turn_keys(edit *state, xr_node *keys)
{
    if (!keys || !turns(state->change))
        return;
    uint8_t *const rows = own_rows(state, keys);
    for (size_t row = 0; row < keys->count; row++) {
        const xr_quat old = {xr_cell_float(keys, row, 0), xr_cell_float(keys, row, 1),
                             xr_cell_float(keys, row, 2), xr_cell_float(keys, row, 3)};
        const xr_quat key = xr_multiply(old, xr_conjugate(state->change->turn));
        const float parts[] = {key.x, key.y, key.z, key.w};
        for (size_t i = 0; i < XR_COUNT(parts); i++)
            store_number(&keys->shape->columns[i], rows + row * keys->shape->size,
                         (double)parts[i]);
    }
}

/* The keys of one axis after the turn are the sum of the old keys, each times its weight. */
typedef struct {
    double weights[3];
    size_t source_count, source; /* how many weights are not 0, and which was the last */
} mixture;

static mixture mixture_for(const edit *state, const xr_node *track, size_t axis)
{
    const xr_node *const scale = xr_record(track, "translation_scale");
    const double *const shares = state->change->place.rows[axis];
    mixture mix = {.source = axis};
    for (size_t i = 0; i < 3; i++) {
        mix.weights[i] = shares[i] == 0 ? 0 : shares[i] * (double)xr_cell_float(scale, 0, i);
        if (mix.weights[i] != 0 || fabs(shares[i]) == 1) {
            mix.source_count++;
            mix.source = i;
        }
    }
    return mix;
}

static double mixed_key(const mixture *mix, const xr_node *keys, size_t row)
{
    double sum = 0;
    for (size_t i = 0; i < 3; i++)
        sum += mix->weights[i] * (double)xr_cell(keys, row, i);
    return sum;
}

/* The position on one axis is key * step + middle. */
typedef struct {
    double step, middle;
} grid;

/* An axis that is made from several needs a new grid, which spans its keys. */
static grid grid_for(const mixture *mix, const xr_node *keys, const xr_column *column)
{
    if (mix->source_count <= 1)
        return (grid){mix->weights[mix->source], 0};
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (size_t row = 0; row < keys->count; row++) {
        low = fmin(low, mixed_key(mix, keys, row));
        high = fmax(high, mixed_key(mix, keys, row));
    }
    return (grid){(high - low) / 2 / (double)column->most, (high + low) / 2};
}

static void widen_keys(edit *state, xr_node *track, xr_node *keys)
{
    xr_node *const flags = xr_record(track, "track_flags");
    *own_rows(state, flags) |= XR_TRANSLATION_16;
    keys->shape = xr_shape_of(&state->file->tree.shapes, state->job->arena, "s16 x y z");
}

static void turn_translations(edit *state, xr_node *track, xr_node *keys)
{
    const mixture mixes[] = {mixture_for(state, track, 0), mixture_for(state, track, 1),
                             mixture_for(state, track, 2)};
    const xr_node old = *keys;
    if (state->has_16_bit_keys &&
        (mixes[0].source_count > 1 || mixes[1].source_count > 1 || mixes[2].source_count > 1))
        widen_keys(state, track, keys);
    uint8_t *const rows = xr_alloc(state->job->arena, keys->count, keys->shape->size);
    uint8_t *const scale = own_rows(state, xr_record(track, "translation_scale"));
    uint8_t *const base = own_rows(state, xr_record(track, "translation_base"));
    keys->data = rows;
    for (size_t axis = 0; axis < 3; axis++) {
        const mixture *const mix = &mixes[axis];
        const xr_column *const column = &keys->shape->columns[axis];
        const grid fit = grid_for(mix, &old, column);
        for (size_t row = 0; row < keys->count; row++) {
            const double wanted = mixed_key(mix, &old, row) - fit.middle;
            store_number(column, rows + row * keys->shape->size,
                         mix->source_count <= 1 ? (double)xr_cell(&old, row, mix->source)
                         : fit.step > 0         ? wanted / fit.step
                                                : 0);
            state->key_error =
                fmax(state->key_error, fabs((double)xr_cell(keys, row, axis) * fit.step - wanted));
        }
        store_float(scale + axis * sizeof(float), fit.step);
        store_float(base + axis * sizeof(float),
                    (double)xr_f32(base + axis * sizeof(float)) + fit.middle);
    }
}

void place_keys(edit *state, xr_node *track)
{
    const affine *const points = &state->change->place;
    turn_keys(state, xr_record(track, "rotation"));
    turn_keys(state, xr_record(track, "pose"));
    map_columns(state, xr_record(track, "pose"), 4, points);
    map_columns(state, xr_record(track, "position"), 0, points);
    map_columns(state, xr_record(track, "translation_base"), 0, points);
    if (xr_record(track, "translation") && turns(state->change))
        turn_translations(state, track, xr_record(track, "translation"));
}
