/* Reads game archives (.db, .xdb, .xp, .xrp), and helps to write them. An archive has an optional
 * header, the data of all its files, and then a table with an entry for each file and folder. */
#ifndef XR_GAME_ARCHIVE_H
#define XR_GAME_ARCHIVE_H

#include "base/seekable.h"
#include "base/text.h"

#define XR_COMPRESSED_CHUNK 0x80000000U
/* The advice that ends a message about a damaged archive. */
#define XR_GET_ARCHIVE_AGAIN "copy or download the archive again"
enum { XR_ARCHIVE_DATA = 0, XR_ARCHIVE_TABLE = 1, XR_ARCHIVE_HEADER = 666 };
enum { XR_LARGEST_TABLE = 64 << 20, XR_LONGEST_ASSET_NAME = 1023 };

/* The released games start each entry with its size. The other layouts are named after the early
 * builds that used them. */
typedef enum { XR_TABLE_SIZED, XR_TABLE_2945, XR_TABLE_2215, XR_TABLE_1114 } xr_table_layout;
/* Shadow of Chernobyl scrambles the table, with one key in Russia and another worldwide. */
typedef enum { XR_NO_KEY, XR_KEY_RU, XR_KEY_WW } xr_table_key;

typedef struct {
    const char *name;
    xr_table_layout layout;
    xr_table_key key;
    bool has_header;
} xr_archive_variant;

typedef struct {
    const char *name;   /* Windows-1251, as stored; it may have `..` or be absolute */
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
    bool is_foreign;  /* opening failed because the file is not an archive at all */
    bool ignores_crc; /* the caller may set this */
} xr_archive;

/* Recognises the variant by content and reads the table into `arena`. `-` is standard input.
 * Messages do not name the file. After a failure there is nothing to close. */
bool xr_archive_open(xr_archive *archive, xr_arena *arena, const char *path, xr_error *error);
/* Opens an archive from a file that is open already, and takes that file over even if it fails. */
bool xr_archive_open_file(xr_archive *archive, xr_arena *arena, xr_seekable file, xr_error *error);
void xr_archive_close(xr_archive *archive);
bool xr_has_archive_extension(const char *path);

/* Both unpack an entry and check its CRC, and may be called from several threads. Messages do not
 * name the entry. xr_archive_read gives the whole file, with a NUL after it. xr_archive_stream
 * passes it to `take` a piece at a time, so `take` may get some of it before an error is found. */
bool xr_archive_read(const xr_archive *archive, const xr_archive_entry *entry, xr_arena *arena,
                     xr_bytes *bytes, xr_error *error);
bool xr_archive_stream(const xr_archive *archive, const xr_archive_entry *entry, xr_arena *arena,
                       void (*take)(void *context, xr_bytes piece), void *context, xr_error *error);

/* Takes the next `key = value` of a header off `rest`; false when none is left. */
bool xr_next_header_value(xr_text *rest, xr_text *key, xr_text *value);
/* Returns empty text if the header has no such key. */
xr_text xr_header_value(xr_text header, const char *wanted);
/* Returns where the archive's files belong, relative to the game's root: usually `gamedata\`. The
 * engine puts each name straight after this, without adding a separator. */
const char *xr_entry_point(xr_text header, xr_arena *arena);

/* Takes a name such as `cop` or `soc-ru`. Returns NULL if there is no such variant. */
const xr_archive_variant *xr_archive_variant_named(const char *name);

static inline bool xr_table_has_crc(xr_table_layout layout)
{
    return layout == XR_TABLE_SIZED || layout == XR_TABLE_2945;
}

/* Parses an unpacked table into the archive's entries, and completes its variant, of which `key`
 * and `has_header` must be set. Returns false if no layout fits. */
bool xr_read_table(xr_archive *archive, xr_arena *arena, xr_bytes table);
void xr_put_table_entry(xr_buffer *table, xr_table_layout layout, const xr_archive_entry *entry);

void xr_scramble(xr_table_key key, uint8_t *bytes, size_t size);
void xr_unscramble(xr_table_key key, uint8_t *bytes, size_t size);

#endif
