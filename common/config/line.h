/* Splits LTX text into lines, and a line into its parts, as the engines do. This is the only code
 * that knows the syntax of LTX. It copies nothing, so each part also tells where its bytes are. */
#ifndef XR_CONFIG_LINE_H
#define XR_CONFIG_LINE_H

#include "base/text.h"
#include "config/dialect.h"

/* A line, or a quoted value of several lines, must be shorter than this, or the game aborts. */
enum { XR_LINE_BUFFER = 4095 };

typedef enum {
    XR_LTX_BLANK, /* nothing, or only a comment */
    XR_LTX_INCLUDE,
    XR_LTX_HEADER,
    XR_LTX_KEY,
} xr_ltx_kind;

/* What the mark of DLTX before a header says about its section. */
typedef enum {
    XR_LTX_DEFINE,
    XR_LTX_CHANGE, /* ![name] */
    XR_LTX_ENSURE, /* @[name] changes it too, but creates it if need be */
    XR_LTX_DELETE, /* !![name] */
} xr_ltx_action;
/* The marks in that order, as a list for xr_word_at. */
#define XR_LTX_MARKS ",!,@,!!"

typedef enum {
    XR_QUOTES_PAIR,
    XR_QUOTE_CUT_SHORT,    /* one is left open, and the dialect ends the value with its line */
    XR_QUOTE_NEVER_CLOSED, /* the same, except that the game would look for its end in vain */
} xr_ltx_quotes;

typedef struct {
    xr_ltx_kind kind;
    uint32_t number;   /* counted from 1 */
    xr_text whole;     /* without the line end; several lines if a quoted value runs on */
    xr_text line_end;  /* empty at the end of the text */
    xr_text statement; /* the part of `whole` that is neither comment nor blanks around it */
    xr_text name;      /* of the included file, the section or the key */
    /* A key's value as it is spelled, or a header's list of parents. Its `data` is NULL if there is
     * no `=`, or no `]:`. */
    xr_text value;
    xr_text inner_comment; /* at the end of the first of several lines, and no part of the value */
    xr_ltx_action action;
    xr_ltx_quotes quotes;
    bool lacks_bracket; /* a header without `]` */
} xr_ltx_line;

/* The caller sets the first two members, and leaves the last 0. */
typedef struct {
    const xr_dialect *dialect;
    xr_text rest;
    uint32_t lines_passed;
} xr_ltx_text;

/* Takes the next line off the text. Returns false if none is left. */
bool xr_next_ltx_line(xr_ltx_text *text, xr_ltx_line *line);
/* Returns a key's value as the game sees it: without the blanks that are outside quotes. */
const char *xr_ltx_value(xr_arena *arena, const xr_ltx_line *line);
/* Takes the next item off a list with commas. Returns false if none is left; like the engine, it
 * does not count an empty item at the end. */
bool xr_next_ltx_item(xr_text *list, xr_text *item);
bool xr_has_odd_quotes(xr_text text);

static inline const char *xr_end_of(xr_text text)
{
    return text.data + text.size;
}

#endif
