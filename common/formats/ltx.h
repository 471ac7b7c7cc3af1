/* The records of a config, which is an .ltx file. A section is a branch and a key is a record, with
 * its value as it is spelled. All else on a line is in records of its own, so that an edit of the
 * value changes no other byte. xr-ltx(5) describes them. */
#ifndef XR_FORMATS_LTX_H
#define XR_FORMATS_LTX_H

#include "config/line.h"
#include "formats/reference.h"
#include "record/layout.h"

/* The records of a config that are no keys of it, besides those that any format may have. */
#define XR_LTX_OWN_KEYS "include,parents,override,comment,remark,encoding"
/* The values of `override`, by xr_ltx_action, and of `newline`. */
#define XR_LTX_ACTIONS "none,change,ensure,delete"
#define XR_LTX_NEWLINES "crlf,lf,cr,crcrlf,none"
#define XR_LTX_LINE_ENDS "\r\n,\n,\r,\r\r\n,"
/* Any file must dump, so records follow the dialect that understands most. */
#define XR_DIALECT_OF_RECORDS (&xr_any_late_dialect)

/* No word of `reserved` below may be longer than this, or have a `_`. */
enum { XR_LONGEST_RESERVED_KEY = 9 };

/* Returns the key of the record for a key of LTX text. One that would have a meaning of its own,
 * such as `end` or one of the comma-separated `reserved`, gets its first letter escaped. */
const char *xr_record_key_for(xr_arena *arena, xr_text name, const char *reserved);
/* Whether a record of a config stands for one of its keys. */
bool xr_is_ltx_key(xr_text record_key);
/* Returns the name of the key that such a record stands for. */
const char *xr_name_of_ltx_key(xr_arena *arena, const char *record_key);

/* Returns the line that a key, `include` or `parents` of a decoded config is on, counted from 1. */
static inline uint32_t xr_line_of(const xr_node *record)
{
    return record->kind >= XR_STRING ? record->count : 0;
}

/* ---- ltx_spacing.c ---- */

/* How the keys of a section are spaced. */
typedef struct {
    xr_text indent, separator; /* the second is all between key and value */
    /* If not 0, a blank of the separator is repeated to reach this column, with tab stops
     * at every fourth. So one spacing describes all keys whose `=` line up. */
    size_t column;
} xr_ltx_spacing;

extern const xr_ltx_spacing xr_usual_spacing;

/* Writes all that comes before a key's value. */
void xr_put_spaced_key(xr_buffer *out, const xr_ltx_spacing *spacing, xr_text key);
/* Returns a spacing that gives the line of this key. */
xr_ltx_spacing xr_spacing_of(xr_arena *arena, const xr_ltx_line *line);
/* Returns the end of that part of a line which its spacing, key and value make up. */
const char *xr_end_of_key(const xr_ltx_line *line);
/* Whether some engines misread or refuse a key with this value, on a line of so many bytes. */
bool xr_is_irregular(xr_text value, size_t line_size);
/* Returns the number by which a `remark` tells which line it belongs to. */
uint32_t xr_remark_number(const xr_ltx_line *line);

/* ---- The two halves of the layout ---- */
void xr_decode_ltx(xr_io *io);
void xr_encode_ltx(xr_io *io);

#endif
