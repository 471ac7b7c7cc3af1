/* Splits the text of an OBJ or MTL file into statements. A statement is a keyword and its values,
 * on one line or on several that are joined by backslashes. */
#ifndef XR_EXCHANGE_OBJ_READ_STATEMENTS_H
#define XR_EXCHANGE_OBJ_READ_STATEMENTS_H

#include "base/text.h"

/* To start, set `rest` to the whole text and zero the other fields. Free `joined` at the end. */
typedef struct {
    xr_text rest;
    size_t line, lines_taken; /* `line` is the one where the current statement starts */
    xr_text keyword, values;
    xr_buffer joined;
} xr_statements;

/* Moves to the next statement, or returns false at the end. A comment has the keyword `#`. */
bool xr_next_statement(xr_statements *text);
/* Cuts a trailing comment off the name of a group or material, or off the names of files. */
xr_text xr_without_comment(xr_text values, bool names_files);
xr_text xr_without_quotes(xr_text name);

#endif
