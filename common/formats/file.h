/* Decodes a whole file into a tree of records, and packs records back into a file. On top of
 * running the format's layout, this handles the records that start a dump, and checks the result.
 */
#ifndef XR_FORMATS_FILE_H
#define XR_FORMATS_FILE_H

#include "formats/format_table.h"
#include "record/codec.h"

#define XR_STREAM_VERSION "1"
/* The name of the lint rule for a file in which something that the game reads is missing or
 * damaged. */
#define XR_UNREADABLE "unreadable"

typedef struct {
    const char *name; /* NULL if it came through a pipe without one */
    const xr_format *format;
    xr_bytes bytes;
    xr_tree tree;
    xr_error problem; /* why some of it could not be decoded, if so */

    /* Set if it was packed from records that give the size and checksum of the file they came from.
     */
    bool has_source;
    uint32_t source_size, source_crc;
} xr_file;

/* Whether the file has one of the comma-separated formats. */
static inline bool xr_has_format(const xr_file *file, const char *formats)
{
    return xr_word_index(formats, xr_text_of(file->format->name)) >= 0;
}

/* Whether the file's format is of one of the kinds, which are XR_KIND_ values joined by `|`. */
static inline bool xr_is_of_kind(const xr_file *file, uint32_t kinds)
{
    return (file->format->kind & kinds) != 0;
}

/* Visits the references of a decoded file, if its format can have any. */
static inline void xr_each_reference(const xr_file *file, const xr_reference_visitor *visitor)
{
    xr_reference_visitor in_file = *visitor;
    in_file.path = file->name;
    if (file->format->list_references)
        file->format->list_references(&in_file, file->tree.root);
}

/* Starts the tree of a new file with its `format` record. */
xr_node *xr_start_records(xr_tree *tree, xr_arena *arena, const xr_format *format);

/* These fill in `tree` and `problem` from `format` and `bytes`. The first is enough for reading
 * values, and leaves a thumbnail compressed. The second makes a tree that packs back to the same
 * bytes, and proves it by packing with `encoder`. */
void xr_decode_file(xr_file *file, xr_arena *arena);
void xr_decode_exactly(xr_file *file, xr_arena *arena, xr_encoder *encoder);
/* Like xr_decode_file, with other options. */
void xr_decode_with(xr_file *file, xr_arena *arena, xr_decoding options);
/* Returns the options for reading no more than names, counts and what `view` shows. It may be NULL.
 */
xr_decoding xr_skimming(const xr_record_filter *view);
/* Returns the options for xr_each_reference. */
xr_decoding xr_skimming_for_references(void);
/* Adds the `source` record, with the file's size and checksum. By that, xr-pack -i can tell whether
 * the bytes on disk are still those that were dumped. */
void xr_note_source(xr_file *file);
bool xr_matches_source(const xr_file *file, xr_bytes bytes);

/* Both encode records, decode the result into `file`, and check it. `file->bytes` belongs to the
 * encoder. The first takes the records of one file off a stream, and leaves the reader at the next
 * file even after an error. */
bool xr_pack_text(xr_reader *reader, const xr_formats *formats, xr_arena *arena,
                  xr_encoder *encoder, xr_file *file, xr_error *error);
bool xr_pack_tree(const xr_node *root, xr_arena *arena, xr_encoder *encoder, xr_file *file,
                  xr_error *error);

#endif
