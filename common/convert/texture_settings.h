/* Makes the .thm file of a new texture. The game uses a bump map only if the .thm of the base
 * texture names it, and the SDK's level compiler needs a .thm for every texture. */
#ifndef XR_CONVERT_TEXTURE_SETTINGS_H
#define XR_CONVERT_TEXTURE_SETTINGS_H

#include "cli/result.h"
#include "formats/thm.h"
#include "texture/build.h"
#include "texture/bump.h"

typedef enum { XR_PLAIN_TEXTURE, XR_CUBE_TEXTURE, XR_BUMP_TEXTURE } xr_texture_type;

typedef struct {
    const xr_dds *dds; /* gives the format, the size, and whether there are mipmaps */
    xr_texture_type type;
    bool has_alpha, is_cutout;
    const char *bump; /* the bump map's asset name in Windows-1251, or NULL for none */
    float material;   /* the kind of highlight, from 0 to below 4; the game's default is 1 */
} xr_texture_settings;

/* Returns the records of the .thm, for xr_write_records or xr_pack_tree. */
xr_node *xr_thm_records(xr_arena *arena, const xr_texture_settings *settings);
/* Makes the records of an existing .thm agree with a new texture. Its bump map, detail texture,
 * material and other settings stay as they are. */
void xr_update_thm(xr_arena *arena, xr_node *root, const xr_texture_settings *settings);
/* Returns the bump map that a .thm makes the game load, or NULL. `root` may be NULL. */
const char *xr_bump_of_thm(xr_arena *arena, const xr_node *root);
/* Makes an existing .thm use the bump map `name`, which must outlive the tree. */
void xr_set_thm_bump(xr_tree *tree, const char *name);

#endif
