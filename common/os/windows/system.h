/* The few types and names that differ from one system to another, for Windows. The Makefile puts
 * the folder of one system on the include path. */
#ifndef XR_OS_SYSTEM_H
#define XR_OS_SYSTEM_H

#include <stddef.h>

/* These hold an SRWLOCK and a CONDITION_VARIABLE, so that only this folder needs <windows.h>. */
typedef struct {
    void *state;
} xr_mutex, xr_condition;
#define XR_NEW_MUTEX                                                                               \
    {                                                                                              \
        NULL                                                                                       \
    }
#define XR_NEW_CONDITION                                                                           \
    {                                                                                              \
        NULL                                                                                       \
    }

typedef struct {
    char unused;
} xr_held_signals;

/* The rules by which the compiler checks a format string. MinGW's printf follows the C standard. */
#define XR_PRINTF_RULES gnu_printf

enum {
    XR_LIST_SEPARATOR = ';', /* between the paths in an environment variable */
    XR_NATIVE_SLASH = '\\',  /* what users may write between folders */
    XR_MEETS_POWERSHELL = 1, /* whether a pipe may have gone through Windows PowerShell */
};

/* Two functions of POSIX that Windows lacks. */
void *memmem(const void *text, size_t size, const void *word, size_t word_size);
char *stpcpy(char *restrict to, const char *restrict from);

#endif
