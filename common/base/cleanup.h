/* The usual things to release when memory runs out, in the form that xr_push_cleanup takes:
 *
 *     xr_arena scratch = {0};
 *     xr_push_cleanup(xr_release_arena, &scratch);
 *     ...
 *     xr_pop_cleanup();
 *
 * base/input.h has the one for an open input. */
#ifndef XR_BASE_CLEANUP_H
#define XR_BASE_CLEANUP_H

#include "base/file_batch.h"
#include "base/memory.h"
#include "os/file.h"
#include "os/thread.h"

static inline void xr_release_arena(void *arena)
{
    xr_arena_free(arena);
}

static inline void xr_release_buffer(void *buffer)
{
    xr_buffer_free(buffer);
}

static inline void xr_release_output(void *output)
{
    xr_output_abandon(output);
}

static inline void xr_release_batch(void *files)
{
    xr_batch_abandon(files);
}

/* Takes the address of what xr_lock_file returned. */
static inline void xr_release_file_lock(void *lock)
{
    xr_release_lock(*(const int *)lock);
}

/* Use this only if what the mutex protects is in a usable state at every allocation. */
static inline void xr_release_mutex(void *mutex)
{
    xr_unlock(mutex);
}

#endif
