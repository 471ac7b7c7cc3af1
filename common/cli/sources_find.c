/* Finding and decoding the files that an input refers to. */
#include "cli/sources.h"

#include "base/path.h"
#include "game/asset_name.h"
#include "record/escape.h"

static const char *child_path(xr_arena *arena, const char *folder, const char *name)
{
    const char *const exact = name ? xr_join_path(arena, folder, name) : NULL;
    if (!exact || xr_status_of(exact).exists)
        return exact;
    const xr_child *child = NULL;
    xr_list_folder(arena, folder, &child, &(xr_error){0});
    while (child && !xr_is_any_case(xr_text_of(child->name), name))
        child = child->next;
    return child ? xr_join_path(arena, folder, child->name) : NULL;
}

const char *xr_path_beside(xr_job *job, const char *name)
{
    const char *path = job->name && name ? xr_folder_of(job->arena, job->name) : NULL;
    for (xr_text rest = xr_text_of(path ? name : ""); path && rest.data;) {
        const xr_text part = xr_next_piece(&rest, '/');
        path = xr_is(part, "..")
                   ? NULL
                   : child_path(job->arena, path, xr_copy(job->arena, part.data, part.size));
    }
    return path;
}

bool xr_decode_asset(const xr_asset_file *asset, const char *formats, xr_arena *arena,
                     xr_file *file, xr_error *error)
{
    *file = (xr_file){.name = asset->path};
    if (!xr_read_asset(asset, arena, &file->bytes, error))
        return false;
    file->format = xr_recognise(file->bytes, file->name);
    if (!xr_has_format(file, formats))
        return xr_fail(error, "%s: the format is %s; expected %s", file->name, file->format->name,
                       formats);
    return xr_decode_file(file, arena, error) &&
           (!xr_failed(&file->problem) || xr_fail(error, "%s: %s", file->name, file->problem.text));
}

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

/* The engine takes the first of a list, and ignores a picture's extension. */
const char *xr_texture_file(xr_arena *arena, const char *texture, const char *extension)
{
    size_t size = strcspn(texture, ",");
    if (size > 4 && xr_word_index(".dds,.tga,.bmp,.ogm", (xr_text){texture + size - 4, 4}) >= 0)
        size -= 4;
    return xr_sprintf(arena, "%.*s%s", (int)size, texture, extension);
}

bool xr_load_texture(xr_job *job, xr_sources *sources, const xr_file *file, const char *texture,
                     xr_arena *arena, xr_image *image)
{
    const char *const name = xr_texture_file(job->arena, texture, ".dds");
    const char *const whole = name ? xr_sprintf(job->arena, "textures\\%s", name) : NULL;
    xr_places *const places = whole ? xr_job_places(job, &sources->gamedata) : NULL;
    if (!places)
        return false;
    const bool is_of_level = xr_has_format(file, "level,details");
    const xr_asset_file own = {
        .path = is_of_level ? xr_path_beside(job, xr_name_for_disk(job->arena, name)) : NULL};
    xr_error cause = {0}, problem = {0};
    const xr_asset_file *const asset = own.path ? &own : xr_find_asset(places, whole, &cause);
    xr_bytes bytes;
    if (asset && xr_read_asset(asset, arena, &bytes, &cause)) {
        if (xr_decode_texture(bytes, arena, image, &problem))
            return true;
        xr_fail(&cause, "%s: %s", asset->path, problem.text);
    }
    xr_say_missing(job, places, "-G", whole, &cause);
    return false;
}
