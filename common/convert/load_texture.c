/* Finds a mesh's texture in the game's files, and decodes it. */
#include "convert/load.h"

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
