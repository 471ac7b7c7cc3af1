/* The layout of a Level Editor scene that is saved as LTX text, as Call of Pripyat's editor does. A
 * section becomes a branch, and a key a record. Objects become items of a list, as in a binary
 * scene, so that their numbers, their count and the order of the sections follow an edit. */
#ifndef XR_FORMATS_EDITOR_TEXT_H
#define XR_FORMATS_EDITOR_TEXT_H

#include "record/layout.h"

bool xr_is_editor_text(xr_bytes bytes);
/* Whether the bytes are LTX text that has this section header, which is given in lower case. */
bool xr_editor_text_has(xr_bytes bytes, const char *header);
void xr_editor_text(xr_io *io);

/* The two halves of that layout. */
void xr_decode_editor_text(xr_io *io, const char *newline);
void xr_encode_editor_text(xr_io *io, const char *newline);

#endif
