#include "model/model.h"

xr_placement *xr_add_placement(xr_model *model, xr_arena *arena, const char *name)
{
    xr_placement *const placement = name ? XR_NEW(arena, xr_placement, 1) : NULL;
    if (!placement)
        return NULL;
    *placement = (xr_placement){.name = name, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    *(model->last_placement ? &model->last_placement->next : &model->placements) = placement;
    model->last_placement = placement;
    return placement;
}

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

/* The cofactors are the inverse transpose times the determinant. */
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
