/* xr-png2dds makes DDS textures from PNG, TGA and JPEG pictures. plan.h tells how the format is
 * chosen. */
#include "plan.h"

#include "base/path.h"
#include "texture/normal_map.h"
#include "texture/resample.h"

enum { SMALL_SKY_SIDE = 32 };

static bool keeps_alpha(const plan *texture, const xr_pixel_format *format)
{
    if (format->coding == XR_BC1)
        return texture->build.has_one_bit_alpha;
    return format->coding == XR_BC2 || format->coding == XR_BC3 || format->coding == XR_BC7 ||
           format->channels[3].mask;
}

static void say_what_is_lost(plan *texture, const xr_dds *dds)
{
    if (texture->has_alpha && !keeps_alpha(texture, &dds->format)) {
        xr_say(texture->job, "its alpha is left out, since the texture is %s; --to dxt5 keeps it",
               dds->format.name);
        texture->has_alpha = false;
    }
    if (dds->format.block_side > 1 &&
        ((dds->width > 4 && dds->width % 4) || (dds->height > 4 && dds->height % 4)))
        xr_say(texture->job,
               "a side of %ux%u is no multiple of 4, so the game may not load it as %s; --to rgba "
               "has no such rule",
               dds->width, dds->height, dds->format.name);
}

/* `like` is NULL without --like. The size of the texture that is replaced is always allowed. */
static bool load_faces(plan *texture, const xr_dds *like)
{
    xr_job *const job = texture->job;
    const xr_size_options size = texture->asked->size;
    xr_picture picture;
    if (!xr_load_picture(job, NULL, &picture))
        return false;
    texture->faces[0] = picture.image;
    texture->face_count = 1;
    if (texture->type == XR_CUBE_TEXTURE && !make_cube(texture))
        return false;
    const bool has_size = like || size.resize || size.pad || size.any_size;
    if (!has_size && texture->faces[0].width == XR_CUBE_FACES * texture->faces[0].height)
        return xr_fail(&job->error,
                       "its size is %ux%u, like a strip of six faces; use --cube or --sky for a "
                       "cube map, or else --resize, --pad or --any-size",
                       picture.image.width, picture.image.height);
    for (xr_image *face = texture->faces; face < texture->faces + texture->face_count; face++) {
        if (like && size.resize)
            *face = xr_resize_image(job->arena, face, like->width, like->height);
        if (!(like && face->width == like->width && face->height == like->height) &&
            !xr_fit_image(job, size, face))
            return false;
        texture->has_alpha |= !xr_is_opaque(face);
    }
    if (texture->asked->sky)
        remap_for_sky(texture);
    return true;
}

static xr_dds describe(const plan *texture)
{
    const xr_image *const face = &texture->faces[0];
    const xr_target usual = texture->has_alpha ? XR_TO_DXT5 : XR_TO_DXT1;
    return xr_new_dds(texture->has_target ? texture->target : usual, face->width, face->height,
                      texture->has_mips ? xr_full_mip_count(face->width, face->height) : 1,
                      texture->face_count);
}

/* The game lights the world with a small copy of its sky, NAME#small.dds. */
static void add_small_sky(plan *texture)
{
    xr_arena *const arena = texture->job->arena;
    for (xr_image *face = texture->faces; face < texture->faces + XR_CUBE_FACES; face++)
        *face = xr_resize_image(arena, face, SMALL_SKY_SIDE, SMALL_SKY_SIDE);
    const xr_dds dds = describe(texture);
    add_result(texture, xr_with_extension(arena, texture->path, "#small.dds"),
               xr_build_dds(arena, &dds, texture->faces, texture->build));
}

/* A sky that is rebuilt as a mere cube map leaves the light of the old one in the game. */
static void check_small_sky(const plan *texture)
{
    xr_job *const job = texture->job;
    const char *const small = find_beside(job->arena, texture->path, "#small", ".dds");
    if (small &&
        !(job->name && find_beside(job->arena, job->name, "#small", XR_PICTURE_EXTENSIONS)))
        xr_say(job,
               "%s, from which the game takes its ambient light, stays as it was; --sky makes both "
               "files",
               small);
}

/* The channels of a bump map are in an order of their own. Only a picture that xr-dds2png made of
 * one has them so, and any other would light the surface wrongly. */
static bool check_bump_name(const plan *texture)
{
    xr_job *const job = texture->job;
    if (!xr_glob("*_bump.dds", texture->path))
        return true;
    const xr_image normals = xr_normals_of_bump(job->arena, &texture->faces[0], NULL);
    if (xr_looks_like_normals(&normals) && !xr_looks_like_normals(&texture->faces[0]))
        return true;
    const char *const message =
        xr_sprintf(job->arena,
                   "%s is the name of a bump map, but the picture's channels are not in the order "
                   "of one; xr-png2bump makes a bump map of a normal map or height map",
                   texture->path);
    if (find_beside(job->arena, texture->path, "#", ".dds") && !job->tool->overwrites)
        return xr_fail(&job->error, "%s, and --overwrite stores the picture as it is", message);
    xr_say(job, "%s", message);
    return true;
}

static bool add_texture(plan *texture, xr_dds *dds)
{
    xr_job *const job = texture->job;
    if (texture->asked->like) {
        old_texture old;
        if (!read_old_texture(texture, &old) || !load_faces(texture, &old.dds))
            return false;
        if (old.alpha.width == 0)
            say_what_is_lost(texture, &old.dds);
        return (xr_dds_is_cryengine(old.dds.header) || check_bump_name(texture)) &&
               add_texture_like(texture, &old, dds);
    }
    if (!load_faces(texture, NULL) || !check_bump_name(texture))
        return false;
    *dds = describe(texture);
    say_what_is_lost(texture, dds);
    add_result(texture, texture->path,
               xr_build_dds(job->arena, dds, texture->faces, texture->build));
    return true;
}

static bool convert(xr_job *job)
{
    const options *const asked = job->context;
    plan texture = {job,
                    asked,
                    xr_texture_result_path(job, ".dds"),
                    .has_target = asked->to != NULL,
                    .target = asked->to
                                  ? (xr_target)xr_word_index("dxt1,dxt3,dxt5,bc4,bc5,bc7,rgba",
                                                             xr_text_of(asked->to))
                                  : XR_TO_DXT1,
                    .has_mips = !asked->no_mips && !asked->sky,
                    .type = asked->cube || asked->sky ? XR_CUBE_TEXTURE : XR_PLAIN_TEXTURE,
                    .build = {asked->cutout, asked->cutout && (asked->to || asked->like),
                              xr_threads_of_job(job)}};
    if (!texture.path || !read_source_thm(&texture))
        return false;
    xr_dds dds;
    if (!(texture.type == XR_BUMP_TEXTURE ? add_bump_map(&texture, &dds)
                                          : add_texture(&texture, &dds)))
        return false;
    if (asked->sky)
        add_small_sky(&texture);
    else if (texture.type == XR_CUBE_TEXTURE)
        check_small_sky(&texture);
    return (!asked->thm || add_thm(&texture, &dds)) &&
           xr_write_together(job, texture.results.items, texture.results.count);
}

static void check_options(xr_tool *tool, options *asked)
{
    xr_check_size_options(tool, asked->size);
    if (asked->to && asked->like)
        xr_usage_error(tool, "--to and --like both choose the format; leave out one of the two");
    if (asked->size.pad && (asked->cube || asked->sky))
        xr_usage_error(tool, "the faces of a cube map cannot be padded; use --resize");
    if ((asked->thm || asked->sky) && !tool->directory &&
        (!tool->output || xr_is_special(tool->output) || strcmp(tool->output, "-") == 0))
        xr_usage_error(tool, "%s writes a second file beside the texture; use -o FILE or -C DIR",
                       asked->thm ? "--thm" : "--sky");
    if ((asked->cube || asked->sky || asked->like) && !tool->directory &&
        tool->operands.count == XR_CUBE_FACES) {
        asked->other_faces = (xr_strings){tool->operands.items + 1, XR_CUBE_FACES - 1};
        tool->operands.count = 1;
    }
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-png2dds",
        .usage = "[--to FORMAT | --like FILE] [--thm] [OPTION...] [-o FILE | -C DIR] [FILE|DIR...]",
        .summary = "Make DDS textures from PNG, TGA and JPEG pictures.",
        .example = "xr-png2dds --thm -C gamedata/textures rawdata/textures",
    };
    options asked = {0};
    const xr_option table[] = {
        {0, "to", XR_TARGET_NAMES, "the format (default: dxt1 if opaque, else dxt5)",
         .text = &asked.to},
        {0, "like", "FILE", "take the format, mipmaps and layout of this texture",
         .text = &asked.like},
        {0, "no-mips", NULL, "make no mipmaps, as for the user interface", .flag = &asked.no_mips},
        {0, "cutout", NULL, "keep foliage and fences from thinning with distance",
         .flag = &asked.cutout},
        {0, "cube", NULL, "make a cube map of a strip, cross, panorama or six files",
         .flag = &asked.cube},
        {0, "sky", NULL, "make the game's sky of those, and its #small copy", .flag = &asked.sky},
        {0, "thm", NULL, "write the texture's settings beside it, as a .thm", .flag = &asked.thm},
        XR_OPTIONS_OF_SIZE(asked.size),
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    check_options(&tool, &asked);
    return xr_run_on_paths(
        &tool,
        &(xr_work){.on_path = convert, .wants = xr_has_picture_extension, .context = &asked});
}
