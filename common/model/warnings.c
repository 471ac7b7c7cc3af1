#include "model/warnings.h"

#include <string.h>

void xr_add_warning(xr_warnings *warnings, size_t count, const char *what)
{
    enum { LAST = XR_KINDS_OF_WARNING - 1 };
    if (count == 0)
        return;
    size_t kind = 0;
    while (kind < warnings->count && kind < LAST && strcmp(warnings->kinds[kind].what, what) != 0)
        kind++;
    warnings->count += kind == warnings->count;
    warnings->kinds[kind].what =
        kind < LAST ? what : "further warnings are not listed; correct the above to see them";
    warnings->kinds[kind].count += count;
}
