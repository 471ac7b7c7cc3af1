#include "record/escape.h"

#include "base/parse_number.h"
#include "base/print_number.h"

enum { NO_CHARACTER = 0x98 };

static bool is_control(uint8_t byte)
{
    return byte < ' ' || byte == 0x7f;
}

static bool keeps_utf8(xr_spelling spelling)
{
    return spelling >= XR_AS_FILE;
}

/* Whether the byte is an ASCII character that stands for itself. */
static inline bool is_plain_ascii(uint8_t byte, xr_spelling spelling)
{
    enum { IN_PATHS = 1 << XR_AS_LABEL | 1 << XR_AS_FILE };
    /* A bit for each spelling in which the character is special. */
    static const uint8_t special[0x80] = {['%'] = UINT8_MAX,
                                          [' '] = UINT8_MAX ^ 1 << XR_AS_TEXT,
                                          ['/'] = 1 << XR_AS_ASSET | 1 << XR_AS_LABEL,
                                          [':'] = IN_PATHS,
                                          ['~'] = IN_PATHS};
    return byte >= ' ' && byte < 0x7f && !(special[byte] & 1U << spelling);
}

/* A line that started with `#` would be a comment. */
static bool starts_comment(xr_text text, xr_spelling spelling)
{
    return text.size > 0 && text.data[0] == '#' &&
           (spelling == XR_AS_LABEL || spelling == XR_AS_FILE);
}

/* U+0080 to U+009F, which some terminals obey as they do ESC. */
static bool is_utf8_control(xr_text text)
{
    return text.size > 1 && (uint8_t)text.data[0] == 0xc2 && ((uint8_t)text.data[1] & 0xe0) == 0x80;
}

/* Returns how many bytes at the start of `text` are one character that stands for itself, or 0. */
static size_t plain_length(xr_text text, xr_spelling spelling)
{
    const uint8_t byte = (uint8_t)text.data[0];
    if (byte < 0x80)
        return is_plain_ascii(byte, spelling);
    if (keeps_utf8(spelling))
        return is_utf8_control(text) ? 0 : xr_utf8_length(text);
    return byte != NO_CHARACTER;
}

/* Appends all such characters that `text` starts with, and returns how many bytes they are. */
static size_t put_characters(xr_buffer *out, xr_text text, xr_spelling spelling)
{
    size_t size = 0;
    for (size_t step = 1; step > 0 && size < text.size; size += step)
        step = plain_length((xr_text){text.data + size, text.size - size}, spelling);
    if (!keeps_utf8(spelling))
        return xr_put_as_utf8(out, (xr_text){text.data, size});
    xr_put(out, text.data, size);
    return size;
}

static inline size_t put_plain_ascii(xr_buffer *out, xr_text text, xr_spelling spelling)
{
    char *const room = xr_room(out, text.size);
    size_t size = 0;
    for (; size < text.size && is_plain_ascii((uint8_t)text.data[size], spelling); size++)
        room[size] = text.data[size];
    out->size += size;
    return size;
}

bool xr_needs_escaping(xr_text text, xr_spelling spelling)
{
    bool is_plain = !starts_comment(text, spelling);
    for (size_t i = 0; i < text.size; i++)
        is_plain &= is_plain_ascii((uint8_t)text.data[i], spelling);
    return !is_plain;
}

static void put_escape(xr_buffer *out, char c)
{
    static const char digits[] = "0123456789ABCDEF";
    xr_put(out, (const char[]){'%', digits[(uint8_t)c / 16], digits[(uint8_t)c % 16]}, 3);
}

void xr_escape(xr_buffer *out, xr_text bytes, xr_spelling spelling)
{
    size_t at = 0;
    if (bytes.size == 0)
        return;
    if (starts_comment(bytes, spelling))
        put_escape(out, bytes.data[at++]);
    while (at < bytes.size) {
        at += put_plain_ascii(out, (xr_text){bytes.data + at, bytes.size - at}, spelling);
        if (at < bytes.size && (uint8_t)bytes.data[at] >= 0x80)
            at += put_characters(out, (xr_text){bytes.data + at, bytes.size - at}, spelling);
        if (at < bytes.size)
            put_escape(out, bytes.data[at++]);
    }
}

static bool is_escape(const char *at, const char *end)
{
    return *at == '%' && end - at > 2 && xr_hex_digit(at[1]) >= 0 && xr_hex_digit(at[2]) >= 0;
}

static bool put_plain(xr_buffer *out, xr_text text, xr_spelling spelling, xr_error *error)
{
    if (keeps_utf8(spelling)) {
        xr_put(out, text.data, text.size);
        return true;
    }
    const size_t done = xr_put_as_cp1251(out, text);
    if (done == text.size)
        return true;
    const xr_text rest = {text.data + done, text.size - done};
    const int length = (int)xr_utf8_length(rest);
    if (length == 0)
        return xr_fail(error, "byte 0x%02x is not UTF-8; save the text as UTF-8",
                       (uint8_t)*rest.data);
    return xr_fail(
        error, "Windows-1251 has no `%.*s`, and the game's files hold no other letters; replace it",
        length, rest.data);
}

bool xr_unescape(xr_buffer *out, xr_text text, xr_spelling spelling, xr_error *error)
{
    if (text.size == 0)
        return true;
    const char *const end = text.data + text.size;
    for (const char *at = text.data + put_plain_ascii(out, text, spelling); at < end;) {
        const char *const start = at;
        while (at < end && !is_control((uint8_t)*at) && !is_escape(at, end) &&
               !(*at == '/' && spelling == XR_AS_ASSET))
            at++;
        if (!put_plain(out, xr_between(start, at), spelling, error))
            return false;
        if (at == end)
            break;
        if (is_control((uint8_t)*at))
            return xr_fail(error,
                           "a literal control byte 0x%02x; sed and awk make one of a backslash and "
                           "a letter, so write / in an asset name, or %%%02X if it is meant",
                           *at, *at);
        xr_put_byte(out,
                    *at == '/' ? '\\' : (uint8_t)(xr_hex_digit(at[1]) * 16 + xr_hex_digit(at[2])));
        at += *at == '/' ? 1 : 3;
    }
    return true;
}

const char *xr_escaped(xr_arena *arena, const char *bytes, xr_spelling spelling)
{
    xr_buffer buffer = {0};
    xr_escape(&buffer, xr_text_of(bytes), spelling);
    return xr_keep_string(arena, &buffer);
}

void xr_put_cell(xr_buffer *out, xr_text bytes, xr_spelling spelling)
{
    if (bytes.size == 0)
        return;
    const char *start = bytes.data, *const end = start + bytes.size;
    if (strchr("=+-@\" ", *start)) /* a spreadsheet looks for a formula past quotes and spaces */
        xr_putf(out, "%%%02X", (uint8_t)*start++);
    xr_escape(out, xr_between(start, end), spelling);
}

const char *xr_as_cell(xr_arena *arena, const char *bytes, xr_spelling spelling)
{
    xr_buffer buffer = {0};
    xr_put_cell(&buffer, xr_text_of(bytes), spelling);
    return xr_keep_string(arena, &buffer);
}

void xr_put_file_cell(xr_buffer *out, const char *path)
{
    if (!path || strcmp(path, "-") == 0)
        xr_put_byte(out, '-');
    else
        xr_put_cell(out, xr_text_of(path), XR_AS_UTF8);
}

void xr_put_label(xr_buffer *out, const xr_node *branch)
{
    xr_escape(out, xr_text_of(branch->key), XR_AS_LABEL);
    if (branch->count > 0) {
        xr_put_byte(out, '~');
        xr_put_integer(out, branch->count + 1);
    }
}

void xr_put_path(xr_buffer *out, const xr_node *node)
{
    if (node->kind != XR_BRANCH)
        node = node->parent;
    if (node->parent && node->parent->parent) {
        xr_put_path(out, node->parent);
        xr_put_byte(out, '/');
    }
    xr_put_label(out, node);
}

const char *xr_path_of(xr_arena *arena, const xr_node *node)
{
    xr_buffer buffer = {0};
    xr_put_path(&buffer, node);
    return xr_keep_string(arena, &buffer);
}
