#include "textures.h"

#include "base/cleanup.h"
#include "convert/split_sets.h"
#include "record/escape.h"
#include "texture/image.h"

/* In rising order, so that the alpha of a texture is the greatest of those of its pixels. */
typedef enum { OPAQUE, ONE_BIT, GRADED } alpha_use;

/* So many rows of pixels are decoded at a time. It is a multiple of the side of a block. */
enum { STRIP_HEIGHT = 16 };

/* Values within `slack` of 0 or 255 count as those. */
static alpha_use alpha_of_image(const xr_image *image, uint8_t slack)
{
    alpha_use use = OPAQUE;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t alpha = image->rgba[4 * i + 3];
        if (alpha >= 255 - slack)
            continue;
        if (alpha > slack)
            return GRADED;
        use = ONE_BIT;
    }
    return use;
}

static void release_arena(void *arena)
{
    xr_arena_free(arena);
}

/* `pixels` is the largest mip of one face. Decoding stops at the first graded alpha. */
static alpha_use alpha_of_face(const xr_dds *dds, const uint8_t *pixels, xr_arena *scratch)
{
    /* In BC7 the lowest bit of alpha is shared with the colours, so opaque is often 254. */
    const uint8_t slack = dds->format.coding == XR_BC7;
    xr_dds strip = {.width = dds->width, .depth = 1, .mips = 1, .faces = 1, .format = dds->format};
    alpha_use use = OPAQUE;
    for (uint32_t y = 0; y < dds->height && use != GRADED; y += STRIP_HEIGHT) {
        strip.height = (uint32_t)xr_min(STRIP_HEIGHT, dds->height - y);
        strip.pixels = (xr_bytes){pixels, (size_t)xr_dds_mip_size(&strip, 0)};
        pixels += strip.pixels.size;
        xr_image image = {0};
        xr_dds_decode(&strip, 0, 0, scratch, &image, &(xr_error){0}); /* a strip cannot fail */
        const alpha_use of_strip = alpha_of_image(&image, slack);
        use = of_strip > use ? of_strip : use;
        xr_arena_reset(scratch);
    }
    return use;
}

/* `largest` starts with the largest mip. A part has only that of each face, and a whole file has
 * the smaller ones between them. The slices of a volume follow each other in both. */
static alpha_use alpha_of_texture(const xr_dds *dds, const uint8_t *largest)
{
    const bool is_packed = dds->first_mip > 0 || dds->depth > 1;
    const uint64_t step =
        is_packed ? xr_dds_mip_size(dds, 0) / dds->depth : xr_dds_run_size(dds, 0, dds->mips);
    xr_arena scratch = {0};
    xr_push_cleanup(release_arena, &scratch);
    alpha_use use = OPAQUE;
    for (uint32_t face = 0; face < dds->faces * dds->depth && use != GRADED; face++) {
        const alpha_use of_face = alpha_of_face(dds, largest + face * step, &scratch);
        use = of_face > use ? of_face : use;
    }
    xr_pop_cleanup();
    return use;
}

/* Checks that the file, and each part of a split texture, has all its bytes. */
static bool is_complete(xr_split_chain *chain, xr_error *error)
{
    xr_span part;
    if (!xr_place_chain(chain, error))
        return false;
    for (uint32_t mip = 0; mip < chain->dds.first_mip; mip++)
        if (!xr_chain_part(chain, mip, &part, error))
            return false;
    return true;
}

/* Returns the word for the column `alpha`, which is `-` if it is not known and after an error. */
static const char *describe_alpha(xr_job *job, const xr_split_chain *chain)
{
    const xr_dds *const dds = &chain->dds;
    const xr_coding coding = dds->format.coding;
    /* DXT1 and BC7 can have alpha too, but spend no bits on it where they do not. */
    const bool spends_bits = coding == XR_BC2 || coding == XR_BC3 || dds->format.channels[3].mask;
    xr_dds_trailer trailer;
    xr_dds_parse_trailer(dds->rest, &trailer);
    if (trailer.alpha.data || dds->image_flags & XR_CRY_ATTACHED_ALPHA ||
        xr_head_of(chain->set, true))
        return "attached";
    if (coding == XR_NO_DECODER || dds->image_flags & XR_CRY_CONSOLE)
        return "-";
    if (!spends_bits && coding != XR_BC1 && coding != XR_BC7 && coding != XR_PALETTE)
        return "none";
    xr_bytes largest = dds->pixels;
    xr_span part;
    if (dds->first_mip > 0 && !(xr_chain_part(chain, 0, &part, &job->error) &&
                                xr_read_file(job->arena, part.path, &largest, &job->error)))
        return "-";
    const alpha_use use = alpha_of_texture(dds, largest.data);
    return use == GRADED ? "graded" : use == ONE_BIT ? "one_bit" : spends_bits ? "unused" : "none";
}

static bool describe_texture(xr_job *job, xr_file *file)
{
    const xr_split_set *const set = job->context;
    xr_split_chain chain = {set, xr_head_of(set, false), .file.bytes = file->bytes};
    const xr_dds *const dds = &chain.dds;
    xr_error doubt = {0};
    if (!xr_dds_parse_header(file->bytes, &chain.dds, &job->error))
        return false;
    xr_dds_reconcile(&chain.dds, &doubt);
    if (xr_failed(&doubt))
        xr_say(job, "%s", doubt.text);
    const char *const alpha = is_complete(&chain, &job->error) ? describe_alpha(job, &chain) : "-";
    xr_put_file_cell(job->out, job->name);
    xr_putf(job->out, "\t%s\t%u\t%u\t%u\t%u\t%s\n",
            xr_as_cell(job->arena, dds->format.name, XR_AS_STRING), dds->width, dds->height,
            dds->mips, dds->faces * dds->depth, alpha);
    return !xr_failed(&job->error);
}

static bool describe_set(xr_job *job, const xr_split_set *set)
{
    if (set->count > 0 && !xr_head_of(set, false))
        return xr_fail_without_head(job, set);
    xr_split_set own = *set;
    job->context = &own;
    return xr_each_file(job, describe_texture);
}

int list_textures(xr_tool *tool, bool has_header)
{
    const char *const heading = "file\tformat\twidth\theight\tmips\tfaces\talpha\n";
    tool->formats = (xr_formats){{&xr_dds_format}};
    return xr_run_on_sets(
        tool,
        &(xr_work){.heading = has_header ? heading : NULL, .gathers = true, .reads_archived = true},
        describe_set);
}
