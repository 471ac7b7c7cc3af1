/* A head and its parts: part 1 holds the smallest mip that the head lacks, the last part mip 0.
 * A set has one such chain, and a second for an attached alpha. */
#ifndef XR_TEXTURE_SPLIT_CHAIN_H
#define XR_TEXTURE_SPLIT_CHAIN_H

#include "base/spans.h"
#include "texture/dds.h"
#include "texture/split_set.h"

typedef struct {
    const xr_split_set *set;
    const xr_member *head; /* NULL if its name is not that of a member */
    xr_sliced file;
    xr_dds dds; /* its `first_mip` is also the number of parts */
} xr_chain;

/* Parses `file`, which like `set` and `head` the caller has filled in. */
bool xr_parse_chain(xr_chain *chain, xr_error *error);
/* Its second step, once the header is parsed. */
bool xr_place_chain(xr_chain *chain, xr_error *error);
/* Reads the head through `input` first. Errors in an alpha head name it. */
bool xr_open_chain(xr_chain *chain, const xr_split_set *set, const xr_member *head, xr_input *input,
                   xr_error *error);
/* The part that has a mip of every face, if it is there and of the right length. */
bool xr_chain_part(const xr_chain *chain, uint32_t mip, xr_span *part, xr_error *error);

#endif
