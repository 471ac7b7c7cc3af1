/* The pictures and textures of one surface share a stem, and differ in how their names end:
 * wall_n.png and wall_h.png give wall_bump.dds, which belongs to wall.dds. */
#ifndef XR_PNG2BUMP_NAMES_H
#define XR_PNG2BUMP_NAMES_H

#include "cli/job.h"

#define NORMAL_ENDINGS "_n,_nm,_nor,_norm,_normal,_normalgl,_normals,_normalmap,_nmap,_nrm"
#define HEIGHT_ENDINGS "_h,_height,_disp,_displacement"
#define GLOSS_ENDINGS "_g,_gloss,_glossiness"
#define ROUGHNESS_ENDINGS "_r,_rough,_roughness"

/* Returns the length of the path without its extension and without one of the comma-separated
 * endings before that, or -1 if it has none of them. Case is ignored. */
int32_t stem_length(const char *path, const char *endings);

/* Returns where `_bump` last occurs in the base name, or NULL. */
const char *bump_mark_in(const char *path);
/* Returns the name of the bump map for a picture: wall_bump.dds for wall_n.png or wall.png. */
const char *bump_name_for(xr_arena *arena, const char *picture, const char *endings);

#endif
