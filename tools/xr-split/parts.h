/* Names and writes the parts into which xr-split takes one file. */
#ifndef XR_SPLIT_PARTS_H
#define XR_SPLIT_PARTS_H

#include "cli/run.h"

typedef struct {
    xr_job *job;
    const xr_node *root;
    const char *stem;
    xr_names taken; /* each file name so far, with the number of its uses */
    size_t written;
} splitter;

/* Starts the records of a part. It gets the `damaged` records of the whole file, so that it is
 * packed despite those faults. */
xr_node *start_part(splitter *split, xr_tree *tree, const xr_format *format);
/* Both write a part as `name` and `extension`, with ~2 and so on between them for a repeat. */
bool write_bytes(splitter *split, const char *name, const char *extension, xr_bytes bytes);
bool write_part(splitter *split, const char *name, const char *extension, const xr_node *root);

#endif
