#include "scene/text.h"

#include "base/print_number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void xr_scene_drop_text(xr_scene_text *text)
{
    if (text->chars && --text->chars->references == 0)
        xr_heap_free(text->chars);
    *text = (xr_scene_text){0};
}

/* Returns where `more` bytes can be appended. A text that grows gets room to spare, so that
 * building one piece by piece takes linear time. */
static char *room(xr_heap *heap, xr_scene_text *text, size_t more, xr_error *error)
{
    xr_scene_chars *chars = text->chars;
    const size_t size = text->size;
    if (!chars || chars->used != size || chars->capacity - size < more) {
        const size_t capacity = size + xr_max(more, size / 2);
        if (!(chars = xr_heap_alloc(heap, sizeof *chars + capacity, error)))
            return NULL;
        *chars = (xr_scene_chars){1, size, capacity};
        memcpy(chars->data, xr_scene_view(*text).data, size);
        xr_scene_drop_text(text);
        *text = (xr_scene_text){chars, size};
    }
    return chars->data + size;
}

bool xr_scene_append(xr_heap *heap, xr_scene_text *text, xr_text more, xr_error *error)
{
    if (more.size == 0)
        return true;
    char *const out = room(heap, text, more.size, error);
    if (!out)
        return false;
    memcpy(out, more.data, more.size);
    text->chars->used = text->size += more.size;
    return true;
}

bool xr_scene_append_lines(xr_heap *heap, xr_scene_text *text, xr_text more, bool quoted,
                           xr_error *error)
{
    char *out = room(heap, text, more.size, error);
    if (!out)
        return false;
    for (size_t i = 0; i < more.size; i++) {
        const char c = more.data[i];
        *out++ = (char)(c == '\r' ? '\n' : c);
        i += (quoted && c == '"') || (c == '\r' && i + 1 < more.size && more.data[i + 1] == '\n');
    }
    text->chars->used = text->size = (size_t)(out - text->chars->data);
    return true;
}

xr_text xr_scene_trim(xr_text text)
{
    while (text.size > 0 && xr_scene_is_blank(text.data[text.size - 1]))
        text.size--;
    while (text.size > 0 && xr_scene_is_blank(*text.data))
        text = (xr_text){text.data + 1, text.size - 1};
    return text;
}

bool xr_scene_is_utf16(xr_text text)
{
    return text.size >= 2 && (xr_u16(text.data) == 0xfeff || xr_u16(text.data) == 0xfffe);
}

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
