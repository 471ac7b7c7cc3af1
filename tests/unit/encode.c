#include "texture/encode.h"
#include "texture/blocks.h"
#include "texture/encoders.h"
#include "unit.h"

#include <math.h>

/* DXGI numbers. */
enum { BC1 = 71, BC2 = 74, BC3 = 77, BC4 = 80, BC4S = 81, BC5 = 83, BC5S = 84, BC7 = 98 };
/* The picture has more blocks than one thread takes at a time, and partial ones at two edges. */
enum { WIDTH = 70, HEIGHT = 67, PIXELS = WIDTH * HEIGHT, BLOCKS = 18 * 17 };

static const uint32_t block_formats[] = {BC1, BC2, BC3, BC4, BC4S, BC5, BC5S, BC7};

static void encode(uint32_t dxgi, uint32_t *pixels, uint32_t width, uint32_t height, uint8_t *out)
{
    const xr_pixel_format format = xr_format_of_dxgi(dxgi);
    ck_assert(xr_can_encode(&format));
    xr_encode_pixels(&format, &(xr_image){width, height, (uint8_t *)pixels}, 1, out);
}

static void encode_and_decode(uint32_t dxgi, uint32_t *pixels, uint32_t width, uint32_t height,
                              uint32_t *decoded)
{
    uint8_t blocks[16 * BLOCKS];
    encode(dxgi, pixels, width, height, blocks);
    const xr_dds dds = {.width = width,
                        .height = height,
                        .depth = 1,
                        .mips = 1,
                        .faces = 1,
                        .format = xr_format_of_dxgi(dxgi),
                        .pixels = {blocks, sizeof blocks}};
    xr_arena arena = {0};
    xr_image image;
    ck_assert(xr_dds_decode(&dds, 0, 0, &arena, &image, &(xr_error){0}));
    memcpy(decoded, image.rgba, sizeof *decoded * width * height);
    xr_arena_free(&arena);
}

/* Checks the encoding of a block whose pixels go round and round `count` colours. */
static void check_block(uint32_t dxgi, const uint32_t *colours, size_t count, const char *expected)
{
    uint32_t pixels[16];
    uint8_t block[16];
    for (size_t i = 0; i < 16; i++)
        pixels[i] = colours[i % count];
    encode(dxgi, pixels, 4, 4, block);
    ck_assert_mem_eq(block, expected, xr_format_of_dxgi(dxgi).block_bytes);
}

/* The colours here are 0xAABBGGRR. */
START_TEST(colours_on_one_line_give_its_ends_with_the_greater_first)
{
    /* Red is 0xf800 and blue 0x001f; the codes of a row are 1, 3, 2 and 0. */
    const uint32_t blue_to_red[] = {0xffff0000, 0xffaa0055, 0xff5500aa, 0xff0000ff};
    check_block(BC1, blue_to_red, 4, "\x00\xf8\x1f\x00\x2d\x2d\x2d\x2d");
    const uint32_t fading[] = {0x00ff0000, 0x08aa0055, 0x095500aa, 0xff0000ff};
    check_block(BC2, fading, 4, "\x00\xf1\x00\xf1\x00\xf1\x00\xf1\x00\xf8\x1f\x00\x2d\x2d\x2d\x2d");
}
END_TEST

START_TEST(alpha_under_128_takes_the_transparent_code_of_bc1)
{
    /* The lesser end comes first, and the codes are 0, 2 for the middle, 1 and 3. */
    const uint32_t holed[] = {0x80ff0000, 0xff7f007f, 0xff0000ff, 0x7f00ff00};
    check_block(BC1, holed, 4, "\x1f\x00\x00\xf8\xd8\xd8\xd8\xd8");
    check_block(BC1, holed + 3, 1, "\x00\x00\x00\x00\xff\xff\xff\xff");
}
END_TEST

START_TEST(a_ramp_has_eight_levels_or_six_and_the_extremes)
{
    /* Codes 0 to 7 in order are 0xfac688. */
    const uint32_t eight[] = {170, 100, 160, 150, 140, 130, 120, 110};
    check_block(BC4, eight, 8, "\xaa\x64\x88\xc6\xfa\x88\xc6\xfa");
    check_block(BC4S, eight, 8, "\x2a\xe4\x88\xc6\xfa\x88\xc6\xfa");
    const uint32_t six[] = {100, 150, 110, 120, 130, 140, 0, 255};
    check_block(BC4, six, 8, "\x64\x96\x88\xc6\xfa\x88\xc6\xfa");
    uint32_t both[8], alphas[8];
    for (size_t i = 0; i < 8; i++) {
        both[i] = eight[i] | six[i] << 8;
        alphas[i] = six[i] << 24 | 0x00ff00;
    }
    check_block(BC5, both, 8, "\xaa\x64\x88\xc6\xfa\x88\xc6\xfa\x64\x96\x88\xc6\xfa\x88\xc6\xfa");
    check_block(BC5S, both, 8, "\x2a\xe4\x88\xc6\xfa\x88\xc6\xfa\xe4\x16\x88\xc6\xfa\x88\xc6\xfa");
    check_block(BC3, alphas, 8, "\x64\x96\x88\xc6\xfa\x88\xc6\xfa\xe0\x07\xe0\x07\x00\x00\x00\x00");
}
END_TEST

START_TEST(sixteen_steps_from_clear_black_to_white_take_mode_6_of_bc7)
{
    static const uint32_t weights[] = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64};
    uint32_t steps[16];
    for (size_t i = 0; i < 16; i++)
        steps[i] = (255 * weights[i] + 32) / 64 * 0x01010101;
    /* Bit 6 for the mode, four times 0 and 127 in 7 bits, p-bits 0 and 1, and indices 0 to 15. */
    check_block(BC7, steps, 16, "\x40\xc0\x1f\xf0\x07\xfc\x01\x7f\x11\x32\x54\x76\x98\xba\xdc\xfe");
}
END_TEST

/* Returns how near any level of any BC1 line of four levels comes to a value. */
static uint32_t least_miss(uint32_t value, uint32_t bits)
{
    size_t least = 255;
    for (uint32_t a = 0; a < 1U << bits; a++) {
        for (uint32_t b = 0; b < 1U << bits; b++) {
            const uint32_t level = (2 * xr_widen(a, bits) + xr_widen(b, bits)) / 3;
            least = xr_min(least, xr_max(level, value) - xr_min(level, value));
        }
    }
    return (uint32_t)least;
}

static uint32_t miss(uint32_t wanted, uint32_t got, size_t channel)
{
    const uint32_t a = wanted >> 8 * channel & 255, b = got >> 8 * channel & 255;
    return a > b ? a - b : b - a;
}

START_TEST(a_flat_colour_is_as_exact_as_the_format_allows)
{
    for (uint32_t value = 0; value < 256; value++) {
        uint32_t colour = xr_rgba(value, 255 - value, value * 7 % 256, value * 11 % 256), got;
        encode_and_decode(BC7, &colour, 1, 1, &got);
        ck_assert_uint_eq(got, colour);
        encode_and_decode(BC5, &colour, 1, 1, &got);
        ck_assert_uint_eq(got & 0xffff, colour & 0xffff);
        encode_and_decode(BC3, &colour, 1, 1, &got);
        ck_assert_uint_eq(got >> 24, colour >> 24);
        for (size_t c = 0; c < 3; c++)
            ck_assert_uint_eq(miss(colour, got, c),
                              least_miss(colour >> 8 * c & 255, c == 1 ? 6 : 5));
    }
}
END_TEST

START_TEST(sides_need_not_be_multiples_of_4)
{
    uint64_t state = 1;
    for (uint32_t size = 0; size < 9 * 9; size++) {
        const uint32_t width = size % 9 + 1, height = size / 9 + 1, dxgi = size % 2 ? BC1 : BC7;
        uint32_t pixels[9 * 9], decoded[9 * 9];
        for (uint32_t i = 0; i < width * height; i++)
            pixels[i] = next_random(&state) % 2 ? 0xffff00ff : 0xff00ff00;
        encode_and_decode(dxgi, pixels, width, height, decoded);
        ck_assert_mem_eq(decoded, pixels, sizeof *pixels * width * height);
    }
}
END_TEST

/* Gradients with a little noise, slanted stripes, a disc, and alpha that fades from 255 to 0. */
static void paint(uint32_t pixels[PIXELS], bool is_opaque)
{
    uint64_t state = 2;
    for (uint32_t i = 0; i < PIXELS; i++) {
        const uint32_t x = i % WIDTH, y = i / WIDTH, noise = next_random(&state);
        const uint32_t light = noise % 16 + ((x + 2 * y) % 23 < 9 ? 60 : 0);
        const uint32_t fade = 6 * x + 2 * y + (noise >> 8) % 8;
        const uint32_t alpha = is_opaque || fade < 150 ? 255 : fade > 405 ? 0 : 405 - fade;
        pixels[i] = x * x + y * y < 900
                        ? xr_rgba(250 - 3 * y, 20 + light, 4 * x + (noise >> 16) % 8, alpha)
                        : xr_rgba(2 * x + light, 2 * y + light, 170 - x + light, alpha);
    }
}

static double psnr(uint32_t dxgi, bool is_opaque, size_t first_channel, size_t channels)
{
    uint32_t pixels[PIXELS], decoded[PIXELS];
    paint(pixels, is_opaque);
    encode_and_decode(dxgi, pixels, WIDTH, HEIGHT, decoded);
    double error = 0;
    for (size_t i = 0; i < PIXELS; i++)
        for (size_t c = first_channel; c < first_channel + channels; c++)
            error += pow(miss(pixels[i], decoded[i], c), 2);
    return 10 * log10(255.0 * 255 * PIXELS * (double)channels / error);
}

START_TEST(a_picture_keeps_its_quality)
{
    ck_assert_double_ge(psnr(BC1, true, 0, 3), 33.6);
    ck_assert_double_ge(psnr(BC2, false, 0, 3), 33.6);
    ck_assert_double_ge(psnr(BC2, false, 3, 1), 36.4);
    ck_assert_double_ge(psnr(BC3, false, 0, 3), 33.6);
    ck_assert_double_ge(psnr(BC3, false, 3, 1), 51);
    ck_assert_double_ge(psnr(BC4, false, 0, 1), 41.4);
    ck_assert_double_ge(psnr(BC5S, false, 0, 2), 41.4);
    ck_assert_double_ge(psnr(BC7, true, 0, 3), 42.9);
    ck_assert_double_ge(psnr(BC7, false, 0, 3), 39.4);
    ck_assert_double_ge(psnr(BC7, false, 3, 1), 41.6);
}
END_TEST

/* Noise of all strengths, with blocks that are opaque, clear, flat or mixed side by side. */
static void scatter(uint32_t pixels[PIXELS])
{
    uint64_t state = 3;
    for (uint32_t i = 0; i < PIXELS; i++) {
        const uint32_t block = i / WIDTH / 4 * 19 + i % WIDTH / 4, kind = block % 5;
        const uint32_t strength = (255U >> block % 9) * 0x01010101;
        pixels[i] = block * 0x9e3779b9 ^ (next_random(&state) & strength);
        const uint32_t chance = next_random(&state) % 4;
        if (kind == 0 || (kind <= 2 && chance == 0))
            pixels[i] |= 0xff000000;
        else if (kind >= 2 && kind <= 3 && chance == 1)
            pixels[i] &= 0xffffff;
    }
}

START_TEST(alphas_of_0_and_255_stay_exact)
{
    static const uint32_t with_alpha[] = {BC1, BC2, BC3, BC7};
    uint32_t pixels[PIXELS], decoded[PIXELS];
    scatter(pixels);
    for (size_t f = 0; f < XR_COUNT(with_alpha); f++) {
        encode_and_decode(with_alpha[f], pixels, WIDTH, HEIGHT, decoded);
        for (size_t i = 0; i < PIXELS; i++) {
            const uint32_t alpha = pixels[i] >> 24;
            if (alpha == 0 || alpha == 255 || with_alpha[f] == BC1)
                ck_assert_uint_eq(decoded[i] >> 24, alpha < 128 ? 0 : 255);
        }
    }
}
END_TEST

START_TEST(threads_and_vector_instructions_give_the_bytes_of_the_plain_code)
{
    uint32_t pixels[PIXELS];
    const xr_image image = {WIDTH, HEIGHT, (uint8_t *)pixels};
    for (size_t i = 0; i < 2 * XR_COUNT(block_formats); i++) {
        if (i % 2)
            scatter(pixels);
        else
            paint(pixels, false);
        const xr_pixel_format format = xr_format_of_dxgi(block_formats[i / 2]);
        uint8_t plain[16 * BLOCKS + 1] = {0}, fast[16 * BLOCKS + 1] = {0};
        /* Starting at block 1 gives each block other neighbours in the lanes. */
        xr_encode_blocks_plainly(&format, &image, 0, 1, plain);
        xr_encode_blocks_plainly(&format, &image, 1, BLOCKS - 1, plain);
        xr_encode_pixels(&format, &image, 3, fast);
        ck_assert_mem_eq(fast, plain, sizeof plain);
        ck_assert_uint_eq(fast[(size_t)format.block_bytes * BLOCKS], 0);
    }
}
END_TEST

START_TEST(uncompressed_pixels_follow_their_masks)
{
    enum { RGB = XR_DDS_RGB, RGBA = RGB | XR_DDS_HAS_ALPHA, GREY = XR_DDS_LUMINANCE };
    static const struct {
        xr_masks masks;
        uint32_t stored;
    } cases[] = {
        {{RGBA, 32, {0xff0000, 0xff00, 0xff, 0xff000000}}, 0x99ff800d},
        {{RGB, 32, {0xff0000, 0xff00, 0xff}}, 0xffff800d},
        {{RGB, 24, {0xff0000, 0xff00, 0xff}}, 0xff800d},
        {{RGB, 16, {0xf800, 0x7e0, 0x1f}}, 31 << 11 | 32 << 5 | 2},
        {{RGBA, 16, {0xf00, 0xf0, 0xf, 0xf000}}, 0x9f81},
        {{RGBA, 16, {0x7c00, 0x3e0, 0x1f, 0x8000}}, 1 << 15 | 31 << 10 | 16 << 5 | 2},
        {{RGBA, 32, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}},
         2U << 30 | 53 << 20 | 514 << 10 | 1023},
        {{XR_DDS_ALPHA_ONLY, 8, {0, 0, 0, 0xff}}, 0x99},
        {{GREY, 8, {0xff}}, 147}, /* 0.2126 * 255 + 0.7152 * 128 + 0.0722 * 13 is 146.7 */
        {{GREY, 16, {0xffff}}, 147 * 257},
        {{GREY | XR_DDS_HAS_ALPHA, 16, {0xff, 0, 0, 0xff00}}, 0x9900 | 147},
        {{XR_DDS_SIGNED, 16, {0xff, 0xff00}}, 0x007f},
    };
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        const xr_pixel_format format = xr_format_of_masks(cases[i].masks);
        ck_assert(xr_can_encode(&format));
        uint8_t rgba[] = {0, 0, 0, 0, 255, 128, 13, 0x99}, stored[8] = {0};
        xr_encode_pixels(&format, &(xr_image){2, 1, rgba}, 1, stored);
        ck_assert_uint_eq(xr_u32(stored + format.block_bytes), cases[i].stored);
    }
}
END_TEST

START_TEST(decoded_integers_survive_another_encoding)
{
    enum { MANY = 70000 }; /* more than one thread takes at a time */
    static uint8_t stored[16 * MANY], first[4 * MANY], second[4 * MANY];
    size_t formats = 0;
    for (uint32_t dxgi = 0; dxgi < 120; dxgi++) {
        const xr_pixel_format format = xr_format_of_dxgi(dxgi);
        if (format.coding != XR_INTEGERS)
            continue;
        const uint32_t count = formats++ ? 1000 : MANY;
        uint64_t state = dxgi;
        for (size_t i = 0; i < (size_t)count * format.block_bytes; i++)
            stored[i] = (uint8_t)next_random(&state);
        xr_decode_uncompressed(&format, stored, count, first);
        memset(stored, 0, sizeof stored);
        ck_assert(xr_can_encode(&format));
        xr_encode_pixels(&format, &(xr_image){count / 10, 10, first}, 2, stored);
        xr_decode_uncompressed(&format, stored, count, second);
        ck_assert_msg(memcmp(first, second, (size_t)4 * count) == 0, "%s", format.name);
    }
    ck_assert_uint_gt(formats, 50);
}
END_TEST

START_TEST(formats_that_would_come_out_wrong_are_refused)
{
    const xr_pixel_format refused[] = {
        xr_format_of_dxgi(95), /* BC6H */
        xr_format_of_dxgi(10), /* floats */
        xr_format_of_four_cc((const uint8_t *)"DXT4"),
        xr_format_of_four_cc((const uint8_t *)"CTX1"),
        xr_format_of_masks((xr_masks){XR_DDS_RGB, 16, {0xff00, 0xff0, 0xf}}),
        xr_format_of_masks((xr_masks){XR_DDS_RGB, 16, {0xf00f, 0xf00, 0xf0}}),
        xr_format_of_masks((xr_masks){XR_DDS_RGB, 16, {0xff0000, 0xff00, 0xff}}),
        xr_format_of_masks((xr_masks){XR_DDS_RGB, 32, {0}}),
    };
    for (size_t i = 0; i < XR_COUNT(refused); i++)
        ck_assert_msg(!xr_can_encode(&refused[i]), "%s", refused[i].name);
}
END_TEST

SUITE("encode", colours_on_one_line_give_its_ends_with_the_greater_first,
      alpha_under_128_takes_the_transparent_code_of_bc1,
      a_ramp_has_eight_levels_or_six_and_the_extremes,
      sixteen_steps_from_clear_black_to_white_take_mode_6_of_bc7,
      a_flat_colour_is_as_exact_as_the_format_allows, sides_need_not_be_multiples_of_4,
      a_picture_keeps_its_quality, alphas_of_0_and_255_stay_exact,
      threads_and_vector_instructions_give_the_bytes_of_the_plain_code,
      uncompressed_pixels_follow_their_masks, decoded_integers_survive_another_encoding,
      formats_that_would_come_out_wrong_are_refused)
