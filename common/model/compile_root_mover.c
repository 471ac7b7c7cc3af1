/* When a motion has the flag root_mover, the game moves the whole character along with the root
 * bone. Animators move the pelvis instead, which is the root's only child. So, as in the SDK, the
 * root takes over the way that the child has gone and turned since the first frame, at the height
 * of the lowest bone. Every other bone stays where it was in the model's space. */
#include "model/compile.h"

/* In metres, or for a rotation in the parts of its quaternion. */
#define LEAST_MOVEMENT 0.001F
#define STRIDE 0.1F /* metres; a pelvis that ends this far from its start has not just swayed */

typedef enum { STAYS, RISES, TRAVELS } movement;

/* A bone that turns counts as travelling. */
static movement movement_of(const xr_pose *poses, size_t count, float least)
{
    movement found = STAYS;
    for (size_t frame = 1; frame < count; frame++) {
        const xr_vec3 way = xr_subtract(poses[frame].position, poses[0].position);
        const xr_quat turn = xr_multiply(poses[frame].rotation, xr_conjugate(poses[0].rotation));
        if (!xr_is_within((xr_vec3){way.x, turn.y, way.z}, least))
            return TRAVELS;
        found = fabsf(way.y) > least ? RISES : found;
    }
    return found;
}

static bool ends_apart(xr_vec3 a, xr_vec3 b)
{
    return !xr_is_near((xr_vec3){a.x, 0, a.z}, (xr_vec3){b.x, 0, b.z}, STRIDE);
}

/* Returns the part of a rotation that is about the vertical. It is read from the forward or the
 * sideways axis, whichever stays more level. */
static xr_quat heading_of(xr_quat rotation)
{
    const xr_vec3 side = xr_rotate(rotation, (xr_vec3){1, 0, 0});
    const xr_vec3 front = xr_rotate(rotation, (xr_vec3){0, 0, 1});
    const xr_vec3 ahead = xr_unit(fabsf(front.y) < fabsf(side.y) ? (xr_vec3){front.x, 0, front.z}
                                                                 : (xr_vec3){-side.z, 0, side.x},
                                  (xr_vec3){0, 0, 1});
    return xr_unit_quat(ahead.z >= 0 ? (xr_quat){0, ahead.x, 0, 1 + ahead.z}
                                     : (xr_quat){0, 1 - ahead.z, 0, ahead.x});
}

/* Returns the pose that the root should have in each frame. `order` has parents before children. */
static xr_pose *find_path(xr_arena *scratch, const xr_model *skeleton, const uint32_t *order,
                          const xr_pose *poses, size_t count)
{
    xr_pose *const path = XR_NEW(scratch, xr_pose, count);
    xr_pose *const world = XR_NEW(scratch, xr_pose, skeleton->bone_count);
    xr_pose from_start = XR_IDENTITY;
    for (size_t frame = 0; frame < count; frame++) {
        float lowest = INFINITY;
        for (size_t i = 0; i < skeleton->bone_count; i++) {
            const uint32_t bone = order[i];
            const int32_t parent = skeleton->bones[bone].parent;
            world[bone] = poses[bone * count + frame];
            if (parent == XR_NO_PARENT)
                continue;
            world[bone] = xr_compose(world[parent], world[bone]);
            lowest = fminf(lowest, world[bone].position.y);
        }
        if (frame == 0)
            from_start = xr_invert(world[order[1]]);
        const xr_pose moved = xr_compose(world[order[1]], from_start);
        path[frame] =
            (xr_pose){{moved.position.x, lowest, moved.position.z}, heading_of(moved.rotation)};
    }
    return path;
}

/* Says why the child's travel stays with it, or returns NULL if the root can take it over. */
static const char *obstacle_in(const xr_motion_target *target, uint32_t root)
{
    if (target->lacks_bind_pose)
        return "root_mover motions in which the root stays still are left as they are; for the "
               "root to take over their travel, name the model with --skeleton";
    size_t children = 0;
    for (size_t i = 0; i < target->skeleton->bone_count; i++)
        children += target->skeleton->bones[i].parent == (int32_t)root;
    return children == 1
               ? NULL
               : "root_mover motions in which the root stays still are left as they are, "
                 "since the root does not have exactly one child; add a root bone above it";
}

static bool any_bone_travels(const xr_pose *poses, size_t bone_count, size_t count)
{
    for (const xr_pose *own = poses; own < poses + bone_count * count; own += count) {
        const xr_vec3 way = xr_subtract(own[count - 1].position, own[0].position);
        if (fabsf(way.x) + fabsf(way.z) > 10 * LEAST_MOVEMENT)
            return true;
    }
    return false;
}

void xr_move_root(xr_arena *scratch, const xr_motion_target *target, const uint32_t *order,
                  xr_pose *poses, size_t count, xr_warnings *warnings)
{
    const size_t bone_count = target->skeleton->bone_count;
    xr_pose *const root = poses + (target->lacks_bind_pose ? 0 : order[0]) * count;
    const movement own = movement_of(root, count, LEAST_MOVEMENT);
    const char *const obstacle = obstacle_in(target, order[0]);
    if (obstacle) {
        xr_add_warning(warnings, own != TRAVELS && any_bone_travels(poses, bone_count, count),
                       obstacle);
        return;
    }
    xr_pose *const child = poses + order[1] * count;
    const xr_pose *const path = find_path(scratch, target->skeleton, order, poses, count);
    /* A root that moves already, as in a decompiled motion, is left alone. The path has to move
     * twice as much to count, so that rounding to keys cannot make it look still the next time. */
    if (movement_of(path, count, 2 * LEAST_MOVEMENT) <= own) {
        const size_t last = count - 1;
        xr_add_warning(warnings,
                       ends_apart(child[last].position, child[0].position) &&
                           ends_apart(path[last].position,
                                      xr_compose(root[last], xr_invert(root[0])).position),
                       "root_mover motions in which both the root and its child travel are left as "
                       "they are; put all the travel on one of the two");
        return;
    }
    for (size_t frame = 0; frame < count; frame++) {
        child[frame] = xr_compose(xr_invert(path[frame]), xr_compose(root[frame], child[frame]));
        root[frame] = path[frame];
    }
}
