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
        const char c = spelled.data[i] == '/' ? '\\' : spelled.data[i];
        if (c != '\\' || end == name || end[-1] != '\\')
            *end++ = c;
    }
    visitor->visit(visitor->context,
                   &(xr_reference){kind, need, name, NULL, line, .spelled = spelled});
}

static bool is_in_name(char c)
{
    return isalnum((uint8_t)c) || (uint8_t)c >= 0x80 || (c != '\0' && strchr("_#-.$+\\/", c));
}

static bool has_asset_extension(xr_text word)
{
    return word.size > 4 && xr_word_index(".dds,.ogf,.omf,.ogg,.anm,.ppe,.ltx,.xml",
                                          (xr_text){word.data + word.size - 4, 4}) >= 0;
}

void xr_refer_to_words(const xr_reference_visitor *visitor, xr_text text, uint32_t line)
{
    for (size_t start = 0, end = 0; start < text.size; start = end + 1) {
        for (end = start; end < text.size && is_in_name(text.data[end]);)
            end++;
        const xr_text word = {text.data + start, end - start};
        /* `%d` is filled in by a script, and `*` by the game. A lone `%` is a sign of LTX logic. */
        const bool goes_on = end + 1 < text.size && text.data[end] == '%'
                                 ? isalnum((uint8_t)text.data[end + 1])
                                 : end < text.size && text.data[end] == '*';
        if (word.size > 2 && (xr_has_folder(word) || has_asset_extension(word)))
            xr_refer_as_spelled(visitor, goes_on ? XR_REF_WORD_START : XR_REF_WORD, XR_OPTIONAL,
                                word, line);
    }
}

void xr_refer_to_ltx_words(const xr_reference_visitor *visitor, xr_text text)
{
    xr_ltx_text lines = {XR_DIALECT_OF_RECORDS, xr_skip_bom(text), 0};
    for (xr_ltx_line line; xr_next_ltx_line(&lines, &line);)
        if (line.kind == XR_LTX_KEY)
            xr_refer_to_words(visitor, line.statement, line.number);
}
