/* xr-info prints a row of counts for each file, or with --motions a row for each motion.
 * textures.c has the listing of --textures, and listings.c those of --sounds and --items. */
#include "listings.h"
#include "textures.h"

#include "base/print_number.h"
#include "convert/load.h"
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

/* The triangle counts of a level's trees with several LODs are in the level.geom beside it. */
static int64_t count_level_triangles(xr_job *job, const xr_file *level)
{
    const xr_node *const root = level->tree.root;
    if (xr_level_version(root) <= XR_LAST_LEVEL_WITH_BUFFERS)
        return xr_level_triangles(job->arena, root, root);
    const char *const path = level->name ? xr_sprintf(job->arena, "%s.geom", level->name) : NULL;
    xr_file geom = {.format = &xr_geom_format};
    const bool found = path && xr_read_near_input(job, path, &geom.bytes, &(xr_error){0});
    if (found)
        xr_decode_file(&geom, job->arena);
    return xr_level_triangles(job->arena, root, found ? geom.tree.root : NULL);
}

/* An archive from a pipe, or without an archive's extension, has been read into memory and looks
 * like plain chunks. Archives are read only from files, so this copies it to a scratch file. */
static bool describe_if_archive(xr_job *job, const xr_file *file)
{
    const uint32_t id = xr_first_chunk_id(file->bytes);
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
    if (!xr_archive_open_file(&archive, job->arena, copy, &ignored))
        return false;
    xr_put_file_cell(job->out, job->name);
    xr_putf(job->out, "\tarchive\t%s\t%zu\t-\t-\t-\t-\t-\n", archive.variant.name,
            file->bytes.size);
    xr_archive_close(&archive);
    return true;
}

static bool describe_file(xr_job *job, xr_file *file)
{
    enum { NONE = XR_NOT_APPLICABLE };
    xr_summary summary = {NONE, NONE, NONE, NONE, NONE, NONE};
    if (describe_if_archive(job, file))
        return true;
    xr_load_with(job, file, xr_skimming(NULL));
    if (file->format->summarise)
        file->format->summarise(file->tree.root, &summary);
    if (summary.triangles == NONE && xr_branch(file->tree.root, "visuals"))
        summary.triangles = count_level_triangles(job, file);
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

/* Prints all values of a record as one column, with commas between them. */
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
    xr_load(job, file); /* only the keys show that a count of frames is right */
    const xr_motion_files files = xr_find_motion_files(job, job->context, file);
    for (size_t i = 0; i < files.count; i++)
        XR_BRANCHES (motion, xr_branch(files.items[i].tree.root, "motions"))
            describe_motion(job, motion);
    return files.count > 0;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-info",
        .usage = "[--motions [-G PLACE] | --textures | --sounds | --items] [--header] [-f FORMAT] "
                 "[-j N] [-o FILE] "
                 "[FILE|DIR...]",
        .summary = "Print one tab-separated row about each file, motion, texture, sound or item.",
        .example = "xr-info gamedata/meshes | sort -k7,7nr | head",
        .formats = xr_all_formats(),
    };
    xr_load_options options = {0};
    bool motions = false, textures = false, sounds = false, items = false, header = false;
    const xr_option table[] = {
        {0, "motions", NULL, "print a row for each motion, also in referenced files",
         .flag = &motions},
        {0, "textures", NULL, "print a row for each texture: format, size, mips and alpha",
         .flag = &textures},
        {0, "sounds", NULL, "print a row for each sound: length, distances and volume",
         .flag = &sounds},
        {0, "items", NULL, "print a row for each item of a library such as particles.xr",
         .flag = &items},
        XR_OPTION_GAMEDATA(options.gamedata),
        XR_OPTION_HEADER(header),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        XR_OPTION_OUTPUT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (motions + textures + sounds + items > 1)
        xr_usage_error(
            &tool,
            "--motions, --textures, --sounds and --items print different columns; choose one");
    if (sounds || items)
        return sounds ? list_sounds(&tool, header) : list_items(&tool, header);
    if (textures)
        return list_textures(&tool, header);
    const char *const heading =
        motions ? "file\tname\tframes\tspeed\tflags\n"
                : "file\tformat\tversion\tbytes\tmeshes\tvertices\ttriangles\tbones\tmotions\n";
    if (motions)
        xr_gamedata_open(&options.gamedata, &tool);
    const int status =
        xr_run_tool(&tool, &(xr_work){.on_file = motions ? describe_motions : describe_file,
                                      .context = &options,
                                      .heading = header ? heading : NULL,
                                      .gathers = true});
    if (motions)
        xr_gamedata_close(&options.gamedata);
    return status;
}
