/* Whole files: from bytes to a tree of records, and from records back to bytes. */
#ifndef XR_FORMATS_FILE_H
#define XR_FORMATS_FILE_H

#include "formats/format_table.h"
#include "record/codec.h"

#define XR_STREAM_VERSION "1"
/* The rule that a file breaks when something the engine reads is missing or cannot be decoded. */
#define XR_UNREADABLE "unreadable"

typedef struct {
    const char *name; /* NULL if it came through a pipe without one */
    const xr_format *format;
    xr_bytes bytes;
    xr_tree tree;
    xr_error problem; /* why a part of it stayed raw */

    bool has_source; /* it was packed from records that describe the file they were dumped from */
    uint32_t source_size, source_crc;
} xr_file;

/* Whether it has one of the comma-separated formats. */
static inline bool xr_has_format(const xr_file *file, const char *formats)
{
    return xr_word_index(formats, xr_text_of(file->format->name)) >= 0;
}

/* Whether its format is of one of the kinds, which are XR_KIND_ values joined by `|`. */
static inline bool xr_is_of_kind(const xr_file *file, uint32_t kinds)
{
    return (file->format->kind & kinds) != 0;
}

/* Visits the references of a decoded file, if its format can have any. */
static inline void xr_each_reference(const xr_file *file, const xr_reference_visitor *visitor)
{
    if (file->format->list_references)
        file->format->list_references(visitor, file->tree.root);
}

/* Starts the tree of a new file with its `format` record. */
xr_node *xr_start_records(xr_tree *tree, xr_arena *arena, const char *format);

/* Both fill in `tree` and `problem` from `format` and `bytes`, and fail only without memory.
 * The first is enough to read values. The second makes a tree that packs back to the same bytes,
 * which it proves by doing so with `encoder`. */
bool xr_decode_file(xr_file *file, xr_arena *arena, xr_error *error);
bool xr_decode_exactly(xr_file *file, xr_arena *arena, xr_encoder *encoder, xr_error *error);
/* Like xr_decode_file, and appends an xr_site for each chunk. */
bool xr_find_chunks(xr_file *file, xr_arena *arena, xr_decoding options, xr_error *error);
/* Adds the `source` record to a decoded file. */
void xr_note_source(xr_file *file);
bool xr_matches_source(const xr_file *file, xr_bytes bytes);

/* Both encode, decode the result into `file`, and check it. Its bytes are the encoder's.
 * The first takes one file off a stream and, even if that is bad, leaves the reader at the next. */
bool xr_pack_text(xr_reader *reader, const xr_formats *formats, xr_arena *arena,
                  xr_encoder *encoder, xr_file *file, xr_error *error);
bool xr_pack_tree(const xr_node *root, xr_arena *arena, xr_encoder *encoder, xr_file *file,
                  xr_error *error);

#endif
