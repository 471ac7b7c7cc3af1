/* Opens an archive: finds its three chunks, and reads its header and its table. */
#include "game/archive.h"

#include "base/cleanup.h"
#include "base/path.h"
#include "compress/lzhuf.h"

#include <strings.h>

enum { CHUNK_HEADER = 8, MOST_CHUNKS = 64, LARGEST_HEADER = 1 << 20 };

/* Offsets reach 4 GiB, and the table follows. */
#define LARGEST_PIPE (((uint64_t)4 << 30) + XR_LARGEST_TABLE)

typedef struct {
    uint64_t start; /* 0 if there is no such chunk */
    uint32_t size;
    bool is_compressed;
} extent;

typedef struct {
    extent header, data, table;
} chunks;

bool xr_has_archive_extension(const char *path)
{
    const char *const extension = xr_extension(path);
    const size_t length = strlen(extension);
    return strncasecmp(extension, ".db", 3) == 0 || strncasecmp(extension, ".xdb", 4) == 0 ||
           strcasecmp(extension, ".xrp") == 0 ||
           (strncasecmp(extension, ".xp", 3) == 0 && length > 3 &&
            strchr("0123456789abcdef", extension[3]));
}

static extent *extent_of(chunks *found, uint32_t id)
{
    switch (id & ~XR_COMPRESSED_CHUNK) {
    case XR_ARCHIVE_HEADER:
        return &found->header;
    case XR_ARCHIVE_DATA:
        return &found->data;
    case XR_ARCHIVE_TABLE:
        return &found->table;
    default:
        return NULL;
    }
}

/* Like the engine, this takes the first chunk with each id, and ignores whatever follows. */
static bool find_chunks(xr_archive *archive, chunks *found, xr_error *error)
{
    const uint64_t end = archive->file.size;
    uint64_t at = 0;
    for (size_t i = 0; i < MOST_CHUNKS && at + CHUNK_HEADER <= end; i++) {
        uint32_t words[2];
        if (!xr_read_at(&archive->file, at, words, sizeof words, error))
            return false;
        extent *const chunk = extent_of(found, words[0]);
        at += CHUNK_HEADER + (uint64_t)words[1];
        if (chunk && !chunk->start && (at <= end || !found->table.start))
            *chunk = (extent){at - words[1], words[1], (words[0] & XR_COMPRESSED_CHUNK) != 0};
    }
    archive->is_foreign = !found->header.start && !found->data.start;
    if (archive->is_foreign)
        return xr_fail(error, "not a game archive: it has neither the header nor the data chunk of "
                              "one; xr-info tells what a file is");
    if (found->data.start && found->table.start && found->table.start + found->table.size <= end)
        return true;
    if (at > end)
        return xr_fail(error,
                       "cut short, or not a game archive: a chunk should end at byte %ju, but the "
                       "file has %ju; " XR_GET_ARCHIVE_AGAIN,
                       (uintmax_t)at, (uintmax_t)end);
    return xr_fail(error, "cut short, or not a game archive: it has no %s; " XR_GET_ARCHIVE_AGAIN,
                   found->data.start ? "file table" : "data");
}

/* The result's data is NULL if the chunk cannot be read, or does not unpack with this key. */
static xr_bytes read_chunk(const xr_archive *archive, extent chunk, xr_table_key key,
                           xr_arena *arena, xr_error *error)
{
    uint8_t *const stored = xr_alloc(arena, chunk.size, 1);
    if (!xr_read_at(&archive->file, chunk.start, stored, chunk.size, error))
        return (xr_bytes){0};
    const xr_bytes payload = {stored, chunk.size};
    if (!chunk.is_compressed)
        return payload;
    xr_unscramble(key, stored, chunk.size);
    size_t size = 0;
    if (!xr_lzhuf_size(payload, &size) || size > XR_LARGEST_TABLE)
        return (xr_bytes){0};
    uint8_t *const plain = xr_alloc(arena, size, 1);
    return xr_lzhuf_unpack(payload, plain) ? (xr_bytes){plain, size} : (xr_bytes){0};
}

static bool read_table(xr_archive *archive, extent chunk, xr_arena *arena, xr_error *error)
{
    if (chunk.size > XR_LARGEST_TABLE)
        return xr_fail(
            error,
            "the file table has %u bytes, more than the limit of 64 MiB; " XR_GET_ARCHIVE_AGAIN,
            chunk.size);
    const xr_table_key last = chunk.is_compressed ? XR_KEY_WW : XR_NO_KEY;
    bool done = false;
    for (xr_table_key key = XR_NO_KEY; key <= last && !done; key++) {
        xr_arena scratch = {0};
        xr_push_cleanup(xr_release_arena, &scratch);
        const xr_bytes table = read_chunk(archive, chunk, key, &scratch, error);
        archive->variant.key = key;
        done = table.data && xr_read_table(archive, arena, table);
        xr_pop_cleanup();
    }
    if (!done && chunk.is_compressed)
        return xr_fail(error,
                       "the file table is damaged, unpacks to over 64 MiB, or is scrambled with a "
                       "key of a mod's own; " XR_GET_ARCHIVE_AGAIN ", or use the mod's unpacker");
    return done ||
           xr_fail(error,
                   "not a game archive, or its file table is damaged; " XR_GET_ARCHIVE_AGAIN);
}

/* The oldest layout keeps a compressed entry's size in front of its stream. */
static bool read_sizes(xr_archive *archive, xr_error *error)
{
    for (size_t i = 0; i < archive->count; i++) {
        xr_archive_entry *const entry = &archive->entries[i];
        uint8_t prefix[4];
        size_t size = 0;
        if (!entry->is_compressed || entry->damage)
            continue;
        if (!xr_read_at(&archive->file, entry->offset, prefix,
                        xr_min(sizeof prefix, entry->stored_size), error))
            return false;
        if (!xr_lzhuf_size((xr_bytes){prefix, entry->stored_size}, &size))
            entry->damage =
                "its size is more than its stored bytes could unpack to; " XR_GET_ARCHIVE_AGAIN;
        entry->size = (uint32_t)size;
    }
    return true;
}

static bool read_archive(xr_archive *archive, xr_arena *arena, xr_error *error)
{
    chunks found = {0};
    if (!find_chunks(archive, &found, error))
        return false;
    archive->data_start = found.data.start;
    archive->data_end = found.data.start + found.data.size;
    archive->variant.has_header = found.header.start != 0;
    if (found.header.size > LARGEST_HEADER)
        return xr_fail(
            error, "the header has %u bytes, more than the limit of 1 MiB; " XR_GET_ARCHIVE_AGAIN,
            found.header.size);
    const xr_bytes header = read_chunk(archive, found.header, XR_NO_KEY, arena, error);
    archive->header = (xr_text){(const char *)header.data, header.size};
    if (!header.data)
        return xr_fail(error, "the compressed header is damaged; " XR_GET_ARCHIVE_AGAIN);
    return read_table(archive, found.table, arena, error) &&
           (archive->variant.layout != XR_TABLE_1114 || read_sizes(archive, error));
}

bool xr_archive_open_file(xr_archive *archive, xr_arena *arena, xr_seekable file, xr_error *error)
{
    *archive = (xr_archive){.file = file};
    if (read_archive(archive, arena, error))
        return true;
    xr_archive_close(archive);
    return false;
}

bool xr_archive_open(xr_archive *archive, xr_arena *arena, const char *path, xr_error *error)
{
    *archive = (xr_archive){0};
    return xr_seekable_open(&archive->file, path, LARGEST_PIPE, error) &&
           xr_archive_open_file(archive, arena, archive->file, error);
}

void xr_archive_close(xr_archive *archive)
{
    xr_seekable_close(&archive->file);
}
