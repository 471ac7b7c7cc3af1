/* The state behind the layout language. Ordinary formats need only layout.h. This header is for the
 * files of record/, and for the few layouts that must treat the two directions differently, such as
 * those of formats that are text. */
#ifndef XR_RECORD_IO_H
#define XR_RECORD_IO_H

#include "record/codec.h"

/* A string of this length still fits one line of records when every byte of it is escaped. */
enum { XR_LONGEST_STRING = XR_LONGEST_LINE / 4 };

typedef struct {
    const uint8_t *at, *end;
} xr_cursor;

typedef struct xr_chunk_list xr_chunk_list;
typedef struct xr_found_chunk xr_found_chunk;

struct xr_io {
    bool decoding;
    xr_tree *tree; /* encoding uses only its arena and its shapes */
    xr_error *error;
    void *context;
    xr_chunk_list *list;    /* the innermost list of chunks */
    const xr_chunk *row;    /* the table row of the chunk that was entered last */
    xr_found_chunk *second; /* the chunk that is paired with the current one, or NULL */

    /* Only for decoding. */
    xr_bytes file;
    xr_cursor in, other_in; /* in the current chunk, and in the one paired with it */
    xr_node *scope;         /* the branch to which records are added */
    xr_node *item;          /* the current item, until it has got its label */
    size_t depth;
    size_t unpack_budget; /* how many more bytes compressed chunks may unpack to */
    xr_decoding options;
    bool ran_to_end; /* something had no count or terminator to show that it is complete */
    xr_error *problem;

    /* Only for encoding. */
    xr_source *source;
    xr_encoder *encoder;
    xr_buffer *out, *other_out; /* as `in` and `other_in` */
    size_t item_depth, warnings;
};

/* ---- Decoding ---- */

static inline size_t xr_bytes_left(const xr_io *io)
{
    return (size_t)(io->in.end - io->in.at);
}

/* Takes bytes off the input. If too few are left, it rejects `what` and returns NULL. */
static inline const uint8_t *xr_take(xr_io *io, const char *what, size_t size)
{
    if (size > xr_bytes_left(io))
        xr_reject(io, "%s needs %zu bytes, %zu left", what, size, xr_bytes_left(io));
    if (xr_failed(io->error))
        return NULL;
    io->in.at += size;
    return io->in.at - size;
}

/* Takes a string that ends in a NUL. Returns "" after an error. */
const char *xr_take_string(xr_io *io, const char *key);
/* These add a record to the current branch. A `stored_` record holds the wrong value that the file
 * has, and a `check`. Encoding writes that value back only while the check is still the same, which
 * shows that the records it belongs to have not been edited. */
void xr_emit_string(xr_io *io, const char *key, xr_kind kind, const char *text);
void xr_emit_stored(xr_io *io, const char *key, uint32_t stored, uint32_t check);

/* Whether the options' view may show a record in the current branch with one of these keys. */
bool xr_is_in_view(const xr_io *io, const char *keys);

/* Notes where a chunk lies, if the caller wants to know. Its scope defaults to the current one. */
void xr_note_location(xr_io *io, xr_chunk_location site);

typedef struct {
    xr_cursor in, other_in;
    xr_node *scope, *last, *last_beside, *item;
    size_t depth, sites;
    xr_found_chunk *second;
    bool had_problem;
} xr_checkpoint;

xr_checkpoint xr_save_checkpoint(const xr_io *io);
/* Undoes all decoding since the checkpoint was saved, and forgets its error. */
void xr_roll_back(xr_io *io, const xr_checkpoint *mark);

/* ---- Encoding ---- */

/* Fails unless the next record has this key, and notes its line number for later messages. */
static inline bool xr_expect(xr_io *io, const char *key)
{
    if (xr_failed(io->error) ||
        !(xr_at_record(io->source, key) || xr_source_expect(io->source, key)))
        return false;
    if (io->source->reader) {
        const xr_origin origin = {key, io->source->reader->number};
        xr_put(&io->encoder->origins, &origin, sizeof origin);
    }
    return true;
}

/* Writes and returns the next record's string, which may hold neither a NUL nor any of `enders`. */
xr_text xr_put_string(xr_io *io, const char *key, xr_kind kind, const char *enders);

/* These return the bytes that some text of a record, and the next record's string, stand for. They
 * last as long as the file's records, and have a NUL after them. */
xr_text xr_unescaped_text(xr_io *io, xr_text text, xr_spelling spelling);
xr_text xr_take_text(xr_io *io, xr_spelling spelling);

typedef struct {
    uint32_t value, check;
} xr_stored;

/* Reads a `stored_` record if it comes next. Returns false if it does not, or --clean drops it. */
bool xr_read_stored(xr_io *io, const char *key, xr_stored *stored);
/* Reads such a record, and sets `value` from it if its check equals `check`. */
void xr_take_stored(xr_io *io, const char *key, uint32_t check, uint32_t *value);

/* ---- Both directions ---- */

/* Returns the parsed spec, or NULL after an error. */
static inline const xr_shape *xr_io_shape(xr_io *io, const char *spec)
{
    return xr_failed(io->error) ? NULL : xr_shape_of(&io->tree->shapes, io->tree->arena, spec);
}

/* Like xr_settle, for the number of records with this key, or of items if the key is NULL. */
void xr_settle_count(xr_io *io, xr_slot slot, size_t count, const char *key);
/* Returns the bytes that have been decoded or encoded since the slot was reserved. */
xr_bytes xr_bytes_since(const xr_io *io, xr_slot slot);
size_t xr_size_since(const xr_io *io, xr_slot slot);
/* Returns a slot for the number that has just been decoded or encoded. */
xr_slot xr_slot_behind(const xr_io *io, xr_type type, uint32_t value);
/* The bytes that the layout has left over, as `raw` records. xr-pack --clean drops them. */
void xr_leftover_bytes(xr_io *io);
void xr_begin_item(xr_io *io, xr_list *list);
void xr_end_item(xr_io *io, const xr_list *list);
/* Returns a copy that ends in a NUL and lasts as long as the file's records. */
const char *xr_keep_text(const xr_io *io, xr_text text);

#endif
