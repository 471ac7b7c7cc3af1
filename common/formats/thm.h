/* The meaning of the numbers in a texture's .thm. */
#ifndef XR_FORMATS_THM_H
#define XR_FORMATS_THM_H

#include "record/tree.h"

enum { XR_THM_OF_TEXTURE = 1 };                               /* `type` */
enum { XR_THM_CUBE_MAP = 1, XR_THM_BUMP_MAP };                /* `texture_type` */
enum { XR_BUMP_NONE = 1, XR_BUMP_USE, XR_BUMP_USE_PARALLAX }; /* `bump_mode` */

/* Whether the texture is neither a cube map nor a bump map. Only then does the game load the bump
 * map and the detail texture that its .thm names. */
bool xr_is_thm_of_surface(const xr_node *root);

#endif
