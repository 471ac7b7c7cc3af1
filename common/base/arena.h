/* An arena hands out memory in pieces, and frees all of them at once. A zeroed arena is ready for
 * use. No function here returns NULL: memory.h says what happens when memory runs out. */
#ifndef XR_BASE_ARENA_H
#define XR_BASE_ARENA_H

#include "base/error.h"

#include <stddef.h>

enum { XR_ARENA_ALIGNMENT = 8 };

typedef struct xr_block xr_block;

typedef struct {
    xr_block *used, *spare;
    char *next;
    size_t left;
} xr_arena;

/* Returns zeroed memory for `count` elements. */
void *xr_alloc(xr_arena *arena, size_t count, size_t size);
#define XR_NEW(arena, type, count) ((type *)xr_alloc(arena, count, sizeof(type)))

/* A quicker xr_alloc for a small piece, which need not be zeroed. */
static inline void *xr_alloc_unzeroed(xr_arena *arena, size_t size)
{
    const size_t step = (size + XR_ARENA_ALIGNMENT - 1) & ~(size_t)(XR_ARENA_ALIGNMENT - 1);
    if (size >= arena->left)
        return xr_alloc(arena, 1, size);
    arena->next += step;
    arena->left -= step;
    return arena->next - step;
}

/* Appends a value to a list, which is any structure with the members `items` and `count`. The list
 * must start out zeroed and grow only in this way, as its room is not stored but follows from its
 * count. Appending may move the items. */
#define XR_APPEND(arena, list, ...)                                                                \
    ((list).items = xr_grown(arena, (list).items, (list).count, XR_ITEM_SIZE(list)),               \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
// NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers
#define XR_ITEM_SIZE(list) sizeof *(list).items
void *xr_grown(xr_arena *arena, void *items, size_t count, size_t size);

/* Returns a copy of the bytes, with a NUL after them. */
char *xr_copy(xr_arena *arena, const void *data, size_t size);
char *xr_sprintf(xr_arena *arena, const char *format, ...) XR_PRINTF(2, 3);

/* Frees all pieces, but keeps some memory for the next ones: asking the system for fresh pages
 * takes longer than decoding a small file. */
void xr_arena_reset(xr_arena *arena);
void xr_arena_free(xr_arena *arena);

#endif
