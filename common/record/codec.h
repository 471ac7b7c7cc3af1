/* Runs a layout (layout.h) over a whole file: to decode its bytes into a tree of records, or to
 * encode records into bytes. */
#ifndef XR_RECORD_CODEC_H
#define XR_RECORD_CODEC_H

#include "record/filter.h"
#include "record/layout.h"
#include "record/source.h"

/* Where one chunk lies in a file, for xr-chunks and xr-lint. */
typedef struct {
    const xr_node *scope;   /* the branch that holds the chunk, or that is the chunk */
    const char *name;       /* the chunk's name in that branch; NULL if the branch is the chunk */
    const uint8_t *payload; /* the chunk's header is just before this */
    xr_bytes unpacked;      /* the contents, if the chunk is compressed */
    xr_bytes undecoded;     /* the payload, if the chunk was kept as raw bytes */
} xr_chunk_location;

typedef struct {
    /* Makes every `stored_` record, so that the tree packs back to the same bytes. This is slower,
     * since checksums are verified, and not needed for reading values. */
    bool exact;
    /* These three pass over parts of a file, so that damage there goes unnoticed. The last two
     * spare what `view` may show. */
    bool skips_skeletal;   /* the chunks with the flag XR_SKELETAL */
    bool skips_thumbnails; /* any compressed chunk that the game never reads */
    bool skips_keys;       /* the tracks of motions */
    const xr_record_filter *view;
    xr_buffer *sites; /* if not NULL, an xr_chunk_location is appended to it for each chunk */
} xr_decoding;

/* Appends the records of `bytes` to the root of the tree. This cannot fail: what cannot be decoded
 * becomes `raw` records, and `problem` describes the first such place. */
void xr_decode(xr_layout *layout, xr_bytes bytes, xr_decoding options, xr_tree *tree,
               xr_error *problem);

/* The line of the text on which a record, or the first row of a table, was read. */
typedef struct {
    const char *key;
    size_t line;
} xr_origin;

/* Zero it, set the options, and reuse it from file to file. */
typedef struct {
    bool clean; /* drops `stored_` records, bytes left over, and false compression bits */
    bool force; /* writes records even if they contradict each other */
    void (*warn)(void *context, const char *message);
    void *warn_context;
    xr_bytes original; /* set only to prove that a tree gives these bytes; see gaps.h */

    xr_buffer out;         /* the result */
    xr_buffer origins;     /* an array of xr_origin, in the order of the text */
    xr_buffer index_notes; /* an array of xr_index_note, likewise */
    xr_buffer unchecked;   /* the chunks of xr_take_released_raw, comma-separated */
    xr_buffer gaps, paired_chunk, scratch;
} xr_encoder;

/* Encodes as many records of the source as the layout takes. An error is left in `source->error`.
 * Of `memory`, only the arena and the parsed shapes are used.
 */
bool xr_encode(xr_layout *layout, xr_source *source, xr_tree *memory, xr_encoder *encoder);
void xr_encoder_free(xr_encoder *encoder);

#endif
