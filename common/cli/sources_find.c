/* Finding and decoding the files that an input refers to. */
#include "cli/sources.h"

#include "game/asset_name.h"
#include "record/escape.h"

void xr_say_missing(xr_job *job, const xr_places *places, const char *option, const char *name,
                    const xr_error *cause)
{
    const char *const path = xr_escaped(job->arena, xr_name_for_disk(job->arena, name), XR_AS_UTF8);
    if (xr_failed(cause))
        xr_say(job, "%s is left out: %s", path, cause->text);
    else if (xr_places_are_empty(places))
        xr_say(job, "%s is not found; say where to look with %s", path, option);
    else
        xr_say(job, "%s is not found", path);
}

bool xr_load_texture(xr_job *job, xr_sources *sources, const char *texture, size_t most_pixels,
                     xr_arena *arena, xr_image *image)
{
    xr_surroundings around = {0};
    if (!xr_job_surroundings(job, &sources->gamedata, &around))
        return false;
    /* Of the kinds of texture, a frame is the one that is always a .dds. */
    const xr_reference reference = {.kind = XR_REF_FRAME, .name = texture};
    xr_error cause = {0}, problem = {0};
    xr_assets found;
    xr_bytes bytes;
    if (xr_resolve(&around, &reference, job->arena, &found, &cause) && found.count > 0 &&
        xr_read_asset(found.items[0], arena, &bytes, &cause)) {
        if (xr_decode_texture_within(bytes, most_pixels, arena, image, &problem))
            return true;
        xr_fail(&cause, "%s: %s", found.items[0]->path, problem.text);
    }
    const char *const name =
        xr_sprintf(job->arena, "textures\\%s.dds", xr_texture_stem(job->arena, texture));
    if (name)
        xr_say_missing(job, around.game, "-G", name, &cause);
    return false;
}
