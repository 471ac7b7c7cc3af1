/* Compiled motions, and those that are curves. */
#include "lint.h"

#include "formats/omf.h"
#include "formats/parts.h"

enum { NAME_BUFFER = 128, BONE_BUFFER = 64, MOST_MOTIONS = 16382 };

static void check_partitions(lint *file)
{
    check_partition_count(file);
    XR_BRANCHES (partition, xr_branch(file->root, "partitions")) {
        check_length(file, xr_record(partition, "name"), NAME_BUFFER);
        XR_RECORDS (bone, partition, "bone") {
            check_length(file, bone, NAME_BUFFER);
            if (strpbrk(bone->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
                REPORT(file, "track_bone", bone,
                       "`%s` has capitals, and the names of a model's bones never do",
                       shown(file, bone->text));
        }
    }
}

static void check_marks(lint *file, const xr_node *motion)
{
    XR_RECORDS (mark, motion, "mark") {
        const xr_node *rows = mark->next;
        if (rows && strcmp(rows->key, "newline") == 0)
            rows = rows->next;
        const uint32_t count = rows && strcmp(rows->key, "interval") == 0 ? rows->count : 0;
        if (!mark->text[0])
            REPORT(file, "mark", mark, "a mark has no name");
        else if ((uint8_t)count == '\n' || (uint8_t)count == '\r')
            REPORT(file, "mark", mark, "`%s` has %u intervals, a count that reads as a line end",
                   shown(file, mark->text), count);
    }
}

static void check_rates(lint *file, const xr_node *motion)
{
    static const char *const keys[] = {"speed", "power", "accrue", "falloff"};
    for (size_t i = 0; i < XR_COUNT(keys); i++) {
        const float value = xr_get_float(motion, keys[i]);
        if (!(value >= 0 && value <= 100))
            REPORT(file, "motion_rate", motion, "the %s is %g; it is played as 0 to 100", keys[i],
                   (double)value);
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

typedef struct {
    const xr_node *floats, *wide, *unsummed;
} first_tracks;

static void survey_tracks(const xr_node *motion, first_tracks *first)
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
        if (strlen(copy) >= NAME_BUFFER)
            REPORT(file, "name_length", sites[i].scope,
                   "the name with the keys has %zu bytes; at most %d fit", strlen(copy),
                   NAME_BUFFER - 1);
        else if (!differs)
            REPORT(file, "debug_build", sites[i].scope,
                   "the keys are stored under another name; xr-pack --clean mends it");
        differs = true;
    }
}

static void check_repeat(lint *file, xr_names *names, const xr_node *motion)
{
    const uint32_t kind = xr_get_integer(motion, "flags") & XR_MOTION_FX ? 1 : 2;
    xr_named *const entry = xr_names_add(names, xr_get_string(motion, "name"));
    if (entry && entry->value & kind)
        REPORT(file, "motion_repeated", motion, "an earlier motion has this name, and wins");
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
               "the motions are of version %d; unpatched soc takes only 3",
               (int)xr_get_integer(params, "version"));
    check_partitions(file);
    XR_BRANCHES (motion, motions) {
        check_length(file, xr_record(motion, "name"), NAME_BUFFER);
        if (xr_count_frames(motion) == 0)
            REPORT(file, "no_frames", motion, "the motion has no frames");
        check_repeat(file, &names, motion);
        check_rates(file, motion);
        check_marks(file, motion);
        survey_tracks(motion, &first);
    }
    if (first.floats)
        REPORT(file, "key_width", first.floats, "the keys are floats, which only IX-Ray reads");
    else if (first.wide && file->run->is_soc)
        REPORT(file, "key_width", first.wide, "the translation keys have 16 bits; soc takes 8");
    if (first.unsummed)
        REPORT(file, "debug_build", first.unsummed,
               "the checksum of the keys is 0; xr-pack --clean mends it");
    if (xr_count_branches(motions) > MOST_MOTIONS)
        REPORT(file, "debug_build", motions, "there are %zu motions; a debug build takes %d",
               xr_count_branches(motions), MOST_MOTIONS);
    const xr_node *const stored = xr_record(motions, "stored_key_count");
    const bool has_surplus = xr_record(xr_branch(file->root, "motion_keys.chunk"), "raw");
    if (stored && (!has_surplus || (size_t)xr_cell(stored, 0, 0) < xr_count_branches(motions)))
        REPORT(file, "table_length", motions, "there are %zu motions, but keys for %d are counted",
               xr_count_branches(motions), (int)xr_cell(stored, 0, 0));
    check_name_copies(file);
}

static void check_curves(lint *file, const xr_node *owner)
{
    XR_BRANCHES (curve, owner) {
        const xr_node *const keys = xr_record(curve, "key");
        const uint8_t *at = keys ? keys->data : NULL;
        for (size_t row = 1; keys && row < keys->count; row++) {
            const uint8_t *const before = at;
            const xr_column *const time = &keys->shape->columns[0];
            at += xr_row_size(keys->shape, at);
            if (xr_load_real(time, at) < xr_load_real(time, before)) {
                xr_report(&file->checker, "key_order", keys, row, "it is earlier than the last");
                break;
            }
        }
    }
}

void check_source_motions(lint *file)
{
    XR_BRANCHES (motion, xr_branch(file->root, "motions")) {
        if (xr_count_frames(motion) == 0 || !(xr_get_float(motion, "fps") > 0))
            REPORT(file, "frame_range", motion, "frames %d to %d at %g a second take no time",
                   (int)xr_get_integer(motion, "frame_start"),
                   (int)xr_get_integer(motion, "frame_end"), (double)xr_get_float(motion, "fps"));
        check_rates(file, motion);
        check_marks(file, motion);
        check_curves(file, motion);
        XR_BRANCHES (track, motion) {
            check_length(file, xr_record(track, "bone"), BONE_BUFFER);
            check_curves(file, track);
        }
    }
}
