#include "cli/message.h"

#include "cli/listed_path.h"
#include "os/file.h"

#include <stdio.h>

/* A message may give a command with hundreds of files, which must not be cut short. */
enum { LONGEST_MESSAGE = 64 * 1024 };

void xr_put_printable(xr_buffer *out, xr_text text)
{
    for (xr_text rest = text; rest.size > 0;) {
        size_t length = xr_utf8_length(rest);
        if (length > 0 && (rest.data[0] == '\t' || xr_control_length(rest.data) == 0)) {
            xr_put(out, rest.data, length);
        } else {
            xr_putf(out, "%%%02X", (uint8_t)rest.data[0]);
            length = 1;
        }
        rest = (xr_text){rest.data + length, rest.size - length};
    }
}

void xr_put_message(xr_buffer *out, const xr_tool *tool, const char *subject, const char *format,
                    va_list arguments)
{
    char text[LONGEST_MESSAGE];
    vsnprintf(text, sizeof text, format, arguments);
    xr_putf(out, "%s: ", tool->name);
    if (subject) {
        xr_put_printable(out, xr_text_of(subject));
        xr_puts(out, ": ");
    }
    xr_put_printable(out, xr_text_of(text));
    xr_put_byte(out, '\n');
}

static void write_to_stderr(xr_buffer *line)
{
    xr_os_write(XR_STDERR, line->data, line->size);
    line->size = 0;
}

void xr_vprint_message(const xr_tool *tool, const char *format, va_list arguments)
{
    uint8_t storage[4096]; /* it is drained when full and filled in small pieces, so never grows */
    xr_buffer line = {.data = storage, .capacity = sizeof storage, .drain = write_to_stderr};
    xr_put_message(&line, tool, NULL, format, arguments);
    write_to_stderr(&line);
}

void xr_print_message(const xr_tool *tool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    xr_vprint_message(tool, format, arguments);
    va_end(arguments);
}
