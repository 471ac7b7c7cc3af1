/* Groups the LTX text of an editor scene into lines with their comments, and writes lines as the
 * editor does. */
#ifndef XR_FORMATS_EDITOR_LINES_H
#define XR_FORMATS_EDITOR_LINES_H

#include "base/text.h"

/* A section header or a key. */
typedef struct {
    xr_text whole; /* with the comments and blank lines that follow it */
    bool is_header;
    xr_text name, value;
} xr_editor_line;

/* Takes the comments and blank lines off the start of `rest`, and returns them. */
xr_text xr_editor_gap(xr_text *rest);
/* Takes a line off `rest`, which must start with a header or key. */
xr_editor_line xr_next_editor_line(xr_text *rest);
/* Writes a line with the editor's spacing. The last of a section is followed by a line of one
 * space. */
void xr_put_editor_line(xr_buffer *out, const xr_editor_line *line, const char *newline,
                        bool is_last);
/* Whether the line, written that way, would read back with the same name and value. */
bool xr_is_plain_editor_line(const xr_editor_line *line);
/* Returns the checksum by which a `stored_text` record tells whether its line has been edited. */
uint32_t xr_text_checksum(const xr_buffer *text);

/* A scene has three kinds of lists of objects: its own, which [main] counts, the members of a
 * group, and what is attached to a spawn point. */
typedef struct {
    const char *branch;    /* the label of the list in records */
    const char *infix;     /* what comes before the number in the name of an object's section */
    const char *count_key; /* the key that holds the number of objects */
} xr_editor_list;
enum { XR_EDITOR_LISTS = 3 };
extern const xr_editor_list xr_editor_lists[XR_EDITOR_LISTS];

/* The keys of an object that have other names in records, and those names in the same order. All
 * but the first hold asset names. */
#define XR_EDITOR_KEYS "clsid,reference_name,ref_name,texture_name,shader_name"
#define XR_EDITOR_RECORD_KEYS "class,reference,group_ref,texture,shader"

#endif
