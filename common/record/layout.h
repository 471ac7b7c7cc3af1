/* The layout language, in which every file format is written. A layout is a C function that names
 * the contents of a file or chunk in file order:
 *
 *     static void material(xr_io *io)
 *     {
 *         xr_asset(io, "texture");
 *         xr_field(io, "color", "f32 red green blue");
 *         xr_table(io, "triangle", "u16 a b c", xr_counted(io, XR_U32));
 *     }
 *
 * The same function decodes bytes into records, for xr-dump, and encodes records into bytes, for
 * xr-pack; it never asks which of the two is going on. Each `key` is the key of a record, and each
 * `spec` describes a row of numbers, as shape.h explains. A record has a path, such as
 * `bones/head`. Each step of it is a branch in the tree of records, and the word for that step is
 * its label.
 *
 * A layout does not check for errors. After an error, every call does nothing and every loop ends.
 */
#ifndef XR_RECORD_LAYOUT_H
#define XR_RECORD_LAYOUT_H

#include "record/shape.h"

typedef struct xr_io xr_io;
typedef void xr_layout(xr_io *io);

/* One row of a table of chunks. A chunk is a u32 id, a u32 size and that many bytes. */
typedef struct {
    uint32_t id;
    const char *name;  /* the chunk's step in the record path; NULL ends the table */
    xr_layout *layout; /* NULL if it is read along with another chunk; see chunk.h */
    uint32_t flags;    /* from the list below */
} xr_chunk;

/* A number that follows from other records, such as a count, a size or a checksum. One is made for
 * every table, so it is packed to be passed in two registers. */
typedef struct {
    uint64_t offset : 32;
    uint64_t type : 4;            /* an xr_type */
    uint64_t in_paired_chunk : 1; /* which output it is to be written to, while encoding */
    uint64_t reserved : 1;        /* false after an error */
    uint64_t mode : 2;            /* only in an xr_count, whose calls set it */
    uint32_t value;               /* what the file holds, while decoding */
} xr_slot;

/* Where the number of a table's rows, or of a list's items, comes from. */
typedef struct {
    xr_slot slot;
} xr_count;
enum { XR_STORED, XR_GIVEN, XR_EXACT, XR_TO_END };

/* ---- The ten calls that cover most formats ---- */

/* Chunks, up to the end of the bytes. Whatever a real file does wrong is kept in extra records:
 * chunks that are unknown, repeated or out of order, bytes left over, wrong sizes. A chunk that
 * cannot be decoded is dumped as raw bytes. A table has at most 64 rows. If several have the same
 * id, the first is for the first such chunk, the second for the next, and so on. */
void xr_chunks(xr_io *io, const xr_chunk *table);
/* Chunks with the ids 0, 1, 2 and so on, each an item with this layout. Returns how many. */
uint32_t xr_numbered_chunks(xr_io *io, xr_layout *layout);
/* One record of numbers. Returns the first number, in both directions, so `if` can test a version.
 */
int64_t xr_field(xr_io *io, const char *key, const char *spec);
/* A string that ends in a NUL. */
const char *xr_string(xr_io *io, const char *key);
/* A string that names a texture, shader or other asset, in which users may write `/` for `\`. */
const char *xr_asset(xr_io *io, const char *key);
/* The string `name`, which also becomes the label of the current item: `bones/head`, not `bones/7`.
 */
const char *xr_name(xr_io *io);
/* Rows of numbers, one record a row. Returns how many. */
uint32_t xr_table(xr_io *io, const char *key, const char *spec, xr_count count);
/* A loop whose body is the layout of one item of a list. Each item is a step in the record path. */
#define XR_ITEMS(io, how_many)                                                                     \
    for (xr_list items_ = {.count = (how_many)}; xr_next_item(io, &items_);)
/* The count is stored at this point of the file, as a number of this type. */
xr_count xr_counted(xr_io *io, xr_type type);
/* There is no count: the rows or items fill the rest of the chunk. */
xr_count xr_to_end(void);

/* ---- More about chunks ---- */

enum {
    /* If the top bit of the chunk's id is set, the game unpacks it. Without this flag, the game
       ignores that bit. */
    XR_COMPRESSIBLE = 1,
    /* Other chunks depend on this one, so its records come first wherever it lies in the file. */
    XR_READ_FIRST = 2,
    /* The game cannot load the file without this chunk. */
    XR_MANDATORY = 4,
    /* The game never reads this chunk, so damage in it is not reported. */
    XR_GAME_IGNORES = 8,
    /* The chunk adds no step to the record path. Its name must be the key of its first record. */
    XR_NO_BRANCH = 16,
    /* The chunk adds no step to the path, comes last in the file or chunk around it, and holds
       chunks itself. */
    XR_WRAPPER = 32,
    /* The chunk is about bones or motions, and names no other file, so it is passed over by a
       reader that wants only such names. */
    XR_SKELETAL = 64,
};

/* The table row of a chunk that holds just one record. `spec` may also be "string" or "asset". */
#define XR_VALUE(id, key, spec, flags)                                                             \
    {                                                                                              \
        id, key "\0" spec, xr_one_value, XR_NO_BRANCH | (flags)                                    \
    }
void xr_one_value(xr_io *io);

/* Like xr_chunks, for chunks that must tell each other something. Their layouts get `context` from
 * xr_context. */
void xr_chunks_with_context(xr_io *io, const xr_chunk *table, void *context);
void *xr_context(const xr_io *io);
/* Called by the layout of a header chunk, to choose another table for the chunks that follow. */
void xr_switch_chunks(xr_io *io, const xr_chunk *table);

/* ---- More about values and lists ---- */

/* Like xr_field, but returns the row's bytes, which are valid until the next call, or NULL. */
const uint8_t *xr_field_bytes(xr_io *io, const char *key, const char *spec);
/* Bytes that are not described further, as records of hex digits. Returns how many bytes. */
uint32_t xr_raw(xr_io *io, const char *key, xr_count count);
/* All the rest of the chunk, as `raw` records. */
void xr_undescribed(xr_io *io);
/* For a top-level chunk that an earlier release printed as raw bytes. While encoding, if the
 * records are such bytes, takes them and returns true. A fault in them is then no reason to refuse.
 */
bool xr_take_released_raw(xr_io *io);
/* For motions that fill the rest of a chunk, and whose records have only these comma-separated
 * keys. If the caller of the decoder needs none of them, this passes over their bytes and returns
 * true. */
bool xr_skip_keys(xr_io *io, const char *keys);
/* Gives the current item a label, when its name is not in a record called `name`. */
void xr_label(xr_io *io, const char *name);

/* Decoding takes this many. Encoding takes all that the records have, and the layout must store the
 * number somewhere itself. */
xr_count xr_given(uint32_t count);
/* There must be this many, in both directions. */
xr_count xr_exactly(uint32_t count);

typedef struct {
    xr_count count;
    uint32_t index; /* of the current item; after the loop, the number of items */
    bool started;
    void *outer_item;
    size_t outer_depth;
} xr_list;

/* The condition of XR_ITEMS, for a loop that needs `list->index`. */
bool xr_next_item(xr_io *io, xr_list *list);
/* A loop like XR_ITEMS whose entries add no step to the path. Each starts with a record `key`. */
#define XR_ENTRIES(io, key, how_many)                                                              \
    for (xr_list entries_ = {.count = (how_many)}; xr_next_entry(io, &entries_, key);)
bool xr_next_entry(xr_io *io, xr_list *list, const char *key);

/* The records between these two calls get one more step in their path. */
void xr_enter(xr_io *io, const char *label);
void xr_leave(xr_io *io);

/* ---- Numbers that follow from other records ----
 * Such a number has no record, so users need not update it after an edit. Only where a file holds a
 * wrong one is that kept, in a record whose key is the argument `stored_key`. */

/* Passes over the number; xr_settle says what it should be once that is known. */
xr_slot xr_reserve(xr_io *io, xr_type type);
void xr_settle(xr_io *io, xr_slot slot, const char *stored_key, size_t derived);
/* Both steps at once, for a number that is known already. */
void xr_derived(xr_io *io, xr_type type, const char *stored_key, uint32_t derived);
/* A number that never differs, such as a magic number. Any other value there is an error. */
void xr_constant(xr_io *io, xr_type type, uint32_t value);

/* ---- Choices ----
 * Decoding may look ahead at the bytes, but encoding has no bytes to look at. So whatever is chosen
 * by looking must go through xr_choice, xr_unusual_layout or xr_try_layouts, which put the choice
 * in a record. */

/* Returns the bytes not yet decoded; there are none while encoding. */
xr_bytes xr_bytes_ahead(const xr_io *io);
/* Returns the u32 at this offset in those bytes, or 0 if they end before it. */
uint32_t xr_peek(const xr_io *io, size_t offset);
/* A record with one of the comma-separated words. Decoding writes the word at index `chosen`, and
 * encoding reads it. Both return the index. */
size_t xr_choice(xr_io *io, const char *key, const char *words, size_t chosen);
/* The record `layout WORD`, which is there only if the unusual case applies. Returns whether so. */
bool xr_unusual_layout(xr_io *io, const char *word, bool applies);
/* Tries variant 0, 1 and so on until one decodes, and names it by its word in a `layout` record. */
void xr_try_layouts(xr_io *io, const char *words, void (*layout)(xr_io *io, size_t variant));

/* ---- Errors and warnings ---- */

/* An error in either direction. Decoding then keeps the current chunk as raw bytes. */
void xr_reject(xr_io *io, const char *format, ...) XR_PRINTF(2, 3);
/* An error only when encoding, and not with xr-pack --force: the records do not fit together. */
void xr_refuse_to_pack(xr_io *io, const char *format, ...) XR_PRINTF(2, 3);
/* Only when decoding, which goes on: the file is damaged so that the game cannot load it. */
void xr_report_damage(xr_io *io, const char *format, ...) XR_PRINTF(2, 3);
/* Only when encoding, which goes on. */
void xr_warn_on_pack(xr_io *io, const char *format, ...) XR_PRINTF(2, 3);
/* Whether there has been an error. */
bool xr_stopped(const xr_io *io);

/* Returns memory that lasts as long as the file's records, for a spec that is built at run time. */
xr_arena *xr_arena_of(const xr_io *io);

#endif
