/* A source hands records to the encoder one at a time, either from a stream of text or from a tree.
 * The encoder sees one scope at a time: a scope is the branch that it has entered last. */
#ifndef XR_RECORD_SOURCE_H
#define XR_RECORD_SOURCE_H

#include "record/escape.h"
#include "record/reader.h"

enum { XR_DEEPEST = 48, XR_LONGEST_PATH = 16 * 1024 };

typedef enum { XR_AT_END, XR_AT_RECORD, XR_AT_BRANCH } xr_position;

/* This record tells where an item was in its list when it was dumped. It may stand anywhere in the
 * item and belongs to no layout, so the source takes a note of it. formats/positions.h uses those.
 */
#define XR_DUMPED_INDEX "dumped_index"

typedef struct {
    char list[16];               /* the label of the item's list, cut to fit */
    uint32_t outer;              /* the index of the item that holds that list, or 0 */
    uint32_t index;              /* the index that the item has now */
    uint32_t dumped, uses, name; /* the record's values */
} xr_index_note;

typedef struct {
    /* What comes next in the current scope. After an error it is always the end. */
    xr_position at;

    xr_error *error;
    size_t depth, absent; /* how many scopes were entered, and how many of those have no records */

    xr_reader *reader; /* NULL unless the source is text */
    char path[XR_LONGEST_PATH +
              sizeof(uint64_t)]; /* FILE: if there is one, then the path of the scope */
    size_t ends[XR_DEEPEST + 1];
    size_t shared;    /* how many bytes of `path` the reader's line starts with */
    xr_text word;     /* its key, or the next step of its path */
    size_t name_size; /* of that without a ~2 */

    const xr_node *scope, *node; /* for a tree: the current branch, and what comes next in it */

    uint32_t indices[XR_DEEPEST + 2]; /* of the items that were entered, by depth */
    xr_buffer *index_notes;           /* an array of xr_index_note to add to, or NULL */
} xr_source;

/* The source ends at the first line whose FILE: prefix differs from that of the reader's line. */
void xr_source_from_text(xr_source *source, xr_reader *reader, xr_error *error);
void xr_source_from_tree(xr_source *source, const xr_node *root, xr_error *error);

/* Returns the key of the record that comes next, or the label of the branch without its ~2. */
static inline xr_text xr_source_name(const xr_source *source)
{
    if (source->at == XR_AT_END)
        return xr_text_of("");
    return source->reader ? (xr_text){source->word.data, source->name_size}
                          : xr_text_of(source->node->key);
}

/* Whether the label of the branch that comes next has a ~2, ~3 or so on. */
static inline bool xr_source_repeats(const xr_source *source)
{
    return source->reader ? source->name_size < source->word.size : source->node->count > 0;
}

/* Whether a record or branch of this name comes next. Two shortcuts avoid most string comparisons:
 * the first letter, and that the keys of a decoded tree are the layout's own pointers. */
static inline bool xr_is_next(const xr_source *source, xr_position at, const char *name)
{
    if (source->at != at)
        return false;
    if (source->reader)
        return (source->word.data[0] == name[0] || !name[0]) && xr_is(xr_source_name(source), name);
    const char *const key = source->node->key;
    return key == name || (key[0] == name[0] && strcmp(key, name) == 0);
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
/* Returns the label of the scope at `depth` as the user typed it. It is empty for a tree. */
xr_text xr_source_label(const xr_source *source, size_t depth);

/* Returns the values of the next record as text, which is valid until the source moves on. */
xr_text xr_source_words(const xr_source *source);
void xr_source_skip(xr_source *source);
/* These append the next record's value to `out`, and move on. xr_source_bytes may also take the
 * records that follow with the same key. xr_source_rows does, and returns how many rows it took. */
void xr_source_string(xr_source *source, xr_spelling spelling, xr_buffer *out);
void xr_source_bytes(xr_source *source, xr_buffer *out);
bool xr_source_row(xr_source *source, const xr_shape *shape, xr_buffer *out);
size_t xr_source_rows(xr_source *source, const char *key, const xr_shape *shape, xr_buffer *out);

/* Fails with a message that starts with the line number, path and key of the next record. */
void xr_source_fail(xr_source *source, const char *format, ...) XR_PRINTF(2, 3);
/* Fails with a message that starts with the scope's path, for a fault that is in no one record. */
void xr_source_fail_scope(xr_source *source, const char *format, ...) XR_PRINTF(2, 3);
/* Fails unless the next record has this key. */
bool xr_source_expect(xr_source *source, const char *key);

#endif
