/* A numbered list is one whose items other records refer to by their position: a vertex names its
 * bones by number, and a grass slot its models. A format describes such lists through its
 * `list_numbered`, so that xr-pack can correct the numbers when the user moves an item. */
#ifndef XR_FORMATS_NUMBERED_LIST_H
#define XR_FORMATS_NUMBERED_LIST_H

#include "record/tree.h"

/* A column that holds such numbers. The highest value that fits the column refers to no item. */
typedef struct {
    const xr_node *table;
    xr_column column;
} xr_number_column;

typedef struct {
    xr_node *items;
    const char *what;      /* the word for one item, for messages */
    uint32_t outer;        /* the index of the item that holds the list, or 0 */
    bool in_sdk_order;     /* these are bones, numbered as the SDK sorts them and not by position */
    bool cannot_follow;    /* other records depend on the order, and xr-pack cannot correct them */
    const char *elsewhere; /* a warning about other files that depend on the order, or NULL */
    xr_buffer columns;     /* an array of xr_number_column */
} xr_numbered_list;

typedef struct {
    void (*visit)(void *context, const xr_numbered_list *list);
    void *context;
} xr_list_visitor;

/* These add columns of a table, which may be NULL: `width` of them starting at `first`, or those
 * whose names start with `prefix`. */
void xr_add_number_columns(xr_numbered_list *list, const xr_node *table, size_t first,
                           size_t width);
void xr_add_named_number_columns(xr_numbered_list *list, const xr_node *table, const char *prefix);
/* Visits the list if anything depends on its order, and frees its `columns`. */
void xr_visit_list(const xr_list_visitor *visitor, xr_numbered_list *list);

/* The `list_numbered` of .ogf and .omf files, and that of .object files. */
void xr_list_numbered_in_compiled_model(const xr_list_visitor *visitor, const xr_node *root);
void xr_list_numbered_in_source_model(const xr_list_visitor *visitor, const xr_node *root);

#endif
