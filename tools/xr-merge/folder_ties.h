/* Finds the files of three folders that conflict although each alone would merge: the parts of a
 * level that both sides have changed, and a file that one side needs and the other takes away. */
#ifndef XR_MERGE_FOLDER_TIES_H
#define XR_MERGE_FOLDER_TIES_H

#include "cli/versions.h"
#include "merge.h"

/* Returns, for each file of the list, why it is such a conflict, or NULL. `winner` is BASE unless
 * conflicts are settled. With `overlay`, a file that a side lacks is as the base has it. */
const char **find_folder_conflicts(xr_tool *tool, const xr_version_list *list, version winner,
                                   bool overlay);

#endif
