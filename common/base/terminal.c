#include "base/terminal.h"

#include "base/text.h"

#include <stdlib.h>
#include <sys/ioctl.h>

xr_terminal_size xr_size_of_terminal(int descriptor)
{
    struct winsize size = {0};
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return (xr_terminal_size){80, 24};
    return (xr_terminal_size){size.ws_col, size.ws_row};
}

static bool is_set_to(const char *variable, const char *glob)
{
    const char *const value = getenv(variable);
    return value && xr_glob(glob, value);
}

bool xr_terminal_has_true_colour(void)
{
    return is_set_to("COLORTERM", "truecolor") || is_set_to("COLORTERM", "24bit") ||
           !(is_set_to("TERM", "screen*") || is_set_to("TERM", "rxvt*") ||
             is_set_to("TERM_PROGRAM", "Apple_Terminal"));
}
