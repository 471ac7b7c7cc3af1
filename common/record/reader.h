/* A stream of text, one record at a time, in constant memory. */
#ifndef XR_RECORD_READER_H
#define XR_RECORD_READER_H

#include "base/input.h"
#include "base/text.h"

enum { XR_LONGEST_LINE = 1 << 20 };

/* Its pieces are valid until the reader moves on. */
typedef struct {
    xr_text head;            /* the line up to its values */
    xr_text file, path, key; /* still escaped; `file` is empty without a prefix */
    xr_text values;
    bool tabbed; /* a TAB follows the key, so a space may be part of a string */
} xr_line;

typedef struct {
    xr_input *input;
    const char *next, *limit; /* the unread whole lines, and after them XR_BATCH_PADDING bytes */
    size_t number;            /* of the current line */
    bool has_line;            /* false at the end, and after an error */
    xr_line line;
    xr_error error; /* nothing more can be read */
} xr_reader;

/* Starts with what the input has buffered, and moves to the first record. */
void xr_reader_start(xr_reader *reader, xr_input *input);
/* Passes over blank lines, comments and `columns` records. */
void xr_reader_advance(xr_reader *reader);

/* Whether the first record in `start` is a `format` record, as in every whole stream. */
bool xr_is_record_stream(xr_bytes start);

static inline bool xr_is_utf16(xr_bytes start)
{
    return start.size >= 2 && (xr_u16(start.data) == 0xfeff || xr_u16(start.data) == 0xfffe);
}

#endif
