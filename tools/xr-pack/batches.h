/* Cuts a stream of records into batches of whole files, without parsing more than a few lines. */
#ifndef XR_PACK_BATCHES_H
#define XR_PACK_BATCHES_H

#include "record/reader.h"

/* `input` holds, or will read, text that starts with a file's first record. Moves some files' text
 * from it to `batch`. Returns the number of its lines. Returns 0, and leaves all that it has read
 * in the input, if it finds no place to cut. */
size_t take_batch(xr_input *input, xr_buffer *batch);
size_t count_lines(xr_bytes text);

#endif
