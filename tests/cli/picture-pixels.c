/* Prints what xr_read_picture makes of a file: each pixel as RGBA in hex, a row a line, with four
 * digits a channel if the file has 16 bits. With -8 it always prints two digits. With -r it writes
 * the bytes of the pixels instead, 16-bit samples with their low byte first.
 * Usage: picture-pixels [-8|-r] FILE */
#include "base/input.h"
#include "texture/picture.h"

#include <stdio.h>
#include <stdlib.h>

static void print_pixels(const xr_image *image, const uint16_t *deep)
{
    const size_t row_size = 4 * (size_t)image->width;
    for (size_t i = 0; i < row_size * image->height; i++) {
        printf("%0*x", deep ? 4 : 2, deep ? deep[i] : image->rgba[i]);
        if (i % 4 == 3)
            putchar((i + 1) % row_size ? ' ' : '\n');
    }
}

int main(int argc, char **argv)
{
    static xr_arena arena;
    const char *const option = argc > 2 ? argv[1] : "";
    xr_error error = {0};
    xr_bytes file = {0};
    xr_picture picture = {0};
    if (!xr_read_file(&arena, argv[argc - 1], &file, &error) ||
        !xr_read_picture(file, &arena, &picture, &error)) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    if (picture.doubt)
        fprintf(stderr, "doubt: %s\n", picture.doubt);
    const size_t count = (size_t)picture.image.width * picture.image.height;
    if (strcmp(option, "-r") != 0)
        print_pixels(&picture.image, strcmp(option, "-8") == 0 ? NULL : picture.deep);
    else if (picture.deep)
        fwrite(picture.deep, 8, count, stdout);
    else
        fwrite(picture.image.rgba, 4, count, stdout);
    return EXIT_SUCCESS;
}
