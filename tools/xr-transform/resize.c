/* The first step: scaling and mirroring. Each bone's space is scaled and mirrored as the model's
 * is, so bones stay right-handed and without a scale, and a record's key says what to do to it. */
#include "transform.h"

typedef enum { POINT, DIRECTION, LENGTHS, ROTATION, AXES, POSE, VERTEX } value_kind;

/* A compiled track gives a position as key * translation_scale + translation_base, so its keys and
 * their checksum stay as they are. */
static const struct {
    const char *key;
    value_kind kind;
} kinds[] = {
    {"rotation", ROTATION},
    {"position", POINT},
    {"translation_scale", POINT},
    {"translation_base", POINT},
    {"pose", POSE},
    {"vertex", VERTEX},
    {"normal", DIRECTION},
    {"sphere_center", POINT},
    {"sphere_radius", LENGTHS},
    {"bind_offset", POINT},
    {"bind_rotation", ROTATION},
    {"length", LENGTHS},
    {"center_of_mass", POINT},
    {"bounds_axes", AXES},
    {"bounds_center", POINT},
    {"bounds_half_size", LENGTHS},
    {"box_axes", AXES},
    {"box_center", POINT},
    {"box_half_size", LENGTHS},
    {"cylinder_center", POINT},
    {"cylinder_direction", DIRECTION},
    {"cylinder_height", LENGTHS},
    {"cylinder_radius", LENGTHS},
};

/* Euler angles and the x, y and z of a quaternion change their signs in the same way. */
static void mirror_rotation(edit *state, xr_node *record)
{
    const change *const whole = state->change;
    const double signs[] = {turn_sign(whole, 0), turn_sign(whole, 1), turn_sign(whole, 2)};
    multiply_columns(state, record, 0, signs, XR_COUNT(signs));
}

/* A box looks the same with an axis reversed, so that is done to keep its axes a rotation. */
static void mirror_axes(edit *state, xr_node *record)
{
    double signs[9];
    for (size_t i = 0; i < XR_COUNT(signs); i++)
        signs[i] = state->change->signs[i / 3] * state->change->signs[i % 3];
    multiply_columns(state, record, 0, signs, XR_COUNT(signs));
}

static void resize_record(edit *state, xr_node *record, value_kind kind)
{
    const affine points = resizing(state->change), directions = mirroring(state->change);
    const double scale = state->change->scale;
    if (kind == ROTATION || kind == POSE)
        mirror_rotation(state, record);
    if (kind == POINT || kind == POSE)
        map_columns(state, record, kind == POSE ? 4 : 0, &points);
    else if (kind == DIRECTION)
        map_columns(state, record, 0, &directions);
    else if (kind == LENGTHS)
        multiply_columns(state, record, 0, (const double[]){scale, scale, scale},
                         record->shape->width);
    else if (kind == AXES)
        mirror_axes(state, record);
    else if (kind == VERTEX)
        map_vertices(state, record, &points, &directions);
}

void resize(edit *state, xr_node *branch)
{
    const affine points = resizing(state->change);
    for (xr_node *node = xr_first(branch); node; node = node->next) {
        if (node->kind == XR_BRANCH)
            resize(state, node);
        if (node->kind != XR_FIELD && node->kind != XR_TABLE)
            continue;
        size_t row = 0;
        while (row < XR_COUNT(kinds) && strcmp(node->key, kinds[row].key) != 0)
            row++;
        if (row < XR_COUNT(kinds))
            resize_record(state, node, kinds[row].kind);
        else if (strcmp(node->key, "box_min") == 0)
            map_box(state, branch, &points);
        else if (strcmp(node->key, "joint_type") == 0)
            resize_joint(state, branch);
        else if (strcmp(node->key, "bone_flags") == 0)
            resize_curves(state, branch->parent, branch);
        else if (strcmp(node->key, "fps") == 0 && !xr_record(branch, "speed"))
            resize_curves(state, branch, branch);
    }
}
