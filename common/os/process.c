#include "os/process.h"

#include "os/thread.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

const char *xr_program_name(void)
{
    return program_invocation_short_name;
}

const char *xr_environment(const char *variable)
{
    return getenv(variable);
}

uint32_t xr_thread_id(void)
{
    return (uint32_t)gettid();
}

int64_t xr_clock_seconds(void)
{
    return time(NULL);
}

void xr_allow_many_open_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

bool xr_is_terminal(xr_descriptor stream)
{
    return isatty(stream) == 1;
}

xr_terminal_size xr_size_of_terminal(xr_descriptor stream)
{
    struct winsize size = {0};
    if (ioctl(stream, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return (xr_terminal_size){80, 24};
    return (xr_terminal_size){size.ws_col, size.ws_row};
}

static const char *value_or_empty(const char *variable)
{
    const char *const value = getenv(variable);
    return value ? value : "";
}

bool xr_terminal_has_true_colour(void)
{
    const char *const colours = value_or_empty("COLORTERM"), *const kind = value_or_empty("TERM");
    if (strcasecmp(colours, "truecolor") == 0 || strcasecmp(colours, "24bit") == 0)
        return true;
    return strncasecmp(kind, "screen", 6) != 0 && strncasecmp(kind, "rxvt", 4) != 0 &&
           strcasecmp(value_or_empty("TERM_PROGRAM"), "Apple_Terminal") != 0;
}

void xr_set_up_signals(void)
{
    signal(SIGPIPE, SIG_DFL); /* the parent process may have left it ignored */
    signal(SIGXFSZ, SIG_IGN);
}

enum { REQUESTS = 4, ALL_REQUESTS = (1 << REQUESTS) - 1 };
static const int requests_to_end[REQUESTS] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

static sigset_t set_of_requests(uint32_t which)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < REQUESTS; i++)
        if (which >> i & 1)
            sigaddset(&set, requests_to_end[i]);
    return set;
}

xr_held_signals xr_hold_signals(void)
{
    const sigset_t all = set_of_requests(ALL_REQUESTS);
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &all, &before);
    xr_count_locks(1);
    xr_held_signals held = {0};
    for (size_t i = 0; i < REQUESTS; i++)
        if (!sigismember(&before, requests_to_end[i]))
            held.which |= 1U << i;
    return held;
}

/* A signal that nohup ignores, or that the parent has blocked, waits too but ends nothing. */
bool xr_is_asked_to_end(const xr_held_signals *held)
{
    sigset_t waiting;
    sigpending(&waiting);
    for (size_t i = 0; i < REQUESTS; i++) {
        struct sigaction action;
        if (held->which >> i & 1 && sigismember(&waiting, requests_to_end[i]) &&
            sigaction(requests_to_end[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

void xr_release_signals(const xr_held_signals *held)
{
    const sigset_t set = set_of_requests(held->which);
    xr_count_locks(-1);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
