/* Checks a DDS texture by its header and its length; the pixels are never read.
 *
 * The game leaves loading to Microsoft's D3DX libraries. That of DirectX 9 serves the static and
 * dynamic lighting renderers of every game. It refuses a file that lacks a single byte, takes the
 * pixel format from the header's flags, and scales a picture to a size that the card takes. */
#include "lint.h"

#include "texture/image.h"

#include <inttypes.h>

#define SAVING "save it as DXT1 or DXT5"

/* The formats without compression that DirectX 9 has, by the names of pixel_format.c. */
#define PLAIN_FORMATS                                                                              \
    "A8R8G8B8,X8R8G8B8,A8B8G8R8,X8B8G8R8,R8G8B8,R5G6B5,A1R5G5B5,X1R5G5B5,A4R4G4B4,X4R4G4B4,"       \
    "R3G3B2,A8R3G3B2,A2R10G10B10,A2B10G10R10,G16R16,A8,L8,L16,A8L8,A4L4,V8U8,V16U16,Q8W8V8U8,"     \
    "8-bit palette"

/* The folders of `textures` whose pictures are drawn on the screen, in the sky or as effects, or
 * are tables for shaders. They need no mipmaps, and may have any size. */
#define PICTURE_FOLDERS "ui,hud,map,intro,sky,fx,pfx,glow,lights,shaders,internal,ed,terrain"

/* A mipmap of this side is one compressed block, and many programs make no smaller ones. */
enum { BLOCK_SIDE = 4 };
/* The flag in the header's caps2. */
enum { CUBE_MAP = 0x200 };

typedef struct {
    xr_dds dds;           /* as the game reads the header, with no more mips than the size allows */
    uint32_t stated_mips; /* as the header counts them */
    uint32_t all_mips;    /* how many there are down to 1x1 */
} texture;

/* Unlike xr_dds_parse_header, this takes any count of mipmaps, as the game does. */
static bool read_header(xr_bytes bytes, texture *read)
{
    uint8_t header[XR_DDS_LONG_HEADER] = {0};
    const size_t size = xr_min(bytes.size, sizeof header);
    xr_dds *const dds = &read->dds;
    if (size < XR_DDS_SHORT_HEADER)
        return false;
    memcpy(header, bytes.data, size);
    read->stated_mips = (uint32_t)xr_max(xr_u32(header + XR_DDS_MIPS), 1);
    xr_set_u32(header + XR_DDS_MIPS, 1);
    if (!xr_dds_parse_header((xr_bytes){header, size}, dds, &(xr_error){0}))
        return false;
    read->all_mips = 32 - (uint32_t)__builtin_clz(dds->width | dds->height | dds->depth);
    dds->mips = (uint32_t)xr_min(read->stated_mips, read->all_mips);
    dds->body = (xr_bytes){bytes.data + dds->header_size, bytes.size - dds->header_size};
    if (xr_u32(header + XR_DDS_PIXEL_FLAGS) & XR_DDS_HAS_FOUR_CC)
        dds->format = xr_format_of_code(header);
    return true;
}

/* Returns the bytes that so many mipmaps of all faces take. Those past 1x1 are 1x1 again. */
static uint64_t size_of(const texture *read, uint32_t mips)
{
    const xr_dds *const dds = &read->dds;
    const uint32_t real = (uint32_t)xr_min(mips, read->all_mips);
    return dds->faces * (xr_dds_run_size(dds, 0, real) +
                         (mips - real) * xr_dds_mip_size(dds, read->all_mips - 1));
}

/* Returns the count of mipmaps that would fill the file exactly, or 0 if there is none. */
static uint32_t mips_in_file(const texture *read)
{
    uint32_t mips = read->all_mips;
    while (mips > 0 && size_of(read, mips) != read->dds.body.size)
        mips--;
    return mips;
}

/* `meant` is the texture as xr_dds_reconcile reads it, and `doubt` what that has to say. */
static bool check_length_of(lint *file, const texture *read, const texture *meant,
                            const xr_error *doubt)
{
    const uint64_t needed = size_of(read, read->stated_mips);
    const size_t size = read->dds.body.size;
    if (needed <= size)
        return true;
    const char *cause = "it is cut short, so get a whole copy of the file";
    if (xr_failed(doubt) && size_of(meant, meant->dds.mips) <= size)
        cause = doubt->text;
    else if (mips_in_file(read) > 0)
        cause = xr_sprintf(file->arena,
                           "the header counts %u mipmaps, but the file ends after %u, so correct "
                           "mip_count or save the texture again",
                           read->stated_mips, mips_in_file(read));
    return REPORT(file, XR_UNREADABLE, NULL,
                  "the game needs %" PRIu64 " bytes of %s pixels and finds %zu, so it cannot load "
                  "the texture; %s",
                  needed, read->dds.format.name, size, cause);
}

static void report_newer_format(lint *file, const xr_dds *dds)
{
    const xr_pixel_format *const format = &dds->format;
    const char *const header = xr_dds_is_dx10(dds->header) ? " with a DX10 header" : "";
    if (!file->game->has_directx_10)
        REPORT(file, "texture_format", NULL, "the texture is %s%s, which %s cannot load; " SAVING,
               format->name, header, file->game->name);
    else
        REPORT(file, "dx10_texture", NULL,
               "the texture is %s%s, which loads only with DirectX %s%s; " SAVING, format->name,
               header, format->coding == XR_BC6H || format->coding == XR_BC7 ? "11" : "10 or 11",
               strstr(format->name, "SRGB") ? ", and as sRGB is then drawn too dark" : "");
}

/* Returns whether some renderer of some game may load the format. */
static bool check_format(lint *file, const xr_dds *dds, const xr_error *doubt)
{
    const xr_pixel_format *const format = &dds->format;
    const xr_pixel_format usual = xr_pixel_format_of(dds->header);
    const bool has_code = xr_u32(dds->header + XR_DDS_PIXEL_FLAGS) & XR_DDS_HAS_FOUR_CC;
    const bool is_dx10 = xr_dds_is_dx10(dds->header);
    /* Other programs' own codes for compressed formats, such as RXGB, mean nothing to DirectX. */
    if (format->block_bytes == 0 || (format->block_side > 1 && usual.coding == XR_NO_DECODER))
        return REPORT(file, "texture_format", NULL, "the game cannot load the pixel format %s; %s",
                      usual.name, xr_failed(doubt) ? doubt->text : SAVING);
    if (is_dx10 || format->coding == XR_BC4 || format->coding == XR_BC5)
        report_newer_format(file, dds);
    else if (!has_code && xr_word_index(PLAIN_FORMATS, xr_text_of(format->name)) < 0)
        WARN(file, "texture_format", NULL,
             "the pixel format %s is not one of DirectX 9, so the game may refuse it; " SAVING
             ", or uncompressed as A8R8G8B8",
             format->name);
    return true;
}

/* The game's shaders take the x of a normal from alpha. */
static void check_bump_format(lint *file, const xr_pixel_format *format)
{
    const bool has_alpha = format->coding == XR_BC2 || format->coding == XR_BC3 ||
                           format->coding == XR_BC7 || format->channels[3].mask;
    if (!has_alpha && file->job->name && xr_glob("*_bump.dds", file->job->name))
        WARN(file, "bump_format", NULL,
             "the bump map is %s, which lacks the graded alpha that holds the x of its normals, so "
             "it is lit from the wrong side; make it again as DXT5",
             format->name);
}

/* Whether the texture's name says that it covers a model or a level. */
static bool is_for_surfaces(const lint *file, const xr_dds *dds)
{
    const bool is_flat = dds->faces == 1 && dds->depth == 1;
    const char *const name = is_flat ? texture_name(file, file->job->name) : NULL;
    xr_text rest = xr_text_of(name ? name : "");
    const xr_text folder = xr_next_piece(&rest, '\\');
    return rest.data && xr_word_index(PICTURE_FOLDERS, folder) < 0 &&
           !xr_matches_wildcard("*crosshair*", name);
}

static bool is_power_of_two(uint32_t side)
{
    return (side & (side - 1)) == 0;
}

static void check_size(lint *file, const xr_dds *dds)
{
    const uint32_t width = dds->width, height = dds->height;
    const bool is_cube = xr_u32(dds->header + XR_DDS_CAPS2) & CUBE_MAP && dds->depth == 1;
    const bool has_directx_10 = file->game->has_directx_10;
    if (is_cube && dds->faces < 6)
        REPORT(file, "texture_size", NULL,
               "the cube map has %u of its 6 faces, so the game cannot load it; save it with all",
               dds->faces);
    else if (is_cube && width != height)
        WARN(file, "texture_size", NULL,
             "the faces of the cube map are %ux%u, so the game stretches or refuses them; make "
             "them square",
             width, height);
    else if (xr_max(width, height) > file->game->longest_texture_side)
        WARN(file, "texture_size", NULL,
             "the texture is %ux%u, and not every renderer of %s takes a side over %zu; scale it "
             "down",
             width, height, file->game->name, file->game->longest_texture_side);
    else if (has_directx_10 && dds->format.block_side > 1 && (width | height) % BLOCK_SIDE != 0)
        WARN(file, "texture_size", NULL,
             "the texture is %ux%u, and DirectX 10 and 11 take %s only with sides that are "
             "multiples of 4; pad or scale it",
             width, height, dds->format.name);
    else if (!(is_power_of_two(width) && is_power_of_two(height)) && is_for_surfaces(file, dds))
        WARN(file, "texture_size", NULL,
             "the texture is %ux%u, so with DirectX 9 the game scales it up at each load, which "
             "blurs it; make each side a power of two",
             width, height);
}

static void check_mips(lint *file, const texture *read)
{
    const xr_dds *const dds = &read->dds;
    const uint32_t width = xr_mip_side(dds->width, dds->mips - 1);
    const uint32_t height = xr_mip_side(dds->height, dds->mips - 1);
    const bool ends_early = xr_min(width, height) > BLOCK_SIDE;
    if (read->stated_mips > read->all_mips)
        REPORT(file, "mip_chain", NULL,
               "the header counts %u mipmaps, but %ux%u allows %u, and not every loader takes "
               "more; save the texture again",
               read->stated_mips, dds->width, dds->height, read->all_mips);
    else if (mips_in_file(read) > dds->mips)
        REPORT(file, "mip_chain", NULL,
               "the file has room for %u mipmaps, but the header counts %u, so the game %s; save "
               "the texture again",
               mips_in_file(read), dds->mips,
               dds->faces > 1 ? "misreads all faces but the first" : "does not use the rest");
    else if (ends_early && dds->mips > 1)
        REPORT(file, "mip_chain", NULL,
               "the mipmaps end at %ux%u, after %u of %u, so the texture flickers from afar; save "
               "it with all of them",
               width, height, dds->mips, read->all_mips);
    else if (ends_early && is_for_surfaces(file, dds))
        REPORT(file, "no_mips", NULL,
               "the texture has no mipmaps, so on a model it flickers from afar; save it with "
               "mipmaps");
}

/* The head of a split texture is short on purpose. An X-Ray texture is never split, and is always
 * named *.dds. */
static bool is_cryengine(const lint *file, const xr_dds *dds)
{
    const char *const name = file->job->name;
    return xr_dds_is_cryengine(dds->header) || xr_dds_lacks_magic(file->decoded->bytes) ||
           (name && xr_glob("*.dds.0", name));
}

/* D3DX goes by the contents of a file, and also reads some ordinary pictures. */
static bool report_other_picture(lint *file)
{
    static const struct {
        const char *magic, *name;
    } kinds[] = {{"\x89PNG", "PNG"}, {"\xff\xd8\xff", "JPEG"}, {"BM", "BMP"}};
    const xr_bytes bytes = file->decoded->bytes;
    for (size_t i = 0; i < XR_COUNT(kinds); i++) {
        const size_t size = strlen(kinds[i].magic);
        if (bytes.size > size && memcmp(bytes.data, kinds[i].magic, size) == 0)
            return !WARN(file, "texture_format", NULL,
                         "the file is a %s picture and not a DDS, which the original game loads, "
                         "but OpenXRay does not; " SAVING,
                         kinds[i].name);
    }
    return false;
}

bool check_dds(lint *file)
{
    texture read;
    if (!read_header(file->decoded->bytes, &read))
        return report_other_picture(file);
    if (is_cryengine(file, &read.dds))
        return false;
    texture meant = read;
    xr_error doubt = {0};
    xr_dds_reconcile(&meant.dds, &doubt);
    if (meant.dds.format.coding == XR_PALETTE)
        read = meant; /* the palette comes before the pixels */
    if (!check_length_of(file, &read, &meant, &doubt) || !check_format(file, &read.dds, &doubt))
        return true;
    if (xr_failed(&doubt))
        REPORT(file, "texture_header", NULL, "%s", doubt.text);
    else if (meant.dds.format.has_padded_rows && !read.dds.format.has_padded_rows)
        REPORT(file, "texture_header", NULL,
               "the rows of pixels are padded to multiples of 4 bytes, which the game does not "
               "expect, so it misreads them; " SAVING);
    check_bump_format(file, &meant.dds.format);
    check_size(file, &read.dds);
    check_mips(file, &read);
    check_bump_pair(file);
    return true;
}
