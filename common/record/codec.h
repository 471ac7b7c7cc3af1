/* Running a layout in either direction. */
#ifndef XR_RECORD_CODEC_H
#define XR_RECORD_CODEC_H

#include "record/layout.h"
#include "record/source.h"

/* Where a chunk lies. Its header is just before its payload. */
typedef struct {
    const xr_node *scope;
    const char *name; /* NULL if the scope is its own branch */
    const uint8_t *payload;
    xr_bytes unpacked, undecoded; /* each without data unless it applies */
} xr_site;

typedef struct {
    bool exact;        /* only then is the tree sure to have all `stored_` records */
    xr_buffer *sites;  /* if not NULL, it gets an xr_site for each chunk */
    bool skips_unread; /* a compressed chunk that the engine never reads is left packed */
} xr_decoding;

/* Appends the records of `bytes` to the tree's root; what cannot be decoded stays raw, and the
 * first such `problem` is described. False without memory. */
bool xr_decode(xr_layout *layout, xr_bytes bytes, xr_decoding options, xr_tree *tree,
               xr_error *problem);

/* Where in the text a field or table began. */
typedef struct {
    const char *key;
    size_t line;
} xr_origin;

/* Zero it, set the options, and reuse it from file to file. */
typedef struct {
    bool clean; /* drop stored_ records, tails and false compression bits */
    bool force; /* write what xr_refuse objects to */
    void (*warn)(void *context, const char *message);
    void *warn_context;

    xr_buffer out;         /* the result */
    xr_buffer origins;     /* xr_origin, in order */
    xr_buffer index_notes; /* xr_index_note, in order */
    xr_buffer second, scratch;
} xr_encoder;

/* Encodes as much of the source as the layout takes. Errors go to the source's. */
bool xr_encode(xr_layout *layout, xr_source *source, xr_arena *arena, xr_encoder *encoder);
void xr_encoder_free(xr_encoder *encoder);

#endif
