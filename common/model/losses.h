/* A conversion collects its warnings in a list: what it dropped or changed, and what the game will
 * get wrong. The tool prints them after the result is written. A zeroed list is empty. */
#ifndef XR_MODEL_LOSSES_H
#define XR_MODEL_LOSSES_H

#include <stddef.h>

enum { XR_KINDS_OF_LOSS = 32 };

typedef struct {
    struct {
        const char *what;
        size_t count;
    } kinds[XR_KINDS_OF_LOSS];
    size_t count;
} xr_losses;

/* Adds `count` to the warning with the text `what`, which must outlive the list. A count of 0 adds
 * nothing, so it may be a condition. The warning is printed once, as `what: count`. */
void xr_add_loss(xr_losses *losses, size_t count, const char *what);

#endif
