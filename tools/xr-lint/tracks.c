/* Checks the keys of compiled motions. A track holds the keys of one bone in one motion. A file has
 * thousands of tracks, so each fault is reported only for the first track that has it. */
#include "lint.h"

#include "formats/omf.h"

enum { MOST_FRAMES = 0xffffff };

/* The first track with each fault, or NULL. */
typedef struct {
    const xr_node *float_keys, *wide_keys, *no_checksum, *bad_position, *bad_rotation,
        *too_few_keys;
} first_tracks;

/* The last record of a track is its fixed position, or the base that its keys are added to. */
static bool check_position(lint *file, const xr_node *track, int64_t flags)
{
    const xr_node *const last = track->last;
    const float steps = flags & XR_TRANSLATION_16 ? INT16_MAX : INT8_MAX;
    const xr_node *const scale =
        flags & XR_TRANSLATION_PRESENT ? xr_record(track, "translation_scale") : NULL;
    return check_numbers(file, scale, 3, XR_BONE_REACH / steps) &&
           (last->kind == XR_RAW || last->shape->width != 3 ||
            check_numbers(file, last, 3, XR_BONE_REACH));
}

/* The engine does not normalise a rotation key. In real files the length is right to 0.1%. */
static bool is_unit(const uint8_t *key)
{
    const uint32_t unit = INT16_MAX * INT16_MAX / 4, slack = unit / 10;
    int16_t parts[4];
    memcpy(parts, key, sizeof parts);
    uint32_t square = 0;
    for (size_t i = 0; i < 4; i++)
        square += (uint32_t)(parts[i] * parts[i]) / 4;
    return square - (unit - slack) <= 2 * slack;
}

static bool check_rotations(lint *file, const xr_node *keys)
{
    for (size_t row = 0; row < keys->count; row++)
        if (!is_unit(keys->data + row * 4 * sizeof(int16_t)))
            return REPORT(file, "key_rotation", keys,
                          "rotation %zu does not have the length 32767, so it stretches the bone "
                          "or fails to turn it; scale its four numbers to that length",
                          row);
    return true;
}

static void check_track(lint *file, const xr_node *track, bool is_overcounted, first_tracks *first)
{
    enum { WIDE = XR_TRANSLATION_PRESENT | XR_TRANSLATION_16 };
    const int64_t flags = track->first->data[0]; /* track_flags */
    if (!first->float_keys && flags & XR_FLOAT_KEYS)
        first->float_keys = track;
    if (!first->wide_keys && (flags & WIDE) == WIDE)
        first->wide_keys = track;
    for (const xr_node *keys = track->first; keys; keys = keys->next) {
        if (keys->kind != XR_TABLE)
            continue;
        /* The data of a table points into the file, where the checksum lies just before it. */
        if (!first->no_checksum && xr_u32(keys->data - 4) == 0)
            first->no_checksum = track;
        if (!first->too_few_keys && is_overcounted)
            first->too_few_keys = track;
    }
    if (!first->bad_position && !check_position(file, track, flags))
        first->bad_position = track;
    const xr_node *const rotations = flags & XR_FLOAT_KEYS ? NULL : xr_record(track, "rotation");
    if (!first->bad_rotation && rotations && !check_rotations(file, rotations))
        first->bad_rotation = track;
}

void check_tracks(lint *file, const xr_node *motions)
{
    first_tracks first = {0};
    XR_BRANCHES (motion, motions) {
        const bool is_overcounted = xr_get_integer(motion, "frames") > MOST_FRAMES;
        XR_BRANCHES (track, motion)
            check_track(file, track, is_overcounted, &first);
    }
    if (first.float_keys)
        REPORT(file, "key_width", first.float_keys,
               "the keys are floats, which crash every engine but IX-Ray; %s",
               porting_motions(file));
    else if (first.wide_keys && !file->game->has_16_bit_keys)
        REPORT(file, "key_width", first.wide_keys,
               "the translation keys have 16 bits, and %s misreads them as 8; %s", file->game->name,
               porting_motions(file));
    if (first.no_checksum)
        REPORT(file, "debug_build", first.no_checksum,
               "the checksum of the keys is 0, which stops a debug build of the game; " CLEANING);
    if (first.too_few_keys)
        REPORT(file, "no_frames", first.too_few_keys->parent,
               "frames is %u, so the game reads past the %zu keys that there are; set frames to "
               "that number",
               (uint32_t)xr_get_integer(first.too_few_keys->parent, "frames"),
               xr_count_frames(first.too_few_keys->parent));
}
