/* Finds what the engine cannot load or draw in a model. It is corrected where the intent is clear,
 * and otherwise refused or warned of. */
#include "compile.h"

#include "game/bone_physics.h"
#include "game/config_check.h"
#include "model/write.h"
#include "record/escape.h"

static const char *escaped(const compilation *state, const char *name)
{
    return xr_escaped(state->tree.arena, name, XR_AS_STRING);
}

static size_t count_unweighted(const xr_model *model, xr_arena *arena)
{
    bool *const weighted = XR_NEW(arena, bool, model->bone_count);
    size_t count = model->bone_count;
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        for (size_t i = 0; i < XR_MOST_LINKS * mesh->vertex_count; i++) {
            const uint16_t bone = mesh->links[i / XR_MOST_LINKS].bones[i % XR_MOST_LINKS];
            count -= !weighted[bone];
            weighted[bone] = true;
        }
    }
    return count;
}

static bool check_bone_count(compilation *state)
{
    const size_t count = state->model.bone_count;
    if (count <= XR_MOST_BONES)
        return true;
    const size_t unweighted = count_unweighted(&state->model, state->tree.arena);
    return xr_fail(state->error,
                   "%zu bones are past the engine's limit of %d; %zu of them carry no weight. "
                   "xr-gltf2object --drop-unused-bones leaves such bones out%s",
                   count, XR_MOST_BONES, unweighted,
                   count - unweighted > XR_MOST_BONES
                       ? ", but that is not enough here: merge some bones in a 3D program"
                       : "");
}

static bool check_bones(compilation *state)
{
    const xr_model *const model = &state->model;
    xr_arena *const arena = state->tree.arena;
    const xr_names numbers = xr_index_bones_by_name(arena, model);
    for (size_t i = 0; i < model->bone_count; i++) {
        const xr_bone *const bone = &model->bones[i];
        xr_check_name_length(arena, "bone", bone->name, XR_NAME_BUFFER, state->error);
        if (!bone->name[0])
            xr_fail(state->error, "bone %zu has no name; give it one", i);
        if (xr_find_number(&numbers, bone->name) != i)
            xr_fail(state->error,
                    "two bones have the name `%s`, since the engine ignores case; rename one",
                    escaped(state, bone->name));
        if (!xr_is_finite(bone->local.position) || !isfinite(bone->local.rotation.w))
            xr_fail(state->error,
                    "the bind pose of the bone `%s` is NaN or infinite; correct its bind_offset "
                    "and bind_rotation with xr-set",
                    escaped(state, bone->name));
        xr_add_warning(
            &state->warnings,
            !xr_is_within(bone->local.position, XR_BONE_REACH) ||
                !xr_is_within(xr_bind_angles(bone), XR_WORLD_REACH),
            xr_sprintf(arena,
                       "bones have a bind_offset of over %g km or an absurd bind_rotation; "
                       "check the scale and units",
                       XR_BONE_REACH / 1000.0));
        xr_add_warning(
            &state->warnings, xr_physics_fault(arena, bone->records).message != NULL,
            "bones have a collision shape, mass or joint that physics cannot use, such as "
            "a size of 0; xr-lint names the value, and xr-set corrects it");
    }
    return !xr_failed(state->error);
}

/* Replaces a shader that needs a level's light map, and with --rigid any other level shader. */
static void fit_shader(compilation *state, xr_mesh *mesh)
{
    if (!mesh->shader[0]) {
        mesh->shader = "models\\model";
        xr_add_warning(&state->warnings, 1, "surfaces without a shader get `models\\model`");
    }
    const xr_level_shader *const level = xr_find_level_shader(mesh->shader);
    const bool is_replaced = level && (level->needs_light_map || state->is_made_rigid);
    /* One of the games' own skinned models has such a shader, so it only gets a warning. */
    xr_add_warning(&state->warnings, level && !is_replaced && mesh->links,
                   "skinned surfaces have a shader for geometry without bones, such as "
                   "`def_shaders\\def_vertex`; xr-set shader=models/model changes it");
    if (!is_replaced)
        return;
    const char *const what = xr_sprintf(
        state->tree.arena, "the shader `%s` %s, so surfaces get `%s` instead",
        escaped(state, mesh->shader),
        level->needs_light_map ? "needs a level's light map" : "is for geometry without bones",
        level->for_models);
    xr_add_warning(&state->warnings, 1, what);
    mesh->shader = level->for_models;
}

static void fit_mesh(compilation *state, xr_mesh *mesh)
{
    xr_check_mesh(state->tree.arena, mesh, &state->warnings, state->error);
    fit_shader(state, mesh);

    const size_t most = state->target.game->most_weights;
    size_t cut = 0;
    for (size_t i = 0; mesh->links && i < mesh->vertex_count; i++)
        cut += xr_tidy_links(&mesh->links[i], most) > most;
    xr_add_warning(&state->warnings, cut,
                   xr_sprintf(state->tree.arena,
                              "vertices with more than %zu weights keep the heaviest", most));
}

static void check_userdata(compilation *state)
{
    const xr_config config =
        xr_read_userdata(state->tree.arena, state->target.game, (xr_config_source){0},
                         xr_branch(state->target.like, "userdata"));
    for (size_t i = 0; i < config.faults.count; i++) {
        const xr_config_fault *const fault = &config.faults.items[i];
        if (fault->is_fatal)
            xr_fail(state->error, "userdata, line %u: %s", fault->place.line, fault->message);
        xr_add_warning(&state->warnings, !fault->is_fatal,
                       "lines of userdata may be misread by the game; xr-lint names them");
    }
}

bool fit_to_engine(compilation *state)
{
    if (!check_bone_count(state) || !check_bones(state))
        return false;
    if (state->model.bone_count > 0)
        check_userdata(state);
    for (xr_mesh *mesh = state->model.meshes; mesh; mesh = mesh->next)
        fit_mesh(state, mesh);
    return !xr_failed(state->error);
}
