/* Builds a DDS texture from images: its header, its mipmaps, and their compression. */
#ifndef XR_TEXTURE_BUILD_H
#define XR_TEXTURE_BUILD_H

#include "texture/image.h"

/* The pixel formats of a new texture. --to offers the first seven, by these words; the rest are for
 * a .thm to choose. */
#define XR_TARGET_NAMES "dxt1|dxt3|dxt5|bc4|bc5|bc7|rgba"
typedef enum {
    XR_TO_DXT1,
    XR_TO_DXT3,
    XR_TO_DXT5,
    XR_TO_BC4,
    XR_TO_BC5,
    XR_TO_BC7,
    XR_TO_RGBA,
    XR_TO_RGB,
    XR_TO_ARGB4444,
    XR_TO_ARGB1555,
    XR_TO_RGB565,
    XR_TO_A8,
    XR_TO_L8,
    XR_TO_A8L8,
} xr_target;

/* The game's alpha test discards a pixel whose alpha is under this. */
enum { XR_ALPHA_TEST = 200, XR_CUBE_FACES = 6 };

/* Returns the number of mipmaps from this size down to 1 by 1. */
uint32_t xr_full_mip_count(uint32_t width, uint32_t height);
/* Describes a new texture with the header that the game's own have. `faces` is 1 or XR_CUBE_FACES.
 * The result has no pixels. */
xr_dds xr_new_dds(xr_target target, uint32_t width, uint32_t height, uint32_t mips, uint32_t faces);
/* Gives a texture's header another size and number of mipmaps, and keeps all else. */
void xr_reshape_dds(xr_dds *dds, uint32_t width, uint32_t height, uint32_t mips);

typedef struct {
    /* Scales the alpha of each mipmap so that as large a share of it passes the alpha test as of
     * the image. Without that, foliage and fences thin out with distance. */
    bool is_cutout;
    bool has_one_bit_alpha; /* DXT1 keeps transparent pixels; without this it ignores alpha */
    size_t threads;
} xr_build_options;

/* Returns a whole file: the header of `dds`, and for each of its faces the mipmaps made from that
 * face's image, which must have the texture's size. */
xr_bytes xr_build_dds(xr_arena *arena, const xr_dds *dds, const xr_image *faces,
                      xr_build_options options);

#endif
