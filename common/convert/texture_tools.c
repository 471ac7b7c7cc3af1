#include "convert/texture_tools.h"

#include "base/path.h"
#include "texture/resample.h"

#include <ctype.h>

void xr_check_size_options(const xr_tool *tool, xr_size_options size)
{
    if (size.resize + size.pad + size.any_size > 1)
        xr_usage_error(tool, "--resize, --pad and --any-size exclude one another");
}

bool xr_fit_image(xr_job *job, xr_size_options size, xr_image *image)
{
    const uint32_t width = image->width, height = image->height;
    if (size.any_size || (xr_is_power_of_two(width) && xr_is_power_of_two(height)))
        return true;
    const uint32_t near_width = xr_nearest_power_of_two(width),
                   near_height = xr_nearest_power_of_two(height);
    const uint32_t next_width = xr_next_power_of_two(width),
                   next_height = xr_next_power_of_two(height);
    if (size.resize)
        *image = xr_resize_image(job->arena, image, near_width, near_height);
    else if (size.pad)
        *image = xr_pad_image(job->arena, image, next_width, next_height);
    else
        return xr_fail(
            &job->error,
            "its size is %ux%u, and the game wants each side to be a power of two; use --resize "
            "to stretch it to %ux%u, --pad to extend it to %ux%u (for the user interface), or "
            "--any-size to keep it",
            width, height, near_width, near_height, next_width, next_height);
    return true;
}

bool xr_has_picture_extension(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_has_extension(path, XR_PICTURE_EXTENSIONS);
}

bool xr_load_picture(xr_job *job, const char *path, xr_picture *picture)
{
    xr_bytes bytes;
    xr_error cause = {0};
    const bool is_read = path ? xr_read_file(job->arena, path, &bytes, &job->error)
                              : xr_input_open(job->input, job->path, &job->error) &&
                                    xr_input_all(job->input, &bytes, &job->error);
    if (!is_read)
        return false;
    const char *const prefix = path ? xr_sprintf(job->arena, "%s: ", path) : "";
    if (!xr_read_picture(bytes, job->arena, picture, &cause))
        return xr_fail(&job->error, "%s%s", prefix, cause.text);
    if (picture->doubt)
        xr_say(job, "%s%s", prefix, picture->doubt);
    return true;
}

/* Unicode has the Cyrillic capitals from 0x400 and the small letters from 0x430, in two runs. */
static uint32_t cyrillic_in_case(uint32_t letter, bool is_upper)
{
    const uint32_t capital = xr_cyrillic_capital(letter);
    return is_upper ? capital : capital + (capital < 0x410 ? 0x50 : 0x20);
}

/* Changes the Latin and Cyrillic letters that start in the first `size` bytes of UTF-8 text. */
static void set_case(char *text, size_t size, bool is_upper)
{
    for (uint8_t *at = (uint8_t *)text, *const end = at + size; at < end; at++) {
        const uint32_t letter = (at[0] & 0x1fU) << 6 | (at[1] & 0x3fU);
        if (at[0] >> 5 == 6 && at[1] >> 6 == 2 && letter >= 0x400 && letter < 0x460) {
            const uint32_t changed = cyrillic_in_case(letter, is_upper);
            *at++ = (uint8_t)(0xc0 | changed >> 6);
            *at = (uint8_t)(0x80 | (changed & 0x3f));
        } else {
            *at = (uint8_t)(is_upper ? toupper(*at) : tolower(*at));
        }
    }
}

/* Tries the path with the name in lower case from `start` on, then with a capital there, then all
 * in capitals; each with an extension in either case. */
static bool exists_in_some_case(char *path, char *start, size_t capitalised)
{
    char *const extension = path + (xr_extension(path) - path);
    const size_t size = (size_t)(extension - start),
                 capitals[] = {0, xr_min(size, capitalised), size};
    set_case(start, size, false);
    for (size_t i = 0; i < 2 * XR_COUNT(capitals); i++) {
        set_case(start, capitals[i / 2], true);
        set_case(extension, strlen(extension), i % 2 == 1);
        if (xr_status_of(path).is_file)
            return true;
    }
    return false;
}

/* Trying the usual spellings takes a fixed time, whereas listing the folder for each file would
 * not. */
static const char *find_in_usual_cases(xr_arena *arena, const char *stem, xr_text ending,
                                       xr_text extension)
{
    char *const path = xr_sprintf(arena, "%s%.*s%.*s", stem, XR_SHOW(ending), XR_SHOW(extension));
    return exists_in_some_case(path, path + strlen(stem), 2) ||
                   exists_in_some_case(path, path + (xr_base_name(path) - path), 1)
               ? path
               : NULL;
}

const char *xr_find_with_ending(xr_arena *arena, const char *stem, const char *endings,
                                const char *extensions)
{
    const char *path = NULL;
    for (xr_text more_endings = xr_text_of(endings); more_endings.data && !path;) {
        const xr_text ending = xr_next_piece(&more_endings, ',');
        for (xr_text rest = xr_text_of(extensions); rest.data && !path;)
            path = find_in_usual_cases(arena, stem, ending, xr_next_piece(&rest, ','));
    }
    return path;
}

const char *xr_after_textures_folder(const char *path)
{
    const char *after = NULL;
    for (xr_text rest = xr_text_of(path); rest.data;)
        if (xr_is_any_case(xr_next_piece(&rest, '/'), "textures") && rest.data)
            after = rest.data + strspn(rest.data, "/");
    return after;
}

const char *xr_texture_result_path(xr_job *job, const char *extension)
{
    const char *const mirrored = job->name ? xr_after_textures_folder(job->name) : NULL;
    return mirrored && job->tool->directory ? xr_result_path_named(job, mirrored, extension)
                                            : xr_result_path(job, extension);
}
