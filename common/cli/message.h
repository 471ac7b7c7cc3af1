/* Formats messages for standard error. A message often quotes a name from a downloaded file, so
 * characters that could control the terminal are escaped. */
#ifndef XR_CLI_MESSAGE_H
#define XR_CLI_MESSAGE_H

#include "cli/tool.h"

#include <stdarg.h>

/* Appends text with %XX for control characters other than TAB, and for bytes that are not UTF-8. */
void xr_put_printable(xr_buffer *out, xr_text text);
/* Appends the line `tool: subject: text`, escaped in that way. `subject` may be NULL. */
void xr_put_message(xr_buffer *out, const xr_tool *tool, const char *subject, const char *format,
                    va_list arguments) XR_PRINTF(4, 0);
/* Both print a message at once, and allocate nothing. Inside a job use xr_say instead, which keeps
 * messages in the order of the inputs. */
void xr_print_message(const xr_tool *tool, const char *format, ...) XR_PRINTF(2, 3);
void xr_vprint_message(const xr_tool *tool, const char *format, va_list arguments) XR_PRINTF(2, 0);

#endif
