/* The keys of compiled motions. A file has thousands of tracks, so a fault is reported for the
 * first that has it. */
#include "lint.h"

#include "formats/omf.h"

enum { MOST_FRAMES = 0xffffff };

typedef struct {
    const xr_node *floats, *wide, *unsummed, *misplaced, *skewed, *overcounted;
} first_tracks;

/* A track ends with its one position, or with the scale and then the base of its keys. */
static bool check_place(lint *file, const xr_node *track, int64_t flags)
{
    const xr_node *const last = track->last;
    const float steps = flags & XR_TRANSLATION_16 ? INT16_MAX : INT8_MAX;
    const xr_node *const scale =
        flags & XR_TRANSLATION_PRESENT ? xr_record(track, "translation_scale") : NULL;
    return check_numbers(file, scale, 3, XR_BONE_REACH / steps) &&
           (last->kind == XR_RAW || last->shape->width != 3 ||
            check_numbers(file, last, 3, XR_BONE_REACH));
}

/* The engine makes a matrix of a key as it is. Real keys are within 0.1% of their length. */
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
    for (size_t row = 0; row < keys->count; row++) {
        if (!is_unit(keys->data + row * 4 * sizeof(int16_t))) {
            REPORT(file, "key_rotation", keys,
                   "rotation %zu does not have the length 32767, so it stretches the bone or fails "
                   "to turn it; scale its four numbers to that length",
                   row);
            return false;
        }
    }
    return true;
}

static void survey_track(lint *file, const xr_node *track, bool is_overcounted, first_tracks *first)
{
    enum { WIDE = XR_TRANSLATION_PRESENT | XR_TRANSLATION_16 };
    const int64_t flags = track->first->data[0]; /* track_flags */
    if (!first->floats && flags & XR_FLOAT_KEYS)
        first->floats = track;
    if (!first->wide && (flags & WIDE) == WIDE)
        first->wide = track;
    for (const xr_node *keys = track->first; keys; keys = keys->next) {
        if (keys->kind != XR_TABLE)
            continue;
        /* A table views the file, where its checksum lies just before it. */
        if (!first->unsummed && xr_u32(keys->data - 4) == 0)
            first->unsummed = track;
        if (!first->overcounted && is_overcounted)
            first->overcounted = track;
    }
    if (!first->misplaced && !check_place(file, track, flags))
        first->misplaced = track;
    const xr_node *const rotations = flags & XR_FLOAT_KEYS ? NULL : xr_record(track, "rotation");
    if (!first->skewed && rotations && !check_rotations(file, rotations))
        first->skewed = track;
}

void check_tracks(lint *file, const xr_node *motions)
{
    first_tracks first = {0};
    XR_BRANCHES (motion, motions) {
        const bool is_overcounted = xr_get_integer(motion, "frames") > MOST_FRAMES;
        XR_BRANCHES (track, motion)
            survey_track(file, track, is_overcounted, &first);
    }
    if (first.floats)
        REPORT(file, "key_width", first.floats,
               "the keys are floats, which only IX-Ray reads; compile the motions again with "
               "xr-skls2omf");
    else if (first.wide && file->run->is_soc)
        REPORT(file, "key_width", first.wide,
               "the translation keys have 16 bits, and soc takes 8; compile the motions with "
               "--game soc");
    if (first.unsummed)
        REPORT(file, "debug_build", first.unsummed,
               "the checksum of the keys is 0, which stops a debug build; " CLEANING);
    if (first.overcounted)
        REPORT(file, "no_frames", first.overcounted->parent,
               "frames is %u, and the loader reads that many keys although there are %zu; set it "
               "to that",
               (uint32_t)xr_get_integer(first.overcounted->parent, "frames"),
               xr_count_frames(first.overcounted->parent));
}
