/* Tells which keys of a config name assets, and which. The meaning of a key comes from the code
 * that reads it, so this is a list of habits, and has only those that are sure. */
#ifndef XR_FORMATS_LTX_ASSETS_H
#define XR_FORMATS_LTX_ASSETS_H

#include "formats/reference.h"

/* A key and its value, with or without its blanks. */
typedef struct {
    xr_text section, key, value;
    const xr_node *node; /* these two go into the references */
    uint32_t line;
} xr_ltx_entry;

/* Reports all that one key names. */
void xr_refer_by_ltx_key(const xr_reference_visitor *visitor, const xr_ltx_entry *entry);
/* Whether the value of this key is the name of an asset, in which users may write `/` for `\`. */
bool xr_is_key_of_asset(xr_text key);
/* Reports all references of a decoded config. */
void xr_refer_as_config(const xr_reference_visitor *visitor, const xr_node *root);

/* Returns the end of a path from the folder of gamedata that it lies in, such as
 * `configs/misc/items.ltx`, or NULL if it lies in none. */
const char *xr_path_in_gamedata(const char *path);

#endif
