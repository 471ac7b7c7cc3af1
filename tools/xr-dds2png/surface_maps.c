#include "surface_maps.h"

#include "base/path.h"
#include "cli/archived.h"
#include "texture/bump.h"
#include "texture/normal_map.h"
#include "texture/resample.h"

pair_paths pair_paths_of(xr_arena *arena, const char *path)
{
    const char *const extension = xr_extension(path);
    const int length = (int)(extension - path) - (extension > path && extension[-1] == '#');
    return (pair_paths){xr_sprintf(arena, "%.*s%s", length, path, extension),
                        xr_sprintf(arena, "%.*s#%s", length, path, extension)};
}

bool is_named_as_pair(const xr_job *job, const char *path)
{
    const pair_paths pair = pair_paths_of(job->arena, path);
    return xr_glob("*_bump*", xr_base_name(path)) ||
           (xr_exists_near_input(job, pair.bump) && xr_exists_near_input(job, pair.error));
}

/* CryEngine did not always sign its files, but it knows its normal maps by their names. */
static bool is_from_cryengine(const xr_job *job, const xr_dds *dds)
{
    const char *const name = job->name ? xr_base_name(job->name) : "";
    return xr_dds_is_cryengine(dds->header) || dds->first_mip > 0 || xr_glob("*_ddn.*", name) ||
           xr_glob("*_ddna.*", name);
}

/* Leaves y pointing up. */
static void extract_bc5_normals(xr_job *job, const xr_dds *dds, xr_image *image)
{
    if (is_from_cryengine(job, dds)) {
        xr_from_cryengine_normals(image);
        return;
    }
    xr_rebuild_blue(image);
    const xr_y_direction direction = xr_guess_y_direction(image);
    xr_say(job, "BC5 does not say which way its green points; %s",
           direction == XR_Y_DOWN ? "by its shapes it is down, as in DirectX"
           : direction == XR_Y_UP ? "by its shapes it is up, as in glTF"
                                  : "it is taken to be up, as in glTF");
    if (direction == XR_Y_DOWN)
        xr_flip_green(image);
}

/* Leaves y pointing up. */
static bool extract_pair_normals(xr_job *job, xr_image *image)
{
    const char *const path = job->name ? pair_paths_of(job->arena, job->name).error : NULL;
    xr_image error = {0};
    if (path && xr_exists_near_input(job, path)) {
        xr_bytes bytes;
        xr_error cause = {0};
        if (!xr_read_near_input(job, path, &bytes, &job->error))
            return false;
        if (!xr_decode_texture(bytes, (size_t)image->width * image->height, job->arena, &error,
                               NULL, &cause))
            return xr_fail(&job->error, "%s: %s", path, cause.text);
    } else {
        xr_say(job, "%s is missing, so the normals keep the errors of their compression",
               path ? path : "the # file of the pair");
    }
    *image = xr_normals_of_bump(job->arena, image, error.rgba ? &error : NULL);
    xr_normalise_normals(image);
    xr_flip_green(image);
    return true;
}

/* A name is trusted more than the pixels, since some real bump maps have odd normals. */
static bool check_pixels(xr_job *job, surface_map map, const xr_image *image)
{
    const xr_image normals = xr_normals_of_bump(job->arena, image, NULL);
    const bool has_normals = xr_looks_like_normals(&normals);
    if (map == HEIGHT_MAP)
        return job->name || !has_normals ||
               xr_fail(&job->error, "the height is in the other file of the pair, NAME_bump#.dds");
    if (has_normals)
        return true;
    if (!job->name || !is_named_as_pair(job, job->name))
        return xr_fail(&job->error, "it is neither an X-Ray bump map, NAME_bump.dds, nor BC5; "
                                    "convert any other texture without --normal or --gloss");
    xr_say(job, "its pixels do not look like those of an X-Ray bump map; check the picture");
    return true;
}

bool extract_map(xr_job *job, const xr_dds *dds, surface_map map, bool as_directx, xr_image *image)
{
    const bool is_bc5 = dds->format.coding == XR_BC5;
    if (is_bc5 && map != NORMAL_MAP)
        return xr_fail(&job->error, "BC5 holds only normals; CryEngine keeps the gloss in an "
                                    "attached alpha, which --alpha gives");
    if (is_bc5)
        extract_bc5_normals(job, dds, image);
    else if (!check_pixels(job, map, image) ||
             (map == NORMAL_MAP && !extract_pair_normals(job, image)))
        return false;
    if (map != NORMAL_MAP)
        xr_spread_channel(image, map == GLOSS_MAP ? 0 : 3);
    else if (as_directx)
        xr_flip_green(image);
    return true;
}
