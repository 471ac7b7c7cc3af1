#include "cli/load.h"

#include "base/memory.h"

enum { SNIFFED_BYTES = 4096 };

static bool recognise_and_act(xr_job *job, xr_file *file, xr_file_action *on_file)
{
    const xr_signature *const signature =
        job->tool->format ? job->tool->format : xr_identify(file->bytes, file->name);
    file->format = xr_find_format(&job->tool->formats, signature);
    if (file->format)
        return on_file(job, file);
    if (job->found)
        return true; /* one of many, and not asked for by name */
    if (xr_is_utf16(file->bytes))
        return xr_fail(&job->error, "the text is UTF-16; save it as UTF-8" XR_POWERSHELL_ADVICE);
    if (file->bytes.size == 0 && !signature->recognise)
        return xr_fail(&job->error,
                       "the input is empty; check the command that should have made it");
    return xr_fail_on_format(&job->error, signature, &job->tool->formats);
}

bool xr_each_file_in_records(xr_job *job, xr_file_action *on_file,
                             void (*between_files)(xr_job *job, xr_reader *reader))
{
    xr_reader reader;
    xr_reader_start(&reader, job->input);
    const char *const stream_name = job->name;
    if (!reader.has_line && !xr_failed(&reader.error))
        return xr_fail(
            &job->error,
            "there are no records in the input; check the commands before this one in the pipe");
    job->from_records = true;
    bool reader_error_said = false;
    while (reader.has_line) {
        xr_file file;
        bool done = xr_pack_text(&reader, &job->tool->formats, job->arena, job->input_encoder,
                                 &file, &job->error);
        reader_error_said = !done && strcmp(job->error.text, reader.error.text) == 0;
        job->several |= reader.has_line;
        job->name = file.name ? file.name : stream_name;
        if (done && xr_failed(&reader.error) && !job->several)
            break;
        if (!done && job->error.kind == XR_WRONG_FORMAT && (job->found || job->several))
            xr_clear_error(&job->error); /* one of many, and not asked for by name */
        else if (!done || !on_file(job, &file))
            xr_report_failure(job);
        job->name = stream_name;
        xr_end_file(job);
        if (between_files && reader.has_line)
            between_files(job, &reader);
    }
    return !xr_failed(&reader.error) || reader_error_said ||
           xr_fail(&job->error, "%s", reader.error.text);
}

/* If the input does not hold records, this reads all of it into `all`. */
static bool holds_records(xr_input *input, xr_bytes *all, xr_error *error)
{
    if (input->regular && input->length <= XR_LARGEST_FILE)
        return xr_input_all(input, all, error) && xr_is_record_stream(*all);
    if (xr_input_fill(input, SNIFFED_BYTES, error) &&
        xr_is_record_stream(xr_contents(&input->buffer)))
        return true;
    if (!xr_failed(error))
        xr_input_all(input, all, error);
    return false;
}

bool xr_each_file(xr_job *job, xr_file_action *on_file)
{
    xr_file file;
    file.name = job->name;
    file.has_source = false;
    if (!xr_open_job_input(job))
        return false;
    if (job->tool->format)
        xr_input_all(job->input, &file.bytes, &job->error);
    else if (holds_records(job->input, &file.bytes, &job->error))
        return xr_each_file_in_records(job, on_file, NULL);
    return !xr_failed(&job->error) && recognise_and_act(job, &file, on_file);
}

static void complain_of_damage(xr_job *job, const xr_file *file)
{
    if (xr_failed(&file->problem))
        xr_complain(job, "%s", file->problem.text);
}

void xr_load(xr_job *job, xr_file *file)
{
    if (!job->from_records)
        xr_decode_file(file, job->arena);
    complain_of_damage(job, file);
}

void xr_load_exactly(xr_job *job, xr_file *file)
{
    xr_decode_exactly(file, job->arena, job->encoder);
    complain_of_damage(job, file);
}

void xr_load_with(xr_job *job, xr_file *file, xr_decoding options)
{
    xr_decode_with(file, job->arena, options);
    complain_of_damage(job, file);
}

static bool read_binary_or_records(xr_input *input, const xr_formats *formats, xr_arena *arena,
                                   xr_encoder *encoder, xr_file *file, xr_error *error)
{
    if (holds_records(input, &file->bytes, error)) {
        xr_reader reader;
        xr_reader_start(&reader, input);
        if (xr_pack_text(&reader, formats, arena, encoder, file, error) && reader.has_line)
            xr_fail(error, "the records hold more than one file; dump only the one that is meant");
    } else if (!xr_failed(error)) {
        file->format = xr_recognise(file->bytes, file->name, formats, error);
    }
    if (xr_failed(error))
        return false;
    file->bytes.data = (const uint8_t *)xr_copy(arena, file->bytes.data, file->bytes.size);
    return true;
}

static void release_places(void *places)
{
    xr_places_close(places);
}

/* `path` is `ARCHIVE:NAME`. */
static bool read_archived(xr_arena *arena, const char *path, xr_bytes *bytes, xr_error *error)
{
    const char *const inside = xr_name_in_archive(path), *const name =
                                                             xr_name_from_disk(arena, inside);
    const char *archive = xr_copy(arena, path, (size_t)(inside - 1 - path));
    xr_places *const places = xr_places_open((xr_strings){&archive, 1}, error);
    if (!places)
        return false;
    xr_push_cleanup(release_places, places);
    const xr_asset_file *const file = name ? xr_find_asset(places, name, error) : NULL;
    const bool is_read =
        file ? xr_read_asset(file, arena, bytes, error)
             : xr_fail(error, "the archive has no such file; xr-db -t lists what it has");
    xr_pop_cleanup();
    return is_read;
}

static void release_encoder(void *encoder)
{
    xr_encoder_free(encoder);
}

bool xr_load_path(xr_arena *arena, const char *path, const xr_formats *formats, xr_file *file,
                  xr_error *error)
{
    xr_input input = {0};
    xr_encoder encoder = {0};
    xr_error cause = {0};
    xr_push_cleanup(xr_release_input, &input);
    xr_push_cleanup(release_encoder, &encoder);
    *file = (xr_file){.name = path};
    if (!xr_name_in_archive(path) || xr_path_exists(path)) {
        if (xr_input_open(&input, path, &cause))
            read_binary_or_records(&input, formats, arena, &encoder, file, &cause);
    } else if (read_archived(arena, path, &file->bytes, &cause)) {
        file->format = xr_recognise(file->bytes, path, formats, &cause);
    }
    if (!xr_failed(&cause)) {
        xr_decode_exactly(file, arena, &encoder);
        cause = file->problem;
    }
    file->name = path;
    xr_pop_cleanup();
    xr_pop_cleanup();
    return !xr_failed(&cause) || xr_fail(error, "%s: %s", path, cause.text);
}
