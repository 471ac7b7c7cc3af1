/* A quadric (Garland and Heckbert, 1997) sums the squared distances from a point to any number of
 * weighted planes, in ten numbers. The simplifier keeps one for each point of a mesh, with the
 * planes of the original triangles that the point has come to stand for. */
#ifndef XR_OBJECT2OGF_QUADRIC_H
#define XR_OBJECT2OGF_QUADRIC_H

#include "model/maths.h"

/* `terms` are the upper half of a symmetric 4 by 4 matrix, row by row. */
typedef struct {
    double terms[10];
    double weight; /* of all the planes together */
} quadric;

static inline quadric quadric_of_plane(xr_vec3 unit_normal, xr_vec3 point, double weight)
{
    const double a = (double)unit_normal.x, b = (double)unit_normal.y, c = (double)unit_normal.z;
    const double d = -(a * (double)point.x + b * (double)point.y + c * (double)point.z);
    quadric plane = {{a * a, a * b, a * c, a * d, b * b, b * c, b * d, c * c, c * d, d * d},
                     weight};
    for (size_t i = 0; i < XR_COUNT(plane.terms); i++)
        plane.terms[i] *= weight;
    return plane;
}

static inline void add_quadric(quadric *sum, const quadric *more)
{
    for (size_t i = 0; i < XR_COUNT(sum->terms); i++)
        sum->terms[i] += more->terms[i];
    sum->weight += more->weight;
}

static inline double quadric_error(const quadric *planes, xr_vec3 point)
{
    const double x = (double)point.x, y = (double)point.y, z = (double)point.z;
    const double *const t = planes->terms;
    const double error = x * (t[0] * x + 2 * (t[1] * y + t[2] * z + t[3])) +
                         y * (t[4] * y + 2 * (t[5] * z + t[6])) + z * (t[7] * z + 2 * t[8]) + t[9];
    return error > 0 ? error : 0; /* rounding can make it negative */
}

#endif
