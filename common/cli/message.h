/* Lines on standard error. Names in them come from strangers, and must not drive the terminal. */
#ifndef XR_CLI_MESSAGE_H
#define XR_CLI_MESSAGE_H

#include "cli/options.h"

#include <stdarg.h>

/* Appends text with %XX for control characters other than TAB, and for bytes that are not UTF-8. */
void xr_put_printable(xr_buffer *out, xr_text text);
/* Appends `tool: subject: text` in that way, and a line end. `subject` may be NULL. */
void xr_put_message(xr_buffer *out, const xr_tool *tool, const char *subject, const char *format,
                    va_list arguments) XR_PRINTF(4, 0);
/* Prints one at once. Inside a job, xr_say keeps them in the order of the inputs. */
void xr_print_message(const xr_tool *tool, const char *format, ...) XR_PRINTF(2, 3);
void xr_vprint_message(const xr_tool *tool, const char *format, va_list arguments) XR_PRINTF(2, 0);

#endif
