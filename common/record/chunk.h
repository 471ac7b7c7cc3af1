/* Lists of chunks, for the files that walk, decode and encode them, and for the few layouts that
 * need more of them than layout.h gives. */
#ifndef XR_RECORD_CHUNK_H
#define XR_RECORD_CHUNK_H

#include "record/io.h"

#define XR_COMPRESSED 0x80000000U /* the bit of a chunk's id that marks it as compressed */
#define XR_COMPRESSIONS "lzhuf,flag_only"
/* A chunk that adds no step to the path may still have a wrong size or bytes left over. Those
 * records go in a branch whose label is the chunk's name with this suffix. */
#define XR_CHUNK_SUFFIX ".chunk"

enum { XR_HEADER_SIZE = 8, XR_MOST_CHUNKS = 1024 /* in a list that has a table */ };

/* One chunk as it lies in the file that is decoded, or in the output. */
struct xr_found_chunk {
    xr_found_chunk *next;
    uint32_t id;          /* with its compression bit */
    uint32_t stored_size; /* what its header says, which may be wrong */
    xr_bytes payload;
    size_t slack; /* the bytes after it that belong to no other chunk, and so may be its own */
    size_t later; /* all the bytes of its list after it */
    size_t start; /* its offset in the output */
    size_t place; /* its position in the order of the records */
    bool done, unpacked;
    bool is_as_packed; /* exact decoding found that compressing its content gives its payload */
    xr_bytes content;  /* the payload, unpacked if it is compressed */
};

/* A wrong size hides the later chunks from the game. So its check covers those too, and it is
 * written back only at the end of the list, if none of them was edited. */
typedef struct xr_wrong_size xr_wrong_size;
struct xr_wrong_size {
    xr_wrong_size *next;
    uint32_t id, stored, check;
};

struct xr_chunk_list {
    const xr_chunk *table;
    xr_found_chunk *first, *last;
    size_t count, placed;
    bool is_sound; /* the sizes of its chunks add up */
    uint64_t used; /* a bit for each row of the table that has been met */
    xr_wrong_size *wrong_sizes;
};

static inline uint32_t xr_plain_id(uint32_t id)
{
    return id & ~XR_COMPRESSED;
}

/* Whether the current list has a chunk with this id, the first of which is not empty. It is always
 * true while encoding. */
bool xr_has_chunk(const xr_io *io, uint32_t id);
/* Reports damage with this message, and adds the likely cause if the list of chunks is cut short.
 */
void xr_report_missing_chunk(xr_io *io, const char *message);
/* Some items are stored half in one chunk and half in another, as a bone's name and its physics
 * are. The layout of the one calls xr_pair_with_chunk with the id of the other, and from then on
 * moves between the two with xr_swap_paired_chunks. */
void xr_pair_with_chunk(xr_io *io, uint32_t id);
void xr_swap_paired_chunks(xr_io *io);

/* Returns the chunk whose header starts `bytes`. Its payload is cut to the bytes that are there. */
xr_found_chunk xr_chunk_at(xr_bytes bytes);
/* Whether chunks follow one another to exactly the end of the bytes. */
bool xr_is_chunk_list(xr_bytes bytes);

/* The rest is only for the files of record/. */

/* Returns the first unused row with this id; if all are used, the first; if there is none, NULL. */
const xr_chunk *xr_row_for(const xr_chunk_list *list, uint32_t id);
xr_found_chunk *xr_add_found_chunk(xr_arena *arena, xr_chunk_list *list, xr_found_chunk piece);
/* Adds the chunks in `bytes` to the list, coping with wrong sizes. Returns the bytes they cover. */
size_t xr_walk_chunks(xr_arena *arena, xr_chunk_list *list, xr_bytes bytes);

void xr_decode_chunks(xr_io *io);
uint32_t xr_decode_numbered(xr_io *io, xr_layout *layout);
void xr_open_paired_chunk(xr_io *io, uint32_t id);
void xr_encode_chunks(xr_io *io);
uint32_t xr_encode_numbered(xr_io *io, xr_layout *layout);

#endif
