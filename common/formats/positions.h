/* Some items are referred to by their position: a vertex names its bones by number, a grass slot
 * its models. A dump gives each such item a `dumped_index` record, so that the numbers can follow
 * when the item's records are moved, or others are added or deleted before them.
 *
 * The record holds three numbers: the item's index, a checksum of the places that use that index,
 * and a checksum of the item's name. If the checksum of the places has changed, the user has
 * renumbered them too. If two items have the same index because one is a copy, the checksum of the
 * name shows which one is the original. */
#ifndef XR_FORMATS_POSITIONS_H
#define XR_FORMATS_POSITIONS_H

#include "formats/file.h"

/* Adds the `dumped_index` records to a decoded file. */
void xr_note_positions(xr_file *file);
/* For these two, `file` is what `encoder` has just made, decoded again. */
bool xr_has_moved_items(const xr_file *file, const xr_encoder *encoder);
/* Corrects the numbers by writing to the bytes that the file's tables point to, so those must be a
 * copy that may be changed. Fails if a number would come to mean another item. */
bool xr_follow_moved_items(const xr_file *file, const xr_encoder *encoder, xr_error *error);

#endif
