/* What a conversion dropped or changed, for its tool to say. A zeroed list is empty. */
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

/* Counts with the same `what` add up, and 0 is no loss. It is said as `what: count`. */
void xr_add_loss(xr_losses *losses, size_t count, const char *what);

#endif
