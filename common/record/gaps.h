/* Lets the encoder prove that a tree gives the bytes it was decoded from, without a second copy of
 * them. A large table that lands just where it lies in the `original` cannot differ from it. So the
 * encoder leaves a gap in the output, which takes no memory until it is filled. */
#ifndef XR_RECORD_GAPS_H
#define XR_RECORD_GAPS_H

#include "record/io.h"

/* If the next record is such a table, leaves a gap for it, moves on, and returns its number of
 * rows. Otherwise returns 0. */
size_t xr_leave_gap(xr_io *io, const xr_shape *shape);
/* Must come before the rows of any table from this offset on are read back or moved. */
void xr_fill_gaps(const xr_io *io, size_t start);
/* Whether the output, with its gaps filled, would be the encoder's `original`. */
bool xr_gave_original(const xr_encoder *encoder);

#endif
