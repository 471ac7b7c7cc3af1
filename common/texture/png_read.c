#include "texture/png_read.h"

#include "compress/crc32.h"
#include "compress/inflate.h"
#include "texture/png_filter.h"

#include <ctype.h>

enum { HAS_PALETTE = 1, HAS_COLOUR = 2, HAS_ALPHA = 4 }; /* the bits of a colour type */
enum { SIGNATURE_SIZE = 8, HEADER_SIZE = 13, CHUNK_FRAME_SIZE = 12, MOST_COLOURS = 256 };

/* The pixels are stored in one pass, or in seven if the file is interlaced. A pass has those from
 * (x, y) on, at these steps. */
typedef struct {
    uint8_t x, y, x_step, y_step;
} png_pass;

static const png_pass whole[] = {{0, 0, 1, 1}, {0}};
static const png_pass adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                 {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0}};

typedef struct {
    const xr_picture_reader *reader;
    xr_bytes header, palette, transparency; /* the chunks IHDR, PLTE and tRNS */
    struct {
        xr_bytes *items;
        size_t count;
    } pieces; /* the chunks IDAT */

    uint32_t depth, type, channels;
    bool is_interlaced;
    /* If a pixel is a single number of up to 8 bits, these are the colours that it stands for. */
    uint32_t colours[MOST_COLOURS], colour_count;
    uint16_t *deep;
} png_file;

static bool is_named(const uint8_t *name, const char *wanted)
{
    return memcmp(name, wanted, 4) == 0;
}

static bool take_chunk(png_file *png, const uint8_t *name, xr_bytes data)
{
    const xr_picture_reader *const reader = png->reader;
    const bool is_optional = islower(name[0]) && !is_named(name, "tRNS");
    if (xr_crc32(0, (xr_bytes){name, 4 + data.size}) != xr_big_u32(data.data + data.size)) {
        if (!is_optional)
            return xr_picture_is_damaged(reader, "its chunk %.4s has a wrong CRC", name);
        xr_doubt_picture(reader, "a chunk that holds no pixels has a wrong CRC, and is ignored");
    } else if (is_named(name, "IHDR")) {
        png->header = data;
    } else if (is_named(name, "PLTE")) {
        png->palette = data;
    } else if (is_named(name, "tRNS")) {
        png->transparency = data;
    } else if (is_named(name, "IDAT")) {
        XR_APPEND(reader->arena, png->pieces, data);
    } else if (is_named(name, "acTL")) {
        xr_doubt_picture(reader,
                         "the PNG file is an animation, and only its first picture is used");
    } else if (is_named(name, "eXIf")) {
        xr_doubt_exif_orientation(reader, data);
    } else if (!is_optional && !is_named(name, "IEND")) {
        return xr_fail(reader->error,
                       "the PNG file needs its chunk %.4s, which is not part of the standard; save "
                       "it again from an image editor",
                       name);
    }
    return true;
}

static bool find_chunks(png_file *png)
{
    const xr_bytes file = png->reader->file;
    if (memcmp(file.data, "\x89PNG\r\n\x1a\n", xr_min(file.size, SIGNATURE_SIZE)) != 0)
        return xr_picture_is_damaged(png->reader, "its line ends were changed as if it were text");
    for (size_t at = SIGNATURE_SIZE; at + CHUNK_FRAME_SIZE <= file.size;) {
        const uint8_t *const name = file.data + at + 4;
        const xr_bytes data = {name + 4, xr_big_u32(file.data + at)};
        if (!isalpha(name[0]) || !isalpha(name[1]) || !isalpha(name[2]) || !isalpha(name[3]))
            return xr_picture_is_damaged(png->reader, "there is no chunk at byte %zu", at);
        if (data.size > file.size - at - CHUNK_FRAME_SIZE)
            break;
        if (!take_chunk(png, name, data))
            return false;
        if (is_named(name, "IEND"))
            return true;
        at += CHUNK_FRAME_SIZE + data.size;
    }
    return xr_picture_is_cut_short(png->reader);
}

static bool parse_header(png_file *png)
{
    /* `depths` is the sum of those that the colour type allows. */
    static const struct {
        uint8_t channels, depths;
    } types[] = {[0] = {1, 31}, [2] = {3, 24}, [3] = {1, 15}, [4] = {2, 24}, [6] = {4, 24}};
    const uint8_t *const at = png->header.data;
    if (png->header.size != HEADER_SIZE)
        return xr_picture_is_damaged(png->reader, "it has no chunk IHDR of 13 bytes");
    png->depth = at[8];
    png->type = at[9];
    if (png->type >= XR_COUNT(types) || !(png->depth & types[png->type].depths) ||
        png->depth & (png->depth - 1))
        return xr_picture_is_damaged(png->reader, "there is no colour type %u with %u bits",
                                     png->type, png->depth);
    if (at[10] != 0 || at[11] != 0 || at[12] > 1)
        return xr_picture_is_damaged(png->reader,
                                     "it claims compression %u, filtering %u and interlacing %u",
                                     at[10], at[11], at[12]);
    png->channels = types[png->type].channels;
    png->is_interlaced = at[12];
    return xr_set_picture_size(png->reader, xr_big_u32(at), xr_big_u32(at + 4));
}

/* With a palette, tRNS has the alpha of the first colours. Without one it has a key: the samples of
 * the one colour that is transparent. */
static bool parse_colours(png_file *png)
{
    const xr_bytes alpha = png->transparency;
    if (png->type & HAS_PALETTE) {
        if (png->palette.size == 0 || png->palette.size % 3 != 0)
            return xr_picture_is_damaged(png->reader, "its palette has %zu bytes",
                                         png->palette.size);
        png->colour_count = (uint32_t)xr_min(png->palette.size / 3, MOST_COLOURS);
        for (size_t i = 0; i < png->colour_count; i++) {
            const uint8_t *const at = png->palette.data + 3 * i;
            png->colours[i] = xr_rgba(at[0], at[1], at[2], i < alpha.size ? alpha.data[i] : 255);
        }
    } else if (png->type & HAS_ALPHA) {
        png->transparency = (xr_bytes){0};
    } else if (alpha.size != 0 && alpha.size != 2 * (size_t)png->channels) {
        return xr_picture_is_damaged(png->reader, "its chunk tRNS has %zu bytes", alpha.size);
    } else if (png->channels == 1 && png->depth <= 8) {
        const uint32_t white = (1U << png->depth) - 1;
        png->colour_count = white + 1;
        for (uint32_t i = 0; i <= white; i++) {
            const uint32_t grey = i * 255 / white;
            const bool is_key = alpha.size > 0 && (alpha.data[1] & white) == i;
            png->colours[i] = xr_rgba(grey, grey, grey, is_key ? 0 : 255);
        }
    }
    return true;
}

static bool look_up_colours(const png_file *png, const uint8_t *row, size_t count, uint8_t *to,
                            size_t step)
{
    const uint32_t depth = png->depth, mask = (1U << depth) - 1;
    for (size_t bit = 0; bit < count * depth; bit += depth, to += step) {
        const uint32_t index = (uint32_t)row[bit / 8] >> (8 - depth - bit % 8) & mask;
        if (index >= png->colour_count)
            return xr_picture_is_damaged(png->reader, "colour %u is not in its palette", index);
        xr_set_u32(to, png->colours[index]);
    }
    return true;
}

static void copy_8_bit_pixels(const png_file *png, const uint8_t *row, size_t count, uint8_t *to,
                              size_t step)
{
    const uint8_t *const key = png->transparency.data;
    const uint32_t opaque = xr_rgba(0, 0, 0, 255);
    const uint32_t clear = png->transparency.size ? xr_rgba(key[1], key[3], key[5], 255) : 0;
    if (png->channels == 4) {
        for (size_t x = 0; x < count; x++, row += 4, to += step)
            xr_set_u32(to, xr_u32(row));
    } else if (png->channels == 3) {
        for (size_t x = 0; x < count; x++, row += 3, to += step) {
            const uint32_t colour = xr_u32(row) | opaque;
            xr_set_u32(to, colour == clear ? colour ^ opaque : colour);
        }
    } else {
        for (size_t x = 0; x < count; x++, row += 2, to += step)
            xr_set_u32(to, xr_rgba(row[0], row[0], row[0], row[1]));
    }
}

static void copy_16_bit_pixels(const png_file *png, const uint8_t *row, size_t count, uint16_t *to,
                               size_t step)
{
    const size_t size = 2 * (size_t)png->channels, next = png->type & HAS_COLOUR ? 2 : 0;
    for (size_t x = 0; x < count; x++, row += size, to += step) {
        for (size_t i = 0; i < 3; i++)
            to[i] = (uint16_t)xr_big_u16(row + i * next);
        if (png->type & HAS_ALPHA)
            to[3] = (uint16_t)xr_big_u16(row + size - 2);
        else
            to[3] = xr_same_bytes((xr_bytes){row, size}, png->transparency) ? 0 : UINT16_MAX;
    }
}

typedef struct {
    size_t width, height, row_size;
} pass_size;

/* A pass without columns has no rows either. */
static pass_size measure_pass(const png_file *png, const png_pass *pass)
{
    const xr_image *const image = &png->reader->picture->image;
    const size_t width = (image->width + pass->x_step - 1 - pass->x) / pass->x_step;
    const size_t height = (image->height + pass->y_step - 1 - pass->y) / pass->y_step;
    return (pass_size){width, width ? height : 0, (width * png->channels * png->depth + 7) / 8};
}

/* Advances `stored` past the rows of the pass. */
static bool decode_pass(const png_file *png, const png_pass *pass, const uint8_t **stored)
{
    const xr_image *const image = &png->reader->picture->image;
    const pass_size size = measure_pass(png, pass);
    const size_t pixel_size = (png->channels * png->depth + 7) / 8, step = 4 * (size_t)pass->x_step;
    uint8_t *const rows[] = {xr_alloc(png->reader->arena, size.row_size + XR_PNG_ROW_SLACK, 1),
                             xr_alloc(png->reader->arena, size.row_size + XR_PNG_ROW_SLACK, 1)};
    for (size_t y = 0; y < size.height; y++, *stored += 1 + size.row_size) {
        uint8_t *const row = rows[y % 2];
        if (!xr_png_unfilter(*stored, rows[1 - y % 2], size.row_size, pixel_size, row))
            return xr_picture_is_damaged(png->reader, "there is no filter %u", **stored);
        const size_t at = 4 * ((pass->y + y * pass->y_step) * image->width + pass->x);
        if (png->deep)
            copy_16_bit_pixels(png, row, size.width, png->deep + at, step);
        else if (png->channels > 1)
            copy_8_bit_pixels(png, row, size.width, image->rgba + at, step);
        else if (!look_up_colours(png, row, size.width, image->rgba + at, step))
            return false;
    }
    return true;
}

static xr_bytes join_pieces(const png_file *png)
{
    if (png->pieces.count == 1)
        return png->pieces.items[0];
    size_t size = 0;
    for (size_t i = 0; i < png->pieces.count; i++)
        size += png->pieces.items[i].size;
    uint8_t *const joined = xr_alloc(png->reader->arena, size, 1);
    for (size_t i = 0, at = 0; i < png->pieces.count; at += png->pieces.items[i++].size)
        memcpy(joined + at, png->pieces.items[i].data, png->pieces.items[i].size);
    return (xr_bytes){joined, size};
}

static bool decode_pixels(png_file *png)
{
    const xr_picture_reader *const reader = png->reader;
    xr_image *const image = &reader->picture->image;
    const png_pass *const passes = png->is_interlaced ? adam7 : whole;
    const xr_bytes packed = join_pieces(png);
    size_t size = 0;
    for (const png_pass *pass = passes; pass->x_step; pass++)
        size += measure_pass(png, pass).height * (1 + measure_pass(png, pass).row_size);
    if (size / XR_INFLATE_MOST_GROWTH >= packed.size)
        return xr_picture_claims_too_many_pixels(reader);
    uint8_t *const plain = xr_alloc(reader->arena, size + XR_PNG_ROW_SLACK, 1);
    if (!xr_zlib_unpack(packed, plain, size))
        return xr_picture_is_damaged(
            reader, "its data does not unpack to %ux%u pixels with the right checksum",
            image->width, image->height);

    const size_t samples = 4 * (size_t)image->width * image->height;
    image->rgba = xr_alloc(reader->arena, samples, 1);
    if (png->depth == 16)
        reader->picture->deep = png->deep = XR_NEW(reader->arena, uint16_t, samples);
    const uint8_t *stored = plain;
    for (const png_pass *pass = passes; pass->x_step; pass++)
        if (!decode_pass(png, pass, &stored))
            return false;
    for (size_t i = 0; png->deep && i < samples; i++)
        image->rgba[i] = (uint8_t)((png->deep[i] + 128U) / 257);
    return true;
}

bool xr_read_png(const xr_picture_reader *reader)
{
    png_file png = {.reader = reader};
    return find_chunks(&png) && parse_header(&png) && parse_colours(&png) && decode_pixels(&png);
}
