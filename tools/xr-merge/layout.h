/* How the three folders are laid out: at what level they start, and how they spell their folders.
 */
#ifndef XR_MERGE_LAYOUT_H
#define XR_MERGE_LAYOUT_H

#include "cli/versions.h"

/* Exits if one operand is a gamedata folder and another is the folder above one. */
void check_same_level(xr_tool *tool, const xr_version_list *files);
/* Returns the path of an archive among the files of the base, or NULL. */
const char *archive_in_base(const xr_tool *tool, const xr_version_list *files);
/* Returns, for each file, its name in the result. Folders are spelled as ours spells them. */
const char **names_in_result(xr_arena *arena, const xr_version_list *files);

#endif
