/* Builds, combines and takes apart the transforms of placements, which model.h describes. */
#include "model/model.h"

#define TOLERANCE 1e-4F

void xr_set_placement(xr_placement *placement, xr_pose pose, xr_vec3 scale)
{
    placement->axes[0] = xr_rotate(pose.rotation, (xr_vec3){scale.x, 0, 0});
    placement->axes[1] = xr_rotate(pose.rotation, (xr_vec3){0, scale.y, 0});
    placement->axes[2] = xr_rotate(pose.rotation, (xr_vec3){0, 0, scale.z});
    placement->origin = pose.position;
}

static xr_vec3 along(const xr_vec3 axes[3], xr_vec3 amounts)
{
    return xr_add(xr_add(xr_scale(axes[0], amounts.x), xr_scale(axes[1], amounts.y)),
                  xr_scale(axes[2], amounts.z));
}

xr_vec3 xr_place_point(const xr_placement *placement, xr_vec3 point)
{
    return placement ? xr_add(along(placement->axes, point), placement->origin) : point;
}

/* A normal is transformed by the inverse transpose, which the cofactors give up to a factor. */
xr_vec3 xr_place_normal(const xr_placement *placement, xr_vec3 normal)
{
    if (!placement)
        return normal;
    const xr_vec3 *const axes = placement->axes;
    const xr_vec3 cofactors[] = {xr_cross(axes[1], axes[2]), xr_cross(axes[2], axes[0]),
                                 xr_cross(axes[0], axes[1])};
    return xr_unit(xr_scale(along(cofactors, normal), xr_is_mirrored(placement) ? -1 : 1), normal);
}

bool xr_is_mirrored(const xr_placement *placement)
{
    return placement &&
           xr_dot(xr_cross(placement->axes[0], placement->axes[1]), placement->axes[2]) < 0;
}

xr_placement xr_placement_of(xr_pose pose, xr_vec3 scale)
{
    xr_placement placement = {0};
    xr_set_placement(&placement, pose, scale);
    return placement;
}

xr_placement xr_place_within(const xr_placement *outer, const xr_placement *inner)
{
    xr_placement turn = *outer, both = {.origin = xr_place_point(outer, inner->origin)};
    turn.origin = (xr_vec3){0};
    for (size_t i = 0; i < 3; i++)
        both.axes[i] = xr_place_point(&turn, inner->axes[i]);
    return both;
}

bool xr_invert_placement(const xr_placement *placement, xr_placement *inverse)
{
    const xr_vec3 x = placement->axes[0], y = placement->axes[1], z = placement->axes[2];
    const float volume = xr_dot(xr_cross(x, y), z);
    const xr_vec3 a = xr_scale(xr_cross(y, z), 1 / volume),
                  b = xr_scale(xr_cross(z, x), 1 / volume),
                  c = xr_scale(xr_cross(x, y), 1 / volume);
    *inverse = (xr_placement){.axes = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}}};
    inverse->origin = xr_scale(xr_place_point(inverse, placement->origin), -1);
    return isnormal(volume) && xr_is_finite(inverse->origin);
}

/* Returns the shortest rotation between two unit vectors that are at most 90 degrees apart. */
static xr_quat turn_between(xr_vec3 from, xr_vec3 to)
{
    const xr_vec3 axis = xr_cross(from, to);
    return xr_unit_quat((xr_quat){axis.x, axis.y, axis.z, 1 + xr_dot(from, to)});
}

/* Returns the rotation that points the z axis along `z`, and the y axis as near as can be to
 * `y`. */
static xr_quat rotation_along(xr_vec3 z, xr_vec3 y)
{
    const xr_quat aim =
        z.z >= 0 ? turn_between((xr_vec3){0, 0, 1}, z)
                 : xr_multiply(turn_between((xr_vec3){0, 0, -1}, z), (xr_quat){0, 1, 0, 0});
    const xr_vec3 up = xr_rotate(xr_conjugate(aim), y);
    const float half = up.x == 0 && up.y == 0 ? 0 : xr_atan2(-up.x, up.y) / 2;
    return xr_multiply(aim, (xr_quat){0, 0, xr_sin(half), xr_cos(half)});
}

bool xr_split_placement(const xr_placement *placement, xr_pose *pose, xr_vec3 *scale)
{
    const xr_vec3 *const axes = placement->axes;
    const xr_vec3 z = xr_unit(axes[2], xr_unit(xr_cross(axes[0], axes[1]), (xr_vec3){0, 0, 1}));
    *pose = (xr_pose){placement->origin, rotation_along(z, xr_unit(axes[1], xr_cross(z, axes[0])))};
    *scale = (xr_vec3){xr_length(axes[0]) * (xr_is_mirrored(placement) ? -1.0F : 1.0F),
                       xr_length(axes[1]), xr_length(axes[2])};
    const xr_placement rebuilt = xr_placement_of(*pose, *scale);
    return xr_same_placement(placement, &rebuilt);
}

float xr_mean_scale(const xr_placement *placement)
{
    return xr_cbrt(
        fabsf(xr_dot(xr_cross(placement->axes[0], placement->axes[1]), placement->axes[2])));
}

bool xr_same_placement(const xr_placement *a, const xr_placement *b)
{
    for (size_t i = 0; i < 3; i++)
        if (!xr_is_near(a->axes[i], b->axes[i], TOLERANCE * xr_length(a->axes[i])))
            return false;
    return xr_is_near(a->origin, b->origin, TOLERANCE * (1 + xr_length(a->origin) / 16));
}
