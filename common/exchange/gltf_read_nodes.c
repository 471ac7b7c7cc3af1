/* Reads the nodes of a glTF, links them to their parents, and works out where each is in the world
 * and whether the scene shows it. */
#include "exchange/gltf_read_document.h"

enum { MOST_NODES = 1 << 20 };

xr_placement xr_gltf_matrix(const float *columns)
{
    return (xr_placement){.axes = {xr_gltf_vector(columns), xr_gltf_vector(columns + 4),
                                   xr_scale(xr_gltf_vector(columns + 8), -1)},
                          .origin = xr_gltf_vector(columns + 12)};
}

static void read_transform(const xr_gltf *gltf, xr_gltf_node *node)
{
    float matrix[16], position[3] = {0}, rotation[] = {0, 0, 0, 1}, scale[] = {1, 1, 1};
    if (xr_gltf_floats(gltf, xr_json_get(node->json, "matrix"), matrix, 16)) {
        node->local = xr_gltf_matrix(matrix);
        xr_split_placement(&node->local, &node->pose, &node->scale);
        return;
    }
    xr_gltf_floats(gltf, xr_json_get(node->json, "translation"), position, 3);
    xr_gltf_floats(gltf, xr_json_get(node->json, "rotation"), rotation, 4);
    xr_gltf_floats(gltf, xr_json_get(node->json, "scale"), scale, 3);
    node->pose = (xr_pose){xr_gltf_vector(position), xr_gltf_rotation(rotation)};
    node->scale = (xr_vec3){scale[0], scale[1], scale[2]};
    node->local = xr_placement_of(node->pose, node->scale);
}

static void read_node(xr_gltf *gltf, xr_gltf_node *node, const xr_json *json)
{
    const xr_json *const children = xr_gltf_array(gltf, json, "children");
    if (json->kind != XR_JSON_OBJECT)
        XR_GLTF_INVALID(gltf, json, "expected an object");
    node->json = json;
    node->mesh = xr_gltf_item(gltf, "meshes", xr_json_get(json, "mesh"));
    node->bone = XR_NO_PARENT;
    read_transform(gltf, node);
    node->bind = node->pose;
    for (size_t i = 0; i < xr_json_size(children); i++) {
        xr_gltf_node *const child = xr_gltf_node_at(gltf, &children->items[i]);
        if (child && child->parent)
            XR_GLTF_INVALID(gltf, &children->items[i], "node %td has two parents",
                            child - gltf->nodes);
        else if (child)
            child->parent = node;
    }
}

/* Fills in `order`, depth first. It does not recurse, since all nodes may form one chain. */
static bool put_in_order(xr_gltf *gltf)
{
    xr_gltf_node **const waiting = XR_NEW(gltf->import->arena, xr_gltf_node *, gltf->node_count);
    size_t depth = 0, count = 0;
    for (size_t i = gltf->node_count; i-- > 0;)
        if (!gltf->nodes[i].parent)
            waiting[depth++] = &gltf->nodes[i];
    while (depth > 0) {
        xr_gltf_node *const node = gltf->order[count++] = waiting[--depth];
        const xr_json *const children = xr_json_get(node->json, "children");
        node->world =
            node->parent ? xr_place_within(&node->parent->world, &node->local) : node->local;
        node->is_shown |= node->parent ? node->parent->is_shown : !gltf->scene;
        for (size_t i = xr_json_size(children); i-- > 0;)
            waiting[depth++] = xr_gltf_node_at(gltf, &children->items[i]);
    }
    return count == gltf->node_count || XR_GLTF_INVALID(gltf, xr_json_get(gltf->root, "nodes"),
                                                        "some nodes are their own ancestors");
}

bool xr_gltf_read_nodes(xr_gltf *gltf)
{
    const xr_json *const nodes = xr_gltf_array(gltf, gltf->root, "nodes");
    const xr_json *const scenes = xr_gltf_array(gltf, gltf->root, "scenes");
    const xr_json *const chosen = xr_json_get(gltf->root, "scene");
    gltf->scene = chosen ? xr_gltf_item(gltf, "scenes", chosen) : xr_json_at(scenes, 0);
    gltf->node_count = xr_json_size(nodes);
    if (gltf->node_count > MOST_NODES)
        return XR_GLTF_REFUSE(gltf, nodes,
                              "%zu nodes are past the limit of %d; export the scene in pieces",
                              gltf->node_count, MOST_NODES);
    gltf->nodes = XR_NEW(gltf->import->arena, xr_gltf_node, gltf->node_count);
    gltf->order = XR_NEW(gltf->import->arena, xr_gltf_node *, gltf->node_count);
    for (size_t i = 0; i < gltf->node_count && xr_gltf_ok(gltf); i++)
        read_node(gltf, &gltf->nodes[i], &nodes->items[i]);
    const xr_json *const shown = xr_gltf_array(gltf, gltf->scene, "nodes");
    for (size_t i = 0; i < xr_json_size(shown) && xr_gltf_ok(gltf); i++) {
        xr_gltf_node *const node = xr_gltf_node_at(gltf, &shown->items[i]);
        if (node)
            node->is_shown = true;
    }
    xr_add_warning(gltf->import->warnings, xr_max(xr_json_size(scenes), 1) - 1,
                   "scenes other than the main one are left out");
    return xr_gltf_ok(gltf) && put_in_order(gltf);
}
