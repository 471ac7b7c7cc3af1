#include "os/process.h"

#include "os/thread.h"

#include <iconv.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

const char *xr_environment(const char *variable)
{
    const char *const value = getenv(variable);
    return value ? value : "";
}

uint32_t xr_process_id(void)
{
    return (uint32_t)getpid();
}

int64_t xr_clock_seconds(void)
{
    return time(NULL);
}

const char *xr_os_error_text(int number)
{
    return strerror(number);
}

/* Converts all of the text or none of it. */
static bool recode_whole(iconv_t converter, const char *text, size_t size, char **out)
{
    /* iconv only reads its input, but its prototype lacks the const. */
    union {
        const char *given;
        char *taken;
    } next = {text};
    size_t room = 3 * size;
    char *end = *out;
    const bool is_whole = iconv(converter, &next.taken, &size, &end, &room) == 0;
    *out = is_whole ? end : *out;
    return is_whole;
}

/* Only glibc stops at a letter that the other encoding lacks. The others write a sign in its place
 * and count it, so a stretch that fails is halved until that letter is found. */
size_t xr_os_recode(xr_recoding direction, const char *text, size_t size, char **out)
{
    iconv_t converter = direction == XR_CP1251_TO_UTF8 ? iconv_open("UTF-8", "CP1251")
                                                       : iconv_open("CP1251", "UTF-8");
    if ((intptr_t)converter == -1)
        return 0;
    size_t done = 0;
    for (size_t most = 256; done < size && most > 0;) {
        size_t end = done;
        while (end < size && end - done < most) {
            const uint8_t lead = (uint8_t)text[end];
            if (direction == XR_UTF8_TO_CP1251 && lead >= 0xf0)
                size = end; /* Windows-1251 has no such letter, but glibc drops some in silence */
            else
                end += direction == XR_CP1251_TO_UTF8 || lead < 0x80 ? 1 : lead < 0xe0 ? 2 : 3;
        }
        end = end < size ? end : size;
        if (recode_whole(converter, text + done, end - done, out))
            done = end;
        else
            most /= 2;
    }
    iconv_close(converter);
    return done;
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

bool xr_terminal_has_true_colour(void)
{
    const char *const colours = xr_environment("COLORTERM"), *const kind = xr_environment("TERM");
    if (strcasecmp(colours, "truecolor") == 0 || strcasecmp(colours, "24bit") == 0)
        return true;
    return strncasecmp(kind, "screen", 6) != 0 && strncasecmp(kind, "rxvt", 4) != 0 &&
           strcasecmp(xr_environment("TERM_PROGRAM"), "Apple_Terminal") != 0;
}

void xr_set_up_signals(void)
{
    signal(SIGPIPE, SIG_DFL); /* the parent process may have left it ignored */
    signal(SIGXFSZ, SIG_IGN);
}

enum { REQUESTS = 4 };
static const int requests_to_end[REQUESTS] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

xr_held_signals xr_hold_signals(void)
{
    sigset_t requests;
    sigemptyset(&requests);
    for (size_t i = 0; i < REQUESTS; i++)
        sigaddset(&requests, requests_to_end[i]);
    xr_held_signals held;
    pthread_sigmask(SIG_BLOCK, &requests, &held.blocked_before);
    xr_locks_held++;
    return held;
}

/* A signal that nohup ignores, or that the parent has blocked, waits too but ends nothing. One that
 * was sent to this thread alone would vanish with it, so it is sent again to the whole program. */
bool xr_is_asked_to_end(const xr_held_signals *held)
{
    sigset_t waiting;
    sigpending(&waiting);
    for (size_t i = 0; i < REQUESTS; i++) {
        const int request = requests_to_end[i];
        struct sigaction action;
        if (sigismember(&waiting, request) && !sigismember(&held->blocked_before, request) &&
            sigaction(request, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return kill(getpid(), request) == 0;
    }
    return false;
}

void xr_release_signals(const xr_held_signals *held)
{
    xr_locks_held--;
    pthread_sigmask(SIG_SETMASK, &held->blocked_before, NULL);
}
