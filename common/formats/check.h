/* Helpers for a format's `check`, which looks for records that contradict each other, such as a
 * triangle that uses a vertex that is not there. xr-pack refuses an edit that causes such a fault.
 * If the original file had it already, the dump names the rule in a `damaged` record, and xr-pack
 * lets it pass. */
#ifndef XR_FORMATS_CHECK_H
#define XR_FORMATS_CHECK_H

#include "base/text.h"
#include "record/tree.h"

typedef struct {
    const char *rule; /* one of those that xr-lint --rules lists */
    const xr_node *node;
    size_t row;
    const char *message; /* what is wrong, and what to do about it */
} xr_fault;

typedef struct {
    xr_arena *arena;
    void (*report)(void *context, const xr_fault *fault);
    void *context;
} xr_checker;

void xr_report(xr_checker *checker, const char *rule, const xr_node *node, size_t row,
               const char *format, ...) XR_PRINTF(5, 6);

/* Returns the first of the first `rows` rows whose value in the column is `count` or more; if there
 * is none, returns `rows`. */
size_t xr_first_beyond(const xr_node *table, xr_column column, size_t rows, size_t count);

typedef struct {
    size_t row;
    const xr_column *column; /* NULL for no cell */
} xr_cell_place;

/* Finds the first number in `width` columns that is neither below `count` nor the column's highest,
 * which means none. */
xr_cell_place xr_first_bad_link(const xr_node *table, const xr_column *columns, size_t width,
                                size_t count);

/* Checks that `width` columns, starting at `first`, hold numbers below `count`. `what` is the
 * plural for the things that they number. The table may be NULL. Only its first bad row is
 * reported. */
void xr_check_indices(xr_checker *checker, const char *rule, const xr_node *table, size_t first,
                      size_t width, size_t count, const char *what);
/* Checks the vertex numbers in the `triangle` and `index` records of a branch. */
void xr_check_triangles(xr_checker *checker, const xr_node *branch, size_t vertex_count);
/* Checks that a table, unless it is NULL, has its row for each triangle or each corner. */
void xr_check_length(xr_checker *checker, const xr_node *table, size_t needed);
/* Checks that each bone that a bone part (partition) names is among `bones`. */
void xr_check_partition_bones(xr_checker *checker, const xr_node *root, const xr_node *bones);
/* Checks that each bone's `parent` is empty or names a bone, and that none is its own ancestor. */
void xr_check_parents(xr_checker *checker, const xr_node *bones);

#endif
