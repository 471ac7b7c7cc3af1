/* xr-skl2txt prints the poses of motions as a table, for awk, a spreadsheet or xr-txt2skl. */
#include "base/print_number.h"
#include "cli/run.h"
#include "game/asset_name.h"
#include "model/read.h"

#include <stdatomic.h>
#include <stdio.h>

typedef struct {
    xr_globs motions, bones;
    double fps; /* 0 for each motion's own */
    bool euler;
    atomic_bool matched;
} sampling;

/* Spells a name as one cell. An empty name becomes `-`, and repeats get ~2, ~3 and so on. */
static const char *spell(xr_job *job, xr_names *seen, const char *name)
{
    xr_named *const entry = xr_names_add(seen, name);
    const char *const text = name[0] ? xr_as_cell(job->arena, name, XR_AS_LABEL) : "-";
    return ++entry->value > 1 ? xr_sprintf(job->arena, "%s~%u", text, entry->value) : text;
}

static void put_floats(xr_buffer *out, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        xr_put_byte(out, '\t');
        xr_put_float(out, values[i] + 0.0F); /* the sum turns -0 into 0 */
    }
}

static void put_track(xr_job *job, const xr_motion *motion, const xr_track *track, const char *head)
{
    sampling *const options = job->context;
    const double fps = options->fps > 0 ? options->fps : (double)motion->fps,
                 step = (double)motion->fps / fps;
    const double start = (double)motion->first_frame, end = start + (double)motion->frame_count - 1;
    xr_vec3 angles = {0};
    for (int64_t frame = (int64_t)ceil(start / step - 1e-6); (double)frame <= end / step + 1e-6;
         frame++) {
        const xr_pose pose = xr_pose_at(motion, track, (double)frame * step - start);
        const xr_vec3 at = pose.position;
        const xr_quat turn = pose.rotation;
        xr_puts(job->out, head);
        xr_put_integer(job->out, frame);
        put_floats(job->out, (const float[]){(float)((double)frame / fps), at.x, at.y, at.z}, 4);
        if (options->euler) {
            angles = xr_angles_at(motion, track, (double)frame * step - start, angles);
            put_floats(job->out, (const float[]){angles.y, angles.x, angles.z}, 3);
        } else {
            put_floats(job->out, (const float[]){turn.x, turn.y, turn.z, turn.w}, 4);
        }
        xr_put_byte(job->out, '\n');
    }
    options->matched = true;
}

static bool put_motion(xr_job *job, const xr_node *records, const char *name)
{
    const sampling *const options = job->context;
    xr_motion motion;
    if (!xr_read_motion(&motion, job->arena, records, &job->error))
        return false;
    const double ratio = options->fps / (double)motion.fps;
    if (ratio * (double)(motion.frame_count * motion.track_count) > XR_MOST_POSES ||
        ratio * fabs((double)motion.first_frame) > INT32_MAX)
        return xr_fail(
            &job->error,
            "the motion `%s`: at this rate it is past the limit of %d poses; use a lower --fps",
            name, XR_MOST_POSES);
    xr_names seen = {.arena = job->arena};
    for (const xr_track *track = motion.tracks; track < motion.tracks + motion.track_count;
         track++) {
        const char *const head =
            xr_sprintf(job->arena, "%s\t%s\t", name, spell(job, &seen, track->bone));
        if (xr_is_selected(options->bones, track->bone))
            put_track(job, &motion, track, head);
    }
    return true;
}

/* Among several inputs, the motion of an .skl or .anm is named after its file, as in the game. */
static const char *name_of(xr_job *job, const xr_file *file, const xr_node *records)
{
    const char *const name = xr_has_format(file, "skl,anm") && job->several
                                 ? xr_name_after_file(job->arena, file->name)
                                 : NULL;
    return name ? name : xr_get_string(records, "name");
}

static bool put_file(xr_job *job, xr_file *file)
{
    const sampling *const options = job->context;
    xr_load(job, file);
    const xr_node *const motions = xr_branch(file->tree.root, "motions");
    if (!xr_first(motions) && !job->several)
        return xr_fail(
            &job->error,
            "there are no motions in it; xr-dump -k motion_ref names the files that it uses");
    xr_names seen = {.arena = job->arena};
    XR_BRANCHES (records, motions) {
        const char *const name = name_of(job, file, records);
        const char *const spelled = spell(job, &seen, name);
        if (xr_is_selected(options->motions, name) && !put_motion(job, records, spelled))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-skl2txt",
        .usage = "[-m GLOB] [-b GLOB] [--fps N] [--euler] [--header] [-f FORMAT] [-j N] [-o FILE] "
                 "[FILE|DIR...]",
        .summary = "Print the poses of motions, one tab-separated row for each frame and bone.",
        .example = "xr-skl2txt -m walk -b bip01 --header dog.omf",
        .formats = {{XR_FORMATS_WITH_MOTIONS}},
    };
    sampling options = {0};
    const char *fps = NULL;
    bool header = false;
    const xr_option table[] = {
        XR_OPTION_MOTIONS(options.motions),
        XR_OPTION_BONES(options.bones),
        {0, "fps", "N", "sample N times a second (default: the motion's rate)", .text = &fps},
        {0, "euler", NULL, "heading, pitch and bank in place of a quaternion",
         .flag = &options.euler},
        XR_OPTION_HEADER(header),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        XR_OPTION_OUTPUT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    options.fps = xr_positive_number(&tool, "fps", fps, 0);
    const char *const heading = options.euler
                                    ? "motion\tbone\tframe\ttime\tx\ty\tz\theading\tpitch\tbank\n"
                                    : "motion\tbone\tframe\ttime\tx\ty\tz\tqx\tqy\tqz\tqw\n";
    const int status = xr_run_tool(&tool, &(xr_work){.on_file = put_file,
                                                     .context = &options,
                                                     .heading = header ? heading : NULL,
                                                     .gathers = true});
    if (status != XR_EXIT_OK || options.matched)
        return status;
    fprintf(stderr,
            "%s: no motion and bone match -m and -b; xr-info --motions lists the motions, and "
            "xr-dump -k name the bones\n",
            tool.name);
    return XR_EXIT_BAD_INPUT;
}
