/* Converts text between Windows-1251 and UTF-8 with the system's tables. Most code wants the
 * functions of base/text.h, which are built on this one. */
#ifndef XR_OS_ENCODING_H
#define XR_OS_ENCODING_H

#include <stddef.h>

typedef enum { XR_CP1251_TO_UTF8, XR_UTF8_TO_CP1251 } xr_recoding;

/* Converts up to the first character that is invalid or that the other encoding lacks, and returns
 * how many bytes of `text` that was. The result is written at `*out`, which needs room for three
 * times `size` bytes and is moved to the end of the result. */
size_t xr_os_recode(xr_recoding direction, const char *text, size_t size, char **out);

#endif
