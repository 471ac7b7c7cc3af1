/* A file of no known format is dumped as a list of raw chunks if it is one, and else as raw bytes.
 */
#include "formats/format.h"

static void unknown_chunks(xr_io *io)
{
    static const xr_chunk none[] = {{0}};
    xr_chunks(io, none);
}

XR_FORMAT(chunks, "", NULL, .layout = unknown_chunks);
XR_FORMAT(raw, "", NULL, .layout = xr_undescribed);
