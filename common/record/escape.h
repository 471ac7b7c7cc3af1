/* How strings are spelled in records: UTF-8, with %XX for the bytes that would break a line up. */
#ifndef XR_RECORD_ESCAPE_H
#define XR_RECORD_ESCAPE_H

#include "base/text.h"
#include "record/tree.h"

typedef enum {
    XR_AS_STRING, /* these four convert from Windows-1251 */
    XR_AS_ASSET,
    XR_AS_TEXT,
    XR_AS_LABEL,
    XR_AS_FILE, /* these two keep UTF-8, and escape the bytes that are not */
    XR_AS_UTF8,
} xr_spelling;

xr_spelling xr_spelling_of(xr_kind kind);
void xr_escape(xr_buffer *out, xr_text bytes, xr_spelling spelling);
bool xr_unescape(xr_buffer *out, xr_text text, xr_spelling spelling, xr_error *error);
/* For messages and WORDS nodes. Never NULL. */
const char *xr_escaped(xr_arena *arena, const char *bytes, xr_spelling spelling);

/* Writes text from a file as one cell of a row or listing. Beyond what xr_escape does, the cell
 * never starts a spreadsheet's formula or quotation.
 * xr_unescape reads it back. The text `-` becomes %2D, so write the `-` of "none" directly. */
void xr_put_cell(xr_buffer *out, xr_text bytes, xr_spelling spelling);
/* The same as a string, which is never NULL. */
const char *xr_as_cell(xr_arena *arena, const char *bytes, xr_spelling spelling);
/* Writes the path of a file on disk as a cell. Standard input, NULL or "-", is written as `-`. */
void xr_put_file_cell(xr_buffer *out, const char *path);

/* The last step of a branch's path. */
void xr_put_label(xr_buffer *out, const xr_node *branch);
/* The path of a branch as column 1 has it; of any other node, its branch's. */
void xr_put_path(xr_buffer *out, const xr_node *node);
const char *xr_path_of(xr_arena *arena, const xr_node *node);

#endif
