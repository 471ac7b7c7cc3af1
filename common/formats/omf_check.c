#include "formats/omf.h"

#include "formats/shared_layouts.h"

size_t xr_count_tracks(const xr_node *root)
{
    size_t count = 0;
    XR_BRANCHES (partition, xr_branch(root, "partitions"))
        count += xr_max(xr_count_records(partition, "bone"), xr_count_records(partition, "track"));
    return count;
}

static void check_track_numbers(xr_checker *checker, const xr_node *root)
{
    const size_t count = xr_count_tracks(root);
    bool *const taken = XR_NEW(checker->arena, bool, count);
    XR_BRANCHES (partition, xr_branch(root, "partitions")) {
        XR_RECORDS (track, partition, "track") {
            const uint16_t index = (uint16_t)xr_cell(track, 0, 0);
            if (index >= count || taken[index]) {
                xr_report(checker, "track_index", track, 0,
                          "track %u is out of range or taken: %zu bones need each of 0 to %zu "
                          "once; renumber the `track` records",
                          index, count, count - 1);
                return;
            }
            taken[index] = true;
        }
    }
}

static void check_bone_names(xr_checker *checker, const xr_node *root, const xr_node *bones)
{
    xr_check_partition_bones(checker, root, bones);
    if (xr_count_tracks(root) != xr_count_branches(bones))
        xr_report(checker, "track_bone", xr_branch(root, "partitions"), 0,
                  "the motions have %zu tracks, the model %zu bones; compile them for it with "
                  "xr-omf2skls | xr-skls2omf --skeleton MODEL",
                  xr_count_tracks(root), xr_count_branches(bones));
}

void xr_check_motions(xr_checker *checker, const xr_node *root, const xr_node *bones)
{
    if (!xr_branch(root, "partitions"))
        return;
    check_track_numbers(checker, root);
    if (bones)
        check_bone_names(checker, root, bones);
    const size_t partitions = xr_count_branches(xr_branch(root, "partitions"));
    const size_t bone_count = xr_count_branches(bones);
    XR_BRANCHES (motion, xr_branch(root, "motions")) {
        if (xr_get_integer(motion, "bone_or_part") == XR_ALL_PARTS || !xr_record(motion, "flags"))
            continue;
        const xr_node *const target = xr_record(motion, "bone_or_part");
        const bool is_effect = xr_get_integer(motion, "flags") & XR_MOTION_FX;
        const size_t number = (size_t)xr_cell(target, 0, 0);
        if (is_effect && bones)
            xr_check_indices(checker, "bone_range", target, 0, 1, bone_count, "bones");
        else if (!is_effect && number >= partitions)
            xr_report(checker, "partition_range", target, 0,
                      "the motion plays on partition (bone part) %zu, but these are numbered from "
                      "0 and the file has %zu, so it does not play; set bone_or_part to one of "
                      "them, or to 65535 for the whole skeleton",
                      number, partitions);
    }
}
