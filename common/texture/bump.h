/* An X-Ray bump map is two DXT5 textures. NAME_bump.dds holds the gloss and the normal, and
 * NAME_bump#.dds holds the error that compression made in that normal, and the height. */
#ifndef XR_TEXTURE_BUMP_H
#define XR_TEXTURE_BUMP_H

#include "texture/picture.h"

/* The SDK's default for how deep a height map is, in metres. */
#define XR_VIRTUAL_HEIGHT 0.05F

/* The gloss with which a surface shines just as it does without a bump map. */
enum { XR_PLAIN_GLOSS = 23 };

/* Any of the first three may be NULL, but not both `normals` and `height`. All have the same size.
 * Of a grey image only red is read. */
typedef struct {
    const xr_image *normals; /* x, y and z in red, green and blue, with y pointing down the image */
    const xr_picture *height; /* grey; without `normals`, its slopes give them */
    const xr_image *gloss;    /* grey, stored as it is; without it, XR_PLAIN_GLOSS */
    float virtual_height;
    /* NULL, or a decoded NAME_bump#.dds of any size, whose heights stay if there is no `height`. */
    const xr_image *old_errors;
} xr_bump_source;

typedef struct {
    xr_bytes bump, error; /* the whole files NAME_bump.dds and NAME_bump#.dds */
} xr_bump_pair;

xr_bump_pair xr_build_bump_pair(xr_arena *arena, const xr_bump_source *source, size_t threads);
/* Returns the normals that the slopes of a height map give, with y pointing down. Its edges wrap.
 */
xr_image xr_normals_of_height(xr_arena *arena, const xr_picture *height, float virtual_height);

/* Returns the normals of a pair, with y pointing down, given its decoded files. They are what the
 * game's shader has before it doubles their slopes, but are not yet normalised. `error` may be
 * NULL, or of another size. */
xr_image xr_normals_of_bump(xr_arena *arena, const xr_image *bump, const xr_image *error);

/* These convert between gloss and glTF's roughness: gloss = 255 * (1 - roughness)^2. The roughness
 * is from 0 to 1 in the first, and from 0 to 255 in the second. */
uint8_t xr_gloss_of_roughness(float roughness);
uint8_t xr_roughness_of_gloss(uint8_t gloss);

#endif
