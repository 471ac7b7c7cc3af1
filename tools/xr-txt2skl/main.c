/* xr-txt2skl makes source motions from a table of poses. rows.c parses the table; this file sorts
 * its rows into motions and tracks, and writes them. */
#include "table.h"

#include "base/sort.h"
#include "cli/result.h"
#include "model/write.h"

typedef struct {
    const char *to, *like;
    double fps; /* 0 if not given */
} options;

typedef struct {
    xr_job *job;
    xr_nodes like_motions; /* the motions of the file of --like */
    xr_names like_numbers;
    bool skeletal;
    xr_names world_oriented; /* the bones that have this flag in --like's motion */
} builder;

static int by_track_and_time(const void *left, const void *right)
{
    const pose_row *const a = left, *const b = right;
    if (a->motion_number != b->motion_number)
        return a->motion_number < b->motion_number ? -1 : 1;
    if (a->track_number != b->track_number)
        return a->track_number < b->track_number ? -1 : 1;
    return a->moment != b->moment ? (a->moment > b->moment) - (a->moment < b->moment)
                                  : (a->line > b->line) - (a->line < b->line);
}

/* Undoes xr-skl2txt's spelling of a name: `-` is the empty name, and a suffix such as ~2 only tells
 * apart two things of the same name. */
static const char *name_from(xr_job *job, const char *typed, size_t line)
{
    const char *const tilde = strrchr(typed, '~');
    const bool is_repeat = tilde && tilde[1] && !tilde[1 + strspn(tilde + 1, "0123456789")];
    const xr_text text = is_repeat ? xr_between(typed, tilde) : xr_text_of(typed);
    xr_buffer name = {0};
    xr_error cause = {0};
    if (!xr_is(text, "-") && !xr_unescape(&name, text, XR_AS_LABEL, &cause))
        xr_fail(&job->error, "line %zu: %s", line, cause.text);
    return xr_keep_string(job->arena, &name);
}

static void make_track(builder *build, xr_track *track, const pose_row *rows, size_t count)
{
    xr_job *const job = build->job;
    xr_sample *const samples = XR_NEW(job->arena, xr_sample, count);
    track->bone = name_from(job, rows->bone, rows->line);
    if (build->skeletal && !track->bone[0])
        xr_fail(&job->error,
                "line %zu: expected a bone; name one, or write an .anm, which has none",
                rows->line);
    track->world_oriented = xr_names_find(&build->world_oriented, track->bone) != NULL;
    for (size_t i = 0; i < count; i++) {
        const xr_vec3 angles = rows[i].has_angles
                                   ? rows[i].angles
                                   : xr_nearest_angles(xr_to_angles(rows[i].pose.rotation),
                                                       i ? samples[i - 1].angles : (xr_vec3){0});
        samples[i] = (xr_sample){(float)rows[i].moment, rows[i].pose.position, angles};
        if (i > 0 && samples[i].time == samples[i - 1].time)
            xr_fail(&job->error,
                    "line %zu: line %zu has the same motion, bone and time; delete one of them",
                    rows[i].line, rows[i - 1].line);
    }
    track->samples = samples;
    track->sample_count = count;
}

static void start_motion(builder *build, xr_motion *motion, const pose_row *first)
{
    const options *const wanted = build->job->context;
    motion->name = name_from(build->job, first->motion, first->line);
    const size_t number =
        build->like_motions.count == 1 ? 0 : xr_find_number(&build->like_numbers, motion->name);
    motion->records = xr_node_at(build->like_motions, number);
    if (wanted->like && !motion->records)
        xr_say(build->job, "%s has no motion `%s`, which gets the default flags and speed",
               wanted->like, first->motion);
    build->world_oriented = (xr_names){.arena = build->job->arena};
    XR_BRANCHES (track, motion->records)
        if (xr_get_integer(track, "bone_flags") & XR_WORLD_ORIENT)
            xr_names_add(&build->world_oriented, xr_get_string(track, "bone"));
    const float like_fps = xr_get_float(motion->records, "fps");
    motion->fps = wanted->fps > 0 ? (float)wanted->fps : like_fps > 0 ? like_fps : XR_GAME_FPS;
}

static bool make_motion(builder *build, xr_motion *motion, pose_row *rows, size_t count)
{
    double earliest = HUGE_VAL, latest = -HUGE_VAL;
    start_motion(build, motion, rows);
    for (size_t i = 0; i < count; i++) {
        rows[i].moment /= rows[i].has_time ? 1 : (double)motion->fps;
        earliest = fmin(earliest, rint(rows[i].moment * (double)motion->fps));
        latest = fmax(latest, rint(rows[i].moment * (double)motion->fps));
        motion->track_count += i == 0 || rows[i].track_number != rows[i - 1].track_number;
    }
    if (earliest < INT32_MIN || latest > INT32_MAX)
        return xr_fail(&build->job->error,
                       "line %zu: the motion `%s` runs from frame %.0f to %.0f, which does not fit "
                       "in 32 bits; use smaller times or a lower --fps",
                       rows->line, rows->motion, earliest, latest);
    xr_sort(rows, count, sizeof(pose_row), by_track_and_time);
    motion->first_frame = (int64_t)earliest;
    motion->frame_count = (size_t)(latest - earliest) + 1;
    motion->tracks = XR_NEW(build->job->arena, xr_track, motion->track_count);
    for (size_t start = 0, end = 0, track = 0; start < count; start = end) {
        while (end < count && rows[end].track_number == rows[start].track_number)
            end++;
        make_track(build, &motion->tracks[track++], rows + start, end - start);
    }
    if (!build->skeletal && motion->track_count > 1)
        xr_fail(&build->job->error,
                "an .anm moves one object, and the rows have %zu bones; keep the rows of one, or "
                "use --to skls",
                motion->track_count);
    return !xr_failed(&build->job->error);
}

static const xr_format *format_for(const xr_job *job, const pose_row *first)
{
    const options *const wanted = job->context;
    static const xr_format *const formats[] = {&xr_skls_format, &xr_skl_format, &xr_anm_format};
    const char *const extension = xr_extension(job->tool->output ? job->tool->output : "");
    const char *const name = wanted->to ? wanted->to : extension + (extension[0] == '.');
    const int32_t named = xr_word_index("skls,skl,anm", xr_text_of(name));
    if (named >= 0)
        return formats[named];
    return strcmp(first->bone, "-") == 0 ? &xr_anm_format : &xr_skls_format;
}

static bool write_motions(xr_job *job, pose_row *rows, size_t count)
{
    const options *const wanted = job->context;
    xr_file like = {0};
    if (count == 0)
        return xr_fail(&job->error,
                       "there are no rows of poses in it; xr-skl2txt --header shows their form");
    if (wanted->like && !xr_load_path(job->arena, wanted->like, XR_FORMATS(XR_FORMATS_WITH_MOTIONS),
                                      &like, &job->error))
        return false;
    const xr_node *const like_motions = xr_branch(like.tree.root, "motions");
    const xr_format *const format = format_for(job, rows);
    builder build = {job, xr_list_branches(job->arena, like_motions),
                     xr_names_of(job->arena, like_motions), .skeletal = format != &xr_anm_format};
    xr_tree tree;
    xr_node *const list =
        xr_add_branch(&tree, xr_start_records(&tree, job->arena, format), "motions");
    xr_sort(rows, count, sizeof(pose_row), by_track_and_time);
    if (format != &xr_skls_format && rows[count - 1].motion_number > 0)
        return xr_fail(
            &job->error,
            "an .%s holds one motion, and the rows have %u; keep the rows of one, or use --to skls",
            format->name, rows[count - 1].motion_number + 1);
    for (size_t start = 0, end = 0; start < count; start = end) {
        xr_motion motion = {0};
        while (end < count && rows[end].motion_number == rows[start].motion_number)
            end++;
        if (!make_motion(&build, &motion, rows + start, end - start))
            return false;
        xr_add_source_motion(&tree, list, &motion, build.skeletal);
    }
    return xr_write_records(job, job->tool->output ? job->tool->output : "-", tree.root);
}

static bool convert(xr_job *job)
{
    xr_bytes text = {0};
    xr_buffer rows = {0};
    const bool done =
        xr_input_open(job->input, job->path, &job->error) &&
        xr_input_all(job->input, &text, &job->error) &&
        read_rows(job, xr_skip_bom((xr_text){(const char *)text.data, text.size}), &rows) &&
        write_motions(job, (void *)rows.data, rows.size / sizeof(pose_row));
    xr_buffer_free(&rows);
    return done;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-txt2skl",
        .usage = "[--to skls|skl|anm] [--like FILE] [--fps N] [-o FILE] [-n] [ROWS]",
        .summary = "Turn rows of poses, as xr-skl2txt prints them, into a motion file.",
        .example = "xr-skl2txt a.skls | awk '{$4*=2}1' | xr-txt2skl --like a.skls -o slow.skls",
    };
    options wanted = {0};
    const char *fps = NULL;
    const xr_option table[] = {
        {0, "to", "skls|skl|anm", "the format (default: from -o, or else from the rows)",
         .text = &wanted.to},
        {0, "like", "FILE", "take flags, speed, marks and frame rate from this file's motions",
         .text = &wanted.like},
        {0, "fps", "N", "frames a second (default: 30)", .text = &fps},
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DRY_RUN(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    wanted.fps = xr_positive_number(&tool, "fps", fps, 0);
    if (xr_may_be_several_files(tool.operands))
        xr_usage_error(&tool, "expected one file of rows");
    return xr_run_tool(&tool, &(xr_work){.on_path = convert, .context = &wanted});
}
