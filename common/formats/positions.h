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

/* Adds the `dumped_index` records to a decoded file. */
void xr_note_positions(xr_file *file);
/* For these two, `file` is what `encoder` has just made, decoded again. The second corrects the
 * numbers in the bytes that the file's tables point to. It fails if a number would come to mean
 * another item. */
bool xr_has_moved_items(const xr_file *file, const xr_encoder *encoder);
bool xr_follow_moved_items(const xr_file *file, const xr_encoder *encoder, xr_error *error);

#endif
