/* The library reports failure by returning false and leaving a message here. */
#ifndef XR_BASE_ERROR_H
#define XR_BASE_ERROR_H

#include <stdbool.h>

#define XR_PRINTF(string, first) __attribute__((format(printf, string, first)))

typedef struct {
    char text[1024]; /* empty while all is well */
} xr_error;

/* Both keep the first message, which names the cause, and return false. */
bool xr_fail(xr_error *error, const char *format, ...) XR_PRINTF(2, 3);
bool xr_fail_errno(xr_error *error, const char *subject);

static inline bool xr_failed(const xr_error *error)
{
    return error->text[0] != '\0';
}

static inline void xr_forget(xr_error *error)
{
    error->text[0] = '\0';
}

#endif
