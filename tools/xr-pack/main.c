/* xr-pack encodes text records, checks the result, and writes it as a file. */
#include "parallel.h"

#include "cli/editing.h"

typedef struct {
    bool clean, force;
    size_t next_try; /* the line before which files are packed one by one */
} packing;

static bool write_file(xr_job *job, xr_file *file)
{
    if (job->tool->directory && !file->name)
        return xr_fail(&job->error, "-C needs the FILE: of each record; use xr-dump -H");
    return xr_write_edited(job, file, file->bytes, (xr_bytes){0});
}

static void share_out(xr_job *job, xr_reader *reader)
{
    packing *const options = job->context;
    if (reader->number > options->next_try)
        options->next_try = pack_on_all_threads(job, reader, write_file);
}

static bool pack_stream(xr_job *job)
{
    packing *const options = job->context;
    options->next_try = 0;
    job->input_encoder->clean = options->clean;
    job->input_encoder->force = options->force;
    if (!xr_input_open(job->input, job->path, &job->error))
        return false;
    prepare_for_threads(job->input);
    return xr_each_file_in_records(job, write_file, share_out);
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-pack",
        .usage = "[-o FILE | -C DIR | -i] [-n] [--overwrite] [--clean] [--force] [-j N] [RECORDS]",
        .summary = "Turn the text records of xr-dump back into files.",
        .example = "xr-dump a.ogf | sed 's/act_dogs_black/act_dogs_red/' | xr-pack -o b.ogf",
        .formats = xr_all_formats(),
    };
    packing options = {0};
    const xr_option table[] = {
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_IN_PLACE(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        {0, "clean", NULL, "drop stored values, tails and false compression bits",
         .flag = &options.clean},
        {0, "force", NULL, "write a file even if it fails the checks", .flag = &options.force},
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (tool.operands.count > 0 && xr_is_folder(tool.operands.items[0]))
        xr_usage_error(&tool, "%s is a folder; expected a file of records", tool.operands.items[0]);
    return xr_run_tool(&tool,
                       &(xr_work){.on_path = pack_stream, .context = &options, .serial = true});
}
