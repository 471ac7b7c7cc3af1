/* Scenes and scripts share these helpers for text: reference-counted strings on the limited heap,
 * numbers as AbTim spells them, and error messages that point at a line and column (location.c). */
#ifndef XR_SCENE_TEXT_H
#define XR_SCENE_TEXT_H

#include "base/limited_heap.h"
#include "base/text.h"

typedef struct {
    size_t references, used, capacity;
    char data[];
} xr_scene_chars;

/* A string is the first `size` bytes of a shared array, so appending to a copy of it seldom needs
 * to move it. A zeroed string is empty. */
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
        text.chars->references++;
    return text;
}

void xr_scene_drop_text(xr_scene_text *text);
bool xr_scene_append(xr_heap *heap, xr_scene_text *text, xr_text more, xr_error *error);
/* Appends `more` with its line ends changed to LF. If it was `quoted`, `""` becomes one quote. */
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

/* Ignores blanks, takes `.` or `,` as the decimal mark, and reads empty text as 0. A number that is
 * too large becomes infinite. */
bool xr_scene_parse_number(xr_text text, double *number);
/* Prints six decimals without trailing zeros, and returns the end of the text. */
char *xr_scene_print_number(char *out, double number);
/* Drops the fraction, and wraps the number modulo 2^32. */
uint32_t xr_scene_to_u32(double number);

/* Where a text starts in its file. */
typedef struct {
    xr_text file;        /* empty if the caller adds the file's name itself */
    size_t line, column; /* from 0 */
    bool quoted;         /* each quote of the text is doubled in the file */
} xr_scene_location;

void xr_scene_advance_location(xr_scene_location *place, xr_text passed);
/* Fails with the file, line, column and message, followed by that line of `text` with a ^ under
 * `at`. Without a file name, the error is a single line. */
bool xr_scene_fail_at(xr_error *error, xr_scene_location start, xr_text text, const char *at,
                      const char *message);

#endif
