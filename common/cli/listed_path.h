/* Paths in rows and lists that people hand on to other programs. */
#ifndef XR_CLI_LISTED_PATH_H
#define XR_CLI_LISTED_PATH_H

#include "base/buffer.h"

/* Unlike a record, this keeps spaces and percent signs, so that the path can be used as it is. One
 * that would start an option or a spreadsheet's formula gets `./`; control characters become %XX.
 */
void xr_put_listed_path(xr_buffer *out, const char *path);
/* The same as a line of its own. */
void xr_list_path(xr_buffer *out, const char *path);
bool xr_has_control_character(const char *path);

#endif
