/* What must hold between the records of a file: every index leads somewhere. xr-pack refuses an
 * edit that breaks a rule, and a dump names in `damaged` records the rules that its source broke.
 */
#ifndef XR_FORMATS_CHECK_H
#define XR_FORMATS_CHECK_H

#include "base/text.h"
#include "record/tree.h"

typedef struct {
    const char *rule;
    const xr_node *node;
    size_t row;
    const char *message;
} xr_fault;

typedef struct {
    xr_arena *arena;
    void (*report)(void *context, const xr_fault *fault);
    void *context;
} xr_checker;

void xr_report(xr_checker *checker, const char *rule, const xr_node *node, size_t row,
               const char *format, ...) XR_PRINTF(5, 6);

/* The first of `rows` rows that has `count` or more in the column; `rows` if none has. */
size_t xr_first_beyond(const xr_node *table, xr_column column, size_t rows, size_t count);
/* The `width` columns from `first` must index `count` things called `what`. The table may be NULL.
 * Only its first bad row is reported. */
void xr_check_indices(xr_checker *checker, const char *rule, const xr_node *table, size_t first,
                      size_t width, size_t count, const char *what);
/* The `triangle` and `index` rows of a branch. */
void xr_check_triangles(xr_checker *checker, const xr_node *branch, size_t vertex_count);
/* A table that may be absent, with a row for each triangle or corner. */
void xr_check_length(xr_checker *checker, const xr_node *table, size_t needed);
/* Each `bone` of the root's partitions is one of `bones`. */
void xr_check_partition_bones(xr_checker *checker, const xr_node *root, const xr_node *bones);
/* Each bone's `parent` is empty or names a bone, and none is its own ancestor. */
void xr_check_parents(xr_checker *checker, const xr_node *bones);

#endif
