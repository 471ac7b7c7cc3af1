/* Writes one new archive: its header, the data of its members, and its table. */
#include "db.h"

#include "compress/crc32.h"
#include "compress/lzhuf.h"
#include "compress/lzo.h"

enum { CHUNK_HEADER = 8, LEAST_GAIN = 16, PIECE = 128 * 1024 };

typedef struct {
    xr_job *job;
    const db_options *options;
    members part;
    const char *path;
    xr_seekable file;
    uint64_t end;
    xr_names contents; /* from a size and CRC to the first member with them, counted from 1 */
    xr_buffer packed;
} volume;

static bool put_at(volume *v, uint64_t offset, xr_bytes bytes)
{
    xr_error cause = {0};
    return xr_write_at(&v->file, offset, bytes, &cause) ||
           xr_fail(&v->job->error, "%s: %s", v->path, cause.text);
}

static bool append(volume *v, xr_bytes bytes)
{
    v->end += bytes.size;
    return put_at(v, v->end - bytes.size, bytes);
}

static bool put_chunk_header(volume *v, uint64_t offset, uint32_t id, uint64_t size)
{
    const uint32_t words[] = {id, (uint32_t)size};
    return put_at(v, offset, (xr_bytes){(const uint8_t *)words, sizeof words});
}

static bool append_chunk(volume *v, uint32_t id, xr_bytes payload)
{
    v->end += CHUNK_HEADER;
    return put_chunk_header(v, v->end - CHUNK_HEADER, id, payload.size) && append(v, payload);
}

/* The engine reads these a piece at a time, and stops if they are compressed. */
static bool is_streamed(const char *name)
{
    return xr_has_extension(name, ".geom,.geomx,.ogm");
}

static bool has_contents(const member *earlier, xr_bytes bytes)
{
    xr_seekable file;
    const bool is_same = xr_seekable_open(&file, earlier->path, 0, &(xr_error){0}) &&
                         xr_has_bytes_at(&file, 0, bytes);
    xr_seekable_close(&file);
    return is_same;
}

/* Returns an earlier member with the same contents, so that they are stored only once; or NULL. */
static const member *find_twin(volume *v, const member *added, xr_bytes bytes)
{
    const char *const key = xr_sprintf(v->job->arena, "%zx %x %d", bytes.size, added->entry.crc,
                                       is_streamed(added->entry.name));
    xr_named *const slot = xr_names_add(&v->contents, key);
    if (slot->value == 0) {
        slot->value = (uint32_t)(added - v->part.items) + 1;
        return NULL;
    }
    const member *const earlier = &v->part.items[slot->value - 1];
    return has_contents(earlier, bytes) ? earlier : NULL;
}

static xr_bytes stored_form(volume *v, const char *name, xr_bytes bytes)
{
    if (!v->options->compress || is_streamed(name) || bytes.size <= LEAST_GAIN)
        return bytes;
    v->packed.size = 0;
    (v->options->variant->layout == XR_TABLE_1114 ? xr_lzhuf_pack : xr_lzo_pack)(bytes, &v->packed);
    const bool gains = v->packed.size + LEAST_GAIN < bytes.size;
    return gains ? xr_contents(&v->packed) : bytes;
}

static bool append_contents(volume *v, member *added, xr_bytes bytes)
{
    xr_archive_entry *const entry = &added->entry;
    entry->size = (uint32_t)bytes.size;
    entry->crc = xr_crc32(0, bytes);
    const member *const twin = find_twin(v, added, bytes);
    if (twin) {
        const char *const name = entry->name;
        *entry = twin->entry;
        entry->name = name;
        return true;
    }
    const xr_bytes stored = stored_form(v, entry->name, bytes);
    entry->offset = (uint32_t)v->end;
    entry->stored_size = (uint32_t)stored.size;
    entry->is_compressed = stored.size != bytes.size;
    return append(v, stored);
}

static bool append_file(volume *v, member *added)
{
    xr_error cause = {0};
    xr_bytes bytes = {0};
    if (xr_input_open(v->job->input, added->path, &cause) &&
        xr_input_all(v->job->input, &bytes, &cause) && bytes.size != added->status.size)
        xr_fail(&cause,
                "its size changed from %ju to %zu bytes while the archive was written; try again "
                "when nothing writes to it",
                (uintmax_t)added->status.size, bytes.size);
    const bool done = xr_failed(&cause) ? xr_fail(&v->job->error, "%s: %s", added->path, cause.text)
                                        : append_contents(v, added, bytes);
    xr_input_close(v->job->input);
    return done;
}

static bool append_data(volume *v)
{
    const uint64_t start = v->end;
    v->end += CHUNK_HEADER;
    bool done = true;
    for (size_t i = 0; done && i < v->part.count; i++) {
        show_progress(v->job, i, v->part.count);
        done = v->part.items[i].entry.is_folder || append_file(v, &v->part.items[i]);
    }
    show_progress(v->job, v->part.count, v->part.count);
    return done && put_chunk_header(v, start, XR_ARCHIVE_DATA, v->end - start - CHUNK_HEADER);
}

/* Shadow of Chernobyl takes every compressed table of a .db to be scrambled, so only a variant with
 * a key has one. OpenXRay refuses one that unpacks to nothing or to more than the archive. */
static bool append_scrambled(volume *v, xr_bytes table)
{
    v->packed.size = 0;
    xr_lzhuf_pack(table, &v->packed);
    if (table.size == 0 || table.size > v->end + CHUNK_HEADER + v->packed.size) {
        xr_say(v->job,
               "%s is too small for a scrambled table, so it has a plain one, which suits "
               "either key",
               v->path);
        return append_chunk(v, XR_ARCHIVE_TABLE, table);
    }
    xr_scramble(v->options->variant->key, v->packed.data, v->packed.size);
    return append_chunk(v, XR_ARCHIVE_TABLE | XR_COMPRESSED_CHUNK, xr_contents(&v->packed));
}

static bool append_table(volume *v)
{
    const xr_archive_variant *const variant = v->options->variant;
    xr_buffer table = {0};
    for (int32_t folders = 1; folders >= 0; folders--)
        for (size_t i = 0; i < v->part.count; i++)
            if (v->part.items[i].entry.is_folder == folders)
                xr_put_table_entry(&table, variant->layout, &v->part.items[i].entry);
    const bool done = variant->key ? append_scrambled(v, xr_contents(&table))
                                   : append_chunk(v, XR_ARCHIVE_TABLE, xr_contents(&table));
    xr_buffer_free(&table);
    return done;
}

static bool copy_out(volume *v, xr_output *output)
{
    uint8_t piece[PIECE];
    for (uint64_t at = 0; at < v->end && output->error_number == 0; at += PIECE) {
        const size_t size = xr_min(PIECE, v->end - at);
        if (!xr_read_at(&v->file, at, piece, size, &v->job->error))
            return false;
        xr_output_write(output, (xr_bytes){piece, size});
    }
    return true;
}

/* The size of the data comes before it but is known last, so an archive for a pipe is first written
 * to a scratch file. */
bool write_volume(xr_job *job, xr_output *output, xr_bytes header, members part)
{
    volume v = {job,
                job->context,
                part,
                output->target,
                .file = {.descriptor = output->descriptor},
                .contents = {.arena = job->arena}};
    const bool is_staged = !xr_output_is_file(output);
    if (is_staged && !xr_seekable_scratch(&v.file, &job->error))
        return false;
    const bool done = (header.size == 0 || append_chunk(&v, XR_ARCHIVE_HEADER, header)) &&
                      append_data(&v) && append_table(&v) && (!is_staged || copy_out(&v, output));
    if (is_staged)
        xr_seekable_close(&v.file);
    xr_buffer_free(&v.packed);
    if (done && v.end > INT32_MAX)
        xr_say(job, "%s has %ju bytes, and the Windows engines read only 2 GiB; use --split 1900",
               v.path, (uintmax_t)v.end);
    return done;
}
