/* Reads what has a place but no mesh: a level's lights and glows, and a scene's objects. */
#include "model/read.h"

#include "formats/editor.h"

/* In a scene that is saved as LTX text, the key `light_type` is called `type`. */
static void read_light(xr_placement *placement, xr_arena *arena, float brightness)
{
    const xr_node *const records = placement->records;
    const float type =
        xr_get_float(records, xr_record(records, "light_type") ? "light_type" : "type");
    xr_light *const light = XR_NEW(arena, xr_light, 1);
    if (!(type >= XR_POINT_LIGHT && type <= XR_DIRECTIONAL_LIGHT))
        return;
    *light = (xr_light){(xr_light_type)type, xr_scale(xr_get_vec3(records, "color"), brightness),
                        xr_get_float(records, "range"), xr_get_float(records, "cone")};
    placement->light = light;
}

static xr_quat facing(xr_vec3 direction)
{
    const xr_vec3 to = xr_unit(direction, (xr_vec3){0, -1, 0});
    return xr_from_angles((xr_vec3){atan2f(-to.y, hypotf(to.x, to.z)), atan2f(to.x, to.z), 0});
}

/* The fields that a light's type does not use hold junk. */
void xr_read_level_lights(xr_model *model, xr_arena *arena, const xr_node *level)
{
    XR_BRANCHES (records, xr_branch(level, "lights")) {
        xr_placement *const placement =
            xr_add_placement(model, arena, xr_sprintf(arena, "light_%s", records->key));
        const int64_t type = xr_get_integer(records, "light_type");
        xr_pose pose = XR_IDENTITY;
        if (type != XR_DIRECTIONAL_LIGHT)
            pose.position = xr_get_vec3(records, "position");
        if (type != XR_POINT_LIGHT)
            pose.rotation = facing(xr_get_vec3(records, "direction"));
        xr_set_placement(placement, pose, XR_UNSCALED);
        placement->records = records;
        read_light(placement, arena, 1);
    }
    const xr_node *const glows = xr_record(xr_branch(level, "glows"), "glow");
    for (size_t i = 0; glows && i < glows->count; i++) {
        xr_placement *const placement =
            xr_add_placement(model, arena, xr_sprintf(arena, "glow_%zu", i));
        memcpy(&placement->origin, xr_row(glows, i), sizeof(xr_vec3));
    }
}

/* The angles of a scene object have the opposite sign to those of a bone. */
static void read_editor_object(xr_model *model, xr_arena *arena, const xr_node *records)
{
    xr_placement *const placement = xr_add_placement(model, arena, xr_get_string(records, "name"));
    const xr_node *const old = xr_branch(records, "placement"), *const place = old ? old : records;
    const xr_pose pose = {xr_get_vec3(place, "position"),
                          xr_from_angles(xr_scale(xr_get_vec3(place, "rotation"), -1))};
    xr_set_placement(placement, pose,
                     xr_record(place, "scale") ? xr_get_vec3(place, "scale") : XR_UNSCALED);
    placement->records = records;
    if (xr_record(records, "brightness"))
        read_light(placement, arena, xr_get_float(records, "brightness"));
}

void xr_read_editor_scene(xr_model *model, xr_arena *arena, const xr_node *root)
{
    if (xr_record(root, "name")) /* a .group is itself an object */
        read_editor_object(model, arena, root);
    XR_DESCENDANTS(node, root)
    if (xr_is_editor_object(node))
        read_editor_object(model, arena, node);
}
