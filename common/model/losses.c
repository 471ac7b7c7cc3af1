#include "model/losses.h"

#include <string.h>

void xr_add_loss(xr_losses *losses, size_t count, const char *what)
{
    if (count == 0)
        return;
    size_t kind = 0;
    while (kind < losses->count && strcmp(losses->kinds[kind].what, what) != 0)
        kind++;
    if (kind == XR_KINDS_OF_LOSS)
        return;
    losses->count += kind == losses->count;
    losses->kinds[kind].what = what;
    losses->kinds[kind].count += count;
}
