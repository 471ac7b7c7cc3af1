/* Reads the pictures of one bump map, warns of those that look wrong, and brings all to one size.
 */
#ifndef XR_PNG2BUMP_MAPS_H
#define XR_PNG2BUMP_MAPS_H

#include "convert/texture_tools.h"
#include "texture/bump.h"

typedef struct {
    const char *height, *gloss, *roughness; /* the paths of pictures, or NULL */
    uint8_t even_gloss;                     /* the gloss if there is no picture of it */
    bool input_is_height;                   /* the job's input is `height`, and no normal map */
    bool is_directx;
    float virtual_height;
    xr_size_options size;
} map_options;

/* Fills in `source` from the job's input and the pictures of the options. For a normal map that was
 * found in a folder, the pictures beside it are taken instead. */
bool load_maps(xr_job *job, map_options options, xr_bump_source *source);

#endif
