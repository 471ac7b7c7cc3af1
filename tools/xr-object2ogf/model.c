/* Writes the records of the whole .ogf: its meshes, skeleton, userdata and motions. */
#include "compile.h"

#include "formats/ogf.h"
#include "model/fit.h"
#include "model/read.h"
#include "model/write.h"

static void add_bones(xr_tree *tree, const xr_model *model, const ogf_mesh *meshes)
{
    xr_bone_points sorted = xr_start_bone_points(tree->arena, model);
    for (const ogf_mesh *mesh = meshes; mesh; mesh = mesh->next)
        for (size_t i = 0; i < mesh->vertex_count; i++)
            xr_add_bone_point(&sorted, mesh->vertices[i].position, &mesh->vertices[i].links);
    xr_node *const bones = xr_add_branch(tree, tree->root, "bones");
    xr_add_string(tree, bones, "layout", XR_WORDS, "ik");
    for (size_t i = 0; i < model->bone_count; i++) {
        const xr_bone *const bone = &model->bones[i];
        const char *const parent =
            bone->parent == XR_NO_PARENT ? "" : model->bones[bone->parent].name;
        xr_node *const item = xr_add_branch(tree, bones, bone->name);
        xr_add_string(tree, item, "name", XR_STRING, xr_lower_case(tree->arena, bone->name));
        xr_add_string(tree, item, "parent", XR_STRING, xr_lower_case(tree->arena, parent));
        xr_set_bone_box(tree, item, sorted.points[i]);
        xr_add_bone_physics(tree, item, bone->records, false);
        xr_add_vec3(tree, item, "bind_rotation", xr_bind_angles(bone));
        xr_add_vec3(tree, item, "bind_offset", bone->local.position);
        xr_add_bone_mass(tree, item, bone->records);
    }
}

static void add_children(compilation *state, int64_t type, ogf_mesh *meshes)
{
    xr_tree *const tree = &state->tree;
    xr_extent box = XR_NO_EXTENT;
    for (const ogf_mesh *mesh = meshes; mesh; mesh = mesh->next) {
        xr_extend(&box, mesh->box.low);
        xr_extend(&box, mesh->box.high);
    }
    xr_add_visual_header(tree, tree->root, type, 0, box);
    xr_node *const description = xr_add_branch(tree, tree->root, "description");
    xr_add_string(tree, description, "layout", XR_WORDS, "time32");
    xr_add_string(tree, description, "source_file", XR_STRING, "");
    xr_add_string(tree, description, "builder", XR_STRING, "xr-object2ogf");
    xr_add_integer(tree, description, "build_time", 0);
    xr_add_authors(tree, description, state->target.like);
    xr_node *const children = xr_add_branch(tree, tree->root, "children");
    for (ogf_mesh *mesh = meshes; mesh; mesh = mesh->next)
        add_mesh(state, xr_add_branch(tree, children, "mesh"), mesh);
}

static bool add_lod(compilation *state)
{
    xr_tree *const tree = &state->tree;
    const char *const name = xr_get_string(xr_branch(state->target.like, "lod"), "lod_ref");
    if (xr_trim(xr_text_of(name)).size == 0)
        return true;
    if (!state->target.game->has_lod_refs) {
        xr_add_warning(&state->warnings, 1,
                       xr_sprintf(tree->arena,
                                  "LOD references, which %s does not have, are left out",
                                  state->target.game->title));
        return true;
    }
    xr_add_string(tree, xr_add_branch(tree, tree->root, "lod"), "lod_ref", XR_ASSET, name);
    return xr_check_name_length(tree->arena, "LOD model", name, XR_NAME_BUFFER, state->error);
}

/* The engine resolves an .omf's bones once, for the first model that uses it. */
static void check_bone_order(compilation *state)
{
    const uint32_t *const numbers = xr_sdk_numbers(state->tree.arena, &state->model);
    size_t moved = 0;
    for (size_t i = 0; i < state->model.bone_count; i++)
        moved += numbers[i] != i;
    xr_add_warning(&state->warnings, moved,
                   "models that share an .omf need one bone order; if the others have the SDK's "
                   "order, use --sort-bones. The number of bones that it would move");
}

/* The engine adds the extension itself, except to a wildcard. */
static xr_strings without_extensions(compilation *state, xr_strings names)
{
    xr_strings kept = {names.items, 0};
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (xr_glob("*.omf", name) && !strchr(name, '*')) {
            name = xr_copy(state->tree.arena, name, strlen(name) - strlen(".omf"));
            xr_add_warning(&state->warnings, 1,
                           "motion references lose their .omf, which the engine adds");
        }
        if (name[0])
            kept.items[kept.count++] = name;
    }
    return kept;
}

static bool add_references(compilation *state, xr_strings names)
{
    const xr_game *const game = state->target.game;
    if (names.count > 0)
        check_bone_order(state);
    if (!game->reads_motion_ref_list) {
        const size_t kept = xr_min(names.count, game->most_refs_in_string);
        size_t size = 0;
        xr_add_warning(&state->warnings, names.count - kept,
                       xr_sprintf(state->tree.arena,
                                  "motion references past the %zu that %s loads are left out", kept,
                                  game->title));
        names.count = kept;
        for (size_t i = 0; i < names.count; i++)
            size += strlen(names.items[i]) + 1;
        if (size > XR_PATH_BUFFER)
            return xr_fail(state->error,
                           "the motion references take %zu bytes, past the engine's limit of %d; "
                           "give the .omf files shorter names",
                           size - 1, XR_PATH_BUFFER - 1);
    }
    for (size_t i = 0; i < names.count; i++)
        xr_check_name_length(state->tree.arena, "motion reference", names.items[i],
                             XR_PATH_BUFFER - strlen(".omf"), state->error);
    xr_add_motion_refs(&state->tree, state->tree.root, names, game);
    return !xr_failed(state->error);
}

static bool add_skeletal(compilation *state, ogf_mesh *meshes)
{
    xr_tree *const tree = &state->tree;
    const xr_node *const object = state->target.like, *const own = xr_branch(object, "motions");
    xr_strings references = without_extensions(state, xr_motion_refs_to_keep(tree->arena, object));
    size_t count = xr_count_branches(own);
    if (state->is_made_rigid) {
        xr_add_warning(
            &state->warnings, references.count + count,
            "motions and references are left out, since they cannot move the bone of --rigid");
        references.count = count = 0;
    }
    add_children(state, references.count + count > 0 ? XR_OGF_SKELETON_ANIM : XR_OGF_SKELETON_RIGID,
                 meshes);
    add_bones(tree, &state->model, meshes);
    if (xr_has_userdata(object))
        xr_add_userdata(tree, tree->root, object);
    if (!add_lod(state))
        return false;
    if (references.count > 0 || count == 0) {
        xr_add_warning(&state->warnings, count,
                       "motions are left out, since the references replace them");
        return add_references(state, references);
    }
    const xr_motion *const motions = xr_read_motions(tree->arena, own, &count, state->error);
    return motions &&
           xr_compile_motions(tree, motions, count, &state->target, &state->warnings, state->error);
}

static void add_static(compilation *state, ogf_mesh *meshes)
{
    const xr_node *const object = state->target.like;
    if (meshes->next)
        add_children(state, XR_OGF_HIERARCHY, meshes);
    else
        add_mesh(state, state->tree.root, meshes);
    xr_add_warning(
        &state->warnings,
        xr_has_userdata(object) + xr_motion_refs_to_keep(state->tree.arena, object).count +
            xr_count_branches(xr_branch(object, "motions")) +
            (xr_get_string(xr_branch(object, "lod"), "lod_ref")[0] != '\0'),
        "userdata, motions and references need a skeleton (see --rigid) and are left out");
}

bool add_model(compilation *state)
{
    ogf_mesh *const meshes = split_meshes(state);
    if (!meshes)
        return xr_fail(
            state->error,
            "there is no mesh with a face in it; for its motions alone, use xr-skls2omf");
    if (state->model.bone_count > 0)
        return add_skeletal(state, meshes);
    add_static(state, meshes);
    return true;
}
