/* Memory that is handed out in pieces and taken back at once. A zeroed arena is ready for use. */
#ifndef XR_BASE_ARENA_H
#define XR_BASE_ARENA_H

#include "base/error.h"

#include <stddef.h>

typedef struct xr_block xr_block;

typedef struct {
    xr_block *used, *spare;
    char *next;
    size_t left;
    bool failed; /* some allocation since the last reset returned NULL */
} xr_arena;

/* Zeroed memory for `count` elements; NULL only when there is none. */
void *xr_alloc(xr_arena *arena, size_t count, size_t size);
#define XR_NEW(arena, type, count) ((type *)xr_alloc(arena, count, sizeof(type)))

/* A copy with a NUL after it. */
char *xr_copy(xr_arena *arena, const void *data, size_t size);
char *xr_sprintf(xr_arena *arena, const char *format, ...) XR_PRINTF(2, 3);

/* Takes everything back but keeps some blocks, since fresh pages cost more than a small file. */
void xr_arena_reset(xr_arena *arena);
void xr_arena_free(xr_arena *arena);

#endif
