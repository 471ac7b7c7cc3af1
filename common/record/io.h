/* The state behind the layout language, for its own files and for formats that are text. */
#ifndef XR_RECORD_IO_H
#define XR_RECORD_IO_H

#include "record/codec.h"

/* Any string fits a line of records, even with every byte escaped. */
enum { XR_LONGEST_STRING = XR_LONGEST_LINE / 4 };

typedef struct {
    const uint8_t *at, *end;
} xr_cursor;

typedef struct xr_chunk_list xr_chunk_list;
typedef struct xr_piece xr_piece;

struct xr_io {
    bool decoding;
    xr_tree *tree; /* while encoding, only its arena and shapes */
    xr_error *error;
    void *context;
    xr_chunk_list *list;
    const xr_chunk *row; /* of the chunk that was entered last */
    xr_piece *second;

    xr_bytes file;
    xr_cursor in, other_in;
    xr_node *scope, *item; /* the item only until it is labelled */
    size_t depth;
    size_t unpack_budget;
    bool skips_unread;
    bool exact;
    bool ran_to_end; /* something had no count or terminator to show that it is whole */
    xr_error *problem;
    xr_buffer *sites; /* NULL unless they are wanted */

    xr_source *source;
    xr_encoder *encoder;
    xr_buffer *out, *other_out;
    size_t item_depth, warnings;
};

/* Decoding. */

static inline size_t xr_left(const xr_io *io)
{
    return (size_t)(io->in.end - io->in.at);
}

/* NULL if there are not so many bytes. */
const uint8_t *xr_take(xr_io *io, const char *what, size_t size);
void xr_emit_string(xr_io *io, const char *key, xr_kind kind, const char *text);
void xr_emit_stored(xr_io *io, const char *key, uint32_t stored, uint32_t check);

/* In the current scope, unless it names one. */
void xr_note_site(xr_io *io, xr_site site);

typedef struct {
    xr_cursor in, other_in;
    xr_node *scope, *last, *last_beside, *item;
    size_t depth, sites;
    xr_piece *second;
    bool had_problem;
} xr_mark;

xr_mark xr_mark_here(const xr_io *io);
/* Undoes all decoding since the mark, and forgets its error. */
void xr_roll_back(xr_io *io, const xr_mark *mark);

/* Encoding. */

/* Fails unless the next record has this key, and notes its line. */
bool xr_expect(xr_io *io, const char *key);
typedef struct {
    uint32_t value, check;
} xr_stored;

/* Consumes a `stored_` record if one is next. False if there is none, or it is to be dropped. */
bool xr_read_stored(xr_io *io, const char *key, xr_stored *stored);
/* The same, and sets `value` from it if its check holds. */
void xr_take_stored(xr_io *io, const char *key, uint32_t check, uint32_t *value);

/* Both. */

/* Settles the number of a scope's records with this key, or of its items if that is NULL. */
void xr_settle_count(xr_io *io, xr_slot slot, size_t count, const char *key);
const xr_shape *xr_io_shape(xr_io *io, const char *spec);
/* The rest of the bytes as `raw` records, which --clean drops. */
void xr_tail(xr_io *io);
void xr_begin_item(xr_io *io, xr_list *list);
void xr_end_item(xr_io *io, const xr_list *list);

#endif
