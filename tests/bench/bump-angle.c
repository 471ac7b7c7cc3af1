/* Prints the mean angle in degrees between the normals that the game's shader takes from a bump
 * pair and the wanted ones. Those are a normal map with green up or, with -h, the slopes of a
 * height map. It shares no code with texture/bump.c. Usage: bump-angle BUMP.dds BUMP#.dds [-h]
 * PICTURE */
#include "base/input.h"
#include "texture/picture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static xr_arena arena;

static xr_image load(const char *path, bool is_texture)
{
    xr_bytes file;
    xr_picture picture;
    xr_error error = {0};
    if (xr_read_file(&arena, path, &file, &error) &&
        (is_texture ? xr_decode_texture(file, SIZE_MAX, &arena, &picture.image, NULL, &error)
                    : xr_read_picture(file, &arena, &picture, &error)))
        return picture.image;
    fprintf(stderr, "bump-angle: %s: %s\n", path, error.text);
    exit(EXIT_FAILURE);
}

/* Returns a channel from 0 to 1. The edges wrap. */
static double sample(const xr_image *image, size_t x, size_t y, size_t channel)
{
    return image->rgba[4 * (y % image->height * image->width + x % image->width) + channel] / 255.0;
}

static double height_at(const xr_image *image, size_t x, size_t y)
{
    return (sample(image, x, y, 0) + sample(image, x, y, 1) + sample(image, x, y, 2)) / 3;
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

int main(int argc, char **argv)
{
    if (argc != 4 && argc != 5)
        return EXIT_FAILURE;
    const xr_image bump = load(argv[1], true), error = load(argv[2], true);
    const xr_image source = load(argv[argc - 1], false);
    double sum = 0;
    for (size_t y = bump.height; y < 2 * (size_t)bump.height; y++) {
        for (size_t x = bump.width; x < 2 * (size_t)bump.width; x++) {
            double got[3];
            for (size_t axis = 0; axis < 3; axis++)
                got[axis] = sample(&bump, x, y, 3 - axis) + sample(&error, x, y, axis) - 1;
            const double drawn[] = {sample(&source, x, y, 0) - 0.5, 0.5 - sample(&source, x, y, 1),
                                    sample(&source, x, y, 2) - 0.5};
            const double sloped[] = {
                5 * (height_at(&source, x - 1, y) - height_at(&source, x + 1, y)),
                5 * (height_at(&source, x, y - 1) - height_at(&source, x, y + 1)), 1};
            const double *const wanted = argc == 5 ? sloped : drawn;
            sum += acos(fmin(dot(got, wanted) / sqrt(dot(got, got) * dot(wanted, wanted)), 1));
        }
    }
    printf("%.3f\n", sum / bump.width / bump.height * 180 / acos(-1));
    return EXIT_SUCCESS;
}
