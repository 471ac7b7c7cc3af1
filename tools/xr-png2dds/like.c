/* --like: a new texture gets the header of the one that it replaces. For CryEngine it also gets the
 * same trailer, attached alpha texture and split into pieces. */
#include "plan.h"

#include "base/path.h"
#include "cli/guard.h"
#include "convert/split_plan.h"
#include "texture/encode.h"
#include "texture/normal_map.h"
#include "texture/resample.h"

enum { CRY_RENORMALISED = 0x10000, CRY_COLOUR_MODEL = 0x7000000, CRY_MIN_COLOUR = 44 };

static bool read_head(xr_job *job, const char *path, xr_dds *dds, xr_error *error)
{
    xr_bytes bytes;
    if (!xr_read_file(job->arena, path, &bytes, &job->error) ||
        !xr_dds_parse_header(bytes, dds, error))
        return false;
    xr_dds_place_pixels(dds, xr_dds_first_mip(dds), &(xr_error){0}); /* its header is enough */
    return true;
}

static bool can_imitate(const xr_dds *dds, xr_error *error)
{
    const xr_pixel_format *const format = &dds->format;
    if (!xr_can_encode(format) || format->is_premultiplied)
        return xr_fail(
            error, "its pixel format %s cannot be written; choose one with --to in place of --like",
            format->name);
    if (dds->depth > 1 || (dds->faces != 1 && dds->faces != XR_CUBE_FACES))
        return xr_fail(error, "it is a volume, an array or a part of a cube map, which cannot be "
                              "made from a picture");
    if (dds->image_flags & (XR_CRY_CONSOLE | CRY_COLOUR_MODEL))
        return xr_fail(error, "its pixels are arranged for a console or are not RGB; choose a "
                              "format with --to in place of --like");
    return true;
}

static bool read_attached_alpha(xr_job *job, const xr_split_set *set, old_texture *old,
                                xr_error *error)
{
    const xr_split_member *const head = xr_head_of(set, true);
    xr_dds_trailer trailer;
    xr_dds_parse_trailer(old->dds.rest, &trailer);
    if (trailer.alpha.data)
        return xr_dds_parse_header(trailer.alpha, &old->alpha, error) &&
               can_imitate(&old->alpha, error);
    if (head)
        return read_head(job, head->path, &old->alpha, error) && can_imitate(&old->alpha, error);
    return !(old->dds.image_flags & XR_CRY_ATTACHED_ALPHA) ||
           xr_fail(error,
                   "its attached alpha is missing; put the .dds.a or .dds.0a file beside it");
}

/* The header of a DXT1 texture does not tell whether any of its pixels are transparent. */
static bool has_transparent_pixels(xr_arena *arena, const xr_dds *dds)
{
    xr_image image;
    return xr_dds_decode(dds, dds->first_mip, 0, arena, &image, &(xr_error){0}) &&
           !xr_is_opaque(&image);
}

bool read_old_texture(plan *texture, old_texture *old)
{
    xr_job *const job = texture->job;
    const char *path = texture->asked->like;
    const xr_split_set *const set = xr_find_sets(job->arena, (xr_strings){&path, 1}, &(size_t){0});
    const xr_split_member *const head =
        set->named && set->named->number <= 0 && !set->named->is_alpha ? set->named
                                                                       : xr_head_of(set, false);
    xr_error cause = {0};
    *old = (old_texture){.head = head ? head->path : path};
    if (!read_head(job, old->head, &old->dds, &cause) || !can_imitate(&old->dds, &cause) ||
        !read_attached_alpha(job, set, old, &cause))
        return xr_fail(&job->error, "--like %s: %s", path, cause.text);
    old->has_new_layout = !head || head->number != 0;
    old->is_split =
        old->dds.first_mip > 0 || !old->has_new_layout || old->dds.image_flags & XR_CRY_SPLIT;
    if (old->dds.faces == XR_CUBE_FACES)
        texture->type = XR_CUBE_TEXTURE;
    else if (texture->type == XR_CUBE_TEXTURE)
        return xr_fail(&job->error, "--like %s: it is not a cube map; leave out --cube and --sky",
                       path);
    texture->build.has_one_bit_alpha |=
        old->dds.format.coding == XR_BC1 && has_transparent_pixels(job->arena, &old->dds);
    return true;
}

/* A chain of mipmaps that stopped short of 1 by 1, as CryEngine's do, stops at the same size. */
static xr_dds imitate(const plan *texture, xr_dds dds, uint32_t width, uint32_t height)
{
    const uint32_t left_out = xr_full_mip_count(dds.width, dds.height) - dds.mips;
    const uint32_t full = xr_full_mip_count(width, height);
    xr_reshape_dds(&dds, width, height,
                   texture->has_mips && dds.mips > 1 && full > left_out ? full - left_out : 1);
    if (dds.image_flags &
        CRY_RENORMALISED) { /* the new colours are not stretched to fill the range */
        static const float whole_range[] = {0, 0, 0, 0, 1, 1, 1, 1};
        memcpy(dds.header + CRY_MIN_COLOUR, whole_range, sizeof whole_range);
    }
    if (xr_dds_is_cryengine(dds.header))
        xr_set_u32(dds.header + XR_DDS_IMAGE_FLAGS, dds.image_flags & ~(uint32_t)XR_CRY_SPLIT);
    return dds;
}

static xr_bytes build_attached_alpha(const plan *texture, const old_texture *old)
{
    xr_arena *const arena = texture->job->arena;
    const xr_image first = texture->faces[0];
    const xr_dds dds =
        imitate(texture, old->alpha,
                (uint32_t)xr_max((size_t)first.width * old->alpha.width / old->dds.width, 1),
                (uint32_t)xr_max((size_t)first.height * old->alpha.height / old->dds.height, 1));
    if (xr_is_opaque(&first))
        xr_say(texture->job,
               "warning: it has no alpha, so the attached alpha, which is often the gloss, becomes "
               "white; xr-dds2png --alpha gives the old one, to put into the picture as its alpha");
    xr_image faces[XR_CUBE_FACES];
    for (size_t face = 0; face < dds.faces; face++) {
        const xr_image grey = xr_alpha_as_grey(arena, &texture->faces[face % texture->face_count]);
        faces[face] = xr_resize_image(arena, &grey, dds.width, dds.height);
    }
    return xr_build_dds(arena, &dds, faces, (xr_build_options){.threads = texture->build.threads});
}

/* Keeps the old trailer's other chunks, and puts `alpha`, if there is any, after them. */
static void put_trailer(xr_buffer *out, const old_texture *old, xr_bytes alpha)
{
    xr_dds_trailer trailer;
    if (!xr_dds_parse_trailer(old->dds.rest, &trailer) && !alpha.data)
        return;
    xr_puts(out, "CExt");
    for (const uint8_t *chunk = trailer.chunks.data; trailer.count-- > 0;) {
        const size_t size = XR_DDS_CHUNK_HEADER + (size_t)xr_u32(chunk + XR_DDS_TAG_SIZE);
        if (memcmp(chunk, "AttC", XR_DDS_TAG_SIZE) != 0)
            xr_put(out, chunk, size);
        chunk += size;
    }
    if (alpha.data) {
        xr_puts(out, "AttC");
        xr_put_u32(out, (uint32_t)(alpha.size + strlen("CExtCEnd")));
        xr_put(out, alpha.data, alpha.size);
        xr_puts(out, "CExtCEnd");
    }
    xr_puts(out, "CEnd");
}

/* A picture that xr-dds2png made of BC5 has a blue of 0 or 128. An ordinary normal map is much
 * bluer. */
static bool is_ordinary_normal_map(const xr_image *image)
{
    const size_t count = (size_t)image->width * image->height;
    size_t blue = 0;
    for (size_t i = 0; i < count; i++)
        blue += image->rgba[4 * i + 2];
    return blue > 160 * count;
}

static xr_bytes keep_bytes(xr_arena *arena, xr_buffer *buffer)
{
    const size_t size = buffer->size;
    return (xr_bytes){(const uint8_t *)xr_keep_string(arena, buffer), size};
}

/* If the old texture is replaced, each of its pieces is kept as a backup, as a whole file would be.
 */
static bool add_pieces(plan *texture, const old_texture *old, xr_bytes file)
{
    xr_job *const job = texture->job;
    const char *const stem = texture->path;
    if (!xr_has_extension(stem, ".dds"))
        return xr_fail(
            &job->error,
            "the pieces of a split texture are named after an x.dds, which %s is not; use -o x.dds",
            stem);
    const bool replaces_old =
        xr_is_same_file(old->head, xr_member_path(job->arena, stem,
                                                  old->has_new_layout ? XR_UNNUMBERED : 0, false));
    xr_split_plan split = {
        job, {file, xr_memory_span(file.data, file.size)}, .new_layout = old->has_new_layout};
    bool done = xr_plan_split(&split);
    for (const xr_split_piece *piece = split.pieces; done && piece < split.pieces + split.count;
         piece++) {
        const char *const path = xr_member_path(job->arena, stem, piece->number, piece->is_alpha);
        xr_buffer joined = {0};
        xr_put_spans(&joined, &piece->spans, &job->error);
        const xr_bytes bytes = keep_bytes(job->arena, &joined);
        add_result(texture, path, bytes);
        done = !replaces_old || xr_is_read_by_option(job->tool, path) ||
               xr_keep_backup(job, path, bytes, "it is a piece of the texture that --like names");
    }
    if (done)
        xr_report_left_over_pieces(&split, stem);
    xr_free_split_plan(&split);
    return done;
}

bool add_texture_like(plan *texture, const old_texture *old, xr_dds *dds)
{
    xr_job *const job = texture->job;
    *dds = imitate(texture, old->dds, texture->faces[0].width, texture->faces[0].height);
    if (xr_dds_is_cryengine(dds->header) && dds->format.coding == XR_BC5 &&
        is_ordinary_normal_map(&texture->faces[0])) {
        xr_say(job, "it is taken for a normal map with green as in glTF, and its channels are "
                    "arranged as CryEngine has them");
        xr_to_cryengine_normals(&texture->faces[0]);
    }
    const xr_bytes colours = xr_build_dds(job->arena, dds, texture->faces, texture->build);
    const xr_bytes alpha =
        old->alpha.width > 0 ? build_attached_alpha(texture, old) : (xr_bytes){0};
    xr_buffer file = {0};
    xr_put(&file, colours.data, colours.size);
    put_trailer(&file, old, alpha);
    const xr_bytes whole = keep_bytes(job->arena, &file);
    if (old->is_split && strcmp(texture->path, "-") != 0)
        return add_pieces(texture, old, whole);
    if (old->is_split)
        xr_say(job,
               "the result is not split like %s, since it goes to standard output; use -o or -C",
               old->head);
    add_result(texture, texture->path, whole);
    return true;
}
