#include "base/uninterrupted.h"

#include "base/bytes.h"

#include <fcntl.h>
#include <sys/file.h>

static const int requests_to_end[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

xr_held_signals xr_hold_signals(void)
{
    xr_held_signals held;
    sigset_t requests;
    sigemptyset(&requests);
    for (size_t i = 0; i < XR_COUNT(requests_to_end); i++)
        sigaddset(&requests, requests_to_end[i]);
    pthread_sigmask(SIG_BLOCK, &requests, &held.blocked_before);
    return held;
}

/* A signal that nohup ignores, or that the parent has blocked, waits too but ends nothing. */
bool xr_is_asked_to_end(const xr_held_signals *held)
{
    sigset_t waiting;
    sigpending(&waiting);
    for (size_t i = 0; i < XR_COUNT(requests_to_end); i++) {
        const int request = requests_to_end[i];
        struct sigaction action;
        if (sigismember(&waiting, request) && !sigismember(&held->blocked_before, request) &&
            sigaction(request, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

void xr_release_signals(const xr_held_signals *held)
{
    pthread_sigmask(SIG_SETMASK, &held->blocked_before, NULL);
}

int xr_lock_folder(const char *path)
{
    const int lock = open(path[0] ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    return lock;
}
