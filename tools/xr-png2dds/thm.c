/* The .thm files of a texture. The SDK keeps one beside each picture, to say how to build it. The
 * game reads the one beside the texture, for its bump map, detail texture and material. */
#include "plan.h"

#include "base/confined.h"
#include "cli/guard.h"
#include "formats/edit.h"
#include "texture/resample.h"

enum { MIPMAPS = 1 << 0, BORDERS_AND_FADING = 0xf << 4 };
enum { DXT1_WITH_ALPHA = 1, ADVANCED_FILTER = 5 };

static bool load_thm(xr_job *job, const char *path, xr_tree *tree)
{
    xr_file file;
    if (!xr_load_path(job->arena, path, XR_FORMATS(&xr_thm_format), &file, &job->error))
        return false;
    *tree = file.tree;
    return xr_get_integer(tree->root, "type") == XR_THM_OF_TEXTURE ||
           xr_fail(&job->error,
                   "%s holds the settings of something other than a texture; rename one of the two",
                   path);
}

static void take_format(plan *texture, const char *path)
{
    enum { NONE = -1 };
    static const int32_t targets[] = {XR_TO_DXT1,     XR_TO_DXT1,     XR_TO_DXT3,   XR_TO_DXT5,
                                      XR_TO_ARGB4444, XR_TO_ARGB1555, XR_TO_RGB565, XR_TO_RGB,
                                      XR_TO_RGBA,     NONE,           NONE,         XR_TO_A8,
                                      XR_TO_L8,       XR_TO_A8L8};
    const size_t format = (size_t)xr_get_integer(texture->source_thm.root, "texture_format");
    texture->has_target = format < XR_COUNT(targets) && targets[format] != NONE;
    texture->build.has_one_bit_alpha |= format == DXT1_WITH_ALPHA;
    if (texture->has_target)
        texture->target = (xr_target)targets[format];
    else
        xr_say(texture->job,
               "%s asks for the format %s, which has no one meaning, so DXT1 or DXT5 is used; --to "
               "chooses another",
               path,
               xr_values_as_text(texture->job->arena,
                                 xr_record(texture->source_thm.root, "texture_format")));
}

bool read_source_thm(plan *texture)
{
    xr_job *const job = texture->job;
    const char *const path = job->name ? find_beside(job->arena, job->name, "", ".thm") : NULL;
    if (!path)
        return true;
    if (!load_thm(job, path, &texture->source_thm))
        return false;
    if (texture->asked->like)
        return true;
    const xr_node *const thm = texture->source_thm.root;
    const int64_t flags = xr_get_integer(thm, "texture_flags"),
                  type = xr_get_integer(thm, "texture_type");
    if (type == XR_THM_CUBE_MAP)
        texture->type = XR_CUBE_TEXTURE;
    if (type == XR_THM_BUMP_MAP && !texture->has_target && texture->type == XR_PLAIN_TEXTURE) {
        texture->type = XR_BUMP_TEXTURE;
        return true;
    }
    if (!texture->has_target)
        take_format(texture, path);
    texture->has_mips &=
        (flags & MIPMAPS) && type != XR_THM_CUBE_MAP; /* the SDK gives cube maps none */
    texture->build.is_cutout |= xr_get_integer(thm, "mip_filter") == ADVANCED_FILTER;
    if (flags & BORDERS_AND_FADING)
        xr_say(job, "%s asks for a border or for mipmaps that fade, which are not made", path);
    return true;
}

/* `path` is set to NULL if the .thm names no normal map. */
static bool find_normal_map(const plan *texture, const char **path)
{
    xr_job *const job = texture->job;
    const char *const stored =
        xr_get_string(xr_branch(texture->source_thm.root, "normal_map"), "texture");
    *path = NULL;
    if (!stored[0])
        return true;
    char *const name = xr_sprintf(job->arena, "%s", xr_to_utf8(job->arena, stored));
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '/';
    const char *const own_name = xr_after_textures_folder(job->name);
    const char *const root =
        own_name ? xr_copy(job->arena, job->name, (size_t)(own_name - job->name)) : NULL;
    const char *const stem =
        root ? xr_path_under(job->arena, root, name, &job->error)
             : xr_join_path(job->arena, xr_folder_of(job->arena, job->name), xr_base_name(name));
    *path = stem ? xr_find_with_ending(job->arena, stem, "", XR_PICTURE_EXTENSIONS) : NULL;
    return *path ||
           xr_fail(&job->error,
                   "its .thm names the normal map %s, of which there is no picture; put it "
                   "there, or make the bump map with xr-png2bump",
                   name);
}

bool add_bump_map(plan *texture, xr_dds *dds)
{
    xr_job *const job = texture->job;
    const char *normals_path = NULL;
    xr_picture height, normals;
    if (strcmp(texture->path, "-") == 0)
        return xr_fail(&job->error,
                       "its .thm makes it a bump map, which is two files; use -o FILE or -C DIR");
    if (!xr_load_picture(job, NULL, &height) || !find_normal_map(texture, &normals_path) ||
        (normals_path && !xr_load_picture(job, normals_path, &normals)))
        return false;
    const uint8_t *const unfitted = height.image.rgba;
    if (!xr_fit_image(job, texture->asked->size, &height.image))
        return false;
    height.deep = height.image.rgba == unfitted ? height.deep : NULL;
    const xr_image gloss = xr_alpha_as_grey(job->arena, &height.image);
    if (xr_is_opaque(&height.image))
        xr_say(job, "it has no alpha to give the gloss, so the surface gets the same dull shine as "
                    "without a bump map");
    if (normals_path)
        normals.image = xr_resize_image(job->arena, &normals.image, gloss.width, gloss.height);
    const xr_bump_source source = {
        normals_path ? &normals.image : NULL, &height, xr_is_opaque(&height.image) ? NULL : &gloss,
        .virtual_height =
            xr_get_float(xr_branch(texture->source_thm.root, "bump"), "virtual_height")};
    if (!(source.virtual_height >= 0 && source.virtual_height <= 1))
        return xr_fail(&job->error,
                       "its .thm gives a virtual_height of %g; set one from 0 to 1 with xr-set",
                       (double)source.virtual_height);
    const xr_bump_pair pair = xr_build_bump_pair(job->arena, &source, texture->build.threads);
    add_result(texture, texture->path, pair.bump);
    add_result(texture, xr_with_extension(job->arena, texture->path, "#.dds"), pair.error);
    texture->has_alpha = true;
    return xr_dds_parse_header(pair.bump, dds, &job->error);
}

/* Returns the asset name of NAME_bump, if that is a bump map beside the texture or is about to
 * become one. */
static const char *bump_map_of(const plan *texture)
{
    xr_job *const job = texture->job;
    const char *const source =
        job->name ? find_beside(job->arena, job->name, "_bump", ".thm") : NULL;
    xr_file thm;
    const bool has_source =
        source &&
        xr_load_path(job->arena, source, XR_FORMATS(&xr_thm_format), &thm, &(xr_error){0}) &&
        xr_get_integer(thm.tree.root, "texture_type") == XR_THM_BUMP_MAP;
    if (texture->type != XR_PLAIN_TEXTURE ||
        (!has_source && !find_beside(job->arena, texture->path, "_bump#", ".dds")))
        return NULL;
    const char *const path = xr_with_extension(job->arena, texture->path, "_bump");
    const char *const in_game = xr_after_textures_folder(path);
    const char *const name = in_game ? xr_to_cp1251(job->arena, in_game) : NULL;
    if (!name)
        xr_say(job,
               "its .thm does not name the bump map %s, whose name in the game is not known; write "
               "it under a folder `textures`",
               path);
    return name ? xr_with_backslashes(job->arena, xr_text_of(name)) : NULL;
}

/* xr-png2bump names a bump map only in the .thm beside the texture, so that name must outlast a
 * rebuild from the .thm beside the picture. */
static void keep_bump_map(plan *texture, const char *old_path)
{
    xr_job *const job = texture->job;
    xr_file old;
    if (xr_bump_of_thm(job->arena, texture->source_thm.root) ||
        !xr_load_path(job->arena, old_path, XR_FORMATS(&xr_thm_format), &old, &(xr_error){0}))
        return;
    const char *const name = xr_bump_of_thm(job->arena, old.tree.root);
    if (!name)
        return;
    xr_set_thm_bump(&texture->source_thm, name);
    xr_say(job, "%s keeps its bump map %s, though the .thm beside the picture names none", old_path,
           xr_to_utf8(job->arena, name));
}

bool add_thm(plan *texture, const xr_dds *dds)
{
    xr_job *const job = texture->job;
    xr_texture_settings settings = {dds, texture->type, texture->has_alpha, texture->asked->cutout,
                                    .material = 1};
    const char *const existing = find_beside(job->arena, texture->path, "", ".thm");
    const char *const path =
        existing ? existing : xr_with_extension(job->arena, texture->path, ".thm");
    xr_tree *const thm = &texture->source_thm;
    const bool replaces_another =
        thm->root && existing &&
        !xr_is_same_file(existing, find_beside(job->arena, job->name, "", ".thm"));
    if (dds->format.coding == XR_BC4 || dds->format.coding == XR_BC5 ||
        dds->format.coding == XR_BC7)
        xr_say(job,
               "a .thm has no word for %s, so %s says dxt1 or dxt5; give --to or --like again to "
               "rebuild the texture",
               dds->format.name, path);
    if (replaces_another)
        keep_bump_map(texture, existing);
    if (!thm->root && existing && !load_thm(job, existing, thm))
        return false;
    xr_node *root = thm->root;
    if (root) {
        xr_update_thm(job->arena, root, &settings);
    } else {
        settings.bump = bump_map_of(texture);
        root = xr_thm_records(job->arena, &settings);
    }
    xr_file packed;
    if (!xr_pack_tree(root, job->arena, job->encoder, &packed, &job->error))
        return false;
    add_result(texture, path, packed.bytes);
    return !replaces_another ||
           xr_keep_backup(
               job, path, packed.bytes,
               "it differs from the .thm beside the picture (--overwrite keeps no copy)");
}
