/* Reads a stream of text records one line at a time, in a fixed amount of memory, and splits each
 * line into its columns. */
#ifndef XR_RECORD_READER_H
#define XR_RECORD_READER_H

#include "base/input.h"
#include "base/text.h"

enum { XR_LONGEST_LINE = 1 << 20 };

/* The texts point into the reader's buffer, and are valid until it moves on. */
typedef struct {
    xr_text head;            /* the line up to its values */
    xr_text file, path, key; /* still escaped; `file` is empty without a prefix */
    xr_text values;
    bool tabbed; /* a TAB follows the key, so a space may be part of a string */
} xr_line;

typedef struct {
    xr_input *input;
    const char *next, *limit; /* the whole lines not yet read; padding follows, for vector code */
    size_t number;            /* of the current line */
    bool has_line;            /* false at the end, and after an error */
    xr_line line;
    xr_error error; /* why nothing more can be read */
} xr_reader;

/* Moves to the first record. Bytes that the input has buffered already are not lost. */
void xr_reader_start(xr_reader *reader, xr_input *input);
/* The same for an input that is a later part of a stream, after so many lines. */
void xr_reader_resume(xr_reader *reader, xr_input *input, size_t lines_before);
/* Moves to the next record, passing over blank lines, comments and `columns` records. */
void xr_reader_advance(xr_reader *reader);

/* Splits one line, given without its LF. Returns false if it holds no record. */
bool xr_split_line(xr_text text, xr_line *line);

/* Whether an input that starts with these bytes is records: its first is then `. format`. */
bool xr_is_record_stream(xr_bytes start);

/* Ends a message about UTF-16. */
#define XR_POWERSHELL_ADVICE " (if `>` in Windows PowerShell 5 wrote it, use -o FILE instead)"

static inline bool xr_is_utf16(xr_bytes start)
{
    return start.size >= 2 && (xr_u16(start.data) == 0xfeff || xr_u16(start.data) == 0xfffe);
}

#endif
