#include "texture/image.h"
#include "unit.h"

#include <stdlib.h>

enum { FILE_SIZE = XR_DDS_LONG_HEADER + 4096 };

static void make_texture(uint8_t file[FILE_SIZE], uint32_t dxgi, uint64_t *state)
{
    for (size_t i = 0; i < FILE_SIZE; i++)
        file[i] = i < XR_DDS_LONG_HEADER ? 0 : (uint8_t)next_random(state);
    xr_set_u32(file, xr_u32("DDS "));
    xr_set_u32(file + XR_DDS_WIDTH, 13);
    xr_set_u32(file + XR_DDS_HEIGHT, 6);
    xr_set_u32(file + XR_DDS_MIPS, 4);
    xr_set_u32(file + XR_DDS_FOUR_CC, xr_u32("DX10"));
    xr_set_u32(file + XR_DDS_DXGI, dxgi);
}

START_TEST(a_formats_name_agrees_with_its_size)
{
    uint8_t file[FILE_SIZE];
    uint64_t state = 1;
    size_t decodable = 0;
    for (uint32_t id = 0; id < 120; id++) {
        make_texture(file, id, &state);
        decodable += xr_pixel_format_of(file).coding != XR_NO_DECODER;
    }
    /* Of ids 1 to 99 and 115, all but eight for depth or stencil and five with a coding of their
     * own. */
    ck_assert_uint_eq(decodable, 100 - 8 - 5);
    make_texture(file, 115, &state);
    const xr_pixel_format last = xr_pixel_format_of(file);
    ck_assert_str_eq(last.name, "B4G4R4A4_UNORM");
}
END_TEST

START_TEST(the_largest_picture_outlives_a_cut)
{
    uint8_t file[FILE_SIZE];
    uint64_t state = 2;
    xr_arena arena = {0};
    xr_image image;
    xr_error error = {0};
    make_texture(file, 28, &state);
    const size_t size = (size_t)13 * 6 * 4;
    ck_assert(xr_decode_texture((xr_bytes){file, XR_DDS_LONG_HEADER + size}, SIZE_MAX, &arena,
                                &image, NULL, &error));
    ck_assert_mem_eq(image.rgba, file + XR_DDS_LONG_HEADER, size);
    ck_assert(!xr_decode_texture((xr_bytes){file, XR_DDS_LONG_HEADER + size - 1}, SIZE_MAX, &arena,
                                 &image, NULL, &error));
    xr_arena_free(&arena);
}
END_TEST

static uint32_t width_within(xr_bytes file, size_t most_pixels)
{
    xr_arena arena = {0};
    xr_image image;
    ck_assert(xr_decode_texture(file, most_pixels, &arena, &image, NULL, &(xr_error){0}));
    xr_arena_free(&arena);
    return image.width;
}

START_TEST(a_smaller_mip_is_taken_if_it_is_there)
{
    uint8_t file[FILE_SIZE];
    uint64_t state = 2;
    make_texture(file, 28, &state);
    const xr_bytes two_mips = {file, XR_DDS_LONG_HEADER + (13 * 6 + 6 * 3) * 4};
    ck_assert_uint_eq(width_within(two_mips, 78), 13);
    ck_assert_uint_eq(width_within(two_mips, 77), 6);
    ck_assert_uint_eq(width_within(two_mips, 1), 6);
    ck_assert_uint_eq(width_within((xr_bytes){file, two_mips.size - 1}, 1), 13);
}
END_TEST

static void damage(uint8_t *file, uint64_t *state)
{
    if (next_random(state) % 2) {
        xr_set_u32(file + XR_DDS_FOUR_CC, 0);
        xr_set_u32(file + XR_DDS_PIXEL_FLAGS, next_random(state) & 0xa0043);
        xr_set_u32(file + XR_DDS_BITS, next_random(state) % 6 * 8);
    }
    for (size_t i = 0; i < 8; i++)
        xr_set_u32(file + 4 + 4 * (size_t)(next_random(state) % 36),
                   next_random(state) >> next_random(state) % 32);
}

/* Each file is a block of just its size, so that a sanitizer sees any read past it. */
START_TEST(damaged_headers_give_a_picture_or_a_message)
{
    uint8_t file[FILE_SIZE];
    uint64_t state = 3;
    xr_arena arena = {0};
    size_t pictures = 0;
    for (uint32_t round = 0; round < 8000; round++) {
        make_texture(file, round % 120, &state);
        damage(file, &state);
        const size_t size = 1 + next_random(&state) % (round % 2 ? FILE_SIZE : 500);
        uint8_t *const exact = memcpy(malloc(size), file, size);
        xr_image image;
        xr_error error = {0};
        pictures +=
            xr_decode_texture((xr_bytes){exact, size}, SIZE_MAX, &arena, &image, NULL, &error);
        if (xr_failed(&error) && strstr(error.text, "memory"))
            ck_abort_msg("round %u believed a count", round);
        free(exact);
        xr_arena_reset(&arena);
    }
    ck_assert_uint_gt(pictures, 800);
    xr_arena_free(&arena);
}
END_TEST

SUITE("texture", a_formats_name_agrees_with_its_size, the_largest_picture_outlives_a_cut,
      a_smaller_mip_is_taken_if_it_is_there, damaged_headers_give_a_picture_or_a_message)
