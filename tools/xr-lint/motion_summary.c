/* Reads an .omf once, and keeps what is needed to compare it with each model that refers to it. */
#include "fitting.h"

#include "formats/omf.h"
#include "formats/shared_layouts.h"
#include "game/motion_limits.h"
#include "model/read.h"
#include "record/chunk.h"

enum { KEYS = 14, PARAMS = 15 }; /* chunks */

static void note_partitions(motion_file *motions, const xr_node *root, xr_arena *scratch)
{
    xr_names numbers = {.arena = scratch};
    uint32_t number = 0;
    XR_BRANCHES (partition, xr_branch(root, "partitions")) {
        XR_RECORDS (bone, partition, "bone")
            xr_names_add(&numbers, bone->text)->value = number;
        number++;
    }
    for (size_t i = 0; i < motions->count; i++)
        motions->tracks[i].partition = xr_names_add(&numbers, motions->tracks[i].bone)->value;
}

static void note_motions(motion_file *motions, const xr_node *root, xr_arena *scratch)
{
    const xr_nodes all = xr_list_branches(scratch, xr_branch(root, "motions"));
    for (size_t i = 0; i < all.count; i++) {
        const int64_t bone = xr_get_integer(all.items[i], "bone_or_part");
        if (xr_get_integer(all.items[i], "flags") & XR_MOTION_FX && bone != XR_ALL_PARTS &&
            (size_t)bone < motions->count)
            motions->tracks[bone].starts_fx = true;
    }
    const size_t wanted = xr_min(all.count, MOST_SAMPLES);
    for (size_t i = 0; i < wanted; i++) {
        xr_motion motion;
        if (!xr_read_motion(&motion, scratch, all.items[i * all.count / wanted], &(xr_error){0}) ||
            motion.frame_count == 0 || motion.track_count < motions->count)
            continue;
        for (size_t j = 0; j < motions->count; j++)
            motions->tracks[j].samples[motions->sample_count] =
                xr_pose_at(&motion, &motion.tracks[j], 0);
        motions->sample_count++;
    }
}

static void note_fault(void *context, const xr_fault *fault)
{
    *(bool *)context |= strcmp(fault->rule, "track_index") == 0;
}

const void *summarise_motions(xr_arena *keep, const xr_file *asset, const char *problem)
{
    motion_file *const motions = XR_NEW(keep, motion_file, 1);

    motions->lacks_keys =
        xr_top_chunk(asset->bytes, PARAMS).size > 0 && xr_top_chunk(asset->bytes, KEYS).size == 0;
    if ((motions->problem = problem))
        return motions;
    xr_arena *const scratch = asset->tree.arena;
    const xr_strings names = xr_track_names(scratch, asset->tree.root);
    bool is_misnumbered = false;
    const xr_fault fault = xr_motions_fault(scratch, asset->tree.root);
    if (fault.message)
        motions->fault =
            (xr_fault){.rule = fault.rule, .message = copy_string(keep, fault.message)};
    motions->tracks = XR_NEW(keep, track, names.count);
    for (; motions->count < names.count; motions->count++)
        motions->tracks[motions->count].bone = copy_string(keep, names.items[motions->count]);
    xr_check_motions(&(xr_checker){scratch, note_fault, &is_misnumbered}, asset->tree.root, NULL);
    if (is_misnumbered)
        motions->problem = xr_sprintf(
            keep, "%s: the numbers of its tracks are repeated or out of range", asset->name);
    note_partitions(motions, asset->tree.root, scratch);
    note_motions(motions, asset->tree.root, scratch);
    return motions;
}
