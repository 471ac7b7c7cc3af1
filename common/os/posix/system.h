/* The few types and names that differ from one system to another, for Linux, macOS and the BSDs.
 * The Makefile puts the folder of one system on the include path. */
#ifndef XR_OS_SYSTEM_H
#define XR_OS_SYSTEM_H

#include <pthread.h>
#include <sys/select.h> /* for sigset_t */

typedef pthread_mutex_t xr_mutex;
typedef pthread_cond_t xr_condition;
#define XR_NEW_MUTEX PTHREAD_MUTEX_INITIALIZER
#define XR_NEW_CONDITION PTHREAD_COND_INITIALIZER

typedef struct {
    sigset_t blocked_before;
} xr_held_signals;

/* The rules by which the compiler checks a format string. */
#define XR_PRINTF_RULES printf

enum {
    XR_LIST_SEPARATOR = ':', /* between the paths in an environment variable */
    XR_NATIVE_SLASH = '/',   /* what users may write between folders */
    XR_MEETS_POWERSHELL = 0, /* whether a pipe may have gone through Windows PowerShell */
};

#endif
