/* The text of scenes and scripts: shared strings, numbers, and places for messages. */
#ifndef XR_SCENE_TEXT_H
#define XR_SCENE_TEXT_H

#include "base/heap.h"
#include "base/text.h"

typedef struct {
    size_t holders, used, capacity;
    char data[];
} xr_scene_chars;

/* The first `size` of some shared characters, so appending need not copy. Zeroed, it is empty. */
typedef struct {
    xr_scene_chars *chars;
    size_t size;
} xr_scene_text;

static inline xr_text xr_scene_view(xr_scene_text text)
{
    return (xr_text){text.chars ? text.chars->data : "", text.size};
}

static inline xr_scene_text xr_scene_share(xr_scene_text text)
{
    if (text.chars)
        text.chars->holders++;
    return text;
}

void xr_scene_drop_text(xr_scene_text *text);
bool xr_scene_append(xr_heap *heap, xr_scene_text *text, xr_text more, xr_error *error);
/* The same with every line end made LF and, if `more` was `quoted`, `""` made one quote. */
bool xr_scene_append_lines(xr_heap *heap, xr_scene_text *text, xr_text more, bool quoted,
                           xr_error *error);

static inline bool xr_scene_is_blank(char c)
{
    return (uint8_t)c <= ' ';
}

xr_text xr_scene_trim(xr_text text);
bool xr_scene_is_utf16(xr_text text);

/* Enough for the largest double with six decimals. */
enum { XR_SCENE_NUMBER_ROOM = 320 };

/* Blanks are ignored, the mark is `.` or `,`, and nothing is 0. Too large a one is infinite. */
bool xr_scene_parse_number(xr_text text, double *number);
/* Six decimals, less trailing zeros. Returns the end. */
char *xr_scene_print_number(char *out, double number);
/* Truncated, modulo 2^32. */
uint32_t xr_scene_wrap(double number);

/* Where a text starts in its file. */
typedef struct {
    xr_text file;        /* empty if the caller names it */
    size_t line, column; /* from 0 */
    bool quoted;         /* the file has each of its quotes twice */
} xr_scene_place;

void xr_scene_advance(xr_scene_place *place, xr_text passed);
/* Fails with file, line, column and message, then that line of `text` and a mark under `at`.
 * Without a file it is all one line, for the caller to put a name before. */
bool xr_scene_fail_at(xr_error *error, xr_scene_place start, xr_text text, const char *at,
                      const char *message);

#endif
