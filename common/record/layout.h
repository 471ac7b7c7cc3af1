/* The layout language. A layout is a function that names the parts of a format in file order. The
 * same calls decode bytes to records and encode records to bytes, so it never asks which is going
 * on. Errors are sticky: after one, every call does nothing and every loop ends.
 *
 * Decoding may look ahead and encoding cannot, so whatever is chosen by looking must pass through
 * xr_choice, xr_exception or xr_try, which leave a record of the choice. */
#ifndef XR_RECORD_LAYOUT_H
#define XR_RECORD_LAYOUT_H

#include "record/shape.h"

typedef struct xr_io xr_io;
typedef void xr_layout(xr_io *io);

/* Values. They are returned in both directions, so a version is an `if`. */

/* One row of numbers (shape.h); returns the first. */
int64_t xr_field(xr_io *io, const char *key, const char *spec);
/* Returns all its bytes, valid until the next call; NULL after an error. */
const uint8_t *xr_fields(xr_io *io, const char *key, const char *spec);
/* Strings that end in a NUL. */
const char *xr_string(xr_io *io, const char *key);
const char *xr_asset(xr_io *io, const char *key);
/* The string `name`, which also labels the item that it is in. */
const char *xr_name(xr_io *io);
/* Labels the current item with a name that is stored elsewhere. */
void xr_label(xr_io *io, const char *name);
/* A string that ends at a line end. */
const char *xr_string_line(xr_io *io, const char *key, bool is_asset);
/* One string of names, `a,b` or with a `head_key` `head/a,b`, as a record each. */
void xr_asset_list(xr_io *io, const char *head_key, const char *key);
/* One string of many lines. */
void xr_long_text(xr_io *io);

/* Derived values. They have no record unless the file disagrees; then they have a `stored_` one. */

typedef struct {
    void *buffer; /* where it is, to be filled in later */
    size_t offset;
    xr_type type;
    uint32_t value; /* what the file holds; while encoding, 0 unless it is shown */
    bool reserved;
} xr_slot;

xr_slot xr_reserve(xr_io *io, xr_type type);
void xr_settle(xr_io *io, xr_slot slot, const char *stored_key, size_t derived);
/* With the CRC-32 of all that has followed the slot. */
void xr_settle_crc(xr_io *io, xr_slot slot);
/* A u32 that has a record because it cannot always be derived. Where it can, xr_correct makes it
 * follow an edit, with a warning. */
xr_slot xr_shown(xr_io *io, const char *key);
void xr_correct(xr_io *io, xr_slot slot, const char *key, uint32_t derived);
void xr_derived(xr_io *io, xr_type type, const char *stored_key, uint32_t derived);
void xr_name_copy(xr_io *io, const char *name);
/* A value without which this is not the right layout. */
void xr_constant(xr_io *io, xr_type type, uint32_t value);

/* The rest of a chunk whose id was just passed: a u32 size, then that many bytes, of which those
 * that are not described are kept. Only xr-chunks shows its name. */
typedef struct {
    xr_slot size;
    const uint8_t *outer_end;
} xr_sized;
xr_sized xr_begin_sized(xr_io *io, const char *name);
void xr_end_sized(xr_io *io, xr_sized sized);

/* Tables and lists. Each is given one of these counts, and returns or keeps the number it met. */

typedef struct {
    enum { XR_STORED, XR_GIVEN, XR_EXACT, XR_TO_END } mode;
    xr_slot slot;
} xr_count;

/* Stored right here. */
xr_count xr_counted(xr_io *io, xr_type type);
/* Known when decoding; the records may have any number, and the layout deals with that. */
xr_count xr_given(uint32_t count);
xr_count xr_exactly(uint32_t count);
xr_count xr_to_end(void);

uint32_t xr_table(xr_io *io, const char *key, const char *spec, xr_count count);
uint32_t xr_raw(xr_io *io, const char *key, xr_count count);

typedef struct {
    xr_count count;
    uint32_t index; /* of the current item; after the last, their number */
    bool started;
    void *outer_item;
    size_t outer_depth;
} xr_list;

/* `while (xr_item(io, &list))`: each item is a branch. */
bool xr_item(xr_io *io, xr_list *list);
/* Likewise for a run of records in the current branch, each group starting with `key`. */
bool xr_entry(xr_io *io, xr_list *list, const char *key);

#define XR_ITEMS(io, how_many) for (xr_list items_ = {.count = (how_many)}; xr_item(io, &items_);)
#define XR_ENTRIES(io, key, how_many)                                                              \
    for (xr_list entries_ = {.count = (how_many)}; xr_entry(io, &entries_, key);)

/* A branch that is no chunk or item. One that the records lack counts as empty. */
void xr_enter(xr_io *io, const char *label);
void xr_leave(xr_io *io);

/* Choices. */

/* `chosen` indexes the comma-separated `words`; encoding returns the record's choice instead. */
size_t xr_choice(xr_io *io, const char *key, const char *words, size_t chosen);
/* A `layout` record that is there only in the unusual case. */
bool xr_exception(xr_io *io, const char *word, bool applies);
/* The first variant, of one for each of the words, that decodes. */
void xr_try(xr_io *io, const char *words, void (*layout)(xr_io *io, size_t variant));

/* What may follow: it has a `layout` record if bytes are left and it decodes them. */
void xr_maybe(xr_io *io, const char *word, xr_layout *layout);
/* Explains why a record that has no place here is refused. */
void xr_forbid(xr_io *io, const char *key, const char *why);

/* The bytes not yet decoded; none while encoding. */
xr_bytes xr_ahead(const xr_io *io);
/* 0 past them. */
uint32_t xr_peek(const xr_io *io, size_t offset);
/* Fails if any are left. */
void xr_finish(xr_io *io);

/* Chunks. */

enum {
    XR_OPENED = 1,   /* the engine honours its compression bit */
    XR_FIRST = 2,    /* others depend on it, so its records come first wherever it lies */
    XR_NEEDED = 4,   /* the file does not load without it */
    XR_UNREAD = 8,   /* the engine never reads it, so damage in it is no problem */
    XR_FLAT = 16,    /* it adds no step to the path; its name should be its first key */
    XR_WRAPPER = 32, /* likewise, for the last chunk of a list, itself a chunk list */
};

typedef struct {
    uint32_t id;
    const char *name;  /* NULL ends a table */
    xr_layout *layout; /* NULL for one that another chunk takes with xr_second */
    uint32_t flags;
} xr_chunk;

/* The row of a flat chunk that is one record; `spec` is a shape, "string" or "asset". */
#define XR_VALUE(id, key, spec, flags)                                                             \
    {                                                                                              \
        id, key "\0" spec, xr_one_value, XR_FLAT | (flags)                                         \
    }
void xr_one_value(xr_io *io);

/* A chunk list, to the end of the bytes. It keeps all that real files do wrong, and a chunk that
 * fails to decode stays raw. A table has at most 64 rows; an id may have several, used in turn. */
void xr_chunks(xr_io *io, const xr_chunk *table);
/* From within an XR_FIRST chunk: the table for the rest of its list. */
void xr_switch_chunks(xr_io *io, const xr_chunk *table);
/* Chunks with ids 0, 1, ... as items. Returns their number. */
uint32_t xr_numbered(xr_io *io, xr_layout *layout);
/* Whether the current list has the chunk, and its first is not empty; true while encoding. */
bool xr_has(const xr_io *io, uint32_t id);
/* For items that span two chunks: takes another chunk of the list, and moves between the two. */
void xr_second(xr_io *io, uint32_t id);
void xr_swap(xr_io *io);

/* The rest. */

void xr_reject(xr_io *io, const char *format, ...) XR_PRINTF(2, 3);
/* Rejects records that do not fit together, unless they are forced through. */
void xr_refuse(xr_io *io, const char *format, ...) XR_PRINTF(2, 3);
/* Decoding goes on, but the file is reported as damaged. */
void xr_problem(xr_io *io, const char *format, ...) XR_PRINTF(2, 3);
/* Said while encoding. */
void xr_warn(xr_io *io, const char *format, ...) XR_PRINTF(2, 3);
bool xr_stopped(const xr_io *io);

/* What one chunk tells the next. Setting it returns the one before, for nested lists to restore. */
void *xr_set_context(xr_io *io, void *context);
void *xr_context(const xr_io *io);
/* For shapes and tables that are made on the way. */
xr_arena *xr_arena_of(const xr_io *io);

#endif
