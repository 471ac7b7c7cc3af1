/* What a level's .details has in common with the grass in an editor scene. Both have the branches
 * `header`, `models` and `slots`; `grass` is the branch above those. */
#ifndef XR_FORMATS_DETAILS_H
#define XR_FORMATS_DETAILS_H

#include "formats/format.h"

/* Where the grid of slots lies, and its size. Returns the number of its columns. */
int64_t xr_grass_grid(xr_io *io);
void xr_grass_slots(xr_io *io, int64_t version, int64_t column_count, xr_count count);

/* Checks the number of slots, and reports one that names a missing model under `rule`. */
void xr_check_grass_slots(xr_checker *checker, const char *rule, const xr_node *grass);
void xr_list_grass_models(const xr_list_visitor *visitor, const xr_node *grass);

#endif
