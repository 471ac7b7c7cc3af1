/* Compares two pictures of one size. Prints the PSNR of their colours and of their alpha in dB, or
 * `inf` for no difference, and then how many alphas of 0 or 255 in the first are changed in the
 * second. Usage: psnr FIRST.rgba SECOND.rgba, with four bytes a pixel. */
#include "base/input.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double decibels(uint64_t squared_error, size_t samples)
{
    return squared_error ? 10 * log10(255.0 * 255 * (double)samples / (double)squared_error)
                         : HUGE_VAL;
}

int main(int argc, char **argv)
{
    static xr_arena arena;
    xr_bytes first = {0}, second = {0};
    xr_error error = {0};
    if (argc != 3 || !xr_read_file(&arena, argv[1], &first, &error) ||
        !xr_read_file(&arena, argv[2], &second, &error) || first.size != second.size ||
        first.size == 0) {
        fputs("psnr: name two files of raw pixels that have the same size\n", stderr);
        return EXIT_FAILURE;
    }
    uint64_t colour = 0, alpha = 0;
    size_t changed = 0;
    for (size_t i = 0; i < first.size; i++) {
        const int64_t wanted = first.data[i], difference = second.data[i] - wanted;
        *(i % 4 == 3 ? &alpha : &colour) += (uint64_t)(difference * difference);
        changed += i % 4 == 3 && (wanted == 0 || wanted == 255) && difference != 0;
    }
    printf("%.3f %.3f %zu\n", decibels(colour, first.size / 4 * 3), decibels(alpha, first.size / 4),
           changed);
    return EXIT_SUCCESS;
}
