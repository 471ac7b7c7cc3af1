#include "base/limited_heap.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct {
    xr_heap *heap;
    size_t size;
} header;

/* What malloc itself keeps for each piece, roughly. */
enum { OVERHEAD = sizeof(header) + 16 };

void *xr_heap_alloc(xr_heap *heap, size_t size, xr_error *error)
{
    const size_t left = heap->limit - heap->used;
    if (left < OVERHEAD || size > left - OVERHEAD) {
        heap->failed = true;
        xr_fail(error, "more memory is needed than the limit of %zu MiB", heap->limit >> 20);
        return NULL;
    }
    header *const piece = xr_allocated(calloc(1, sizeof *piece + size));
    *piece = (header){heap, size + OVERHEAD};
    heap->used += piece->size;
    heap->work += size;
    return piece + 1;
}

void xr_heap_free(void *memory)
{
    if (!memory)
        return;
    header *const piece = (header *)memory - 1;
    piece->heap->used -= piece->size;
    free(piece);
}
