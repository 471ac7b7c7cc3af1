/* Threads and the locks between them. */
#ifndef XR_OS_THREAD_H
#define XR_OS_THREAD_H

#include "system.h"

#include <stddef.h>
#include <stdint.h>

/* An xr_mutex starts as XR_NEW_MUTEX and an xr_condition as XR_NEW_CONDITION, which on some systems
 * are not zeros. */
void xr_lock(xr_mutex *mutex);
void xr_unlock(xr_mutex *mutex);
/* Unlocks the mutex, sleeps until another thread calls xr_wake_all, and locks it again. */
void xr_wait(xr_condition *condition, xr_mutex *mutex);
void xr_wake_all(xr_condition *condition);

/* How many mutexes and other locks the calling thread holds. Code that takes another kind of lock
 * adds 1 to this, and subtracts it when it lets go. */
extern _Thread_local int32_t xr_locks_held;

enum { XR_MOST_THREADS = 64 };

size_t xr_processor_count(void);
/* Runs `work` on up to `count` threads, of which the caller's is one, and waits for all of them. */
void xr_run_on_threads(size_t count, void (*work)(void *context), void *context);

#endif
