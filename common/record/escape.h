/* Strings in records are UTF-8, with %XX for each byte that would split a column or a line. This
 * file converts between that spelling and the bytes of a game file. */
#ifndef XR_RECORD_ESCAPE_H
#define XR_RECORD_ESCAPE_H

#include "base/text.h"
#include "record/tree.h"

typedef enum {
    /* The bytes of these four are Windows-1251. */
    XR_AS_STRING,
    XR_AS_ASSET, /* a typed `/` stands for a backslash */
    XR_AS_TEXT,  /* spaces are not escaped */
    XR_AS_LABEL, /* a step of a record path, so `/`, `:` and `~` are escaped */
    /* The bytes of these two are UTF-8, and any that are not get escaped. */
    XR_AS_FILE, /* the FILE: prefix, so `:` and `~` are escaped */
    XR_AS_UTF8,
} xr_spelling;

static inline xr_spelling xr_spelling_of(xr_kind kind)
{
    return kind == XR_ASSET ? XR_AS_ASSET : kind == XR_TEXT ? XR_AS_TEXT : XR_AS_STRING;
}

/* Returns false if xr_escape and xr_unescape would both leave the text as it is. */
bool xr_needs_escaping(xr_text text, xr_spelling spelling);
void xr_escape(xr_buffer *out, xr_text bytes, xr_spelling spelling);
bool xr_unescape(xr_buffer *out, xr_text text, xr_spelling spelling, xr_error *error);
/* Returns the escaped text as a string, for a message or an XR_WORDS record. */
const char *xr_escaped(xr_arena *arena, const char *bytes, xr_spelling spelling);

/* Writes text from a file as one cell of a tab-separated listing. It is escaped as by xr_escape,
 * and so is a first character that would make a spreadsheet take it for a formula. That includes
 * `-`, so write a `-` that means "none" directly. */
void xr_put_cell(xr_buffer *out, xr_text bytes, xr_spelling spelling);
/* Returns such a cell as a string. */
const char *xr_as_cell(xr_arena *arena, const char *bytes, xr_spelling spelling);
/* Writes the path of a file on disk as a cell. Standard input, NULL or "-", is written as `-`. */
void xr_put_file_cell(xr_buffer *out, const char *path);

/* Writes the last step of a branch's path. */
void xr_put_label(xr_buffer *out, const xr_node *branch);
/* Writes, or returns, the path of a branch as in column 1. For a record it is the path of its
 * branch. */
void xr_put_path(xr_buffer *out, const xr_node *node);
const char *xr_path_of(xr_arena *arena, const xr_node *node);

#endif
