#include "db.h"

#include "record/escape.h"

static void start_row(xr_job *job)
{
    if (!job->several)
        return;
    xr_escape(job->out, xr_text_of(job->path), XR_AS_UTF8);
    xr_put_byte(job->out, '\t');
}

static void put_name(xr_buffer *out, const char *name)
{
    for (xr_text rest = xr_text_of(name); rest.data;) {
        xr_escape(out, xr_next_piece(&rest, '\\'), XR_AS_TEXT);
        if (rest.data)
            xr_put_byte(out, '/');
    }
}

void list_entries(xr_job *job, const xr_archive *archive)
{
    for (size_t i = 0; i < archive->count; i++) {
        const xr_archive_entry *const entry = &archive->entries[i];
        if (!is_wanted(job->context, entry) || entry->is_folder)
            continue;
        start_row(job);
        put_name(job->out, entry->name);
        xr_putf(job->out, "\t%u\t%u\t", entry->size, entry->stored_size);
        if (xr_table_has_crc(archive->variant.layout))
            xr_putf(job->out, "%08x\t%u\n", entry->crc, entry->offset);
        else
            xr_putf(job->out, "-\t%u\n", entry->offset);
        if (entry->damage)
            xr_complain(job, "%.200s: %s", xr_name_for_disk(job->arena, entry->name),
                        entry->damage);
    }
}

void describe_archive(xr_job *job, const xr_archive *archive)
{
    uintmax_t files = 0, bytes = 0;
    for (size_t i = 0; i < archive->count; i++) {
        const xr_archive_entry *const entry = &archive->entries[i];
        if (is_wanted(job->context, entry) && !entry->is_folder) {
            files++;
            bytes += entry->size;
        }
    }
    start_row(job);
    xr_putf(job->out, "variant\t%s\n", archive->variant.name);
    start_row(job);
    xr_putf(job->out, "files\t%ju\n", files);
    start_row(job);
    xr_putf(job->out, "bytes\t%ju\n", bytes);
    for (xr_text rest = archive->header, key, value; xr_next_header_value(&rest, &key, &value);) {
        start_row(job);
        xr_escape(job->out, key, XR_AS_TEXT);
        xr_put_byte(job->out, '\t');
        xr_escape(job->out, value, XR_AS_TEXT);
        xr_put_byte(job->out, '\n');
    }
}
