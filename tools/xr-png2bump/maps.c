#include "maps.h"
#include "names.h"

#include "texture/normal_map.h"
#include "texture/resample.h"

#include <stdlib.h>

static size_t pixels_of(const xr_image *image)
{
    return (size_t)image->width * image->height;
}

static bool is_grey(const xr_image *image)
{
    enum { NOISE = 4 }; /* of JPEG */
    for (const uint8_t *at = image->rgba; at < image->rgba + 4 * pixels_of(image); at += 4)
        if (abs(at[0] - at[1]) > NOISE || abs(at[2] - at[1]) > NOISE)
            return false;
    return true;
}

static bool lacks_blue(const xr_image *image)
{
    for (size_t i = 0; i < pixels_of(image); i++)
        if (image->rgba[4 * i + 2] != 0)
            return false;
    return true;
}

/* Leaves y pointing down. */
static bool load_normals(xr_job *job, bool is_directx, xr_image *normals)
{
    xr_picture picture;
    if (!xr_load_picture(job, NULL, &picture))
        return false;
    *normals = picture.image;
    if (!xr_is_opaque(normals))
        xr_say(job, "its alpha is ignored; gloss and height come from --gloss and --height");
    if (lacks_blue(normals) && !is_grey(normals)) {
        xr_say(job, "it has no blue, so z is worked out from red and green");
        xr_rebuild_blue(normals);
    }
    if (is_grey(normals))
        xr_say(job, "it is grey, so it is no normal map and the lighting will be wrong; give a "
                    "height map with --height, and no operand");
    else if (!xr_looks_like_normals(normals))
        xr_say(job, "it does not look like a normal map in tangent space, which is mostly light "
                    "blue, so the lighting may be wrong");
    else if (xr_guess_y_direction(normals) == (is_directx ? XR_Y_UP : XR_Y_DOWN))
        xr_say(job, "its green looks as in %s, so bumps may be lit from the wrong side; %s",
               is_directx ? "glTF and OpenGL" : "DirectX",
               is_directx ? "try without --directx" : "try --directx");
    if (!is_directx)
        xr_flip_green(normals);
    return true;
}

/* Leaves the grey in red. A roughness map in colour is taken to be packed as in glTF. */
static bool load_grey(xr_job *job, const char *path, bool is_roughness, xr_picture *picture)
{
    if (!xr_load_picture(job, path, picture))
        return false;
    const xr_image *const image = &picture->image;
    const char *const subject = path ? path : "it";
    if (!xr_is_opaque(image))
        xr_say(job, "%s has alpha, which is ignored", subject);
    if (is_grey(image))
        return true;
    xr_say(job, "%s is not grey, so %s", subject,
           is_roughness ? "its green is taken, as in glTF"
                        : "the mean of its red, green and blue is taken");
    for (uint8_t *at = image->rgba; at < image->rgba + 4 * pixels_of(image); at += 4)
        at[0] = (uint8_t)(is_roughness ? at[1] : (at[0] + at[1] + at[2] + 1) / 3);
    if (picture->deep) {
        uint16_t *const means = XR_NEW(job->arena, uint16_t, 4 * pixels_of(image));
        for (size_t i = 0; i < 4 * pixels_of(image); i += 4)
            means[i] =
                (uint16_t)((picture->deep[i] + picture->deep[i + 1] + picture->deep[i + 2]) / 3);
        picture->deep = means;
    }
    return true;
}

/* Stretches a picture over the normals, as both cover the same surface. */
static void match_size(xr_job *job, const char *path, const xr_image *normals, xr_image *image)
{
    if (image->width != normals->width || image->height != normals->height)
        xr_say(job, "%s is stretched from %ux%u to its size, %ux%u", path, image->width,
               image->height, normals->width, normals->height);
    *image = xr_resize_image(job->arena, image, normals->width, normals->height);
}

static bool load_gloss(xr_job *job, const map_options *options, const xr_image *normals,
                       xr_image *gloss)
{
    const char *const path = options->gloss ? options->gloss : options->roughness;
    if (!path) {
        *gloss = xr_new_image(job->arena, normals->width, normals->height);
        memset(gloss->rgba, options->even_gloss, 4 * pixels_of(gloss));
        return true;
    }
    xr_picture picture;
    if (!load_grey(job, path, !options->gloss, &picture))
        return false;
    *gloss = picture.image;
    for (size_t i = 0; !options->gloss && i < 4 * pixels_of(gloss); i += 4)
        gloss->rgba[i] = xr_gloss_of_roughness((float)gloss->rgba[i] / UINT8_MAX);
    match_size(job, path, normals, gloss);
    return true;
}

static const char *picture_beside(xr_job *job, const char *endings, const char *role)
{
    const char *const stem =
        xr_copy(job->arena, job->path, (size_t)stem_length(job->path, NORMAL_ENDINGS));
    const char *const path = xr_find_with_ending(job->arena, stem, endings, XR_PICTURE_EXTENSIONS);
    if (path)
        xr_say(job, "its %s is taken from %s", role, path);
    return path;
}

bool load_maps(xr_job *job, map_options options, xr_bump_source *source)
{
    if (job->found) {
        options.height = picture_beside(job, HEIGHT_ENDINGS, "height");
        options.gloss = picture_beside(job, GLOSS_ENDINGS, "gloss");
        if (!options.gloss)
            options.roughness = picture_beside(job, ROUGHNESS_ENDINGS, "roughness");
    }
    xr_image *const normals = XR_NEW(job->arena, xr_image, 1);
    xr_image *const gloss = XR_NEW(job->arena, xr_image, 1);
    xr_picture *const height = options.height ? XR_NEW(job->arena, xr_picture, 1) : NULL;
    *source = (xr_bump_source){normals, height, gloss, .virtual_height = options.virtual_height};
    if ((!options.input_is_height && !load_normals(job, options.is_directx, normals)) ||
        (height && !load_grey(job, options.input_is_height ? NULL : options.height, false, height)))
        return false;
    /* Slopes are taken before any stretching, which would round 16-bit heights to 8 bits. */
    if (options.input_is_height)
        *normals = xr_normals_of_height(job->arena, height, options.virtual_height);
    if (!load_gloss(job, &options, normals, gloss))
        return false;
    if (height) {
        const uint8_t *const as_read = height->image.rgba;
        match_size(job, options.height, normals, &height->image);
        if (!xr_fit_image(job, options.size, &height->image))
            return false;
        if (height->image.rgba != as_read)
            height->deep = NULL;
    }
    return xr_fit_image(job, options.size, normals) && xr_fit_image(job, options.size, gloss);
}
