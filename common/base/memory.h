/* The one policy for running out of memory. Arenas and buffers never return NULL, so their callers
 * do not check. When the system refuses memory, the work on the current input is abandoned: control
 * jumps back to xr_run_within_memory, whose caller reports it and removes any unfinished output.
 *
 * The jump skips the rest of every function in between. So a function that allocates while it holds
 * a lock, an open file or much memory of its own registers a cleanup for that; see base/cleanup.h.
 *
 * Where there is no such caller, or the thread still holds a mutex after its cleanups, the program
 * prints "out of memory" and exits with status 1. No file is damaged by that, since a file is only
 * ever replaced by renaming a complete one. */
#ifndef XR_BASE_MEMORY_H
#define XR_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* Returns false if `work` was abandoned for lack of memory. Calls may be nested. */
bool xr_run_within_memory(void (*work)(void *context), void *context);
_Noreturn void xr_out_of_memory(void);
/* The name with which that last message starts. */
extern const char *xr_program_name;

/* Has `release(object)` called by the matching xr_pop_cleanup, or sooner if memory runs out. The
 * two calls nest like brackets, up to 32 deep in a thread. `release` must not allocate. */
void xr_push_cleanup(void (*release)(void *object), void *object);
void xr_pop_cleanup(void);

/* Takes the result of malloc, calloc or realloc, and returns it unless it is NULL. */
static inline void *xr_allocated(void *memory)
{
    if (!memory)
        xr_out_of_memory();
    return memory;
}

#endif
