/* What the tools that make textures from pictures share: reading a picture, bringing it to a size
 * that the game takes, and naming the result. */
#ifndef XR_CONVERT_TEXTURE_TOOLS_H
#define XR_CONVERT_TEXTURE_TOOLS_H

#include "cli/progress.h"
#include "cli/result.h"
#include "texture/picture.h"

/* What to do with a side that is no power of two. With none of these, it is an error. */
typedef struct {
    bool resize, pad, any_size;
} xr_size_options;

// clang-format off
#define XR_OPTIONS_OF_SIZE(size) \
    {0, "resize", NULL, "stretch each side to the nearest power of two", .flag = &(size).resize}, \
    {0, "pad", NULL, "extend the right and bottom to a power of two", .flag = &(size).pad}, \
    {0, "any-size", NULL, "keep sides that are no power of two", .flag = &(size).any_size}
// clang-format on

/* Exits if more than one of those options is given. */
void xr_check_size_options(const xr_tool *tool, xr_size_options size);
/* Stretches or pads the image as the options say, or fails with a message that names them. */
bool xr_fit_image(xr_job *job, xr_size_options size, xr_image *image);

/* An xr_file_filter that takes PNG, TGA and JPEG files. */
bool xr_has_picture_extension(const xr_tool *tool, const char *path);
/* Reads the picture at `path`, or the job's own input if that is NULL, and prints any warning about
 * it. */
bool xr_load_picture(xr_job *job, const char *path, xr_picture *picture);

/* Finds a file whose path is `stem`, one of the comma-separated endings, and one of the extensions;
 * or returns NULL. As on Windows, where such files come from, `_height` also finds `_Height` and
 * `_HEIGHT`, and the whole name may be in lower case, capitalised or in capitals. `endings` may be
 * empty. */
const char *xr_find_with_ending(xr_arena *arena, const char *stem, const char *endings,
                                const char *extensions);

/* Returns what follows the last folder named `textures` in the path, or NULL if it has none. That
 * is the game's name for a texture, apart from the extension and the kind of slash. */
const char *xr_after_textures_folder(const char *path);
/* Like xr_result_path, but under -C only that part of the input's path is mirrored. So
 * rawdata/textures/prop/a.png gives DIR/prop/a.dds. */
const char *xr_texture_result_path(xr_job *job, const char *extension);

#endif
