/* Cube maps. The faces are in the order +X, -X, +Y, -Y, +Z, -Z, with +Y up, as Direct3D has them.
 */
#include "plan.h"

#include "model/maths.h"
#include "texture/resample.h"

#include <math.h>

enum { UP = 2, DOWN = 3 };

typedef struct {
    double x, y, z;
} direction;

/* `s` runs to the right across the face and `t` down it, both from -1 to 1. */
static direction direction_of(size_t face, double s, double t)
{
    const direction directions[XR_CUBE_FACES] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                                 {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
    return directions[face];
}

static size_t clamped(double index, size_t count)
{
    return index < 0 ? 0 : xr_min((size_t)index, count - 1);
}

/* Adds the colour at a point of the image to `sums`. `u` and `v` run from 0 to 1. */
static void add_sample(const xr_image *image, double u, double v, bool wraps, double sums[4])
{
    const double x = u * image->width - 0.5, y = v * image->height - 0.5;
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t right = corner & 1, below = corner >> 1;
        const double column = floor(x) + right, row = floor(y) + below;
        const double weight = (1 - fabs(x - column)) * (1 - fabs(y - row));
        const size_t across =
            wraps ? (size_t)(column + image->width) % image->width : clamped(column, image->width);
        const uint8_t *const pixel = xr_pixel_at(image, across, clamped(row, image->height));
        for (size_t channel = 0; channel < 4; channel++)
            sums[channel] += weight * pixel[channel];
    }
}

/* These find the colour for a point of a new face in the `source` images. */
typedef void sampler(const xr_image *source, size_t face, double s, double t, double colour[4]);

/* The middle of a panorama is +Z, and +X is to the right of that. */
static void sample_panorama(const xr_image *source, size_t face, double s, double t,
                            double colour[4])
{
    const direction to = direction_of(face, s, t);
    const double heading = atan2(to.x, to.z), pitch = atan2(to.y, sqrt(to.x * to.x + to.z * to.z));
    add_sample(source, 0.5 + heading / (2 * XR_PI), 0.5 - pitch / XR_PI, true, colour);
}

/* The game stretches each side of its sky from the horizon up. It shows only the rim of the bottom
 * face, so that goes from the horizon at its rim to the ground at its centre. */
static void sample_for_sky(const xr_image *source, size_t face, double s, double t,
                           double colour[4])
{
    const double rim = fmax(fabs(s), fabs(t));
    if (face == DOWN && rim > 0.5) {
        const size_t side = fabs(s) == rim ? s < 0 : 4 + (t > 0);
        const double along[] = {t, -t, 0, 0, s, -s};
        add_sample(&source[side], (1 + along[side] / rim) / 2, (1 + (1 - rim) / rim) / 2, false,
                   colour);
    } else if (face == DOWN) {
        add_sample(&source[DOWN], (1 + s / (1 - rim)) / 2, (1 + t / (1 - rim)) / 2, false, colour);
    } else {
        add_sample(&source[face], (1 + s) / 2, (1 + t) / (face == UP ? 2 : 4), false, colour);
    }
}

static void draw_faces(plan *texture, uint32_t side, sampler *sample)
{
    xr_image source[XR_CUBE_FACES];
    memcpy(source, texture->faces, sizeof source);
    for (size_t face = 0; face < XR_CUBE_FACES; face++) {
        texture->faces[face] = xr_new_image(texture->job->arena, side, side);
        for (size_t y = 0; y < side; y++) {
            for (size_t x = 0; x < side; x++) {
                double colour[4] = {0};
                sample(source, face, (double)(2 * x + 1) / side - 1, (double)(2 * y + 1) / side - 1,
                       colour);
                for (size_t channel = 0; channel < 4; channel++)
                    xr_pixel_at(&texture->faces[face], x, y)[channel] =
                        (uint8_t)lround(colour[channel]);
            }
        }
    }
}

void remap_for_sky(plan *texture)
{
    draw_faces(texture, texture->faces[0].width, sample_for_sky);
}

static bool read_other_faces(plan *texture)
{
    const xr_strings paths = texture->asked->other_faces;
    const xr_image first = texture->faces[0];
    if (first.width != first.height)
        return xr_fail(&texture->job->error,
                       "its size is %ux%u, but a face of a cube map must be square", first.width,
                       first.height);
    for (size_t i = 0; i < paths.count; i++) {
        xr_picture face;
        if (!xr_load_picture(texture->job, paths.items[i], &face))
            return false;
        if (face.image.width != first.width || face.image.height != first.height)
            return xr_fail(
                &texture->job->error,
                "its size is %ux%u, but that of %s is %ux%u; give all six faces one size",
                first.width, first.height, paths.items[i], face.image.width, face.image.height);
        texture->faces[i + 1] = face.image;
    }
    return true;
}

/* How the faces may lie in one picture: the size of a grid, and the cell of each face, counted row
 * by row. */
static const struct {
    uint32_t columns, rows, cells[XR_CUBE_FACES];
} grids[] = {{6, 1, {0, 1, 2, 3, 4, 5}}, {1, 6, {0, 1, 2, 3, 4, 5}}, {4, 3, {6, 4, 1, 9, 5, 7}}};

bool make_cube(plan *texture)
{
    const xr_image whole = texture->faces[0];
    texture->face_count = XR_CUBE_FACES;
    if (texture->asked->other_faces.count > 0)
        return read_other_faces(texture);
    if (whole.width == 2 * whole.height) {
        draw_faces(texture, xr_nearest_power_of_two((whole.width + 3) / 4), sample_panorama);
        return true;
    }
    for (size_t i = 0; i < XR_COUNT(grids); i++) {
        const uint32_t columns = grids[i].columns, side = whole.width / columns;
        if (whole.width != side * columns || whole.height != side * grids[i].rows)
            continue;
        for (size_t face = 0; face < XR_CUBE_FACES; face++) {
            const size_t left = (size_t)(grids[i].cells[face] % columns) * side;
            const size_t top = (size_t)(grids[i].cells[face] / columns) * side;
            texture->faces[face] = xr_new_image(texture->job->arena, side, side);
            for (size_t y = 0; y < side; y++)
                memcpy(xr_pixel_at(&texture->faces[face], 0, y), xr_pixel_at(&whole, left, top + y),
                       (size_t)4 * side);
        }
        return true;
    }
    return xr_fail(&texture->job->error,
                   "its size is %ux%u, which is no shape of a cube map; give a strip of six faces "
                   "(6:1 or 1:6), a "
                   "cross (4:3), a panorama (2:1), or six square pictures with -o",
                   whole.width, whole.height);
}
