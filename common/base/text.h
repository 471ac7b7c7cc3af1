/* Pieces of text, and the two encodings: Windows-1251 in X-Ray files, UTF-8 outside them. */
#ifndef XR_BASE_TEXT_H
#define XR_BASE_TEXT_H

#include "base/arena.h"
#include "base/buffer.h"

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

bool xr_is_any_case(xr_text text, const char *string);
xr_text xr_trim(xr_text text);
/* Without the byte order mark of UTF-8. Its data is never NULL. */
xr_text xr_skip_bom(xr_text text);
/* Takes the next blank-separated word off `rest`; empty when none is left. */
xr_text xr_next_word(xr_text *rest);
/* Takes what precedes the next `separator` off `rest`; after the last piece, rest->data is NULL. */
xr_text xr_next_piece(xr_text *rest, char separator);
/* The position of `word` in a comma-separated list, in any case, or -1. */
int32_t xr_word_index(const char *words, xr_text word);
/* Empty past the end of the list. */
xr_text xr_word_at(const char *words, uint64_t index);

/* Moves a buffer's contents to the arena and frees it. Empty if memory ran out. */
const char *xr_keep_string(xr_arena *arena, xr_buffer *buffer);

/* A key that is the same for names that differ only in the case of Latin or Cyrillic letters, in
 * the kind of slash, or in being UTF-8 or Windows-1251. It is not for showing. Never NULL. */
const char *xr_caseless(xr_arena *arena, xr_text text);
/* A shell pattern, matched as xr_caseless compares; `*` crosses slashes. */
bool xr_glob(const char *pattern, const char *text);

/* A Windows-1251 character as names are compared: lower case, and `\` for `/`. */
uint8_t xr_fold(uint8_t c);
/* Compares by xr_fold. Of two names in UTF-8, only the case of ASCII letters is ignored. */
bool xr_same_name(const char *a, const char *b);
/* Whether `name` begins with `start`, compared by xr_fold. */
bool xr_name_starts_with(const char *name, const char *start);

/* Both append what they can convert and return how many bytes of `text` that was. */
size_t xr_put_as_utf8(xr_buffer *out, xr_text cp1251);
size_t xr_put_as_cp1251(xr_buffer *out, xr_text utf8);
/* The length of the UTF-8 character that starts `text`, or 0 if there is none. */
size_t xr_utf8_length(xr_text text);
/* How many bytes at the start of `text` are UTF-8. */
size_t xr_utf8_prefix(xr_text text);

static inline bool xr_is_utf8(xr_text text)
{
    return xr_utf8_prefix(text) == text.size;
}

/* For display: the one byte without a character becomes `?`. */
const char *xr_to_utf8(xr_arena *arena, const char *cp1251);
/* NULL if the text is not UTF-8 or has a letter that Windows-1251 lacks. */
const char *xr_to_cp1251(xr_arena *arena, const char *utf8);

#endif
