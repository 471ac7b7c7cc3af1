#include "base/arena.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 256 * 1024, KEPT_BLOCKS = 128 };

/* Under AddressSanitizer each piece is a block, so that it sees an overrun of one. */
#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { PIECES_APART = true };
#else
enum { PIECES_APART = false };
#endif

struct xr_block {
    xr_block *next;
    size_t size;
    char memory[];
};

static void *use_block(xr_arena *arena, xr_block *block, size_t size)
{
    *block = (xr_block){arena->used, size};
    arena->used = block;
    return block->memory;
}

static void *own_block(xr_arena *arena, size_t size)
{
    return use_block(arena, xr_allocated(calloc(1, sizeof(xr_block) + size)), size);
}

static void refill(xr_arena *arena)
{
    xr_block *block = arena->spare;
    if (block)
        arena->spare = block->next;
    else
        block = xr_allocated(malloc(sizeof *block + BLOCK_SIZE));
    arena->next = use_block(arena, block, BLOCK_SIZE);
    arena->left = BLOCK_SIZE;
}

void *xr_alloc(xr_arena *arena, size_t count, size_t size)
{
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2)
        xr_out_of_memory();
    if (PIECES_APART)
        return own_block(arena, total);
    total = (total + XR_ARENA_ALIGNMENT - 1) & ~(size_t)(XR_ARENA_ALIGNMENT - 1);
    if (total > arena->left || !arena->next) {
        if (total > BLOCK_SIZE / 4)
            return own_block(arena, total);
        refill(arena);
    }
    void *memory = arena->next;
    arena->next += total;
    arena->left -= total;
    return memset(memory, 0, total);
}

/* The room doubles whenever the count reaches a power of two. */
void *xr_grown(xr_arena *arena, void *items, size_t count, size_t size)
{
    if (count == 0)
        return xr_alloc(arena, 1, size);
    if (count & (count - 1))
        return items;
    return memcpy(xr_alloc(arena, 2 * count, size), items, count * size);
}

char *xr_copy(xr_arena *arena, const void *data, size_t size)
{
    char *copy = xr_alloc_unzeroed(arena, size + 1);
    if (size)
        memcpy(copy, data, size);
    copy[size] = '\0';
    return copy;
}

char *xr_sprintf(xr_arena *arena, const char *format, ...)
{
    char brief[256];
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(brief, sizeof brief, format, arguments) + 1;
    va_end(arguments);
    if (size <= sizeof brief)
        return xr_copy(arena, brief, size - 1);
    char *text = xr_alloc(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static void release(xr_arena *arena, size_t keep)
{
    xr_block *const lists[] = {arena->used, arena->spare};
    *arena = (xr_arena){0};
    for (size_t i = 0; i < 2; i++) {
        for (xr_block *block = lists[i], *next; block; block = next) {
            next = block->next;
            if (keep > 0 && block->size == BLOCK_SIZE) {
                keep--;
                block->next = arena->spare;
                arena->spare = block;
            } else {
                free(block);
            }
        }
    }
}

void xr_arena_reset(xr_arena *arena)
{
    release(arena, KEPT_BLOCKS);
}

void xr_arena_free(xr_arena *arena)
{
    release(arena, 0);
}
