/* Converts compiled motions to version 3, the only one that Shadow of Chernobyl reads. That version
 * has no marks, and only 8-bit keys for positions. */
#include "join.h"

#include "convert/converter.h"
#include "formats/omf.h"
#include "model/compile.h"
#include "model/read.h"

/* A model whose vertices all have long tags is taken to be for SoC, which reads no others. */
static bool is_model_for_soc(const xr_node *root)
{
    XR_BRANCHES (child, xr_branch(root, "children"))
        if (strcmp(xr_get_string(xr_branch(child, "vertices"), "tag"), "long") != 0)
            return false;
    return true;
}

void choose_version(joiner *join, const xr_node *input, bool is_first)
{
    const xr_node *const root = join->result.tree.root;
    const int64_t given = xr_get_integer(xr_branch(input, "params"), "version");
    if (is_first)
        join->version = is_model_for_soc(root) ? xr_game_named("soc")->motions_version : given;
    else if (!join->version)
        join->version = xr_get_integer(xr_branch(root, "params"), "version");
    if (join->game && join->game->reads_older_motions && given > join->version)
        join->version = given;
}

static bool has_wide_keys(const xr_node *track)
{
    const int64_t flags = xr_get_integer(track, "track_flags");
    return flags & XR_FLOAT_KEYS || (flags & XR_TRANSLATION_PRESENT && flags & XR_TRANSLATION_16);
}

static void requantise(xr_tree *tree, xr_node *records, const xr_motion *motion,
                       const xr_track *track)
{
    xr_pose *const poses = XR_NEW(tree->arena, xr_pose, motion->frame_count);
    if (motion->frame_count == 0)
        return;
    for (size_t frame = 0; frame < motion->frame_count; frame++)
        poses[frame] = xr_pose_at(motion, track, (double)frame);
    xr_cut_after(records, NULL);
    xr_compile_track(tree, records, poses, motion->frame_count, XR_8_BITS);
}

bool lower_to_version_3(xr_job *job, const xr_node *root)
{
    joiner *const join = job->context;
    size_t marks = 0, tracks = 0;
    XR_BRANCHES (records, xr_branch(root, "motions")) {
        xr_motion motion = {0};
        size_t index = 0;
        marks += xr_count_records(records, "mark");
        remove_marks(records);
        XR_BRANCHES (track, records) {
            if (has_wide_keys(track)) {
                if (!motion.tracks && !xr_read_motion(&motion, job->arena, records, &job->error))
                    return false;
                requantise(&join->result.tree, track, &motion, &motion.tracks[index]);
                tracks++;
            }
            index++;
        }
    }
    xr_say_count(job, marks,
                 "the result is of version 3, for SoC, unless you use --game cop; marks left out");
    xr_say_count(job, tracks,
                 "the result is of version 3, for SoC, unless you use --game cop; tracks whose "
                 "translation is rounded to 8 bits");
    return true;
}

void remove_marks(xr_node *motion)
{
    xr_node *kept = NULL;
    for (xr_node *node = motion->first; node; node = node->next) {
        if (node->kind == XR_BRANCH ||
            xr_word_index("mark,newline,interval", xr_text_of(node->key)) < 0) {
            *(kept ? &kept->next : &motion->first) = node;
            kept = node;
        }
    }
    xr_cut_after(motion, kept);
}
