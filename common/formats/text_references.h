/* Finds the names of assets in the text of a mod: Lua scripts, XML files and configs. Where the
 * text tells what a name is, as in sound_object("a\\b"), the reference has that kind. Any other
 * word that has a folder or an extension is an XR_REF_WORD. Comments are passed over.
 *
 * Each reference has its `line`, and its `spelled` points into the text. */
#ifndef XR_FORMATS_TEXT_REFERENCES_H
#define XR_FORMATS_TEXT_REFERENCES_H

#include "formats/reference.h"

#define XR_LUA_EXTENSIONS ".script,.lua,.s"
#define XR_XML_EXTENSIONS ".xml"

void xr_refer_in_lua(const xr_reference_visitor *visitor, xr_text text);
void xr_refer_in_xml(const xr_reference_visitor *visitor, xr_text text);
/* Calls one of those two if the path has its extension, and returns whether so. */
bool xr_refer_in_lua_or_xml(const xr_reference_visitor *visitor, const char *path, xr_bytes bytes);

/* Reports the words of one line. A reference of a known kind may be among them. */
void xr_refer_to_words(const xr_reference_visitor *visitor, xr_text text, uint32_t line);
/* A name may have spaces or brackets, so this first reports each item of a list that is more than
 * one word, and then its words. */
void xr_refer_to_items(const xr_reference_visitor *visitor, xr_text text, uint32_t line);
bool xr_is_one_word(xr_text text);
/* Whether the text has a folder, or the extension of an asset. */
bool xr_looks_like_file(xr_text text);
/* Reports the words of all statements of LTX text. xr_refer_in_ltx_text has the known kinds. */
void xr_refer_to_ltx_words(const xr_reference_visitor *visitor, xr_text text);
/* Reports `spelled` as one name. Its slashes may be doubled, as in a string of Lua. */
void xr_refer_as_spelled(const xr_reference_visitor *visitor, xr_reference_kind kind, xr_need need,
                         xr_text spelled, uint32_t line);

static inline bool xr_has_folder(xr_text name)
{
    return name.size > 0 &&
           (memchr(name.data, '\\', name.size) || memchr(name.data, '/', name.size));
}

/* Counts the lines that end in the text. */
static inline uint32_t xr_count_line_ends(xr_text text)
{
    uint32_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n';
    return count;
}

/* Returns where `word` first occurs from `at` on, or `end` if it does not. */
static inline const char *xr_skip_to(const char *at, const char *end, const char *word)
{
    const char *const found = memmem(at, (size_t)(end - at), word, strlen(word));
    return found ? found : end;
}

#endif
