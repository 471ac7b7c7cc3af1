/* Finds a mesh's texture and its bump map in the game's files, and decodes them. */
#include "convert/load.h"

#include "record/escape.h"
#include "texture/bump.h"
#include "texture/normal_map.h"
#include "texture/resample.h"

bool xr_load_texture(xr_job *job, xr_load_options *options, const char *texture, size_t most_pixels,
                     xr_arena *arena, xr_image *image)
{
    xr_surroundings around = {0};
    if (!xr_job_surroundings(job, &options->gamedata, &around))
        return false;
    /* Asking for a frame of an animated texture finds only a .dds, and never a video. */
    const xr_reference reference = {.kind = XR_REF_FRAME, .name = texture};
    xr_error cause = {0}, doubt = {0}, problem = {0};
    xr_assets found;
    xr_bytes bytes;
    if (xr_resolve(&around, &reference, job->arena, &found, &cause) && found.count > 0 &&
        xr_read_asset(found.items[0], arena, &bytes, &cause)) {
        const bool is_decoded =
            xr_decode_texture(bytes, most_pixels, arena, image, &doubt, &problem);
        if (is_decoded && xr_failed(&doubt))
            xr_say(job, "%s: %s", found.items[0]->path, doubt.text);
        if (is_decoded)
            return true;
        xr_fail(&cause, "%s: %s", found.items[0]->path, problem.text);
    }
    const char *const name =
        xr_sprintf(job->arena, "textures\\%s.dds", xr_texture_stem(job->arena, texture));
    xr_say_missing(job, around.game, "-G", name, &cause);
    return false;
}

static void note_first_bump(void *context, const xr_reference *reference)
{
    const char **const name = context;
    if (!*name && reference->kind == XR_REF_BUMP && reference->need == XR_REQUIRED)
        *name = reference->name;
}

const char *xr_find_bump(xr_job *job, xr_load_options *options, const char *texture)
{
    enum { IX_RAY_PBR = 4 };
    const xr_reference reference = {.kind = XR_REF_THM, .name = texture};
    xr_surroundings around = {0};
    xr_error cause = {0};
    xr_assets found;
    xr_file thm;
    if (!xr_job_surroundings(job, &options->gamedata, &around) ||
        !xr_resolve(&around, &reference, job->arena, &found, &cause))
        return NULL;
    const char *name = NULL;
    const xr_reference_visitor visitor = {job->arena, note_first_bump, .context = &name};
    if (found.count == 0)
        xr_refer_by_textures_ltx(&options->gamedata.textures_ltx, &around, texture, &visitor,
                                 &cause);
    else if (xr_load_asset(found.items[0], XR_FORMATS(&xr_thm_format), job->arena, &thm, &cause))
        xr_each_reference(&thm, &visitor);
    if (name && found.count > 0 && xr_get_integer(thm.tree.root, "lighting") == IX_RAY_PBR)
        xr_fail(&cause, "%s: it is for IX-Ray's PBR material, whose channels differ", thm.name);
    if (!xr_failed(&cause))
        return name ? xr_texture_stem(job->arena, name) : NULL;
    xr_say(job, "the bump map is left out: %s", cause.text);
    return NULL;
}

bool xr_load_bump_normals(xr_job *job, xr_load_options *options, const char *bump, xr_arena *arena,
                          xr_image *image)
{
    xr_image stored, error;
    if (!xr_load_texture(job, options, bump, SIZE_MAX, arena, &stored))
        return false;
    const bool has_error = xr_load_texture(job, options, xr_sprintf(arena, "%s#", bump),
                                           (size_t)stored.width * stored.height, arena, &error);
    *image = xr_normals_of_bump(arena, &stored, has_error ? &error : NULL);
    if (!xr_looks_like_normals(image))
        xr_say(job, "the pixels of %s do not look like those of a bump map; check its normal map",
               xr_escaped(arena, bump, XR_AS_ASSET));
    xr_normalise_normals(image);
    xr_flip_green(image);
    return true;
}

bool xr_load_bump_roughness(xr_job *job, xr_load_options *options, const char *bump,
                            xr_arena *arena, xr_image *image)
{
    if (!xr_load_texture(job, options, bump, SIZE_MAX, arena, image))
        return false;
    for (size_t i = 0; i < 4 * (size_t)image->width * image->height; i += 4)
        image->rgba[i] = xr_roughness_of_gloss(image->rgba[i]);
    xr_spread_channel(image, 0);
    return true;
}
