/* Some items are referred to by their position: a vertex names its bones by number, a grass slot
 * its models. A dump gives each such item a `dumped_index` record, so that the numbers can follow
 * when the item's records are moved, or others are added or deleted before them.
 *
 * The record holds the index, a check of the places that use the index, and a check of the item's
 * name. The first check tells whether the numbers are still those of the dump or were renumbered by
 * the same edit; the second tells an item from its copy. */
#ifndef XR_FORMATS_POSITIONS_H
#define XR_FORMATS_POSITIONS_H

#include "formats/file.h"

/* Adds those records to a decoded file. */
void xr_note_positions(xr_file *file);
/* These two take the file that `encoder` has just made, decoded. The second changes the numbers in
 * the bytes that its tree views. It fails if they would come to mean other items. */
bool xr_has_moved_items(const xr_file *file, const xr_encoder *encoder);
bool xr_follow_moved_items(const xr_file *file, const xr_encoder *encoder, xr_error *error);

/* For the files that do this: which lists a format numbers, and where the numbers are. */

/* The highest value that the column can hold refers to nothing. */
typedef struct {
    const xr_node *table;
    xr_column column;
} xr_number_column;

typedef struct {
    xr_node *items;
    const char *what;      /* one item, for messages */
    uint32_t outer;        /* the index of the item that holds the list, or 0 */
    bool in_sdk_order;     /* the numbers are the SDK's for these bones, not their positions */
    bool cannot_follow;    /* other records are in the order of the items */
    const char *elsewhere; /* what in other files depends on the order, or NULL */
    xr_buffer columns;     /* xr_number_column */
} xr_numbered_list;

typedef struct {
    void (*visit)(void *context, const xr_numbered_list *list);
    void *context;
} xr_list_visitor;

/* Leaves out the lists that nothing refers to. */
void xr_each_numbered_list(const xr_file *file, xr_list_visitor visitor);

#endif
