/* Reads the contents of one entry of an archive, unpacking it and checking its CRC. */
#include "game/archive.h"

#include "compress/crc32.h"
#include "compress/lzhuf.h"
#include "compress/lzo.h"

/* Small enough to stay in the cache between reading, summing and writing. */
enum { PIECE = 128 * 1024 };

typedef struct {
    const xr_seekable *file;
    uint64_t at, end;
    xr_error *error;
    uint8_t memory[PIECE];
} pieces;

static void start_pieces(pieces *from, const xr_archive *archive, const xr_archive_entry *entry,
                         xr_error *error)
{
    from->file = &archive->file;
    from->at = entry->offset;
    from->end = from->at + entry->stored_size;
    from->error = error;
}

/* Returns no bytes at the end of the entry, or after an error. */
static xr_bytes next_piece(void *context)
{
    pieces *const from = context;
    const size_t size = xr_min(PIECE, from->end - from->at);
    if (!xr_read_at(from->file, from->at, from->memory, size, from->error))
        return (xr_bytes){0};
    from->at += size;
    return (xr_bytes){from->memory, size};
}

static bool checks_crc(const xr_archive *archive)
{
    return xr_table_has_crc(archive->variant.layout) && !archive->ignores_crc;
}

static bool matches_crc(const xr_archive_entry *entry, uint32_t crc, xr_error *error)
{
    return crc == entry->crc ||
           xr_fail(error,
                   "its CRC is %08x, but the table says %08x; " XR_GET_ARCHIVE_AGAIN
                   ", or extract the file as it is with xr-db -x --ignore-crc",
                   crc, entry->crc);
}

static bool unpack_lzhuf(const xr_archive *archive, const xr_archive_entry *entry, uint8_t *out,
                         xr_error *error)
{
    xr_buffer buffer = {0};
    uint8_t *const stored = xr_room(&buffer, entry->stored_size);
    const bool done =
        xr_read_at(&archive->file, entry->offset, stored, entry->stored_size, error) &&
        xr_u32(stored) == entry->size &&
        xr_lzhuf_unpack((xr_bytes){stored, entry->stored_size}, out);
    xr_buffer_free(&buffer);
    return done || xr_fail(error, "its LZHUF stream is damaged; " XR_GET_ARCHIVE_AGAIN);
}

static bool unpack(const xr_archive *archive, const xr_archive_entry *entry, uint8_t *out,
                   xr_error *error)
{
    if (!entry->is_compressed)
        return xr_read_at(&archive->file, entry->offset, out, entry->size, error);
    if (archive->variant.layout == XR_TABLE_1114)
        return unpack_lzhuf(archive, entry, out, error);
    pieces from;
    start_pieces(&from, archive, entry, error);
    return xr_lzo_unpack((xr_lzo_input){.more = next_piece, .context = &from}, out, entry->size) ||
           xr_fail(error, "its LZO stream is damaged; " XR_GET_ARCHIVE_AGAIN);
}

bool xr_archive_read(const xr_archive *archive, const xr_archive_entry *entry, xr_arena *arena,
                     xr_bytes *bytes, xr_error *error)
{
    if (entry->damage)
        return xr_fail(error, "%s", entry->damage);
    uint8_t *const out = xr_alloc(arena, (size_t)entry->size + 1, 1);
    *bytes = (xr_bytes){out, entry->size};
    return unpack(archive, entry, out, error) &&
           (!checks_crc(archive) || matches_crc(entry, xr_crc32(0, *bytes), error));
}

bool xr_archive_stream(const xr_archive *archive, const xr_archive_entry *entry, xr_arena *arena,
                       void (*take)(void *context, xr_bytes piece), void *context, xr_error *error)
{
    xr_bytes piece = {0};
    if (entry->is_compressed || entry->damage) {
        if (!xr_archive_read(archive, entry, arena, &piece, error))
            return false;
        take(context, piece);
        return true;
    }
    pieces from;
    start_pieces(&from, archive, entry, error);
    uint32_t crc = 0;
    while ((piece = next_piece(&from)).size > 0) {
        crc = checks_crc(archive) ? xr_crc32(crc, piece) : 0;
        take(context, piece);
    }
    return from.at == from.end && (!checks_crc(archive) || matches_crc(entry, crc, error));
}
