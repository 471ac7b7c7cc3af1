/* Finds, decodes and resizes the pictures of a material. */
#include "texture.h"

#include "base/cleanup.h"
#include "base/confined.h"
#include "texture/normal_map.h"
#include "texture/resample.h"

enum { ALPHA = 3 };

static const char *label_of(const texture *item, const xr_picture_file *file)
{
    return xr_is_utf8(xr_text_of(file->label)) ? file->label : xr_to_utf8(item->arena, file->label);
}

/* Returns the path of the file `name` under the folder, after reading it; or else NULL. */
static const char *read_under(const texture *item, const char *folder, const char *name,
                              xr_bytes *bytes, xr_error *cause)
{
    const char *const spelled = xr_spelling_on_disk(&item->run->cache, item->arena, folder, name);
    const char *const path = xr_join_path(item->arena, folder, spelled);
    if (xr_has_dot_dot(name) || !xr_path_exists(path))
        return NULL;
    xr_buffer contents = {0};
    xr_push_cleanup(xr_release_buffer, &contents);
    const xr_confined confined = {.root = xr_sprintf(item->arena, "%s.", folder)};
    xr_error problem = {0};
    if (xr_confined_read(&confined, xr_text_of(spelled), XR_LARGEST_FILE, &contents, &problem))
        *bytes = (xr_bytes){(const uint8_t *)xr_copy(item->arena, contents.data, contents.size),
                            contents.size};
    else
        xr_fail(cause, "%s", problem.text);
    xr_pop_cleanup();
    return xr_failed(&problem) ? NULL : path;
}

/* A model may only make the tool read from its own folder and those that the user has named. Its
 * paths often start on the author's machine, so ever shorter ends of a path are tried. */
static bool find_file(const texture *item, xr_picture_file *file)
{
    xr_job *const job = item->job;
    const xr_strings others = item->run->picture_folders;
    const bool has_folder = job->name && !xr_is_special(job->path);
    const char *const own = xr_folder_of(item->arena, job->path);
    const bool is_absolute = strchr("/\\", file->path[0]) || file->path[1] == ':';
    xr_error cause = {0};
    for (const char *end = file->path; *(end += strspn(end, "/\\")); end += strcspn(end, "/\\")) {
        for (size_t i = !has_folder; i <= others.count; i++) {
            const char *const folder =
                i > 0 ? xr_join_path(item->arena, others.items[i - 1], "") : own;
            const char *const path = read_under(item, folder, end, &file->bytes, &cause);
            if (!path)
                continue;
            const char *const meant =
                is_absolute ? file->path : xr_join_path(item->arena, own, file->path);
            if (end != file->path && !xr_is_same_file(path, meant))
                xr_say(job, "%s is taken for the picture %s", path, label_of(item, file));
            return true;
        }
    }
    return xr_fail(&job->error,
                   "the picture %s cannot be read: %s; %sname its folder with --pictures",
                   label_of(item, file),
                   xr_failed(&cause) ? cause.text
                   : has_folder      ? "it is not under the model's folder"
                                     : "a pipe has no folder to look in",
                   has_folder ? "put it beside the model, or " : "");
}

bool read_pictures(texture *item)
{
    const xr_material given = item->material;
    for (size_t kind = 0; kind < XR_MAP_KINDS; kind++) {
        const xr_picture_file *const shared = given.maps[kind].picture;
        size_t first = 0;
        while (given.maps[first].picture != shared)
            first++;
        if (!shared || first < kind) {
            item->material.maps[kind].picture = item->material.maps[first].picture;
            continue;
        }
        xr_picture_file *const file = XR_NEW(item->arena, xr_picture_file, 1);
        *file = *shared;
        item->material.maps[kind].picture = file;
        if (file->problem)
            return xr_fail(&item->job->error, "%s: %s", label_of(item, file), file->problem);
        if (file->path && !find_file(item, file))
            return false;
    }
    return true;
}

static bool decode(const texture *item, const xr_picture_file *file, xr_picture *picture)
{
    xr_error cause = {0}, doubt = {0};
    const bool is_dds = file->bytes.size >= 4 && memcmp(file->bytes.data, "DDS ", 4) == 0;
    if (is_dds ? !xr_decode_texture(file->bytes, SIZE_MAX, item->arena, &picture->image, &doubt,
                                    &cause)
               : !xr_read_picture(file->bytes, item->arena, picture, &cause))
        return xr_fail(&item->job->error, "%s: %s", label_of(item, file), cause.text);
    if (picture->doubt || xr_failed(&doubt))
        xr_say(item->job, "%s: %s", label_of(item, file), is_dds ? doubt.text : picture->doubt);
    return true;
}

bool decode_pictures(texture *item)
{
    xr_material_map *const maps = item->material.maps;
    xr_picture *const pictures = item->pictures;
    for (size_t kind = 0; kind < XR_MAP_KINDS; kind++) {
        size_t first = 0;
        while (maps[first].picture != maps[kind].picture)
            first++;
        if (first < kind)
            pictures[kind] = pictures[first];
        else if (maps[kind].picture && !decode(item, maps[kind].picture, &pictures[kind]))
            return false;
    }
    /* Only the pixels tell what an OBJ means by map_d and by map_Bump. */
    if (maps[XR_MAP_OPACITY].picture && maps[XR_MAP_OPACITY].channel == 0 &&
        !xr_is_opaque(&pictures[XR_MAP_OPACITY].image))
        maps[XR_MAP_OPACITY].channel = ALPHA;
    if (maps[XR_MAP_BUMP].picture && xr_looks_like_normals(&pictures[XR_MAP_BUMP].image)) {
        if (!maps[XR_MAP_NORMALS].picture) {
            maps[XR_MAP_NORMALS] = maps[XR_MAP_BUMP];
            pictures[XR_MAP_NORMALS] = pictures[XR_MAP_BUMP];
        }
        maps[XR_MAP_BUMP].picture = NULL;
        pictures[XR_MAP_BUMP] = (xr_picture){0};
    }
    return true;
}

/* UVs run from edge to edge whatever the size, so stretching a picture moves nothing on the model.
 */
xr_image fit_pictures(texture *item, xr_map_kind first, xr_map_kind last, const char *what)
{
    uint32_t width = SMALLEST_SIDE, height = SMALLEST_SIDE;
    for (size_t kind = first; kind <= last; kind++) {
        width = (uint32_t)xr_max(width, item->pictures[kind].image.width);
        height = (uint32_t)xr_max(height, item->pictures[kind].image.height);
    }
    if (item->run->size.any_size && (width % SMALLEST_SIDE || height % SMALLEST_SIDE))
        xr_say(item->job,
               "%s: a side of its %s, %ux%u, is no multiple of 4, so the game may not load it",
               item->shown, what, width, height);
    if (!item->run->size.any_size && !(xr_is_power_of_two(width) && xr_is_power_of_two(height))) {
        if (!item->run->size.resize)
            xr_say(item->job,
                   "%s: its %s is stretched from %ux%u to %ux%u, since the game wants powers of "
                   "two (--any-size keeps the size)",
                   item->shown, what, width, height, xr_nearest_power_of_two(width),
                   xr_nearest_power_of_two(height));
        width = xr_nearest_power_of_two(width);
        height = xr_nearest_power_of_two(height);
    }
    const xr_picture given = item->pictures[first];
    for (xr_picture *at = item->pictures + first; at <= item->pictures + last; at++) {
        if (at->image.width == 0 || (at->image.width == width && at->image.height == height))
            continue;
        const bool is_done = at > item->pictures + first && at->image.rgba == given.image.rgba;
        *at = is_done
                  ? item->pictures[first]
                  : (xr_picture){.image = xr_resize_image(item->arena, &at->image, width, height)};
    }
    return xr_new_image(item->arena, width, height);
}

float value_at(const texture *item, xr_map_kind kind, size_t pixel)
{
    const uint8_t *const rgba = item->pictures[kind].image.rgba;
    return rgba ? (float)rgba[4 * pixel + item->material.maps[kind].channel] / UINT8_MAX : 1;
}
