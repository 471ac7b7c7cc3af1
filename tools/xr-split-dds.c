/* xr-split-dds splits DDS textures into the pieces that CryEngine streams. It first makes a plan,
 * which lists the runs of bytes (spans) of each piece, and only then names and writes the pieces.
 */
#include "base/cleanup.h"
#include "base/path.h"
#include "cli/listed_path.h"
#include "convert/converter.h"
#include "convert/split_sets.h"
#include "os/process.h"

typedef struct {
    bool new_layout, trim, force;
    const xr_held_signals *held; /* set if several threads may replace files */
} splitting;

typedef struct {
    int32_t number;
    bool is_alpha;
    xr_spans spans;
    const char *path; /* NULL if an identical file is there already */
    bool replaces;
} piece;

typedef struct {
    xr_job *job;
    const splitting *options;
    xr_span_source file;
    piece pieces[2 * XR_DDS_MOST_MIPS]; /* each head after its parts, and the main head last */
    size_t count;
} split_plan;

typedef struct {
    xr_dds dds;
    bool is_alpha;
    xr_bytes kept[2]; /* the bytes after the mips, before and after the alpha's chunk */
} texture;

static xr_spans *start_piece(split_plan *plan, int32_t number, bool is_alpha)
{
    plan->pieces[plan->count] = (piece){.number = number, .is_alpha = is_alpha};
    return &plan->pieces[plan->count++].spans;
}

static void add_mips(split_plan *plan, xr_spans *spans, const xr_dds *dds, uint32_t first,
                     uint32_t end)
{
    for (uint32_t face = 0; face < dds->faces; face++)
        xr_add_span(spans,
                    xr_slice_at(&plan->file, dds->pixels.data + xr_dds_offset(dds, first, face),
                                xr_dds_run_size(dds, first, end)));
}

static void mark_as_split(xr_dds *dds)
{
    if (!xr_dds_is_cryengine(dds->header)) {
        xr_set_u32(dds->header + XR_DDS_SIGNATURE, xr_u32("FYRC"));
        dds->header[XR_DDS_PERSISTENT_MIPS] = 0;
    }
    xr_set_u32(dds->header + XR_DDS_IMAGE_FLAGS, dds->image_flags | XR_CRY_SPLIT);
}

/* CryEngine's texture compiler keeps no mip narrower than 4 pixels, unless it is the only one. */
static void trim_mips(split_plan *plan, xr_dds *dds)
{
    uint32_t kept = 1;
    while (kept < dds->mips && xr_min(dds->width, dds->height) >> kept >= 4)
        kept++;
    if (kept == dds->mips)
        return;
    xr_say_count(plan->job, dds->mips - kept, "mips under 4 pixels are left out");
    dds->mips = kept;
    xr_set_u32(dds->header + XR_DDS_MIPS, kept);
}

static uint32_t count_parts(split_plan *plan, const texture *whole, const xr_dds *head)
{
    const uint32_t parts =
        head->depth > 1 && !plan->options->new_layout ? 0 : xr_dds_usual_parts(head);
    const size_t kept = whole->kept[0].size + whole->kept[1].size;
    if (parts == 0 || kept < head->faces * xr_dds_run_size(head, 0, parts))
        return parts;
    xr_say(plan->job,
           "it gets no parts, and the head holds all of the texture: with the %zu bytes after the "
           "mips, a smaller head would be mistaken for a whole file",
           kept);
    return 0;
}

static void add_texture(split_plan *plan, const texture *whole)
{
    xr_dds head = whole->dds;
    if (plan->options->new_layout)
        mark_as_split(&head);
    if (plan->options->trim)
        trim_mips(plan, &head);
    const uint32_t parts = count_parts(plan, whole, &head);
    for (uint32_t mip = 0; mip < parts; mip++)
        add_mips(plan, start_piece(plan, (int32_t)(parts - mip), whole->is_alpha), &whole->dds, mip,
                 mip + 1);

    const size_t skipped = whole->is_alpha ? XR_DDS_MAGIC_SIZE : 0,
                 size = head.header_size - skipped;
    const char *const header = xr_copy(plan->job->arena, head.header + skipped, size);
    xr_spans *const spans =
        start_piece(plan, plan->options->new_layout ? XR_UNNUMBERED : 0, whole->is_alpha);
    xr_add_span(spans, xr_memory_span(header, size));
    add_mips(plan, spans, &whole->dds, parts, head.mips);
    for (size_t i = 0; i < XR_COUNT(whole->kept); i++)
        if (whole->kept[i].size > 0)
            xr_add_span(spans, xr_slice_at(&plan->file, whole->kept[i].data, whole->kept[i].size));
}

static bool parse_whole(xr_bytes bytes, xr_dds *dds, xr_error *error)
{
    if (!xr_dds_parse(bytes, dds, error))
        return false;
    if (dds->format.block_bytes == 0)
        return xr_fail(error,
                       "the pixel format %s is not known, so its mips cannot be told apart; save "
                       "the texture in a format that xr-dds(5) lists",
                       dds->format.name);
    /* Some mergers leave the flag set, but a flagged file that needs no parts is a head. */
    if (dds->first_mip > 0 || xr_dds_lacks_magic(bytes) ||
        (dds->image_flags & XR_CRY_SPLIT && xr_dds_usual_parts(dds) == 0))
        return xr_fail(error,
                       "this is the head of a split texture; merge it first with xr-merge-dds");
    return true;
}

static bool add_alpha(split_plan *plan, xr_bytes bytes)
{
    texture alpha = {.is_alpha = true};
    xr_error cause = {0};
    xr_dds_trailer trailer;
    if (!parse_whole(bytes, &alpha.dds, &cause))
        return xr_fail(&plan->job->error, "its attached alpha: %s", cause.text);
    if (!xr_dds_parse_trailer(alpha.dds.rest, &trailer) || trailer.count > 0)
        alpha.kept[0] = alpha.dds.rest;
    add_texture(plan, &alpha);
    return true;
}

static bool plan_split(split_plan *plan)
{
    texture whole = {0};
    xr_dds_trailer trailer;
    if (!parse_whole(plan->file.bytes, &whole.dds, &plan->job->error))
        return false;
    if (plan->options->new_layout && whole.dds.faces == 36 &&
        !xr_dds_is_cryengine(whole.dds.header) && xr_u32(whole.dds.header + XR_DDS_ARRAY_SIZE) == 6)
        return xr_fail(
            &plan->job->error,
            "in the new layout, an array of six cubemaps would be read as one; leave out --new");
    const xr_bytes rest = whole.dds.rest;
    const bool has_trailer = xr_dds_parse_trailer(rest, &trailer);
    const xr_bytes alpha = trailer.alpha;
    if (alpha.data && !add_alpha(plan, alpha))
        return false;
    if (alpha.data && trailer.count > 1) {
        const uint8_t *const after = alpha.data + alpha.size;
        whole.kept[0] =
            (xr_bytes){rest.data, (size_t)(alpha.data - rest.data) - XR_DDS_CHUNK_HEADER};
        whole.kept[1] = (xr_bytes){after, (size_t)(rest.data + rest.size - after)};
    } else if (!alpha.data && !(plan->options->trim && has_trailer && trailer.count == 0)) {
        whole.kept[0] = rest;
    }
    add_texture(plan, &whole);
    return true;
}

/* Returns the x.dds that the pieces are named after, or NULL after an error. */
static const char *output_stem(xr_job *job, const splitting *options)
{
    const char *stem = job->name;
    if (job->tool->directory && job->name && !options->new_layout) {
        /* The old layout writes no x.dds, so the path that must be free is that of x.dds.0. */
        stem = xr_result_path(job, xr_sprintf(job->arena, "%s.0", xr_extension(job->name)));
        stem = stem ? xr_with_extension(job->arena, stem, "") : NULL;
    } else if (job->tool->output || job->tool->directory) {
        stem = xr_result_path(job, NULL);
    } else if (!job->name || job->from_records) {
        xr_fail(&job->error, "a stream has no place to write beside; use -o FILE or -C DIR");
        return NULL;
    }
    if (!stem || xr_is_any_case(xr_text_of(xr_extension(stem)), ".dds"))
        return stem;
    xr_fail(&job->error, "pieces are named after an x.dds, which %s is not; use -o x.dds", stem);
    return NULL;
}

static bool choose_destination(xr_job *job, piece *file, const char *stem)
{
    const splitting *const options = job->context;
    const char *const wanted = xr_member_path(job->arena, stem, file->number, file->is_alpha);
    if (xr_is_same_file(wanted, job->path))
        return xr_fail(&job->error, "the head would replace the input; use -C DIR or -o FILE");
    if (xr_spans_match_file(&file->spans, wanted, &job->error))
        return true;
    const bool exists = xr_path_exists(wanted);
    if (exists && !xr_status_of(wanted).is_file)
        xr_fail(&job->error, "%s is in the way and is not a file; move it, or use -C DIR", wanted);
    if (exists && !options->force)
        xr_fail(&job->error, "%s exists and is different; --force replaces it", wanted);
    file->path = wanted;
    file->replaces = exists;
    return !xr_failed(&job->error);
}

static bool is_planned(const split_plan *plan, int32_t number, bool is_alpha)
{
    for (size_t i = 0; i < plan->count; i++)
        if (plan->pieces[i].number == number && plan->pieces[i].is_alpha == is_alpha)
            return true;
    return false;
}

static void report_left_over(const split_plan *plan, const char *stem, bool is_alpha)
{
    for (int32_t number = is_alpha ? XR_UNNUMBERED : 0; number < XR_DDS_MOST_MIPS; number++) {
        const char *const path = xr_member_path(plan->job->arena, stem, number, is_alpha);
        if (!is_planned(plan, number, is_alpha) && xr_path_exists(path))
            xr_say(plan->job,
                   "%s is left over from another version; remove it, or a merge may take it for "
                   "part of this one",
                   path);
    }
}

static bool add_piece(xr_job *job, xr_file_batch *batch, const piece *file)
{
    if (job->tool->dry_run)
        return xr_write_spans(job, file->path, &file->spans, false);
    xr_buffer *const out = xr_open_result(job, file->path, true);
    if (!out || !xr_put_spans(out, &file->spans, &job->error))
        return false;
    const bool is_added = xr_batch_add(batch, job->result, &job->error);
    job->result = NULL;
    return is_added;
}

/* Writes all pieces or none, since a mix of two versions would merge without any complaint. */
static bool write_pieces(const split_plan *plan)
{
    xr_job *const job = plan->job;
    xr_file_batch batch = {.arena = job->arena};
    xr_push_cleanup(xr_release_batch, &batch);
    bool done = true;
    for (size_t i = 0; done && i < plan->count; i++)
        done = !plan->pieces[i].path || add_piece(job, &batch, &plan->pieces[i]);
    done = done && xr_batch_commit(&batch, &job->error);
    xr_pop_cleanup();
    for (size_t i = 0; done && !job->tool->dry_run && i < plan->count; i++) {
        if (plan->pieces[i].replaces)
            xr_list_path(job->out, plan->pieces[i].path);
    }
    return done;
}

static bool split(xr_job *job, xr_file *file)
{
    const splitting *const options = job->context;
    if (options->held && xr_is_asked_to_end(options->held))
        return true;
    split_plan plan = {job, options, .file = xr_span_source_of(job->input, job->path, file->bytes)};
    const char *const stem = plan_split(&plan) ? output_stem(job, options) : NULL;
    bool done = stem != NULL;
    for (size_t i = plan.count; done && i-- > 0;)
        done = choose_destination(job, &plan.pieces[i], stem);
    done = done && write_pieces(&plan);
    if (done) {
        report_left_over(&plan, stem, false);
        report_left_over(&plan, stem, true);
    }
    for (size_t i = 0; i < plan.count; i++)
        xr_spans_free(&plan.pieces[i].spans);
    return done;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-split-dds",
        .usage = "[-o FILE | -C DIR] [--new] [--trim] [--force] [-n] [-j N] [FILE|DIR...]",
        .summary = "Split DDS textures into a head and parts, as CryEngine streams them.",
        .example = "xr-split-dds -C mod wall_diff.dds",
        .formats = {{&xr_dds_format}},
    };
    splitting options = {0};
    const xr_option table[] = {
        {'o', "output", "FILE", "name the pieces after FILE, an x.dds", .text = &tool.output},
        XR_OPTION_DIRECTORY(tool),
        {0, "new", NULL, "the new layout, whose head is x.dds and not x.dds.0",
         .flag = &options.new_layout},
        {0, "trim", NULL, "drop mips under 4 pixels and an empty trailer", .flag = &options.trim},
        {0, "force", NULL, "replace existing files that are different", .flag = &options.force},
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_allow_many_open_files();
    const xr_work work = {.on_file = split, .context = &options};
    if (!options.force || !xr_may_be_several_files(tool.operands))
        return xr_run_tool(&tool, &work);
    /* A batch holds signals off only its own thread, so here Ctrl-C waits for all that are begun.
     */
    const xr_held_signals held = xr_hold_signals();
    options.held = &held;
    const int status = xr_run_tool(&tool, &work);
    xr_release_signals(&held);
    return status;
}
