/* Compiled motions, and those that are curves. */
#include "lint.h"

#include "formats/omf.h"
#include "formats/parts.h"

bool has_capitals(const char *name)
{
    return strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL;
}

static void check_partitions(lint *file)
{
    check_partition_count(file);
    XR_BRANCHES (partition, xr_branch(file->root, "partitions")) {
        check_length(file, xr_record(partition, "name"), MOTION_NAME_BUFFER);
        XR_RECORDS (bone, partition, "bone") {
            check_length(file, bone, MOTION_NAME_BUFFER);
            if (has_capitals(bone->text))
                REPORT(file, "track_bone", bone,
                       "the partition member `%s` has capitals, so the game finds no such bone and "
                       "crashes; write it in lower case",
                       shown(file, bone->text));
        }
    }
}

static void check_marks(lint *file, const xr_node *motion)
{
    XR_RECORDS (mark, motion, "mark") {
        const xr_node *rows = mark->next;
        const bool has_short_end = rows && strcmp(rows->key, "newline") == 0;
        if (has_short_end)
            rows = rows->next;
        const uint32_t count = rows && strcmp(rows->key, "interval") == 0 ? rows->count : 0;
        if (!mark->text[0])
            report(file, "mark", has_short_end, mark, "a mark has no name, so the game %s; name it",
                   has_short_end ? "misreads what follows" : "cannot ask for it");
        if ((uint8_t)count == '\n' || (uint8_t)count == '\r')
            REPORT(file, "mark", mark,
                   "the mark `%s` has %u intervals, a count that the loader takes for a line end; "
                   "add or remove one",
                   shown(file, mark->text), count);
        for (size_t row = 0; row < count; row++) {
            const float start = xr_cell_float(rows, row, 0), end = xr_cell_float(rows, row, 1);
            if (!(start <= end))
                WARN(file, "mark", mark,
                     "the mark `%s` has an interval from %g to %g s, which is never reached; put "
                     "the earlier time first",
                     shown(file, mark->text), (double)start, (double)end);
        }
    }
}

static void check_rates(lint *file, const xr_node *motion)
{
    static const char *const keys[] = {"speed", "power", "accrue", "falloff"};
    for (size_t i = 0; i < XR_COUNT(keys); i++) {
        const float value = xr_get_float(motion, keys[i]);
        if (!(value >= 0 && value <= 100))
            REPORT(file, "motion_rate", motion,
                   "the %s is %g, which the game cuts to the range from 0 to 100; choose a value "
                   "in it",
                   keys[i], (double)value);
    }
}

/* A table views the file, where its checksum lies just before it. */
static bool has_zero_checksum(const xr_node *track)
{
    for (const xr_node *keys = track->first; keys; keys = keys->next)
        if (keys->kind == XR_TABLE && xr_u32(keys->data - 4) == 0)
            return true;
    return false;
}

/* A track ends with its one position, or with the scale and then the base of its keys. */
static bool check_place(lint *file, const xr_node *track)
{
    const xr_node *const last = track->last;
    const xr_node *const scale = xr_cell(track->first, 0, 0) & XR_TRANSLATION_PRESENT
                                     ? xr_record(track, "translation_scale")
                                     : NULL;
    return check_numbers(file, scale, 3, BONE_REACH) &&
           (last->kind == XR_RAW || last->shape->width != 3 ||
            check_numbers(file, last, 3, BONE_REACH));
}

typedef struct {
    const xr_node *floats, *wide, *unsummed, *misplaced;
} first_tracks;

static void survey_tracks(lint *file, const xr_node *motion, first_tracks *first)
{
    enum { WIDE = XR_TRANSLATION_PRESENT | XR_TRANSLATION_16 };
    XR_BRANCHES (track, motion) {
        const int64_t flags = xr_cell(track->first, 0, 0); /* track_flags */
        if (!first->floats && flags & XR_FLOAT_KEYS)
            first->floats = track;
        if (!first->wide && (flags & WIDE) == WIDE)
            first->wide = track;
        if (!first->unsummed && has_zero_checksum(track))
            first->unsummed = track;
        if (!first->misplaced && !check_place(file, track))
            first->misplaced = track;
    }
}

/* Each motion's keys start with a second copy of its name. */
static void check_name_copies(lint *file)
{
    const xr_site *const sites = (const void *)file->sites.data;
    bool differs = false;
    for (size_t i = 0; i < file->sites.size / sizeof(xr_site); i++) {
        if (!sites[i].name || strcmp(sites[i].name, "keys") != 0)
            continue;
        const char *const copy = (const char *)sites[i].payload;
        if (xr_same_name(copy, xr_get_string(sites[i].scope, "name")))
            continue;
        if (strlen(copy) >= MOTION_NAME_BUFFER)
            REPORT(file, "name_length", sites[i].scope,
                   "the name stored with the keys has %zu bytes, and overruns a buffer for "
                   "%d; " CLEANING,
                   strlen(copy), MOTION_NAME_BUFFER - 1);
        else if (!differs)
            REPORT(file, "debug_build", sites[i].scope,
                   "the keys are stored under another name, which stops a debug build; " CLEANING);
        differs = true;
    }
}

static void check_repeat(lint *file, xr_names *names, const xr_node *motion)
{
    const uint32_t kind = xr_get_integer(motion, "flags") & XR_MOTION_FX ? 1 : 2;
    xr_named *const entry = xr_names_add(names, xr_get_string(motion, "name"));
    if (entry && entry->value & kind)
        REPORT(
            file, "motion_repeated", motion,
            "an earlier motion has this name, so this one is never played; rename or remove one");
    if (entry)
        entry->value |= kind;
}

void check_compiled_motions(lint *file)
{
    const xr_node *const motions = xr_branch(file->root, "motions");
    const xr_node *const params = xr_branch(file->root, "params");
    xr_names names = {.arena = file->job->arena};
    first_tracks first = {0};
    if (file->run->is_soc && xr_get_integer(params, "version") != 3)
        REPORT(file, "motion_version", params,
               "the motions are of version %d, and unpatched soc takes only 3; compile them with "
               "--game soc",
               (int)xr_get_integer(params, "version"));
    check_partitions(file);
    if (xr_count_branches(motions) == 0 && is_format(file, "ogf"))
        WARN(file, "no_motions", motions,
             "the list of motions is empty, so the game has none to play; add one");
    XR_BRANCHES (motion, motions) {
        check_length(file, xr_record(motion, "name"), MOTION_NAME_BUFFER);
        if (xr_count_frames(motion) == 0)
            REPORT(file, "no_frames", motion,
                   "the motion has no frames, so the game crashes when it plays it; remove it");
        check_repeat(file, &names, motion);
        check_rates(file, motion);
        check_marks(file, motion);
        survey_tracks(file, motion, &first);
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
    if (xr_count_branches(motions) > MOST_MOTIONS)
        REPORT(file, "debug_build", motions,
               "there are %zu motions, and a debug build takes %d; split them between files",
               xr_count_branches(motions), MOST_MOTIONS);
    const xr_node *const stored = xr_record(motions, "stored_key_count");
    const bool has_surplus = xr_record(xr_branch(file->root, "motion_keys.chunk"), "raw");
    if (stored && (!has_surplus || (size_t)xr_cell(stored, 0, 0) < xr_count_branches(motions)))
        REPORT(file, "table_length", motions,
               "there are %zu motions, but the file counts keys for %d; " CLEANING,
               xr_count_branches(motions), (int)xr_cell(stored, 0, 0));
    check_name_copies(file);
}

void check_source_motions(lint *file)
{
    XR_BRANCHES (motion, xr_branch(file->root, "motions")) {
        if (xr_count_frames(motion) == 0 || !(xr_get_float(motion, "fps") > 0))
            REPORT(file, "frame_range", motion,
                   "frames %d to %d at %g a second take no time; set frame_end after frame_start, "
                   "and fps above 0",
                   (int)xr_get_integer(motion, "frame_start"),
                   (int)xr_get_integer(motion, "frame_end"), (double)xr_get_float(motion, "fps"));
        if (!is_format(file, "anm"))
            check_length(file, xr_record(motion, "name"), MOTION_NAME_BUFFER);
        check_rates(file, motion);
        check_marks(file, motion);
        check_curves(file, motion, motion);
        XR_BRANCHES (track, motion) {
            check_length(file, xr_record(track, "bone"), TRACK_NAME_BUFFER);
            check_curves(file, motion, track);
        }
    }
}
