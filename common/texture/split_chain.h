/* A chain is a head with its parts. Part 1 holds the smallest mip that the head lacks, and the last
 * part holds mip 0. A split texture has one chain, and a second if it has an attached alpha. */
#ifndef XR_TEXTURE_SPLIT_CHAIN_H
#define XR_TEXTURE_SPLIT_CHAIN_H

#include "base/file_spans.h"
#include "texture/dds.h"
#include "texture/split_set.h"

typedef struct {
    const xr_split_set *set;
    const xr_split_member *head; /* NULL if the file is not named like a piece */
    xr_span_source file;
    xr_dds dds; /* its `first_mip` is also the number of parts */
} xr_split_chain;

/* Works out the number of parts and places the head's pixels. All members must be set, and the
 * header parsed. */
bool xr_place_chain(xr_split_chain *chain, xr_error *error);
/* Reads a head through `input`, parses it, and places its pixels. */
bool xr_open_chain(xr_split_chain *chain, const xr_split_set *set, const xr_split_member *head,
                   xr_input *input, xr_error *error);
/* Finds the part that holds a mip. Fails if it is missing or has the wrong length. */
bool xr_chain_part(const xr_split_chain *chain, uint32_t mip, xr_span *part, xr_error *error);

#endif
