#include "base/text.h"

#include "os/process.h"

#include <strings.h>

bool xr_is_any_case(xr_text text, const char *string)
{
    return strlen(string) == text.size &&
           (!text.size || strncasecmp(text.data, string, text.size) == 0);
}

xr_text xr_trim(xr_text text)
{
    while (text.size > 0 && xr_is_blank(text.data[0]))
        text = (xr_text){text.data + 1, text.size - 1};
    while (text.size > 0 && xr_is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

xr_text xr_skip_bom(xr_text text)
{
    if (text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0)
        return (xr_text){text.data + 3, text.size - 3};
    return text.data ? text : xr_text_of("");
}

xr_text xr_next_word(xr_text *rest)
{
    const char *at = rest->data;
    const char *const end = at + rest->size;
    while (at < end && xr_is_blank(*at))
        at++;
    const char *const start = at;
    while (at < end && !xr_is_blank(*at))
        at++;
    *rest = xr_between(at, end);
    return xr_between(start, at);
}

xr_text xr_next_piece(xr_text *rest, char separator)
{
    const xr_text all = *rest;
    const char *found = all.size ? memchr(all.data, separator, all.size) : NULL;
    *rest = found ? xr_between(found + 1, all.data + all.size) : (xr_text){0};
    return found ? xr_between(all.data, found) : all;
}

static inline const char *end_of_word(const char *words)
{
    while (*words != ',' && *words != '\0')
        words++;
    return words;
}

int32_t xr_word_index(const char *words, xr_text word)
{
    for (int32_t index = 0; word.size > 0; index++) {
        const char *const end = end_of_word(words);
        /* The last letter tells most words apart, extensions too. */
        if ((size_t)(end - words) == word.size &&
            (end[-1] | 0x20) == (word.data[word.size - 1] | 0x20) &&
            strncasecmp(words, word.data, word.size) == 0)
            return index;
        if (*end == '\0')
            break;
        words = end + 1;
    }
    return -1;
}

xr_text xr_word_at(const char *words, uint64_t index)
{
    for (; index > 0 && *words; words++)
        index -= *words == ',';
    return xr_between(words, end_of_word(words));
}

uint8_t xr_fold(uint8_t c)
{
    /* The capitals outside the Russian run: Ё, and the Ukrainian, Belarusian and Balkan ones. */
    static const uint8_t scattered[0xc0] = {
        [0x80] = 0x90, [0x81] = 0x83, [0x8a] = 0x9a, [0x8c] = 0x9c, [0x8d] = 0x9d, [0x8e] = 0x9e,
        [0x8f] = 0x9f, [0xa1] = 0xa2, [0xa3] = 0xbc, [0xa5] = 0xb4, [0xa8] = 0xb8, [0xaa] = 0xba,
        [0xaf] = 0xbf, [0xb2] = 0xb3, [0xbd] = 0xbe, ['/'] = '\\'};
    if ((c >= 'A' && c <= 'Z') || (c >= 0xc0 && c <= 0xdf))
        return (uint8_t)(c + 0x20);
    return c < sizeof scattered && scattered[c] ? scattered[c] : c;
}

bool xr_same_name(const char *a, const char *b)
{
    size_t at = 0;
    bool differs_past_ascii = false;
    for (; a[at] && (a[at] == b[at] || xr_fold((uint8_t)a[at]) == xr_fold((uint8_t)b[at])); at++)
        differs_past_ascii |= a[at] != b[at] && (uint8_t)a[at] >= 0x80;
    /* In UTF-8, bytes that are one letter's two cases in Windows-1251 tell letters apart. */
    return a[at] == b[at] &&
           !(differs_past_ascii && xr_is_utf8((xr_text){a, at}) && xr_is_utf8((xr_text){b, at}));
}

bool xr_name_starts_with(const char *name, const char *start)
{
    for (; *start && xr_fold((uint8_t)*name) == xr_fold((uint8_t)*start); start++)
        name++;
    return *start == '\0';
}

static void fold_from(xr_buffer *out, size_t start)
{
    for (size_t i = start; i < out->size; i++) {
        const uint8_t folded = xr_fold(out->data[i]);
        out->data[i] = folded == '\\' ? '/' : folded;
    }
}

/* In Windows-1251 a letter is one byte, as the `?` and `[...]` of patterns need. A letter that
 * Windows-1251 lacks keeps its UTF-8 bytes. */
void xr_put_caseless(xr_buffer *out, xr_text text)
{
    if (!xr_is_utf8(text)) {
        const size_t start = out->size;
        xr_put(out, text.data, text.size);
        fold_from(out, start);
        return;
    }
    for (const char *const end = text.data + text.size; text.size > 0;) {
        const size_t start = out->size;
        const xr_text rest = xr_between(text.data + xr_put_as_cp1251(out, text), end);
        fold_from(out, start);
        xr_put(out, rest.data, xr_utf8_length(rest));
        text = xr_between(rest.data + xr_utf8_length(rest), end);
    }
}

const char *xr_caseless(xr_arena *arena, xr_text text)
{
    xr_buffer buffer = {0};
    xr_put_caseless(&buffer, text);
    return xr_keep_string(arena, &buffer);
}

static inline bool has_eight_ascii(xr_text text)
{
    return text.size >= 8 && !(xr_u64(text.data) & 0x8080808080808080U);
}

static size_t convert(xr_buffer *out, xr_text text, xr_recoding direction)
{
    size_t ascii = 0;
    for (xr_text rest = text; has_eight_ascii(rest); ascii += 8)
        rest = (xr_text){rest.data + 8, rest.size - 8};
    while (ascii < text.size && (uint8_t)text.data[ascii] < 0x80)
        ascii++;
    xr_put(out, text.data, ascii);
    if (ascii == text.size)
        return ascii;

    char *room = xr_room(out, 3 * (text.size - ascii));
    const size_t converted = xr_os_recode(direction, text.data + ascii, text.size - ascii, &room);
    xr_filled(out, room);
    return ascii + converted;
}

size_t xr_put_as_utf8(xr_buffer *out, xr_text cp1251)
{
    return convert(out, cp1251, XR_CP1251_TO_UTF8);
}

size_t xr_put_as_cp1251(xr_buffer *out, xr_text utf8)
{
    return convert(out, utf8, XR_UTF8_TO_CP1251);
}

size_t xr_utf8_length(xr_text text)
{
    const uint8_t *const bytes = (const uint8_t *)text.data;
    if (text.size == 0 || bytes[0] < 0x80)
        return text.size > 0;
    const size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || length > text.size)
        return 0;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    return code < least[length] || code > 0x10ffff || code >> 11 == 0x1b ? 0 : length;
}

size_t xr_utf8_prefix(xr_text text)
{
    size_t at = 0;
    for (size_t step = 1; at < text.size && step > 0; at += step) {
        const xr_text rest = {text.data + at, text.size - at};
        step = has_eight_ascii(rest) ? 8 : xr_utf8_length(rest);
    }
    return at;
}

const char *xr_keep_string(xr_arena *arena, xr_buffer *buffer)
{
    const char *copy = xr_copy(arena, buffer->data, buffer->size);
    xr_buffer_free(buffer);
    return copy;
}

const char *xr_to_utf8(xr_arena *arena, const char *cp1251)
{
    xr_buffer buffer = {0};
    while (*cp1251) {
        cp1251 += xr_put_as_utf8(&buffer, xr_text_of(cp1251));
        if (*cp1251) {
            xr_put_byte(&buffer, '?');
            cp1251++;
        }
    }
    return xr_keep_string(arena, &buffer);
}

const char *xr_to_cp1251(xr_arena *arena, const char *utf8)
{
    xr_buffer buffer = {0};
    const bool whole = xr_put_as_cp1251(&buffer, xr_text_of(utf8)) == strlen(utf8);
    const char *text = xr_keep_string(arena, &buffer);
    return whole ? text : NULL;
}
