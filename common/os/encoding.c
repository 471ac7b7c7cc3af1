#include "os/encoding.h"

#include <iconv.h>
#include <stdint.h>

size_t xr_os_recode(xr_recoding direction, const char *text, size_t size, char **out)
{
    iconv_t converter = direction == XR_CP1251_TO_UTF8 ? iconv_open("UTF-8", "CP1251")
                                                       : iconv_open("CP1251", "UTF-8");
    if ((intptr_t)converter == -1)
        return 0;
    /* iconv only reads its input, but its prototype lacks the const. */
    union {
        const char *given;
        char *taken;
    } next = {text};
    size_t left = size, room = 3 * size;
    iconv(converter, &next.taken, &left, out, &room);
    iconv_close(converter);
    return size - left;
}
