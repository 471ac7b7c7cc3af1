#include "record/escape.h"

#include "base/parse_number.h"
#include "base/print_number.h"

enum { NO_CHARACTER = 0x98 };

xr_spelling xr_spelling_of(xr_kind kind)
{
    return kind == XR_ASSET ? XR_AS_ASSET : kind == XR_TEXT ? XR_AS_TEXT : XR_AS_STRING;
}

static bool is_control(uint8_t byte)
{
    return byte < ' ' || byte == 0x7f;
}

static bool keeps_utf8(xr_spelling spelling)
{
    return spelling >= XR_AS_FILE;
}

static bool needs_escape(xr_text text, size_t at, xr_spelling spelling)
{
    const uint8_t byte = (uint8_t)text.data[at];
    const bool in_column_one = spelling == XR_AS_LABEL || spelling == XR_AS_FILE;
    switch (byte) {
    case '%':
        return true;
    case ' ':
        return spelling != XR_AS_TEXT;
    case '/':
        return spelling == XR_AS_ASSET || spelling == XR_AS_LABEL;
    case ':':
    case '~':
        return in_column_one;
    case '#':
        return in_column_one && at == 0;
    default:
        return is_control(byte) || byte == NO_CHARACTER;
    }
}

/* U+0080 to U+009F, which some terminals obey as they do ESC. */
static bool is_utf8_control(xr_text text)
{
    return text.size > 1 && (uint8_t)text.data[0] == 0xc2 && ((uint8_t)text.data[1] & 0xe0) == 0x80;
}

/* How many bytes from `at` stand for themselves as one character; 0 if the first is escaped. */
static size_t plain_length(xr_text text, size_t at, xr_spelling spelling)
{
    const xr_text rest = {text.data + at, text.size - at};
    if (keeps_utf8(spelling) && (uint8_t)rest.data[0] >= 0x80)
        return is_utf8_control(rest) ? 0 : xr_utf8_length(rest);
    return !needs_escape(text, at, spelling);
}

/* Most strings have only these, which are themselves in every spelling. */
static bool is_ordinary(uint8_t c)
{
    static const uint64_t ordinary[4] = {0x03ff600000000000 /* -.0-9 */,
                                         0x07fffffffffffffe /* A-z */};
    return ordinary[c / 64] >> c % 64 & 1;
}

/* Appends the ordinary characters that `text` starts with, and returns their count. */
static size_t put_ordinary(xr_buffer *out, xr_text text)
{
    size_t count = 0;
    while (count < text.size && is_ordinary((uint8_t)text.data[count]))
        count++;
    xr_put(out, text.data, count);
    return count;
}

void xr_escape(xr_buffer *out, xr_text bytes, xr_spelling spelling)
{
    for (size_t at = put_ordinary(out, bytes); at < bytes.size;) {
        const size_t start = at;
        for (size_t step; at < bytes.size && (step = plain_length(bytes, at, spelling)) > 0;)
            at += step;
        if (keeps_utf8(spelling))
            xr_put(out, bytes.data + start, at - start);
        else
            at = start + xr_put_as_utf8(out, (xr_text){bytes.data + start, at - start});
        if (at < bytes.size)
            xr_putf(out, "%%%02X", (uint8_t)bytes.data[at++]);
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
    const char *const end = text.data + text.size;
    for (const char *at = text.data; at < end;) {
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
