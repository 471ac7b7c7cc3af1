#include "texture/tga_read.h"

enum { PALETTE = 1, COLOUR = 2, GREY = 3, IN_RUNS = 8 };           /* the type of image */
enum { RIGHT_FIRST = 0x10, TOP_FIRST = 0x20, INTERLEAVED = 0xc0 }; /* its descriptor */
enum { HEADER_SIZE = 18, LONGEST_RUN = 128, REPEATS = 0x80 };

typedef struct {
    uint32_t id_size, has_palette, kind;
    bool is_in_runs;
    uint32_t first_colour, colours, colour_depth; /* of the palette */
    uint32_t width, height, depth, descriptor;
} tga_header;

static tga_header parse_header(const uint8_t *at)
{
    return (tga_header){
        .id_size = at[0],
        .has_palette = at[1],
        .kind = at[2] & ~(uint32_t)IN_RUNS,
        .is_in_runs = at[2] & IN_RUNS,
        .first_colour = xr_u16(at + 3),
        .colours = at[1] ? xr_u16(at + 5) : 0,
        .colour_depth = at[7],
        .width = xr_u16(at + 12),
        .height = xr_u16(at + 14),
        .depth = at[16],
        .descriptor = at[17],
    };
}

static bool is_depth(uint32_t bits)
{
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static size_t bytes_for(uint32_t bits)
{
    return (bits + 7) / 8;
}

bool xr_looks_like_tga(xr_bytes file)
{
    if (file.size < HEADER_SIZE)
        return false;
    const tga_header header = parse_header(file.data);
    if (header.has_palette > 1 || !is_depth(header.depth))
        return false;
    if (header.kind == PALETTE)
        return header.has_palette && is_depth(header.colour_depth) && header.depth <= 16;
    return header.kind == COLOUR || header.kind == GREY;
}

/* Replaces `pixels`, which start with packets of runs, by the plain pixels. */
static bool unpack_runs(const xr_picture_reader *reader, size_t count, size_t pixel_size,
                        xr_bytes *pixels)
{
    const uint8_t *from = pixels->data, *const end = from + pixels->size;
    uint8_t *to = xr_alloc(reader->arena, count, pixel_size);
    *pixels = (xr_bytes){to, count * pixel_size};
    for (size_t left = pixels->size; left > 0;) {
        if (from == end)
            return xr_picture_is_cut_short(reader);
        const uint8_t packet = *from++;
        const size_t size = (packet % LONGEST_RUN + 1U) * pixel_size;
        const size_t stored = packet & REPEATS ? pixel_size : size;
        if (stored > (size_t)(end - from))
            return xr_picture_is_cut_short(reader);
        if (size > left)
            return xr_picture_is_damaged(reader, "a run goes on past the last pixel");
        memcpy(to, from, stored);
        for (size_t done = stored; done < size; done *= 2)
            memcpy(to + done, to, xr_min(done, size - done));
        from += stored;
        to += size;
        left -= size;
    }
    return true;
}

static uint32_t widen_5_bits(uint32_t bits)
{
    return (bits & 31) << 3 | (bits & 31) >> 2;
}

/* The depth alone tells whether there is alpha: many files that have it declare 0 bits of it. */
static inline uint32_t colour_at(const uint8_t *at, uint32_t depth, bool is_grey)
{
    if (depth >= 24)
        return xr_rgba(at[2], at[1], at[0], depth == 32 ? at[3] : 255);
    if (depth == 8 || is_grey)
        return xr_rgba(at[0], at[0], at[0], depth == 8 ? 255 : at[1]);
    const uint32_t bits = xr_u16(at);
    return xr_rgba(widen_5_bits(bits >> 10), widen_5_bits(bits >> 5), widen_5_bits(bits),
                   depth == 15 || bits >> 15 ? 255 : 0);
}

static bool convert_pixels(const xr_picture_reader *reader, tga_header header,
                           const uint8_t *palette, const uint8_t *from)
{
    const size_t width = header.width, height = header.height, step = bytes_for(header.depth);
    uint8_t *const rgba = xr_alloc(reader->arena, width * height, 4);
    uint32_t any_bits = 0;
    for (size_t y = 0; y < height; y++) {
        uint8_t *const row =
            rgba + 4 * width * (header.descriptor & TOP_FIRST ? y : height - 1 - y);
        for (size_t x = 0; x < width; x++, from += step) {
            uint32_t colour = 0;
            if (header.kind == PALETTE) {
                const uint32_t index = step == 1 ? *from : xr_u16(from);
                const size_t entry = index - header.first_colour;
                if (entry >= header.colours)
                    return xr_picture_is_damaged(reader, "colour %u is not in its palette", index);
                colour = colour_at(palette + entry * bytes_for(header.colour_depth),
                                   header.colour_depth, false);
            } else {
                colour = colour_at(from, header.depth, header.kind == GREY);
            }
            xr_set_u32(row + 4 * (header.descriptor & RIGHT_FIRST ? width - 1 - x : x), colour);
            any_bits |= colour;
        }
    }
    if (any_bits >> 24 == 0) {
        for (size_t i = 0; i < width * height; i++)
            rgba[4 * i + 3] = 255;
        xr_doubt_picture(reader, "alpha is 0 in every pixel, so the picture is taken as opaque; "
                                 "save it as PNG if it is meant to be invisible");
    }
    reader->picture->image.rgba = rgba;
    return true;
}

/* A file may end with a footer, which points to an extension area that says what alpha means. */
static bool is_premultiplied(xr_bytes file)
{
    enum { FOOTER_SIZE = 26, ALPHA_TYPE_AT = 494, PREMULTIPLIED = 4 };
    static const char signature[] = "TRUEVISION-XFILE.";
    if (file.size <= ALPHA_TYPE_AT ||
        memcmp(file.data + file.size - sizeof signature, signature, sizeof signature) != 0)
        return false;
    const size_t area = xr_u32(file.data + file.size - FOOTER_SIZE);
    return area > 0 && area < file.size - ALPHA_TYPE_AT &&
           file.data[area + ALPHA_TYPE_AT] == PREMULTIPLIED;
}

bool xr_read_tga(const xr_picture_reader *reader)
{
    const xr_bytes file = reader->file;
    const tga_header header = parse_header(file.data);
    if (!xr_set_picture_size(reader, header.width, header.height))
        return false;
    if (header.descriptor & INTERLEAVED)
        return xr_fail(reader->error, "the TGA file has interleaved rows, which xr does not read; "
                                      "save it again from an image editor");
    const size_t palette_at = HEADER_SIZE + header.id_size;
    const size_t pixels_at = palette_at + header.colours * bytes_for(header.colour_depth);
    const size_t count = (size_t)header.width * header.height, step = bytes_for(header.depth);
    const size_t least_size = header.is_in_runs ? count / LONGEST_RUN * (1 + step) : count * step;
    if (file.size < pixels_at + least_size)
        return xr_picture_claims_too_many_pixels(reader);
    xr_bytes pixels = {file.data + pixels_at, file.size - pixels_at};
    if (header.is_in_runs && !unpack_runs(reader, count, step, &pixels))
        return false;
    if (is_premultiplied(file))
        xr_doubt_picture(reader, "the colours are premultiplied by alpha and are left so, which "
                                 "darkens soft edges; save the picture with straight alpha");
    return convert_pixels(reader, header, file.data + palette_at, pixels.data);
}
