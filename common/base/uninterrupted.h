/* Keeping a change of several files from being cut short by a signal, or mixed with that of
 * another process. */
#ifndef XR_BASE_UNINTERRUPTED_H
#define XR_BASE_UNINTERRUPTED_H

#include <signal.h>
#include <stdbool.h>

typedef struct {
    sigset_t blocked_before;
} xr_held_signals;

/* Makes Ctrl-C and the other requests to end wait, in this thread and in those that it starts. */
xr_held_signals xr_hold_signals(void);
/* Whether such a request is waiting, so that no further work should be started. */
bool xr_is_asked_to_end(const xr_held_signals *held);
/* A request that was waiting ends the program here. */
void xr_release_signals(const xr_held_signals *held);

/* Waits until no other xr has locked the folder, and returns a lock for xr_unlock_file. Where the
 * file system has no locks, it returns at once. */
int xr_lock_folder(const char *path);

#endif
