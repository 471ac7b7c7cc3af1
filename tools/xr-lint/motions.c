/* Checks the motions of a file: compiled ones in an .omf or .ogf, and source motions in an .skl,
 * .skls, .anm or .object. Their keys are checked in tracks.c and curves.c. */
#include "lint.h"

#include "formats/omf.h"
#include "formats/shared_layouts.h"
#include "model/compile.h"
#include "record/chunk.h"

bool has_capitals(const char *name)
{
    return strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL;
}

static void check_partitions(lint *file)
{
    /* Two bones of the same name share a track, and have been reported as bone_repeated. */
    const xr_node *const bones = xr_branch(file->root, "bones");
    const bool may_repeat = xr_names_of(file->arena, bones).count < xr_count_branches(bones);
    xr_names members = {.arena = file->arena};
    check_partition_count(file);
    XR_BRANCHES (partition, xr_branch(file->root, "partitions")) {
        check_length(file, xr_record(partition, "name"), XR_MOTION_NAME_BUFFER);
        XR_RECORDS (bone, partition, "bone") {
            check_length(file, bone, XR_MOTION_NAME_BUFFER);
            if (xr_names_add(&members, bone->text)->value++ > 0 && !may_repeat)
                REPORT(file, "track_bone", bone,
                       "the bone `%s` is listed twice in the partitions, so another bone has no "
                       "track and the game crashes; list each bone once",
                       escaped(file, bone->text));
            if (has_capitals(bone->text))
                REPORT(file, "track_bone", bone,
                       "the bone `%s` has capitals in its partition, so the game finds no such "
                       "bone and crashes; write it in lower case",
                       escaped(file, bone->text));
        }
    }
    if (members.count == 0 && !bones)
        REPORT(file, "track_bone", xr_branch(file->root, "partitions"),
               "the partitions list no bone, so the game crashes with any model; compile the "
               "motions again");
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
                   "the mark `%s` has %u intervals, and the game takes that number for a line end "
                   "and misreads what follows; add or remove one",
                   escaped(file, mark->text), count);
        const size_t row = count > 0 ? xr_first_unordered_interval(rows) : 0;
        if (row < count)
            WARN(file, "mark", mark,
                 "the mark `%s` has an interval from %g to %g s, which the game never reaches; put "
                 "the earlier times first",
                 escaped(file, mark->text), (double)xr_cell_float(rows, row, 0),
                 (double)xr_cell_float(rows, row, 1));
    }
}

static void check_rates(lint *file, const xr_node *motion)
{
    static const char *const keys[] = {"speed", "power", "accrue", "falloff"};
    for (size_t i = 0; i < XR_COUNT(keys); i++) {
        const float value = xr_get_float(motion, keys[i]);
        if (!(value >= 0 && value <= XR_MOST_MOTION_RATE))
            REPORT(file, "motion_rate", motion,
                   "the %s is %g, but the game clamps it to the range from 0 to %d; choose a value "
                   "in that range",
                   keys[i], (double)value, XR_MOST_MOTION_RATE);
    }
}

/* Each motion's keys start with a second copy of its name. */
static void check_name_copies(lint *file)
{
    const xr_chunk_location *const sites = (const void *)file->sites.data;
    bool differs = false;
    for (size_t i = 0; i < file->sites.size / sizeof(xr_chunk_location); i++) {
        if (!sites[i].name || strcmp(sites[i].name, "keys") != 0)
            continue;
        const char *const copy = (const char *)sites[i].payload;
        if (xr_same_name(copy, xr_get_string(sites[i].scope, "name")))
            continue;
        if (strlen(copy) >= XR_MOTION_NAME_BUFFER)
            REPORT(file, "name_length", sites[i].scope,
                   "the name stored with the keys has %zu bytes, and overruns the loader's buffer "
                   "for %d; " CLEANING,
                   strlen(copy), XR_MOTION_NAME_BUFFER - 1);
        else if (!differs)
            REPORT(file, "debug_build", sites[i].scope,
                   "the name stored with the keys is not that of the motion, which stops a debug "
                   "build of the game; " CLEANING);
        differs = true;
    }
}

/* The game keeps effects (fx) and other motions in two tables, so a name may be in both. */
static void check_repeated_name(lint *file, xr_names *names, const xr_node *motion)
{
    const uint32_t kind = xr_get_integer(motion, "flags") & XR_MOTION_FX ? 1 : 2;
    xr_named *const entry = xr_names_add(names, xr_get_string(motion, "name"));
    if (entry->value & kind)
        REPORT(file, "motion_repeated", motion,
               "an earlier motion has this name, so the game never plays this one; rename or "
               "remove one");
    entry->value |= kind;
}

/* The game needs a chunk of keys for each motion, and as many such chunks as the file counts. */
static void check_key_count(lint *file, const xr_node *motions)
{
    const xr_node *const stored = xr_record(motions, "stored_key_count");
    const xr_node *const surplus = xr_record(xr_branch(file->root, "motion_keys.chunk"), "raw");
    const uint32_t count = stored ? (uint32_t)xr_cell(stored, 0, 0) : 0;
    if (stored && (count < xr_count_branches(motions) || !surplus ||
                   !xr_top_chunk((xr_bytes){surplus->data, surplus->count}, count).data))
        REPORT(file, "table_length", motions,
               "there are %zu motions, but the file counts keys for %u, so the game "
               "crashes; " CLEANING,
               xr_count_branches(motions), count);
}

/* Any model that fits the file has a bone for each track, and no more. */
static void check_fx_bone(lint *file, const xr_node *motion, size_t tracks)
{
    const size_t bone = (size_t)xr_get_integer(motion, "bone_or_part");
    if (xr_get_integer(motion, "flags") & XR_MOTION_FX && bone != XR_ALL_PARTS && bone >= tracks)
        REPORT(file, "bone_range", motion,
               "the effect (fx) starts at bone %zu, but there are only %zu bones, so the game "
               "crashes when it plays it; correct its bone_or_part",
               bone, tracks);
}

void check_compiled_motions(lint *file)
{
    const xr_node *const motions = xr_branch(file->root, "motions");
    const xr_node *const params = xr_branch(file->root, "params");
    xr_names names = {.arena = file->arena};
    const size_t tracks = xr_count_tracks(file->root);
    const xr_game *const game = file->game;
    const int version = (int)xr_get_integer(params, "version");
    if (!game->reads_older_motions && version != game->motions_version)
        REPORT(file, "motion_version", params,
               "the motions are of version %d, and unpatched %s aborts on any but %d; %s", version,
               game->name, game->motions_version, porting_motions(file));
    check_partitions(file);
    if (xr_count_branches(motions) == 0 && is_format(file, "ogf"))
        WARN(file, "no_motions", motions,
             "the list of motions is empty, so the game has none to play; add one");
    XR_BRANCHES (motion, motions) {
        check_length(file, xr_record(motion, "name"), XR_MOTION_NAME_BUFFER);
        if (xr_count_frames(motion) == 0)
            REPORT(file, "no_frames", motion,
                   "the motion has no frames, so the game crashes when it plays it; remove it");
        check_repeated_name(file, &names, motion);
        check_rates(file, motion);
        check_marks(file, motion);
        if (is_format(file, "omf"))
            check_fx_bone(file, motion, tracks);
    }
    check_tracks(file, motions);
    if (xr_count_branches(motions) > XR_MOST_MOTIONS)
        REPORT(file, "debug_build", motions,
               "there are %zu motions, and a debug build of the game stops at more than %d; split "
               "them between files",
               xr_count_branches(motions), XR_MOST_MOTIONS);
    check_key_count(file, motions);
    check_name_copies(file);
}

void check_source_motions(lint *file)
{
    XR_BRANCHES (motion, xr_branch(file->root, "motions")) {
        const float fps = xr_get_float(motion, "fps");
        if (xr_count_frames(motion) == 0 || !(fps > 0) || isinf(fps))
            REPORT(file, "frame_range", motion,
                   "the motion runs from frame %d to %d at %g fps, so it has no length to play; "
                   "set frame_end after frame_start, and fps above 0",
                   (int)xr_get_integer(motion, "frame_start"),
                   (int)xr_get_integer(motion, "frame_end"), (double)fps);
        if (!is_format(file, "anm"))
            check_length(file, xr_record(motion, "name"), XR_MOTION_NAME_BUFFER);
        check_rates(file, motion);
        check_marks(file, motion);
        check_curves(file, motion, motion);
        XR_BRANCHES (track, motion) {
            check_length(file, xr_record(track, "bone"), XR_TRACK_NAME_BUFFER);
            check_curves(file, motion, track);
        }
    }
}
