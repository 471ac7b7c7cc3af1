/* A file of no known format is dumped as a list of raw chunks if it is one, and else as raw bytes.
 */
#include "formats/format.h"

static void unknown_chunks(xr_io *io)
{
    static const xr_chunk none[] = {{0}};
    xr_chunks(io, none);
}

static void unknown_bytes(xr_io *io)
{
    xr_raw(io, "raw", xr_to_end());
}

XR_FORMAT(chunks, "", NULL, .layout = unknown_chunks);
XR_FORMAT(raw, "", NULL, .layout = unknown_bytes);
