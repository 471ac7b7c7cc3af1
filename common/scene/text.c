#include "scene/text.h"

void xr_scene_drop_text(xr_scene_text *text)
{
    if (text->chars && --text->chars->references == 0)
        xr_heap_free(text->chars);
    *text = (xr_scene_text){0};
}

/* A text that grows gets room to spare, so that building one piece by piece takes linear time. */
static bool move_to_larger(xr_heap *heap, xr_scene_text *text, size_t more, xr_error *error)
{
    const xr_text old = xr_scene_view(*text);
    const size_t capacity = old.size + xr_max(more, old.size / 2);
    xr_scene_chars *const chars = xr_heap_alloc(heap, sizeof *chars + capacity, error);
    if (!chars)
        return false;
    *chars = (xr_scene_chars){1, old.size, capacity};
    memcpy(chars->data, old.data, old.size);
    xr_scene_drop_text(text);
    *text = (xr_scene_text){chars, old.size};
    return true;
}

static char *room(xr_heap *heap, xr_scene_text *text, size_t more, xr_error *error)
{
    const xr_scene_chars *const chars = text->chars;
    const bool fits = chars && chars->used == text->size && chars->capacity - chars->used >= more;
    return fits || move_to_larger(heap, text, more, error) ? text->chars->data + text->size : NULL;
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
