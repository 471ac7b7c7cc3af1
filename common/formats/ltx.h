/* Editor scenes as LTX text. A section is a branch and a key a record, but objects are items, as in
 * the chunked form, so that their numbers, their count and the order of sections follow an edit. */
#ifndef XR_FORMATS_LTX_H
#define XR_FORMATS_LTX_H

#include "formats/format.h"

bool xr_is_ltx(xr_bytes bytes);
/* Whether it is such text and has this header, which is in lower case. */
bool xr_ltx_has(xr_bytes bytes, const char *header);
void xr_ltx(xr_io *io);

/* For the files that make up its layout. */

/* A header or a key, with the comments and blank lines after it. */
typedef struct {
    xr_text whole;
    bool is_header;
    xr_text name, value;
} xr_ltx_line;

/* Takes comments and blank lines off the text. */
xr_text xr_ltx_gap(xr_text *rest);
/* Takes a line off text that starts with one. */
xr_ltx_line xr_ltx_next(xr_text *rest);
/* The line as the editor writes it; a section's last is followed by a line of one space. */
void xr_ltx_put(xr_buffer *out, const xr_ltx_line *line, const char *newline, bool is_last);
/* Whether that would read back as the same line. */
bool xr_ltx_is_plain(const xr_ltx_line *line);
uint32_t xr_ltx_check(const xr_buffer *text);

/* A kind of list of objects: its branch, what its sections have before their number, and the key
 * that counts them. The first is the scene's own, which [main] counts. */
typedef struct {
    const char *branch, *infix, *count_key;
} xr_ltx_list;
enum { XR_LTX_LISTS = 3 };
extern const xr_ltx_list xr_ltx_lists[XR_LTX_LISTS];

/* An object's keys that have other names in records, in matching order. All but the first hold
 * asset names. */
#define XR_LTX_KEYS "clsid,reference_name,ref_name,texture_name,shader_name"
#define XR_LTX_RECORD_KEYS "class,reference,group_ref,texture,shader"

void xr_decode_ltx(xr_io *io, const char *newline);
void xr_encode_ltx(xr_io *io, const char *newline);

#endif
