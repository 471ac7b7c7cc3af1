/* Prints the tab-separated rows of -t and --info. */
#include "db.h"

#include "record/escape.h"

static void start_row(xr_job *job)
{
    if (!job->several)
        return;
    xr_put_file_cell(job->out, job->path);
    xr_put_byte(job->out, '\t');
}

static void put_name(xr_buffer *out, const char *name)
{
    xr_text rest = xr_text_of(name);
    xr_put_cell(out, xr_next_piece(&rest, '\\'), XR_AS_TEXT);
    while (rest.data) {
        xr_put_byte(out, '/');
        xr_escape(out, xr_next_piece(&rest, '\\'), XR_AS_TEXT);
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

/* Quoted text is how a header usually names its creator, and is a safe cell as it stands, unless
 * a spreadsheet that takes the quotes off would find a formula. */
static void put_value(xr_buffer *out, xr_text value)
{
    const bool is_plain_quotation = value.size > 2 && value.data[0] == '"' &&
                                    memchr(value.data + 1, '"', value.size - 1) &&
                                    !strchr("=+-@\" \t", value.data[1]);
    (is_plain_quotation ? xr_escape : xr_put_cell)(out, value, XR_AS_TEXT);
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
        xr_put_cell(job->out, key, XR_AS_TEXT);
        xr_put_byte(job->out, '\t');
        put_value(job->out, value);
        xr_put_byte(job->out, '\n');
    }
}
