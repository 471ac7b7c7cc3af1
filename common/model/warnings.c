#include "model/losses.h"

#include <string.h>

void xr_add_loss(xr_losses *losses, size_t count, const char *what)
{
    enum { LAST = XR_KINDS_OF_LOSS - 1 };
    if (count == 0)
        return;
    size_t kind = 0;
    while (kind < losses->count && kind < LAST && strcmp(losses->kinds[kind].what, what) != 0)
        kind++;
    losses->count += kind == losses->count;
    losses->kinds[kind].what =
        kind < LAST ? what : "further warnings are not listed; correct the above to see them";
    losses->kinds[kind].count += count;
}
