#include "exchange/gltf_read.h"

static void note_losses(const xr_gltf *gltf)
{
    xr_warnings *const warnings = gltf->import->warnings;
    for (const xr_gltf_node *node = gltf->nodes; node < gltf->nodes + gltf->node_count; node++) {
        const xr_json *const more = xr_json_get(node->json, "extensions");
        if (!node->is_shown)
            continue;
        xr_add_warning(
            warnings, xr_json_get(node->json, "camera") || xr_json_get(more, "KHR_lights_punctual"),
            "cameras and lights are left out");
        xr_add_warning(warnings, xr_json_get(more, "EXT_mesh_gpu_instancing") != NULL,
                       "meshes with GPU instances are taken once");
    }
}

/* The records of a primitive tell whether it was grass, or a progressive mesh. A `windows` branch
 * in `like` makes the result progressive again. */
static void read_primitive_records(xr_gltf *gltf, xr_node *like)
{
    const xr_json *const meshes = xr_json_get(gltf->root, "meshes");
    bool is_progressive = false;
    for (size_t i = 0; i < xr_json_size(meshes); i++) {
        const xr_json *const primitives = xr_json_get(&meshes->items[i], "primitives");
        for (size_t j = 0; j < xr_json_size(primitives); j++) {
            const xr_node *const records =
                xr_first_with_records(xr_gltf_records(gltf, &primitives->items[j], false));
            is_progressive |= xr_glob("*progressive", xr_get_string(records, "type"));
            xr_add_warning(gltf->import->warnings, xr_record(records, "detail_flags") != NULL,
                           "grass models lose their settings of waving and scale");
        }
    }
    if (is_progressive)
        xr_add_branch(&gltf->tree, like, "windows");
}

bool xr_read_gltf_model(xr_gltf *gltf, const xr_gltf_choices *choices, xr_gltf_asset *asset)
{
    xr_node *const like = xr_gltf_records(gltf, gltf->scene, true);
    *asset = (xr_gltf_asset){.like = like};
    gltf->choices = choices;
    xr_rig rig = {.model = &asset->model};
    note_losses(gltf);
    read_primitive_records(gltf, like);
    const xr_gltf_skin *const skins = xr_gltf_read_skins(gltf);
    if (!skins || !xr_gltf_mark_animated(gltf) || !xr_gltf_read_skeleton(gltf, skins, &rig) ||
        !xr_gltf_read_meshes(gltf, skins, &rig, &asset->materials))
        return false;
    if (!asset->model.meshes && asset->model.bone_count == 0)
        return xr_fail(gltf->import->error,
                       "there is no mesh in its scene; check that the export included the model");
    asset->nodes = XR_NEW(gltf->import->arena, const xr_gltf_node *, asset->model.bone_count);
    for (size_t i = 0; i < gltf->node_count; i++) {
        const xr_gltf_node *const node = &gltf->nodes[i];
        asset->has_skin |= node->is_shown && xr_json_get(node->json, "skin");
        if (node->is_bone)
            asset->nodes[node->bone] = node;
        if (node->is_bone && node->bone == rig.root)
            asset->armature = node->parent;
    }
    xr_add_warning(gltf->import->warnings,
                   asset->model.bone_count > 0 && !asset->nodes[0] && !choices->gets_skeleton,
                   "root bones are added, since a model has only one");
    return xr_gltf_read_motions(gltf, &rig, &asset->motions);
}

static xr_gltf_node *node_named(const xr_gltf *gltf, const char *name)
{
    for (size_t i = 0; i < gltf->node_count; i++)
        if (strcmp(xr_json_text(gltf->nodes[i].json, "name"), name) == 0)
            return &gltf->nodes[i];
    xr_fail(gltf->import->error, "there is no node `%s`; --node takes the exact name of an object",
            name);
    return NULL;
}

/* Returns the only camera that moves, or else the only animated node. Fails if there are two. */
static xr_gltf_node *likely_node(const xr_gltf *gltf)
{
    xr_gltf_nodes cameras = {0}, others = {0};
    bool *const moves = XR_NEW(gltf->import->arena, bool, gltf->node_count);
    for (size_t i = 0; i < gltf->node_count; i++) {
        xr_gltf_node *const node = gltf->order[i];
        moves[node - gltf->nodes] =
            node->is_animated || (node->parent && moves[node->parent - gltf->nodes]);
        if (node->is_shown && moves[node - gltf->nodes] && xr_json_get(node->json, "camera"))
            XR_APPEND(gltf->import->arena, cameras, node);
        else if (node->is_shown && node->is_animated)
            XR_APPEND(gltf->import->arena, others, node);
    }
    const xr_gltf_nodes found = cameras.count > 0 ? cameras : others;
    if (found.count == 0)
        xr_fail(gltf->import->error,
                "no animation moves a node; check -m, or export it with animations");
    else if (found.count > 1)
        xr_fail(gltf->import->error, "both `%.100s` and `%.100s` move; choose one with --node",
                xr_json_text(found.items[0]->json, "name"),
                xr_json_text(found.items[1]->json, "name"));
    return found.count == 1 ? found.items[0] : NULL;
}

bool xr_read_gltf_node_motion(xr_gltf *gltf, const xr_gltf_choices *choices, xr_motion *motion)
{
    xr_model model = {0};
    gltf->choices = choices;
    xr_rig rig = {.model = &model};
    xr_motions motions;
    if (!xr_gltf_mark_animated(gltf))
        return false;
    xr_gltf_node *node = choices->node ? node_named(gltf, choices->node) : likely_node(gltf);
    if (!node)
        return false;
    node->is_bone = true;
    if (!xr_make_rig(gltf, &rig, (xr_gltf_nodes){&node, 1}, false) ||
        !xr_gltf_read_motions(gltf, &rig, &motions))
        return false;
    if (motions.count == 0)
        return xr_fail(gltf->import->error,
                       "no animation moves `%.100s`; choose another with --node",
                       xr_json_text(node->json, "name"));
    xr_add_warning(gltf->import->warnings, motions.count - 1,
                   "further animations of the node are left out (-m chooses one)");
    *motion = motions.items[0];
    return true;
}
