/* A library is one of the six .xr files at the top of gamedata, such as particles.xr. It defines
 * items that other files use by name. In its records, each list of items is a top-level branch, and
 * each item is a branch with a `name`. */
#ifndef XR_FORMATS_LIBRARY_H
#define XR_FORMATS_LIBRARY_H

#include "formats/format.h"

#define XR_LIBRARY_FORMATS                                                                         \
    &xr_gamemtl_format, &xr_shaders_format, &xr_shaders_xrlc_format, &xr_particles_format,         \
        &xr_lanims_format, &xr_senvironment_format

typedef struct {
    const char *label; /* of the list's branch */
    const char *what;  /* the word for one item, for messages */
    bool is_exact;     /* whether the engine minds the letter case of the names */
    /* If only other items of the same file use the names, the key of their records that do. */
    const char *internal_key;
} xr_library_list;

enum { XR_LIBRARY_LISTS = 9 };

/* The lists of named items that libraries have. No two formats use the same label. */
extern const xr_library_list xr_library_lists[XR_LIBRARY_LISTS];

/* Returns a table from each name in the branch of such a list to the position of the first item
 * that has it, plus 1. */
xr_names xr_index_items(xr_arena *arena, const xr_library_list *list, const xr_node *branch);

/* The layout of an item's `name`, which also becomes its label. */
const char *xr_item_name(xr_io *io);
/* The same for a name in a field of `size` bytes. */
const char *xr_padded_item_name(xr_io *io, size_t size);

/* For recognisers. Returns the length of a name of printable characters that starts at `offset`
 * and ends in a NUL within `most` bytes, or 0 if there is no such name. */
size_t xr_plausible_name(xr_bytes bytes, size_t offset, size_t most);

#endif
