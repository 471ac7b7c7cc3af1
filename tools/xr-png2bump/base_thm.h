/* The game uses a bump map only if the .thm of the base texture names it. For wall_bump.dds, that
 * is the wall.thm beside it. */
#ifndef XR_PNG2BUMP_BASE_THM_H
#define XR_PNG2BUMP_BASE_THM_H

#include "cli/result.h"

/* Makes that .thm as it should be: an edit of the one that is there, or else a new one for the base
 * texture. `thm->path` is NULL if it names the bump map already. */
bool name_in_base_thm(xr_job *job, const char *bump_path, xr_new_file *thm);
/* Says so if there is a base texture or .thm, and the game would not use this bump map for it. */
void hint_at_base_thm(xr_job *job, const char *bump_path);

#endif
