/* Sorts like qsort, but keeps equal items in their order. The C libraries differ in what qsort does
 * with those, and xr must give the same bytes everywhere. */
#ifndef XR_BASE_SORT_H
#define XR_BASE_SORT_H

#include <stddef.h>

/* `items` may be NULL if there are none. */
void xr_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
