/* The one policy for running out of memory. Arenas and buffers never return NULL, so their callers
 * do not check. When the system refuses memory, the work on the current input is abandoned: control
 * jumps back to xr_run_within_memory, whose caller reports it and removes any unfinished output.
 *
 * Where there is no such caller, or the thread has locked something that it may have half changed,
 * the program prints "out of memory" and exits with status 1. No file is damaged by that, since a
 * file is only ever replaced by renaming a complete one. */
#ifndef XR_BASE_MEMORY_H
#define XR_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Returns false if `work` was abandoned for lack of memory. Calls may be nested. */
bool xr_run_within_memory(void (*work)(void *context), void *context);
_Noreturn void xr_out_of_memory(void);

/* Takes the result of malloc, calloc or realloc, and returns it unless it is NULL. */
static inline void *xr_allocated(void *memory)
{
    if (!memory)
        xr_out_of_memory();
    return memory;
}

#endif
