/* The lists of a config: values whose items are separated by commas. */
#ifndef XR_SET_LISTS_H
#define XR_SET_LISTS_H

#include "config/config.h"
#include "record/tree.h"

/* These take each of `items` by itself. If one is a number, as in `bread, 2`, they belong together,
 * and are sought, added or removed as one run. */
const char *with_items(xr_arena *arena, const char *list, const char *items);
const char *without_items(xr_arena *arena, const char *list, const char *items);

/* DLTX appends to a list with `>key` and removes from it with `<key`, after all other lines. */
bool edits_list(const char *key, const char *list);
/* These return the first such key of a section, or NULL. */
const char *list_edit_in_records(const xr_node *section, const char *key);
const char *list_edit_in_config(const xr_section *section, const char *name);
/* Whether such a line of the section has any of `items`. */
bool list_edits_name(xr_arena *arena, const xr_section *section, const char *name,
                     const char *items);

#endif
