/* Memory that is freed piece by piece and counted against a limit. Scenes and their scripts use it,
 * so that a runaway script gets an error instead of all the machine's memory. */
#ifndef XR_BASE_LIMITED_HEAP_H
#define XR_BASE_LIMITED_HEAP_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t limit; /* the one member that the caller sets */
    size_t used;
    uint64_t work; /* all bytes ever allocated; callers add other effort to it, and may reset it */
    bool failed;   /* an allocation has been refused */
} xr_heap;

/* Returns zeroed memory, or NULL with a message if the limit would be passed. The structure must
 * not move until all its memory has been freed. */
void *xr_heap_alloc(xr_heap *heap, size_t size, xr_error *error);
void xr_heap_free(void *memory);

#endif
