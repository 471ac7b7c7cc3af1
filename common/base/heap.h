/* Memory that is given back piece by piece, and counted against a limit. */
#ifndef XR_BASE_HEAP_H
#define XR_BASE_HEAP_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t limit; /* the one member that the caller sets */
    size_t used;
    uint64_t work; /* bytes ever handed out; users add their own effort, and may reset it */
    bool failed;
} xr_heap;

/* Zeroed memory, or NULL and a message. The heap must not move while it has any out. */
void *xr_heap_alloc(xr_heap *heap, size_t size, xr_error *error);
void xr_heap_free(void *memory);

#endif
