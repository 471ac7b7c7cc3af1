/* Works on pieces of text, compares and matches names as the game does, and converts between the
 * two encodings: Windows-1251 inside X-Ray files, and UTF-8 outside them. */
#ifndef XR_BASE_TEXT_H
#define XR_BASE_TEXT_H

#include "base/arena.h"
#include "base/buffer.h"

/* A view of some text, which need not end in a NUL. */
typedef struct {
    const char *data;
    size_t size;
} xr_text;

typedef struct {
    const char **items;
    size_t count;
} xr_strings;

/* The two arguments of "%.*s", cut to a length that suits a message. */
#define XR_SHOW(text) (int)xr_min((text).size, 200), (text).data

static inline xr_text xr_text_of(const char *string)
{
    return (xr_text){string, strlen(string)};
}

static inline xr_text xr_between(const char *start, const char *end)
{
    return (xr_text){start, (size_t)(end - start)};
}

static inline bool xr_is(xr_text text, const char *string)
{
    return strlen(string) == text.size && (!text.size || memcmp(text.data, string, text.size) == 0);
}

static inline bool xr_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* Compares like xr_is, but ignores the case of ASCII letters. */
bool xr_is_any_case(xr_text text, const char *string);
xr_text xr_trim(xr_text text);
/* Drops a UTF-8 byte order mark from the start. The data of the result is never NULL. */
xr_text xr_skip_bom(xr_text text);
/* Takes the next blank-separated word off `rest`; empty when none is left. */
xr_text xr_next_word(xr_text *rest);
/* Takes what precedes the next `separator` off `rest`; after the last piece, rest->data is NULL. */
xr_text xr_next_piece(xr_text *rest, char separator);
/* Returns the position of `word` in a comma-separated list, ignoring case, or -1. */
int32_t xr_word_index(const char *words, xr_text word);
/* Returns the word at that position of such a list, which is empty past its end. */
xr_text xr_word_at(const char *words, uint64_t index);

/* Moves a buffer's contents to the arena and frees it.  */
const char *xr_keep_string(xr_arena *arena, xr_buffer *buffer);

/* Returns the capital of a small Cyrillic letter of Unicode, and any other character as it is. */
static inline uint32_t xr_cyrillic_capital(uint32_t code)
{
    return code >= 0x460 || code < 0x430 ? code : code >= 0x450 ? code - 0x50 : code - 0x20;
}

/* Returns a Windows-1251 character as names are compared: in lower case, and `\` for `/`. */
uint8_t xr_fold(uint8_t c);
/* Compares by xr_fold. If both names are UTF-8, only the case of ASCII letters is ignored. */
bool xr_same_name(const char *a, const char *b);
/* Returns whether `name` begins with `start`, compared by xr_fold. */
bool xr_name_starts_with(const char *name, const char *start);
/* Both make a key for comparing: the text in lower-case Windows-1251, with `/` for `\`. Names that
 * differ only in case, in the kind of slash or in their encoding get the same key. */
const char *xr_caseless(xr_arena *arena, xr_text text);
void xr_put_caseless(xr_buffer *out, xr_text text);

enum {
    XR_MATCH_SETS = 1,           /* `[a-z]`, `[!0-9]` and `[[:digit:]]` work as in the shell */
    XR_MATCH_ANY_CASE = 2,       /* letters outside sets are compared by xr_fold */
    XR_MATCH_LEADING_FOLDER = 4, /* it is enough to match the name up to one of its `/` */
};

/* Matches a pattern in which `?` stands for one byte and `*` for any number, even slashes. A
 * backslash escapes nothing. `rules` is a sum of the flags above. */
bool xr_match_pattern(const char *pattern, const char *name, uint32_t rules);
/* Matches as the engine does: both are Windows-1251, case is ignored, and there are no sets. */
bool xr_matches_wildcard(const char *pattern, const char *name);
/* Matches as a user expects: with sets, in either encoding, and compared as by xr_caseless. */
bool xr_glob(const char *pattern, const char *text);

/* Both append as much as they can convert, and return how many bytes of the input that was. */
size_t xr_put_as_utf8(xr_buffer *out, xr_text cp1251);
size_t xr_put_as_cp1251(xr_buffer *out, xr_text utf8);
/* Returns the length of the UTF-8 character that starts `text`, or 0 if there is none. */
size_t xr_utf8_length(xr_text text);
/* Returns how many bytes at the start of `text` are valid UTF-8. */
size_t xr_utf8_prefix(xr_text text);

static inline bool xr_is_utf8(xr_text text)
{
    return xr_utf8_prefix(text) == text.size;
}

/* Converts for display. The byte 0x98, which Windows-1251 does not define, becomes `?`. */
const char *xr_to_utf8(xr_arena *arena, const char *cp1251);
/* Returns NULL if the text is not UTF-8 or has a letter that Windows-1251 lacks. */
const char *xr_to_cp1251(xr_arena *arena, const char *utf8);

#endif
