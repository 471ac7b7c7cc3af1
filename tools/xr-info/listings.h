/* The listings of xr-info --sounds, which has a row for each sound, and of --items, which has one
 * for each item of a library such as particles.xr. */
#ifndef XR_INFO_LISTINGS_H
#define XR_INFO_LISTINGS_H

#include "cli/run.h"

/* Both run the tool on its operands, and return the exit status. */
int list_sounds(xr_tool *tool, bool has_header);
int list_items(xr_tool *tool, bool has_header);

#endif
