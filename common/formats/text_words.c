/* Finds the words in any text that look like the names of assets. */
#include "formats/text_references.h"

#include "config/line.h"
#include "formats/ltx.h"

#include <ctype.h>

/* No asset has a longer name. */
enum { LONGEST_WORD = 512 };

void xr_refer_as_spelled(const xr_reference_visitor *visitor, xr_reference_kind kind, xr_need need,
                         xr_text spelled, uint32_t line)
{
    if (spelled.size == 0 || spelled.size > LONGEST_WORD || spelled.data[0] == '$')
        return;
    char *const name = XR_NEW(visitor->arena, char, spelled.size + 1), *end = name;
    for (size_t i = 0; i < spelled.size; i++) {
        if (spelled.data[i] != '/' && spelled.data[i] != '\\')
            *end++ = spelled.data[i];
        else if (end == name || end[-1] != '\\')
            *end++ = '\\';
    }
    visitor->visit(visitor->context,
                   &(xr_reference){kind, need, name, NULL, line, .spelled = spelled});
}

static bool is_in_name(char c)
{
    return isalnum((uint8_t)c) || (uint8_t)c >= 0x80 || (c != '\0' && strchr("_#-.$+@\\/", c));
}

bool xr_is_one_word(xr_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!is_in_name(text.data[i]))
            return false;
    return true;
}

bool xr_looks_like_file(xr_text text)
{
    return xr_has_folder(text) ||
           (text.size > 4 && xr_word_index(".dds,.ogf,.omf,.ogg,.anm,.ppe,.ltx,.xml",
                                           (xr_text){text.data + text.size - 4, 4}) >= 0);
}

/* Whether a script fills something in at `at`, as for `%d`. A lone `%` is a sign of LTX logic. */
static bool is_placeholder(xr_text text, size_t at)
{
    return at + 1 < text.size && text.data[at] == '%' && isalnum((uint8_t)text.data[at + 1]);
}

void xr_refer_to_words(const xr_reference_visitor *visitor, xr_text text, uint32_t line)
{
    for (size_t start = 0, end = 0; start < text.size; start = end + 1) {
        bool is_part = start > 0 && is_placeholder(text, start - 1);
        start += is_part;
        for (end = start; end < text.size && is_in_name(text.data[end]);)
            end++;
        is_part |= is_placeholder(text, end) || (end < text.size && text.data[end] == '*');
        const xr_text word = {text.data + start, end - start};
        if (word.size > 2 && (visitor->wants_bare_words || xr_looks_like_file(word)))
            xr_refer_as_spelled(visitor, is_part ? XR_REF_WORD_START : XR_REF_WORD, XR_OPTIONAL,
                                word, line);
    }
}

void xr_refer_to_items(const xr_reference_visitor *visitor, xr_text text, uint32_t line)
{
    for (size_t start = 0, end = 0; start < text.size; start = end + 1) {
        for (end = start; end < text.size && !strchr(",=|\"", text.data[end]);)
            end++;
        const xr_text item = xr_trim((xr_text){text.data + start, end - start});
        if (!xr_is_one_word(item) && xr_looks_like_file(item))
            xr_refer_as_spelled(visitor, XR_REF_WORD, XR_OPTIONAL, item, line);
        xr_refer_to_words(visitor, item, line);
    }
}

/* A key that is one bare word is the name of a setting. */
void xr_refer_to_ltx_words(const xr_reference_visitor *visitor, xr_text text)
{
    xr_ltx_text lines = {XR_DIALECT_OF_RECORDS, xr_skip_bom(text), 0};
    for (xr_ltx_line line; xr_next_ltx_line(&lines, &line);)
        if (line.kind == XR_LTX_KEY)
            xr_refer_to_items(visitor, xr_looks_like_file(line.name) ? line.statement : line.value,
                              line.number);
}
