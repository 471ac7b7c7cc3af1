/* Some items are referred to by their position: a vertex names its bones by number, a grass slot
 * its models. A dump gives each such item a `dumped_index` record, so that the numbers can follow
 * when the item's records are moved, or others are added or deleted before them.
 *
 * The record holds the index, a check of the places that use the index, and a check of the item's
 * name. The first check tells whether the numbers are still those of the dump or were renumbered by
 * the same edit; the second tells an item from its copy. */
#ifndef XR_FORMATS_POSITIONS_H
#define XR_FORMATS_POSITIONS_H

#include "formats/file.h"

/* Adds those records to a decoded file. */
void xr_note_positions(xr_file *file);
/* These two take the file that `encoder` has just made, decoded. The second changes the numbers in
 * the bytes that its tree views. It fails if they would come to mean other items. */
bool xr_has_moved_items(const xr_file *file, const xr_encoder *encoder);
bool xr_follow_moved_items(const xr_file *file, const xr_encoder *encoder, xr_error *error);

#endif
