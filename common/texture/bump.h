/* An X-Ray bump map is two DXT5 textures. NAME_bump.dds holds the gloss and the normal, and
 * NAME_bump#.dds holds the error that compression made in that normal, and the height. */
#ifndef XR_TEXTURE_BUMP_H
#define XR_TEXTURE_BUMP_H

#include "texture/picture.h"

/* The SDK's default for how deep a height map is, in metres. */
#define XR_VIRTUAL_HEIGHT 0.05F

/* Any of the three may be NULL, but not both `normals` and `height`. All have the same size. */
typedef struct {
    const xr_image *normals; /* x, y and z in red, green and blue, with y pointing down the image */
    const xr_picture *height; /* grey; without `normals`, its slopes give them */
    const xr_image *gloss;    /* grey */
    float virtual_height;
} xr_bump_source;

typedef struct {
    xr_bytes bump, error; /* the whole files NAME_bump.dds and NAME_bump#.dds */
} xr_bump_pair;

xr_bump_pair xr_build_bump_pair(xr_arena *arena, const xr_bump_source *source, size_t threads);

#endif
