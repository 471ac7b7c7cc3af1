/* A normal map is an image that holds the direction of a surface: x, y and z in red, green and
 * blue, each from -1 at 0 to 1 at 255. x points right and z out of the surface. Programs disagree
 * about y. It points up the image in glTF, Blender and OpenGL, and down in X-Ray and DirectX. */
#ifndef XR_TEXTURE_NORMAL_MAP_H
#define XR_TEXTURE_NORMAL_MAP_H

#include "texture/image.h"

/* Returns the pixel of a normal that points this way. The vector may have any length. */
uint32_t xr_normal_pixel(float x, float y, float z);
/* Makes y point the other way. */
void xr_flip_green(xr_image *image);
/* Gives each normal the length 1. */
void xr_normalise_normals(xr_image *image);
/* Works out z from x and y, for a map that was stored without it. */
void xr_rebuild_blue(xr_image *image);

/* CryEngine's BC5 has y in red, pointing down, and x in green. These convert in place between its
 * channels, signed or not, and a normal map whose y points up. */
void xr_to_cryengine_normals(xr_image *image);
void xr_from_cryengine_normals(xr_image *image);

/* Whether most pixels are normals of about the right length, and on the whole point outwards. */
bool xr_looks_like_normals(const xr_image *image);

typedef enum { XR_Y_UNCLEAR, XR_Y_UP, XR_Y_DOWN } xr_y_direction;
/* Judges from the shapes in a normal map which way its y points. */
xr_y_direction xr_guess_y_direction(const xr_image *image);

#endif
