/* Finds the axes that the bones had before the model was exported to a 3D program.
 *
 * Blender's importer turns each bone to point at its children. That changes nothing to the eye, but
 * collision shapes and the keys in an .omf are given in the bone's old axes. A bone is taken to lie
 * in its parent's old space as before, unless the places of its children show that the user has
 * turned it together with its part of the mesh. Then its old axes are among those of its node, in
 * another order or direction, since Blender turns by right angles. */
#include "restore.h"

#include "base/sort.h"
#include "model/maths_grouping.h"

enum { RIGHT_ANGLE_TURNS = 24, NO_BONE = XR_NO_PARENT };

typedef struct {
    const restoration *work;
    const xr_bone *old;
    size_t count;
    const uint32_t *order; /* depth first */
    int32_t *above;        /* of each bone, the nearest above it that is not new */
    xr_buckets children;   /* of each bone, those that have it `above` and are not new */
    float scale; /* a scale that the user has applied to the bones, so that no node shows it */
    xr_placement *spaces;
} skeleton;

static const xr_placement *node_space(const skeleton *bones, size_t bone)
{
    static const xr_placement unmoved = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const xr_gltf_node *const node = bones->work->asset->nodes[bone];
    return node ? &node->world : &unmoved;
}

static void link_old_bones(skeleton *bones)
{
    xr_arena *const arena = bones->work->import->arena;
    uint32_t *const keys = XR_NEW(arena, uint32_t, bones->count);
    bones->above = XR_NEW(arena, int32_t, bones->count);
    for (size_t i = 0; i < bones->count; i++) {
        const uint32_t bone = bones->order[i];
        const int32_t parent = bones->work->asset->model.bones[bone].parent;
        const int32_t above =
            parent == XR_NO_PARENT || bones->old[parent].records ? parent : bones->above[parent];
        bones->above[bone] = above;
        const bool is_child = above != NO_BONE && bones->old[bone].records;
        keys[bone] = is_child ? (uint32_t)above : (uint32_t)bones->count;
    }
    bones->children = xr_sort_by_key(arena, keys, bones->count + 1, NULL, bones->count);
}

static xr_vec3 old_offset(const skeleton *bones, size_t from, size_t to)
{
    return xr_apply(xr_invert(bones->old[from].world), bones->old[to].world.position);
}

static int by_value(const void *left, const void *right)
{
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

/* Returns the ratio of new to old length that most bones share. It is 0 if they do not agree, or
 * are too few to tell a scaled model from a moved bone. */
static float scale_of_bones(const skeleton *bones)
{
    float *const ratios = XR_NEW(bones->work->import->arena, float, bones->count);
    size_t count = 0, agreeing = 0;
    for (size_t bone = 0; bone < bones->count; bone++) {
        const int32_t above = bones->above[bone];
        xr_placement to_node;
        if (above == NO_BONE || !bones->old[bone].records ||
            !xr_invert_placement(node_space(bones, (size_t)above), &to_node))
            continue;
        const float before = xr_length(old_offset(bones, (size_t)above, bone));
        const float now = xr_length(xr_place_point(&to_node, node_space(bones, bone)->origin));
        if (before > 0.005F && isnormal(now / before))
            ratios[count++] = now / before;
    }
    if (count < 2)
        return 0;
    xr_sort(ratios, count, sizeof *ratios, by_value);
    const float median = ratios[count / 2];
    for (size_t i = 0; i < count; i++)
        agreeing += fabsf(ratios[i] - median) < 0.005F * median;
    return 2 * agreeing > count ? median : 0;
}

/* Returns how much the mesh's bounding box has grown beyond the scale that the nodes show, or 0 if
 * it has changed its proportions. */
static float scale_of_mesh(const skeleton *bones)
{
    const xr_extent before = old_extent_of(bones->work),
                    now = extent_of(&bones->work->asset->model, NULL);
    const xr_vec3 old_sides = xr_subtract(before.high, before.low);
    const xr_vec3 sides = xr_subtract(now.high, now.low);
    const float ratio = xr_length(sides) / xr_length(old_sides);
    if (!isnormal(ratio) ||
        !xr_is_near(sides, xr_scale(old_sides, ratio), 0.002F * xr_length(sides)))
        return 0;
    return ratio / xr_mean_scale(node_space(bones, bones->order[0]));
}

static xr_placement turned_space(const skeleton *bones, size_t bone, xr_quat turn)
{
    const xr_placement in_node =
        xr_placement_of((xr_pose){.rotation = turn}, xr_scale(XR_UNSCALED, bones->scale));
    return xr_place_within(node_space(bones, bone), &in_node);
}

/* The turn from the node's axes to the old ones, if `change` is all that has happened to it. */
static xr_quat turn_after(const skeleton *bones, size_t bone, const xr_placement *change)
{
    const xr_placement before = xr_placement_of(bones->old[bone].world, XR_UNSCALED);
    const xr_placement now = xr_place_within(change, &before);
    xr_placement to_node;
    xr_pose pose = XR_IDENTITY;
    if (xr_invert_placement(node_space(bones, bone), &to_node)) {
        const xr_placement in_node = xr_place_within(&to_node, &now);
        xr_split_placement(&in_node, &pose, &(xr_vec3){0});
    }
    return pose.rotation;
}

static bool is_in_place(const skeleton *bones, size_t bone, const xr_placement *space, size_t other)
{
    const xr_vec3 offset = old_offset(bones, bone, other);
    return xr_is_near(xr_place_point(space, offset), node_space(bones, other)->origin,
                      xr_mean_scale(space) * (5e-4F + 3e-3F * xr_length(offset)));
}

/* The only bone of a model has nothing but the mesh to show which way it faces. */
static bool holds_mesh_as_before(const skeleton *bones, const xr_placement *space)
{
    const restoration *const work = bones->work;
    xr_placement to_bone;
    if (!work->like || !xr_invert_placement(space, &to_bone))
        return false;
    const xr_placement to_old = xr_placement_of(xr_invert(bones->old->world), XR_UNSCALED);
    return is_same_extent(extent_of(&work->asset->model, &to_bone),
                          extent_of(&work->like->model, &to_old), 0.002F);
}

/* Rates a guess at a bone's turn: 0 unless it puts all children where they are. A root's children
 * may not show a turn about its own axis, so there each further bone in place adds 1. */
static size_t score_of(const skeleton *bones, size_t position, xr_quat turn)
{
    const uint32_t bone = bones->order[position];
    const xr_placement space = turned_space(bones, bone, turn);
    for (size_t at = bones->children.starts[bone]; at < bones->children.starts[bone + 1]; at++)
        if (!is_in_place(bones, bone, &space, bones->children.items[at]))
            return 0;
    size_t score = bones->count == 1 && holds_mesh_as_before(bones, &space) ? 2 : 1;
    for (size_t i = position + 1; bones->above[bone] == NO_BONE && i < bones->count; i++) {
        const uint32_t other = bones->order[i];
        if (bones->above[other] == NO_BONE)
            break;
        score += bones->old[other].records && is_in_place(bones, bone, &space, other);
    }
    return score;
}

/* One of the ways to put a cube back in its place: six faces can be in front, each in four ways. */
static xr_quat right_angle_turn(size_t number)
{
    static const xr_vec3 faces[] = {{0, 0, 0}, {0, 1, 0}, {0, 2, 0},
                                    {0, 3, 0}, {1, 0, 0}, {3, 0, 0}};
    xr_vec3 quarters = faces[number / 4];
    quarters.z = (float)(number % 4);
    return xr_from_angles(xr_scale(quarters, (float)(XR_PI / 2)));
}

static xr_quat best_turn(const skeleton *bones, size_t position, xr_quat expected)
{
    xr_quat best = expected;
    size_t best_score = score_of(bones, position, expected);
    float best_nearness = 2; /* so that only a higher score beats what was expected */
    for (size_t i = 0; i < RIGHT_ANGLE_TURNS; i++) {
        const xr_quat turn = right_angle_turn(i);
        const size_t score = score_of(bones, position, turn);
        const float nearness = fabsf(xr_multiply(xr_conjugate(turn), expected).w);
        if (score > best_score || (score == best_score && nearness > best_nearness)) {
            best = turn;
            best_score = score;
            best_nearness = nearness;
        }
    }
    return best;
}

/* Returns how the bone's parent, or the armature of a root, has been moved, turned and scaled. */
static xr_placement inherited_change(const skeleton *bones, size_t bone)
{
    const int32_t above = bones->above[bone];
    if (above != NO_BONE) {
        const xr_placement back = xr_placement_of(xr_invert(bones->old[above].world), XR_UNSCALED);
        return xr_place_within(&bones->spaces[above], &back);
    }
    /* Other programs use the node above the skeleton to convert their axes and units. */
    const xr_gltf_node *const armature = bones->work->asset->nodes[bone]->parent;
    return armature && (bones->work->gltf->is_from_blender || xr_is_mirrored(&armature->world))
               ? armature->world
               : XR_UNMOVED;
}

xr_placement *find_bone_spaces(const restoration *work, const xr_bone *old)
{
    xr_arena *const arena = work->import->arena;
    const size_t count = work->asset->model.bone_count;
    skeleton bones = {.work = work,
                      .old = old,
                      .count = count,
                      .order = xr_bones_in_sdk_order(arena, &work->asset->model),
                      .spaces = XR_NEW(arena, xr_placement, count)};
    link_old_bones(&bones);
    const float by_bones = scale_of_bones(&bones);
    const float scale = by_bones > 0 || count == 0 ? by_bones : scale_of_mesh(&bones);
    bones.scale = isnormal(scale) && fabsf(scale - 1) > 0.001F ? scale : 1;
    const bool may_be_turned = work->like || work->gltf->is_from_blender;
    for (size_t i = 0; i < count; i++) {
        const uint32_t bone = bones.order[i];
        xr_quat turn = XR_IDENTITY.rotation;
        if (may_be_turned && old[bone].records) {
            const xr_placement change = inherited_change(&bones, bone);
            turn = best_turn(&bones, i, turn_after(&bones, bone, &change));
        }
        bones.spaces[bone] = turned_space(&bones, bone, turn);
    }
    return bones.spaces;
}
