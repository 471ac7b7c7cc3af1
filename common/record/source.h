/* The records that are being encoded, from text or from a tree, seen one scope at a time. */
#ifndef XR_RECORD_SOURCE_H
#define XR_RECORD_SOURCE_H

#include "record/escape.h"
#include "record/reader.h"

enum { XR_DEEPEST = 48, XR_LONGEST_PATH = 16 * 1024 };

typedef enum { XR_AT_END, XR_AT_RECORD, XR_AT_BRANCH } xr_position;

/* A record that may stand anywhere in an item and is no part of any layout; see positions.h. */
#define XR_DUMPED_INDEX "dumped_index"

typedef struct {
    char list[16];               /* the label of the item's list, cut short */
    uint32_t outer;              /* the index of the item that holds that list, or 0 */
    uint32_t index;              /* of the item now */
    uint32_t dumped, uses, name; /* the record's values */
} xr_index_note;

typedef struct {
    /* What comes next in the current scope. After an error it is always the end. */
    xr_position at;
    xr_text name; /* a key, or a label without its ~2 */
    bool repeat;  /* the label had one */

    xr_error *error;
    size_t depth, absent; /* scopes entered, and how many of them the records lack */

    xr_reader *reader;          /* from text */
    char path[XR_LONGEST_PATH]; /* the FILE of the records, then the path of the scope */
    size_t ends[XR_DEEPEST + 1];

    const xr_node *scope, *node; /* from a tree */

    uint32_t indices[XR_DEEPEST + 2]; /* of the items that were entered, by depth */
    xr_buffer *index_notes;           /* gets an xr_index_note for each such record, or is NULL */
} xr_source;

/* Takes the lines that share the FILE: of the current one. */
void xr_source_from_text(xr_source *source, xr_reader *reader, xr_error *error);
void xr_source_from_tree(xr_source *source, const xr_node *root, xr_error *error);

/* A decoded tree holds the very strings that the layout asks for, and of text a first letter
 * settles most. */
static inline bool xr_is_next(const xr_source *source, xr_position at, const char *name)
{
    const xr_text next = source->name;
    if (source->at != at || (next.size > 0 && next.data[0] != name[0]))
        return false;
    return (!source->reader && next.data == name) || xr_is(next, name);
}

static inline bool xr_at_record(const xr_source *source, const char *key)
{
    return xr_is_next(source, XR_AT_RECORD, key);
}

static inline bool xr_at_branch(const xr_source *source, const char *label)
{
    return xr_is_next(source, XR_AT_BRANCH, label);
}

/* Enters the branch that comes next if `present`, and otherwise a scope with nothing in it. */
void xr_source_enter(xr_source *source, bool present);
/* Fails if anything is left in the scope. */
void xr_source_leave(xr_source *source);
/* The label of the scope at `depth`, as typed; empty in a tree. */
xr_text xr_source_label(const xr_source *source, size_t depth);

/* The values of the next record as they are spelled, valid until the source moves. */
xr_text xr_source_words(const xr_source *source);
void xr_source_skip(xr_source *source);
/* These append the next record's value and move on. Bytes: perhaps also those of records that
 * follow with its key. Rows: all that follow with its key, or one. */
void xr_source_string(xr_source *source, xr_spelling spelling, xr_buffer *out);
void xr_source_bytes(xr_source *source, xr_buffer *out);
size_t xr_source_rows(xr_source *source, const char *key, const xr_shape *shape, bool all,
                      xr_buffer *out);

/* Fails with the place of the next record before the message. */
void xr_source_fail(xr_source *source, const char *format, ...) XR_PRINTF(2, 3);
/* The same for a fault of the whole scope, with its path before the message. */
void xr_source_fail_scope(xr_source *source, const char *format, ...) XR_PRINTF(2, 3);
/* Fails unless the next record has this key. */
bool xr_source_expect(xr_source *source, const char *key);

#endif
