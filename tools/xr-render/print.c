/* This prints an image on a terminal, in 24-bit colour or in the palette of 256 colours. */
#include "picture.h"

enum { CLEAR = -1, FOREGROUND = 38, BACKGROUND = 48 };

/* Returns the nearest step of the palette's colour cube: 0, 95, 135, 175, 215 or 255. */
static int32_t cube_step(int32_t value)
{
    return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
}

/* Returns the nearest colour in the cube or, if one is nearer, in the 24 greys after it. */
static int32_t palette_index(const uint8_t *rgb)
{
    const int32_t grey = (int32_t)clamp((float)(rgb[0] + rgb[1] + rgb[2] - 9) / 30, 0, 23);
    int32_t cube = 0, cube_error = 0, grey_error = 0;
    for (size_t i = 0; i < 3; i++) {
        const int32_t step = cube_step(rgb[i]);
        const int32_t off_cube = rgb[i] - (step ? 55 + 40 * step : 0);
        const int32_t off_grey = rgb[i] - (8 + 10 * grey);
        cube = 6 * cube + step;
        cube_error += off_cube * off_cube;
        grey_error += off_grey * off_grey;
    }
    return cube_error <= grey_error ? 16 + cube : 232 + grey;
}

static int32_t ink_at(const xr_image *image, size_t x, size_t y, bool has_true_colour)
{
    const uint8_t *const pixel =
        y < image->height ? image->rgba + 4 * (y * image->width + x) : NULL;
    if (!pixel || pixel[3] < 96)
        return CLEAR;
    return has_true_colour ? pixel[0] << 16 | pixel[1] << 8 | pixel[2] : palette_index(pixel);
}

static void change_ink(xr_buffer *out, int32_t layer, int32_t *current, int32_t ink,
                       bool has_true_colour)
{
    if (ink == *current)
        return;
    *current = ink;
    if (ink == CLEAR)
        xr_putf(out, "\033[%dm", layer + 1);
    else if (has_true_colour)
        xr_putf(out, "\033[%d;2;%d;%d;%dm", layer, ink >> 16, ink >> 8 & 255, ink & 255);
    else
        xr_putf(out, "\033[%d;5;%dm", layer, ink);
}

void print_picture(xr_buffer *out, const xr_image *image, bool has_true_colour)
{
    for (size_t y = 0; y < image->height; y += 2) {
        int32_t front = CLEAR, back = CLEAR;
        for (size_t x = 0; x < image->width; x++) {
            const int32_t upper = ink_at(image, x, y, has_true_colour);
            const int32_t lower = ink_at(image, x, y + 1, has_true_colour);
            if (upper != lower)
                change_ink(out, FOREGROUND, &front, upper == CLEAR ? lower : upper,
                           has_true_colour);
            change_ink(out, BACKGROUND, &back, upper == CLEAR ? CLEAR : lower, has_true_colour);
            xr_puts(out, upper == lower ? " " : upper == CLEAR ? "▄" : "▀");
        }
        xr_puts(out, "\033[0m\n");
    }
}
