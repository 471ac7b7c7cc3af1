/* Takes a library such as particles.xr apart. Each part is a library of the same format that holds
 * one item, and lies at LIST/NAME.xr, such as effects/weapons/flash.xr. */
#ifndef XR_SPLIT_LIBRARY_H
#define XR_SPLIT_LIBRARY_H

#include "parts.h"

/* Writes the items whose names match, or all if there are no globs. */
bool write_library(splitter *split, const xr_format *format, xr_globs names);

#endif
