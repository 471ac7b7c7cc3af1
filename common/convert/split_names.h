/* The names of the files that xr-split writes and xr-join reads. */
#ifndef XR_CONVERT_SPLIT_NAMES_H
#define XR_CONVERT_SPLIT_NAMES_H

#include "base/text.h"

#define XR_CHUNK_EXTENSION ".chunk"
/* This stands in place of a chunk id for the bytes after the last chunk. */
#define XR_TAIL_NAME "tail"

/* Turns a motion's name into a file name without extension, in UTF-8 and valid on Windows too. */
const char *xr_file_name_for(xr_arena *arena, const char *cp1251);
/* Does the same for a part of an item's name that becomes a folder. */
const char *xr_folder_name_for(xr_arena *arena, const char *cp1251);

#endif
