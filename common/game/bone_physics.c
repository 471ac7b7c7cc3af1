#include "game/bone_physics.h"

#include <math.h>

enum { NO_SHAPE, BOX, SPHERE, CYLINDER };
enum { RIGID_JOINT, NO_JOINT = 4, LAST_JOINT };
enum { NO_PHYSICS = 4 }; /* among the flags of a shape */

/* A bone stores a box, a sphere, a cylinder and joint limits, whichever of them it uses. */
static bool is_in_use(const char *key, xr_text shape, bool has_joint)
{
    return strncmp(key, shape.data, shape.size) == 0 || strstr(key, "mass") ||
           (has_joint && strstr(key, "limit_"));
}

static const char *number_fault(xr_arena *arena, const xr_node *record)
{
    const bool must_be_positive =
        xr_word_index("box_half_size,sphere_radius,cylinder_radius,cylinder_height,mass",
                      xr_text_of(record->key)) >= 0;
    bool is_zero = true;
    for (size_t i = 0; i < record->shape->width; i++) {
        const float value = xr_cell_float(record, 0, i);
        if (!isfinite(value) || (value <= 0 && must_be_positive))
            return xr_sprintf(arena,
                              "%s holds %g, which breaks the physics of the model; give it a %s "
                              "value, or set shape_type to none",
                              record->key, (double)value, isfinite(value) ? "positive" : "finite");
        is_zero &= value == 0;
    }
    return is_zero && strcmp(record->key, "cylinder_direction") == 0
               ? "cylinder_direction is 0 0 0, so the physics of the model has no such shape; give "
                 "it a direction, such as 0 1 0"
               : NULL;
}

xr_fault xr_physics_fault(xr_arena *arena, const xr_node *bone)
{
    const uint32_t shape = (uint32_t)xr_get_integer(bone, "shape_type");
    const uint32_t joint = (uint32_t)xr_get_integer(bone, "joint_type");
    xr_fault fault = {.rule = "bone_type", .node = bone};
    if (shape > CYLINDER)
        fault.message = xr_sprintf(arena,
                                   "shape_type %u is not known to the game's physics; choose none, "
                                   "box, sphere or cylinder",
                                   shape);
    else if (joint > LAST_JOINT)
        fault.message = xr_sprintf(arena,
                                   "joint_type %u is not known to the game's physics; choose "
                                   "rigid, cloth, joint, wheel, none or slider",
                                   joint);
    if (fault.message || shape == NO_SHAPE || xr_get_integer(bone, "shape_flags") & NO_PHYSICS)
        return fault;
    fault.rule = "bone_physics";
    const xr_text name = xr_word_at("none,box,sphere,cylinder", shape);
    for (const xr_node *record = bone->first; record && !fault.message; record = record->next)
        if (record->kind == XR_FIELD &&
            is_in_use(record->key, name, joint != RIGID_JOINT && joint != NO_JOINT))
            fault.message = number_fault(arena, record);
    return fault;
}
