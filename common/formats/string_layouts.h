/* Layouts for the ways in which X-Ray files store text, other than as one string with a NUL. */
#ifndef XR_FORMATS_STRING_LAYOUTS_H
#define XR_FORMATS_STRING_LAYOUTS_H

#include "record/layout.h"

/* A second copy of an item's name. It has a record, `stored_name`, only if it differs. */
void xr_name_copy(xr_io *io, const char *name);
/* A string that ends at a line end. */
const char *xr_string_line(xr_io *io, const char *key, bool is_asset);
/* A string in a field of `size` bytes. If the rest of the field is not zero, it gets a `padding`
 * record. */
void xr_padded_string(xr_io *io, const char *key, size_t size);
const char *xr_padded_asset(xr_io *io, const char *key, size_t size);
/* One string of comma-separated asset names, each of which gets a record. If `head_key` is not
 * NULL, the string starts with one more name and a slash, as in `shader/texture1,texture2`. */
void xr_asset_list(xr_io *io, const char *head_key, const char *key);
/* Such a string that may be empty, and then has no record. */
void xr_optional_asset_list(xr_io *io, const char *key);
/* One string of many lines, such as a model's userdata. Each line gets a `text` record. */
void xr_long_text(xr_io *io);

#endif
