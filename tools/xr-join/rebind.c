/* What the meshes of an .ogf and of an .object both need when they go to another skeleton. */
#include "meshes.h"

#include "model/compile.h"

void add_to_blend(blend *all, const binding *bound, float weight)
{
    for (size_t i = 0; i < 3; i++)
        all->sum.axes[i] = xr_add(all->sum.axes[i], xr_scale(bound->shift.axes[i], weight));
    all->sum.origin = xr_add(all->sum.origin, xr_scale(bound->shift.origin, weight));
    all->weight += weight;
    all->moves |= bound->moves && weight > 0;
}

void move_point(const blend *all, uint8_t *at)
{
    xr_vec3 point;
    memcpy(&point, at, sizeof point);
    point = xr_scale(xr_place_point(&all->sum, point), 1 / all->weight);
    memcpy(at, &point, sizeof point);
}

void turn_direction(const blend *all, uint8_t *at)
{
    xr_placement turn = all->sum;
    xr_vec3 direction;
    turn.origin = (xr_vec3){0};
    memcpy(&direction, at, sizeof direction);
    direction =
        xr_scale(xr_unit(xr_place_point(&turn, direction), (xr_vec3){0}), xr_length(direction));
    memcpy(at, &direction, sizeof direction);
}

void say_far_vertices(const graft *state, const xr_node *vertices)
{
    if (state->anchor || state->stale.meshes[state->mesh_count])
        xr_say_count(state->job, xr_count_far_vertices(vertices),
                     xr_sprintf(state->job->arena,
                                "vertices end up past %d m, where the game clamps them",
                                XR_SKINNED_REACH));
}

void suit_material_to_bones(const graft *state, const xr_node *material)
{
    if (!state->anchor || state->theirs.bone_count > 0)
        return;
    if (!xr_get_string(material, "texture")[0])
        xr_say(state->job, "a material names no texture, so its faces are drawn black; give it one "
                           "with xr-set texture=NAME");
    xr_node *const shader = xr_record(material, "shader");
    const xr_level_shader *const level = shader ? xr_find_level_shader(shader->text) : NULL;
    if (!level)
        return;
    xr_say(state->job, "the shader `%s` is for geometry without bones, so it becomes `%s`",
           xr_escaped(state->job->arena, shader->text, XR_AS_ASSET), level->for_models);
    shader->text = level->for_models;
}
