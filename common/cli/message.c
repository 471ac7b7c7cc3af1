#include "cli/message.h"

#include <stdio.h>

static bool is_control(xr_text character)
{
    const uint8_t first = (uint8_t)character.data[0];
    return first == 0xc2 ? (uint8_t)character.data[1] < 0xa0
                         : (first < ' ' && first != '\t') || first == 0x7f;
}

void xr_put_printable(xr_buffer *out, xr_text text)
{
    for (xr_text rest = text; rest.size > 0;) {
        size_t length = xr_utf8_length(rest);
        if (length > 0 && !is_control(rest)) {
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
    char text[2 * sizeof(xr_error)];
    vsnprintf(text, sizeof text, format, arguments);
    xr_putf(out, "%s: ", tool->name);
    if (subject) {
        xr_put_printable(out, xr_text_of(subject));
        xr_puts(out, ": ");
    }
    xr_put_printable(out, xr_text_of(text));
    xr_put_byte(out, '\n');
}

void xr_vprint_message(const xr_tool *tool, const char *format, va_list arguments)
{
    xr_buffer line = {0};
    xr_put_message(&line, tool, NULL, format, arguments);
    if (line.failed)
        fprintf(stderr, "%s: out of memory\n", tool->name);
    else
        fwrite(line.data, 1, line.size, stderr);
    xr_buffer_free(&line);
}

void xr_print_message(const xr_tool *tool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    xr_vprint_message(tool, format, arguments);
    va_end(arguments);
}
