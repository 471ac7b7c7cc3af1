/* Chunk lists: what their decoding, encoding and walking share. */
#ifndef XR_RECORD_CHUNK_H
#define XR_RECORD_CHUNK_H

#include "record/io.h"

#define XR_COMPRESSED 0x80000000U
#define XR_COMPRESSIONS "lzhuf,flag_only"
/* Added to the name of a chunk that has no branch of its own, for a branch with its quirks. */
#define XR_QUIRKS ".chunk"

enum { XR_HEADER_SIZE = 8, XR_MOST_CHUNKS = 1024 /* in a list that has a table */ };

/* One chunk as it lies in the file, or in the output. */
struct xr_piece {
    xr_piece *next;
    uint32_t id; /* with its compression bit */
    uint32_t stored_size;
    xr_bytes payload;
    size_t slack; /* bytes after it that belong to no chunk, and may be its own */
    size_t later; /* bytes of its list after it */
    size_t start; /* in the output */
    size_t place; /* among the records */
    bool done, unpacked;
    xr_bytes content;
};

/* A wrong size hides the chunks after it from the engine. So its check covers them too, and it is
 * written back only when their list is complete and unedited. */
typedef struct xr_wrong_size xr_wrong_size;
struct xr_wrong_size {
    xr_wrong_size *next;
    uint32_t id, stored, check;
};

struct xr_chunk_list {
    const xr_chunk *table;
    xr_piece *first, *last;
    size_t count, placed;
    uint64_t used; /* rows of the table */
    xr_wrong_size *wrong_sizes;
};

static inline uint32_t xr_plain_id(uint32_t id)
{
    return id & ~XR_COMPRESSED;
}

/* The first row with this id that the list has not used, else the first, else NULL. */
const xr_chunk *xr_row_for(const xr_chunk_list *list, uint32_t id);
xr_piece *xr_add_piece(xr_arena *arena, xr_chunk_list *list, xr_piece piece);
/* The chunk whose header starts `bytes`, cut to what is there. */
xr_piece xr_piece_at(xr_bytes bytes);
/* Whether chunks follow one another to exactly the end. */
bool xr_is_chunk_list(xr_bytes bytes);
/* Finds the chunks in `bytes`, stepping over wrong sizes. Returns how many bytes they cover. */
size_t xr_walk_chunks(xr_arena *arena, xr_chunk_list *list, xr_bytes bytes);

void xr_decode_chunks(xr_io *io);
uint32_t xr_decode_numbered(xr_io *io, xr_layout *layout);
void xr_decode_second(xr_io *io, uint32_t id);
void xr_encode_chunks(xr_io *io);
uint32_t xr_encode_numbered(xr_io *io, xr_layout *layout);

#endif
