/* Reads motions, both the SDK's source motions (curves) and the game's compiled ones (keys). */
#include "model/read.h"

#include "formats/omf.h"

/* A packed parameter spreads 16 bits over -32 to 32. */
static float parameter(const xr_column *column, const uint8_t *row)
{
    const float stored = (float)xr_load_real(column, row);
    return column->type == XR_F32 ? stored : stored * 64 / 65535 - 32;
}

void xr_read_curve(xr_curve *curve, xr_arena *arena, const xr_node *channel)
{
    const xr_node *const table = xr_record(channel, "key");
    const xr_node *const behaviour = xr_record(channel, "behaviour");
    *curve = (xr_curve){0};
    if (!table || !behaviour)
        return;
    xr_key *const keys = XR_NEW(arena, xr_key, table->count);
    *curve = (xr_curve){keys, table->count, xr_cell(behaviour, 0, 0), xr_cell(behaviour, 0, 1)};
    const xr_column *const columns = table->shape->columns;
    const uint8_t *row = table->data;
    for (size_t i = 0; i < curve->count; i++, row += xr_row_size(table->shape, row)) {
        xr_key *const key = &keys[i];
        float *const parameters[] = {&key->tension, &key->continuity, &key->bias, &key->p[0],
                                     &key->p[1],    &key->p[2],       &key->p[3]};
        key->time = xr_f32(row + columns[0].offset);
        key->value = xr_f32(row + columns[1].offset);
        key->shape = row[columns[2].offset];
        key->reach = i > 1 ? fmaxf(key->time, key[-1].reach) : key->time;
        for (size_t j = 0; j < XR_COUNT(parameters) && !xr_is_short(table->shape, row); j++)
            *parameters[j] = parameter(&columns[3 + j], row);
    }
}

static void read_curves(xr_track *track, xr_arena *arena, const xr_node *records)
{
    track->world_oriented = xr_get_integer(records, "bone_flags") & XR_WORLD_ORIENT;
    track->curves = XR_NEW(arena, xr_curve, XR_CHANNELS);
    for (size_t i = 0; i < XR_CHANNELS; i++)
        xr_read_curve(&track->curves[i], arena, xr_branch(records, xr_channel_name(i)));
}

static xr_quat key_in(const uint8_t *row, const xr_shape *shape)
{
    int16_t values[4];
    if (shape->columns[0].type == XR_F32)
        return (xr_quat){xr_f32(row), xr_f32(row + 4), xr_f32(row + 8), xr_f32(row + 12)};
    memcpy(values, row, sizeof values);
    return (xr_quat){values[0], values[1], values[2], values[3]};
}

/* The oldest tracks have one table of whole poses, with the position after the rotation. */
static void read_keys(xr_track *track, xr_arena *arena, const xr_node *records)
{
    const xr_node *const poses = xr_record(records, "pose");
    const xr_node *const turns = poses ? poses : xr_record(records, "rotation");
    track->rotation_count = turns ? turns->count : 0;
    track->rotations = XR_NEW(arena, xr_quat, track->rotation_count);
    for (size_t i = 0; i < track->rotation_count; i++)
        track->rotations[i] = xr_unit_quat(xr_conjugate(key_in(xr_row(turns, i), turns->shape)));

    const xr_node *const steps = xr_record(records, "translation");
    const xr_node *const moves =
        poses ? poses : xr_record(records, steps ? "translation" : "position");
    const size_t x = poses ? 4 : 0;
    const xr_vec3 scale = xr_get_vec3(records, "translation_scale"),
                  base = xr_get_vec3(records, "translation_base");
    track->position_count = moves ? moves->count : 0;
    track->positions = XR_NEW(arena, xr_vec3, track->position_count);
    for (size_t i = 0; i < track->position_count; i++) {
        const xr_vec3 key = {xr_cell_float(moves, i, x), xr_cell_float(moves, i, x + 1),
                             xr_cell_float(moves, i, x + 2)};
        track->positions[i] =
            steps ? xr_add((xr_vec3){key.x * scale.x, key.y * scale.y, key.z * scale.z}, base)
                  : key;
    }
}

static void read_tracks(xr_motion *motion, xr_arena *arena, bool compiled)
{
    const xr_strings names =
        compiled ? xr_track_names(arena, motion->records->parent->parent) : (xr_strings){0};
    xr_track *track = motion->tracks;
    XR_BRANCHES (records, motion->records) {
        const size_t index = (size_t)(track - motion->tracks);
        track->bone = index < names.count          ? names.items[index]
                      : xr_record(records, "bone") ? xr_get_string(records, "bone")
                                                   : records->key;
        (compiled ? read_keys : read_curves)(track++, arena, records);
    }
}

bool xr_read_motion(xr_motion *motion, xr_arena *arena, const xr_node *records, xr_error *error)
{
    const bool compiled = xr_record(records, "frames") != NULL;
    const bool skeletal = xr_record(records, "speed") != NULL;
    *motion = (xr_motion){.name = xr_get_string(records, "name"),
                          .records = records,
                          .first_frame = xr_get_integer(records, "frame_start"),
                          .frame_count = xr_count_frames(records),
                          .fps = compiled ? XR_GAME_FPS : xr_get_float(records, "fps"),
                          .track_count = skeletal ? xr_count_branches(records) : 1};
    if (!(motion->fps > 0) || isinf(motion->fps))
        return xr_fail(error,
                       "%s: its fps, %g, is not a positive number; correct it with xr-set fps=30",
                       xr_path_of(arena, records), (double)motion->fps);
    if (motion->frame_count > XR_MOST_POSES / xr_max(motion->track_count, 1))
        return xr_fail(error,
                       "%s: %zu frames of %zu tracks are past the limit of %d poses; lower its "
                       "frame_end with xr-set",
                       xr_path_of(arena, records), motion->frame_count, motion->track_count,
                       XR_MOST_POSES);
    motion->tracks = XR_NEW(arena, xr_track, motion->track_count);
    if (skeletal) {
        read_tracks(motion, arena, compiled);
    } else {
        motion->tracks->bone = "";
        read_curves(motion->tracks, arena, records);
    }
    return true;
}

xr_motion *xr_read_motions(xr_arena *arena, const xr_node *motions, size_t *count, xr_error *error)
{
    xr_motion *const all = XR_NEW(arena, xr_motion, xr_count_branches(motions));
    *count = 0;
    XR_BRANCHES (item, motions)
        if (!xr_read_motion(&all[(*count)++], arena, item, error))
            return NULL;
    return all;
}
