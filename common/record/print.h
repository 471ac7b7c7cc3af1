/* Prints a tree of records as the text that xr-dump writes. */
#ifndef XR_RECORD_PRINT_H
#define XR_RECORD_PRINT_H

#include "record/filter.h"
#include "record/tree.h"

/* Starts each line with `file` and a colon, unless that is NULL. Returns how many records and
 * tables were printed. */
size_t xr_print_tree(xr_buffer *out, const xr_node *root, const char *file,
                     const xr_record_filter *view);

/* A place among the records of a tree: a node, or NULL for the end, and one of its rows or bytes.
 */
typedef struct {
    const xr_node *node;
    uint32_t row;
    size_t offset; /* of that row in the node's data */
} xr_tree_place;

/* The wide tables whose columns have been named, which is done once for each layout. */
typedef struct {
    const xr_node *items[64];
    size_t count;
} xr_named_tables;

/* Some hundred kilobytes of a whole tree's text, which one thread can print by itself. */
typedef struct {
    const xr_node *root;
    xr_tree_place start, end;
    xr_named_tables named_before, named_after;
} xr_tree_part;

/* Given a part with only its `root` set, finds the first part, and after that the next. Returns
 * false after the last. */
bool xr_find_next_part(xr_tree_part *part);
void xr_print_part(xr_buffer *out, const xr_tree_part *part, const char *file);

/* Prints the values of a record, or of a table's first row, each after a TAB. */
void xr_print_values(xr_buffer *out, const xr_node *node);

#endif
