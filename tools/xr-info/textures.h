/* The listing of xr-info --textures, which has a row for each DDS texture, whole or split. */
#ifndef XR_INFO_TEXTURES_H
#define XR_INFO_TEXTURES_H

#include "cli/run.h"

/* Runs the tool on its operands, and returns the exit status. */
int list_textures(xr_tool *tool, bool has_header);

#endif
