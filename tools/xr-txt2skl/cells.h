/* Cuts a row of text into cells, as awk or a spreadsheet separates and quotes them. */
#ifndef XR_TXT2SKL_CELLS_H
#define XR_TXT2SKL_CELLS_H

#include "base/text.h"

enum { MOST_CELLS = 256 };

typedef struct {
    xr_text items[MOST_CELLS]; /* without their quotes */
    size_t count;              /* cells up to the last that is not empty; may pass MOST_CELLS */
    size_t width;              /* all cells, with the empty ones at the end */
    char separator;            /* a space stands for any run of blanks */
    xr_text all;               /* the row without its line end; a quoted cell may add lines */
} cells;

/* Guesses the separator from one line alone: a tab, a semicolon, a comma or a space. */
char separator_of(xr_text line);
/* Splits the row that `text` starts with. `table_width` is the `width` of earlier rows, or 0. */
void split_row(xr_text text, char separator, size_t table_width, cells *row);

#endif
