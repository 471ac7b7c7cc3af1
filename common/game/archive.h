/* Game archives (.db, .xdb, .xp, .xrp): an optional header, the data, then a table of entries. */
#ifndef XR_GAME_ARCHIVE_H
#define XR_GAME_ARCHIVE_H

#include "base/seekable.h"
#include "base/text.h"

#define XR_COMPRESSED_CHUNK 0x80000000U
/* What a message about damage advises. */
#define XR_GET_ARCHIVE_AGAIN "copy or download the archive again"
enum { XR_ARCHIVE_DATA = 0, XR_ARCHIVE_TABLE = 1, XR_ARCHIVE_HEADER = 666 };
enum { XR_LARGEST_TABLE = 64 << 20, XR_LONGEST_ASSET_NAME = 1023 };

typedef enum { XR_TABLE_SIZED, XR_TABLE_2945, XR_TABLE_2215, XR_TABLE_1114 } xr_table_layout;
typedef enum { XR_NO_KEY, XR_KEY_RU, XR_KEY_WW } xr_table_key;

typedef struct {
    const char *name;
    xr_table_layout layout;
    xr_table_key key;
    bool has_header;
} xr_archive_variant;

typedef struct {
    const char *name;   /* Windows-1251, as stored, so not to be trusted */
    const char *damage; /* why it cannot be read, or NULL */
    uint32_t offset, size, stored_size, crc;
    bool is_folder, is_compressed;
} xr_archive_entry;

typedef struct {
    xr_seekable file;
    xr_archive_variant variant;
    xr_text header; /* INI text */
    uint64_t data_start, data_end;
    xr_archive_entry *entries;
    size_t count;
    bool is_foreign;  /* opening failed since this is no archive at all, not a damaged one */
    bool ignores_crc; /* for the caller to set */
} xr_archive;

/* Recognises the variant by content and reads the table into `arena`. `-` is standard input.
 * Errors do not repeat the path. Close it only if it opened. */
bool xr_archive_open(xr_archive *archive, xr_arena *arena, const char *path, xr_error *error);
void xr_archive_close(xr_archive *archive);
bool xr_has_archive_extension(const char *path);

/* Both check the CRC, and may be called from several threads. Errors do not name the entry.
 * The first puts a NUL after the bytes. The second holds only a piece of a stored entry at a time,
 * so `take` may get some before an error is found. */
bool xr_archive_read(const xr_archive *archive, const xr_archive_entry *entry, xr_arena *arena,
                     xr_bytes *bytes, xr_error *error);
bool xr_archive_stream(const xr_archive *archive, const xr_archive_entry *entry, xr_arena *arena,
                       void (*take)(void *context, xr_bytes piece), void *context, xr_error *error);

/* Takes the next `key = value` of a header off `rest`; false when none is left. */
bool xr_next_header_value(xr_text *rest, xr_text *key, xr_text *value);
/* Empty if the header has no such key. */
xr_text xr_header_value(xr_text header, const char *wanted);
/* What a name must be preceded by to be relative to the game's root: usually `gamedata\`.
 * The engine adds no separator between the two. */
const char *xr_entry_point(xr_text header, xr_arena *arena);

/* NULL if there is none. */
const xr_archive_variant *xr_archive_variant_named(const char *name);

static inline bool xr_table_has_crc(xr_table_layout layout)
{
    return layout == XR_TABLE_SIZED || layout == XR_TABLE_2945;
}

/* Fills in the entries and the variant, given its key and header. False if no layout fits. */
bool xr_read_table(xr_archive *archive, xr_arena *arena, xr_bytes table);
void xr_put_table_entry(xr_buffer *table, xr_table_layout layout, const xr_archive_entry *entry);

void xr_scramble(xr_table_key key, uint8_t *bytes, size_t size);
void xr_unscramble(xr_table_key key, uint8_t *bytes, size_t size);

#endif
