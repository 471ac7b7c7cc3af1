/* What a terminal can show. */
#ifndef XR_BASE_TERMINAL_H
#define XR_BASE_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t columns, rows;
} xr_terminal_size;

/* 80 by 24 if it is no terminal, or does not say. */
xr_terminal_size xr_size_of_terminal(int descriptor);
/* Most have it without saying so, so only those known to lack it get their 256 colours. */
bool xr_terminal_has_true_colour(void);

#endif
