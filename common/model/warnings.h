/* A conversion collects its warnings in a list: what it dropped or changed, and what the game will
 * get wrong. The tool prints them after the result is written. A zeroed list is empty. */
#ifndef XR_MODEL_WARNINGS_H
#define XR_MODEL_WARNINGS_H

#include <stddef.h>

enum { XR_KINDS_OF_WARNING = 32 };

typedef struct {
    struct {
        const char *what;
        size_t count;
    } kinds[XR_KINDS_OF_WARNING];
    size_t count;
} xr_warnings;

/* Adds `count` to the warning with the text `what`, which must outlive the list. A count of 0 adds
 * nothing, so it may be a condition. The warning is printed once, as `what: count`. */
void xr_add_warning(xr_warnings *warnings, size_t count, const char *what);

#endif
