/* This reads and prints the numbers of scenes and scripts. */
#include "base/print_number.h"
#include "scene/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A double holds this many decimal digits exactly, so one division gives the right result. */
enum { EXACT_DIGITS = 15 };

static bool parse_short(xr_text text, double *number)
{
    const bool negative = text.size > 0 && text.data[0] == '-';
    uint64_t digits = 0, scale = 0;
    if (text.size == negative || text.size > EXACT_DIGITS)
        return false;
    for (size_t i = negative; i < text.size; i++) {
        const char c = text.data[i];
        if (c >= '0' && c <= '9') {
            digits = digits * 10 + (uint64_t)(c - '0');
            scale *= 10;
        } else if ((c == '.' || c == ',') && !scale && i > negative) {
            scale = 1;
        } else {
            return false;
        }
    }
    *number = (negative ? -(double)digits : (double)digits) / (double)(scale ? scale : 1);
    return true;
}

bool xr_scene_parse_number(xr_text text, double *number)
{
    if (parse_short(text, number))
        return true;
    xr_buffer copy = {0};
    for (size_t i = 0; i < text.size; i++)
        if (!xr_scene_is_blank(text.data[i]))
            xr_put_byte(&copy, text.data[i] == ',' ? '.' : (uint8_t)text.data[i]);
    const char *const start = xr_buffer_string(&copy);
    char *end = NULL;
    *number = strtod(start, &end);
    const bool whole = !*end && strspn(start, "0123456789+-.eE") == copy.size;
    xr_buffer_free(&copy);
    return whole;
}

char *xr_scene_print_number(char *out, double number)
{
    if (fabs(number) < 1e15 && number == (double)(int64_t)number)
        return xr_print_signed(out, (int64_t)number);
    char *end = out + snprintf(out, XR_SCENE_NUMBER_ROOM, "%.6f", number);
    while (end[-1] == '0')
        end--;
    end -= end[-1] == '.';
    return xr_is(xr_between(out, end), "-0") ? xr_print_signed(out, 0) : end;
}

uint32_t xr_scene_to_u32(double number)
{
    return (uint32_t)(int64_t)(fabs(number) < 1e18 ? number : fmod(number, 4294967296.0));
}
