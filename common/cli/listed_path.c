#include "cli/listed_path.h"

size_t xr_control_length(const char *text)
{
    const uint8_t first = (uint8_t)text[0];
    if (first == 0xc2)
        return ((uint8_t)text[1] & 0xe0) == 0x80 ? 2 : 0;
    return first < ' ' || first == 0x7f;
}

bool xr_has_control_character(const char *path)
{
    while (*path && xr_control_length(path) == 0)
        path++;
    return *path != '\0';
}

void xr_put_listed_path(xr_buffer *out, const char *path)
{
    if (path[0] && strchr("=+-@\" ", path[0]))
        xr_puts(out, "./");
    while (*path) {
        size_t escaped = xr_control_length(path);
        if (escaped == 0)
            xr_put_byte(out, (uint8_t)*path++);
        for (; escaped > 0; escaped--)
            xr_putf(out, "%%%02X", (uint8_t)*path++);
    }
}

void xr_list_path(xr_buffer *out, const char *path)
{
    xr_put_listed_path(out, path);
    xr_put_byte(out, '\n');
}

void xr_put_argument(xr_buffer *out, const char *word)
{
    const bool is_plain = !strpbrk(word, " \t\n!\"#$&'()*;<>?[\\]`{|}~");
    xr_puts(out, is_plain ? " " : " '");
    for (; *word; word++) {
        if (*word == '\'')
            xr_puts(out, "'\\'");
        xr_put_byte(out, (uint8_t)*word);
    }
    xr_puts(out, is_plain ? "" : "'");
}
