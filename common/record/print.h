/* Prints a tree of records as the text that xr-dump writes. */
#ifndef XR_RECORD_PRINT_H
#define XR_RECORD_PRINT_H

#include "base/text.h"
#include "record/tree.h"

/* Which records to print, as xr-dump's -k, -p and -s choose them. A zeroed one prints all. */
typedef struct {
    xr_strings keys;  /* each a comma-separated list */
    xr_strings paths; /* wildcard patterns; one that matches a branch takes all below it */
    bool fold;        /* prints one `rows` record in place of each table */
} xr_record_filter;

static inline bool xr_shows_all(const xr_record_filter *view)
{
    return view->keys.count == 0 && view->paths.count == 0 && !view->fold;
}

bool xr_shows_key(const xr_record_filter *view, const char *key);
bool xr_shows_path(const xr_record_filter *view, const char *path);

/* Starts each line with `file` and a colon, unless that is NULL. Returns how many records and
 * tables were printed. */
size_t xr_print_tree(xr_buffer *out, const xr_node *root, const char *file,
                     const xr_record_filter *view);
/* Prints the values of a record, or of a table's first row, each after a TAB. */
void xr_print_values(xr_buffer *out, const xr_node *node);

#endif
