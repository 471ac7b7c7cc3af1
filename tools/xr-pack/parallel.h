/* Packs the files of a stream on several threads. They are still written and reported one by one,
 * in their order, so nothing differs from packing them on one thread. */
#ifndef XR_PACK_PARALLEL_H
#define XR_PACK_PARALLEL_H

#include "cli/load.h"

/* Call this before the first read. If the input is a file, threads can then each read a part. */
void prepare_for_threads(xr_input *input);

/* The reader is at the first record of a file. This hands files to `on_file`, with only their bytes
 * and no tree, and leaves the reader at the first that cannot be set apart: the last one, or a very
 * large one. Returns the number of the last line that it has looked at. */
size_t pack_on_all_threads(xr_job *job, xr_reader *reader, xr_file_action *on_file);

#endif
