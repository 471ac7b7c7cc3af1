/* The second step: turning and moving. Whatever is stored in the space of a bone goes along with
 * the root bone, and so stays as it is. */
#include "transform.h"

static bool has_layout(const xr_node *bones, const char *layout)
{
    return strcmp(xr_get_string(bones, "layout"), layout) == 0;
}

const xr_node *skinned_vertices(const xr_node *mesh)
{
    const xr_node *const table = xr_record(xr_branch(mesh, "vertices"), "vertex");
    const bool is_skinned =
        table && (xr_column_named(table->shape, "bone") || xr_column_named(table->shape, "bone0"));
    return is_skinned ? table : NULL;
}

bool is_in_bone_space(const xr_node *mesh)
{
    return skinned_vertices(mesh) && xr_get_integer(xr_branch(mesh, "header"), "version") == 3;
}

void place_mesh(edit *state, xr_node *mesh)
{
    const affine *const points = &state->change->place, directions = without_offset(*points);
    map_vertices(state, xr_record(mesh, "vertex"), points, &directions);
    if (!is_in_bone_space(mesh))
        map_vertices(state, xr_record(xr_branch(mesh, "vertices"), "vertex"), points, &directions);
    map_columns(state, xr_record(xr_branch(mesh, "normals"), "normal"), 0, &directions);
    map_columns(state, xr_record(xr_branch(mesh, "collision_vertices"), "vertex"), 0, points);
}

/* After a turn that does not keep the axes, the caller makes the boxes anew. */
static void place_bounds(edit *state, xr_node *holder)
{
    if (keeps_axes(state->change))
        map_box(state, holder, &state->change->place);
    map_columns(state, xr_record(holder, "sphere_center"), 0, &state->change->place);
}

static void store_vec3(edit *state, xr_node *record, xr_vec3 value)
{
    const float parts[] = {value.x, value.y, value.z};
    uint8_t *const row = record ? own_rows(state, record) : NULL;
    for (size_t i = 0; record && i < 3; i++)
        store_number(&record->shape->columns[i], row, (double)parts[i]);
}

static void place_bone(edit *state, xr_node *bone)
{
    xr_vec3 angles = xr_get_vec3(bone, "bind_rotation");
    double heading = 0;
    if (turns_about_y(state->change, &heading))
        angles.y = (float)((double)angles.y + heading);
    else
        angles = xr_to_angles(xr_multiply(state->change->turn, xr_from_angles(angles)));
    store_vec3(state, xr_record(bone, "bind_rotation"), angles);
    map_columns(state, xr_record(bone, "bind_offset"), 0, &state->change->place);
}

static void place_bones(edit *state, xr_node *model)
{
    xr_node *const bones = xr_newest_branch(model, "bones");
    const bool borrows_pose = xr_get_integer(xr_branch(model, "header"), "version") == 3 &&
                              xr_count_branches(xr_branch(model, "motions")) > 0;
    if (has_layout(bones, "plain") && !borrows_pose)
        xr_fail(&state->job->error, "the model stores no bind pose, so it cannot be turned or "
                                    "moved; convert it with xr-ogf2object first");
    xr_model skeleton = {0};
    xr_read_skeleton(&skeleton, state->job->arena, bones);
    const xr_bone *next = skeleton.bones;
    /* The layout `ik_a` stores each bind pose in the model's space. */
    XR_BRANCHES (bone, bones)
        if (next++->parent == XR_NO_PARENT || has_layout(bones, "ik_a"))
            place_bone(state, bone);
}

/* The SDK applies an .object's own transform after the root's keys. Those have been changed, so it
 * must now undo the change, act as it did, and make the change again. */
static void place_own_transform(edit *state, xr_node *transform)
{
    const change *const whole = state->change;
    const affine directions = without_offset(whole->place);
    const xr_vec3 angles = xr_get_vec3(transform, "rotation");
    map_columns(state, xr_record(transform, "position"), 0, &directions);
    if (xr_same_place(angles, (xr_vec3){0}))
        return;
    const xr_quat own = xr_multiply(xr_multiply(whole->turn, xr_from_angles(xr_scale(angles, -1))),
                                    xr_conjugate(whole->turn));
    const double *const offset = whole->place.offset;
    const xr_vec3 move = {(float)offset[0], (float)offset[1], (float)offset[2]};
    store_vec3(state, xr_record(transform, "position"),
               xr_add(xr_get_vec3(transform, "position"), xr_subtract(move, xr_rotate(own, move))));
    if (turns(whole))
        store_vec3(state, xr_record(transform, "rotation"), xr_scale(xr_to_angles(own), -1));
}

void place(edit *state, xr_node *part)
{
    place_mesh(state, part);
    place_bounds(state, part);
    XR_BRANCHES (chunk, part)
        place_bounds(state, chunk);
    place_bones(state, part);
    place_motions(state, part);
    place_own_transform(state, xr_branch(part, "transform"));
}
