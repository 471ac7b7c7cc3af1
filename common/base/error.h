/* A library function reports failure by returning false and filling in an xr_error. Its text is for
 * the user. Code that must tell errors apart looks at the other members, and never at the text. */
#ifndef XR_BASE_ERROR_H
#define XR_BASE_ERROR_H

#include "os/process.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#define XR_PRINTF(string, first) __attribute__((format(XR_PRINTF_RULES, string, first)))

typedef enum {
    XR_OTHER_ERROR,
    XR_WRONG_FORMAT,   /* the file is not of a format that the caller can use */
    XR_DAMAGED_BYTES,  /* the bytes at some record path cannot be decoded */
    XR_UNPAIRED_CHUNK, /* a chunk cannot be decoded without another, which is missing or damaged */
} xr_error_kind;

typedef struct {
    char text[1024]; /* empty while all is well */
    xr_error_kind kind;
    size_t path_size;  /* if the error has a record path, the length of it; it starts the text */
    const char *chunk; /* the name of the chunk, for XR_UNPAIRED_CHUNK */
} xr_error;

/* These three return false. If there is an error already they keep it, as it is likely the cause.
 */
bool xr_fail(xr_error *error, const char *format, ...) XR_PRINTF(2, 3);
/* The text is the system's description of errno, after `subject` unless that is NULL. */
bool xr_fail_errno(xr_error *error, const char *subject);
/* Copies another error, with its kind and place. */
bool xr_pass_on(xr_error *error, const xr_error *cause);

/* In a function that takes `format, ...`, this prints those arguments into the text of an xr_error.
 */
#define XR_FORMAT_INTO(message, format)                                                            \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf((message).text, sizeof(message).text, format, arguments);                        \
        va_end(arguments);                                                                         \
    } while (0)

static inline bool xr_failed(const xr_error *error)
{
    return error->text[0] != '\0';
}

static inline void xr_clear_error(xr_error *error)
{
    error->text[0] = '\0';
}

#endif
