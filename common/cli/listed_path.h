/* Prints paths in lists that users hand on to other programs, such as xargs or a spreadsheet. */
#ifndef XR_CLI_LISTED_PATH_H
#define XR_CLI_LISTED_PATH_H

#include "base/buffer.h"

/* Unlike in a record, spaces and percent signs are kept, so that the path can be used as it is. A
 * path that looks like an option or a formula gets `./` in front. Control characters become %XX. */
void xr_put_listed_path(xr_buffer *out, const char *path);
/* Appends such a path and a line end. */
void xr_list_path(xr_buffer *out, const char *path);
/* Appends a space and a word of a command that a message advises, quoted if the shell needs it. */
void xr_put_argument(xr_buffer *out, const char *word);
/* Returns the size in bytes of the control character that starts UTF-8 `text`, or 0. */
size_t xr_control_length(const char *text);
bool xr_has_control_character(const char *path);

#endif
