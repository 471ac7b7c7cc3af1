#include "base/path.h"
#include "base/print_number.h"
#include "convert/sources.h"
#include "formats/level.h"
#include "formats/omf.h"
#include "game/archive.h"
#include "record/print.h"

static void put_count(xr_buffer *out, int64_t count)
{
    xr_put_byte(out, '\t');
    if (count == XR_NOT_APPLICABLE)
        xr_put_byte(out, '-');
    else
        xr_put_integer(out, count);
}

/* Only the level.geom beside a level knows the size of its progressive trees. */
static int64_t assembled_triangles(xr_job *job, const xr_file *level)
{
    const char *const path = level->name ? xr_sprintf(job->arena, "%s.geom", level->name) : NULL;
    xr_file geom = {.format = &xr_geom_format};
    xr_input input = {0};
    xr_error ignored = {0};
    const bool found = path && xr_input_open(&input, path, &ignored) &&
                       xr_input_all(&input, &geom.bytes, &ignored) &&
                       xr_decode_file(&geom, job->arena, &ignored);
    const int64_t triangles = xr_level_triangles(level->tree.root, found ? &geom.tree : NULL);
    xr_input_free(&input);
    return triangles;
}

/* Prints the row of an open archive, and closes it. */
static bool describe_archive(xr_job *job, xr_archive *archive)
{
    xr_put_file_cell(job->out, job->name);
    xr_putf(job->out, "\tarchive\t%s\t%ju\t-\t-\t-\t-\t-\n", archive->variant.name,
            (uintmax_t)archive->file.size);
    xr_archive_close(archive);
    return true;
}

/* An archive under another name, or from a pipe, has been read already and taken for chunks. */
static bool describe_as_archive(xr_job *job, const xr_file *file)
{
    const uint32_t id = xr_first_id(file->bytes);
    xr_error ignored = {0};
    xr_seekable copy;
    if (job->tool->format || file->format->signature->recognise ||
        (id != XR_ARCHIVE_DATA && id != XR_ARCHIVE_HEADER) || !xr_seekable_scratch(&copy, &ignored))
        return false;
    copy.size = file->bytes.size;
    if (!xr_write_at(&copy, 0, file->bytes, &ignored)) {
        xr_seekable_close(&copy);
        return false;
    }
    xr_archive archive;
    return xr_archive_open_file(&archive, job->arena, copy, &ignored) &&
           describe_archive(job, &archive);
}

static bool describe_file(xr_job *job, xr_file *file)
{
    enum { NONE = XR_NOT_APPLICABLE };
    xr_summary summary = {NONE, NONE, NONE, NONE, NONE, NONE};
    if (describe_as_archive(job, file))
        return true;
    if (!xr_load(job, file))
        return false;
    if (file->format->summarise)
        file->format->summarise(file->tree.root, &summary);
    if (summary.triangles == NONE && xr_branch(file->tree.root, "visuals"))
        summary.triangles = assembled_triangles(job, file);
    xr_put_file_cell(job->out, job->name);
    xr_putf(job->out, "\t%s", file->format->name);
    const int64_t counts[] = {summary.version,  (int64_t)file->bytes.size, summary.meshes,
                              summary.vertices, summary.triangles,         summary.bones,
                              summary.motions};
    for (size_t i = 0; i < XR_COUNT(counts); i++)
        put_count(job->out, counts[i]);
    xr_put_byte(job->out, '\n');
    return true;
}

/* An archive may be far larger than any file that is read whole. */
static bool describe_input(xr_job *job)
{
    const bool is_named_so = !job->tool->format && xr_has_archive_extension(job->path) &&
                             xr_status_of(job->path).is_file;
    xr_archive archive = {0};
    if (is_named_so && xr_archive_open(&archive, job->arena, job->path, &job->error))
        return describe_archive(job, &archive);
    if (archive.is_foreign)
        xr_forget(&job->error);
    return !xr_failed(&job->error) && xr_each_file(job, describe_file);
}

/* One column, whatever the number of values. */
static void put_column(xr_buffer *out, const xr_node *record)
{
    xr_buffer values = {0};
    if (record)
        xr_print_values(&values, record);
    for (size_t i = 1; i < values.size; i++)
        if (values.data[i] == '\t')
            values.data[i] = ',';
    xr_puts(out, values.size > 0 ? xr_buffer_string(&values) : "\t-");
    xr_buffer_free(&values);
}

static void describe_motion(xr_job *job, const xr_node *motion)
{
    const char *const name = xr_get_string(motion, "name");
    xr_put_file_cell(job->out, job->name);
    xr_putf(job->out, "\t%s", name[0] ? xr_as_cell(job->arena, name, XR_AS_STRING) : "-");
    put_count(job->out, (int64_t)xr_count_frames(motion));
    put_column(job->out, xr_record(motion, "speed"));
    put_column(job->out, xr_record(motion, "flags"));
    xr_put_byte(job->out, '\n');
}

static bool describe_motions(xr_job *job, xr_file *file)
{
    const xr_motion_file *const files =
        xr_load(job, file) ? xr_find_motion_files(job, job->context, file) : NULL;
    for (const xr_motion_file *at = files; at; at = at->next)
        XR_BRANCHES (motion, xr_branch(at->file.tree.root, "motions"))
            describe_motion(job, motion);
    return files != NULL;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-info",
        .usage = "[--motions [-G PLACE]] [--header] [-f FORMAT] [-j N] [-o FILE] [FILE|DIR...]",
        .summary = "Print one tab-separated row about each file, or each motion.",
        .example = "xr-info gamedata/meshes | sort -k7,7nr | head",
        .formats = xr_all_formats(),
    };
    xr_sources sources = {0};
    bool motions = false, header = false;
    const xr_option table[] = {
        {0, "motions", NULL, "a row for each motion, also those referred to", .flag = &motions},
        XR_OPTION_GAMEDATA(sources.gamedata),
        XR_OPTION_HEADER(header),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        XR_OPTION_OUTPUT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    const char *const heading =
        motions ? "file\tname\tframes\tspeed\tflags\n"
                : "file\tformat\tversion\tbytes\tmeshes\tvertices\ttriangles\tbones\tmotions\n";
    if (motions)
        xr_gamedata_open(&sources.gamedata, &tool);
    const int status = xr_run_tool(&tool, &(xr_work){.on_file = motions ? describe_motions : NULL,
                                                     .on_path = motions ? NULL : describe_input,
                                                     .context = &sources,
                                                     .heading = header ? heading : NULL,
                                                     .gathers = true});
    if (motions)
        xr_gamedata_close(&sources.gamedata);
    return status;
}
