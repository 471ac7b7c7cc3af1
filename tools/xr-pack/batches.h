/* Cuts a stream of records into batches of whole files, without parsing more than a few lines. */
#ifndef XR_PACK_BATCHES_H
#define XR_PACK_BATCHES_H

#include "record/reader.h"

/* `input` holds, or will read, text that starts with a file's first record. Moves some files' text
 * from it to `batch`. Returns the number of its lines. Returns 0, and leaves all that it has read
 * in the input, if it finds no place to cut. */
size_t take_batch(xr_input *input, xr_buffer *batch);
size_t count_lines(xr_bytes text);

/* A stream that lies in a file need not be copied: a batch is then a range of that file. Returns
 * the offset at which a range can end, or 0 if it finds none. `probe` is an input for the whole
 * file. */
uint64_t find_end_of_range(xr_input *probe, uint64_t start);

#endif
