/* Reads the skins of a glTF, and the bone weights of vertices. A glTF has two poses: the one that
 * its nodes show, and the bind pose of each skin. A model has only a bind pose, so the joints are
 * moved and turned to that, and the mesh goes to where the skin's topmost joint is. Joints keep the
 * scale that their nodes show, and the mesh is scaled with them. */
#include "exchange/gltf_read.h"

enum { MOST_SETS = 8 };

/* Leaves the inverse bind matrices in `matrices`, for settle_matrices to replace. */
static void read_skin(xr_gltf *gltf, const xr_json *json, xr_gltf_skin *skin)
{
    const xr_json *const joints = xr_gltf_array(gltf, json, "joints");
    const xr_json *const index = xr_json_get(json, "inverseBindMatrices");
    const xr_gltf_values matrices = xr_gltf_decode(gltf, index, 16, XR_F32);
    const size_t count = xr_json_size(joints);
    if (count == 0)
        XR_GLTF_INVALID(gltf, json, "the skin has no joints");
    if (index && matrices.count < count)
        XR_GLTF_INVALID(gltf, index, "the skin has %zu matrices for %zu joints", matrices.count,
                        count);
    skin->matrices = XR_NEW(gltf->import->arena, xr_placement, count);
    for (size_t i = 0; i < count && xr_gltf_ok(gltf); i++) {
        xr_gltf_node *const joint = xr_gltf_node_at(gltf, &joints->items[i]);
        if (!joint)
            return;
        XR_APPEND(gltf->import->arena, skin->joints, joint);
        skin->matrices[i] = index ? xr_gltf_matrix(matrices.reals + 16 * i) : XR_UNMOVED;
        if (index && !joint->skin) {
            joint->skin = skin;
            joint->inverse_bind = &skin->matrices[i];
        }
    }
}

/* Moves a joint to `bound`, its bind pose in its parent's space, but keeps its scale. */
static void unpose(const xr_gltf *gltf, xr_gltf_node *joint, const xr_placement *bound)
{
    const xr_vec3 signs = {copysignf(1, joint->scale.x), copysignf(1, joint->scale.y),
                           copysignf(1, joint->scale.z)};
    const bool is_same_hand = xr_is_mirrored(bound) == xr_is_mirrored(&joint->local);
    /* A mirror can lie along any axis, and the node's animations go with the one that it names. */
    const xr_placement mirror = xr_placement_of(XR_IDENTITY, is_same_hand ? signs : XR_UNSCALED);
    const xr_placement unmirrored = xr_place_within(bound, &mirror);
    xr_placement unused;
    xr_vec3 scale;
    xr_split_placement(&unmirrored, &joint->bind, &scale);
    if (!xr_invert_placement(&joint->local, &unused)) {
        xr_split_placement(bound, &joint->bind, &joint->scale);
        xr_add_warning(
            gltf->import->warnings, 1,
            "joints that are scaled to nothing get their size back, so their meshes show");
    }
    const xr_vec3 shown = {fabsf(joint->scale.x), fabsf(joint->scale.y), fabsf(joint->scale.z)};
    const bool is_rescaled = !is_same_hand || !xr_is_near(shown, scale, 1e-4F * shown.z);
    joint->local = is_rescaled ? xr_placement_of(joint->bind, joint->scale) : *bound;
}

static void move_to_bind_pose(xr_gltf *gltf)
{
    /* Where each node is in the pose that the skins describe. */
    xr_placement *const in_skin = XR_NEW(gltf->import->arena, xr_placement, gltf->node_count);
    for (size_t i = 0; i < gltf->node_count; i++) {
        xr_gltf_node *const node = gltf->order[i];
        const xr_placement above = node->parent ? in_skin[node->parent - gltf->nodes] : XR_UNMOVED;
        xr_placement place = xr_place_within(&above, &node->local), in_mesh, to_parent;
        if (node->inverse_bind && xr_invert_placement(node->inverse_bind, &in_mesh)) {
            if (!node->skin->is_placed)
                node->skin->place = xr_place_within(&place, node->inverse_bind);
            node->skin->is_placed = true;
            const xr_placement world = xr_place_within(&node->skin->place, &in_mesh);
            if (!xr_same_placement(&world, &place) && xr_invert_placement(&above, &to_parent)) {
                const xr_placement local = xr_place_within(&to_parent, &world);
                unpose(gltf, node, &local);
                place = world;
            }
        }
        in_skin[node - gltf->nodes] = place;
        node->world =
            node->parent ? xr_place_within(&node->parent->world, &node->local) : node->local;
    }
}

/* Gives each joint its final matrix. Those that differ only by rounding are made equal, so that
 * rounding moves no vertex. */
static void settle_matrices(xr_gltf_skin *skin)
{
    xr_placement first = xr_place_within(&skin->joints.items[0]->world, &skin->matrices[0]),
                 in_mesh;
    if (xr_same_placement(&XR_UNMOVED, &first))
        first = XR_UNMOVED;
    skin->is_rigid = true;
    for (size_t i = 0; i < skin->joints.count; i++) {
        const xr_placement *const world = &skin->joints.items[i]->world;
        const bool has_inverse = xr_invert_placement(&skin->matrices[i], &in_mesh);
        const xr_placement bound = xr_place_within(&first, &in_mesh);
        const bool agrees = has_inverse && xr_same_placement(world, &bound);
        skin->matrices[i] = agrees ? first : xr_place_within(world, &skin->matrices[i]);
        skin->is_rigid &= agrees;
    }
}

xr_gltf_skin *xr_gltf_read_skins(xr_gltf *gltf)
{
    const xr_json *const list = xr_gltf_array(gltf, gltf->root, "skins");
    const size_t count = xr_json_size(list);
    xr_gltf_skin *const skins = XR_NEW(gltf->import->arena, xr_gltf_skin, count);
    for (const xr_gltf_node *node = gltf->nodes; node < gltf->nodes + gltf->node_count; node++) {
        const xr_json *const index = xr_json_get(node->json, "skin");
        if (node->is_shown && xr_gltf_item(gltf, "skins", index))
            skins[(size_t)index->number].is_used = true;
    }
    for (size_t i = 0; i < count; i++) {
        const xr_gltf_node *const joint =
            xr_gltf_node_at(gltf, xr_json_at(xr_json_get(&list->items[i], "joints"), 0));
        if (skins[i].is_used || (joint && joint->is_shown))
            read_skin(gltf, &list->items[i], &skins[i]);
    }
    if (!xr_gltf_ok(gltf))
        return NULL;
    if (count > 0)
        move_to_bind_pose(gltf);
    for (size_t i = 0; i < count; i++)
        if (skins[i].joints.count > 0)
            settle_matrices(&skins[i]);
    return skins;
}

/* Adds a weight, in place of the lightest if need be. Returns whether a weight was dropped. */
static bool add_link(xr_links *links, uint16_t joint, float weight)
{
    size_t lightest = 0;
    for (size_t i = 1; i < XR_MOST_LINKS; i++)
        lightest = links->weights[i] < links->weights[lightest] ? i : lightest;
    const bool is_full = links->weights[lightest] > 0;
    if (weight > links->weights[lightest]) {
        links->bones[lightest] = joint;
        links->weights[lightest] = weight;
    }
    return is_full;
}

static void deform(xr_vertex *vertex, const xr_links *links, const xr_gltf_skin *skin)
{
    xr_vec3 position = {0}, normal = {0};
    float sum = 0;
    for (size_t i = 0; i < XR_MOST_LINKS; i++) {
        const xr_placement *const matrix = &skin->matrices[links->bones[i]];
        const float weight = links->weights[i];
        position = xr_add(position, xr_scale(xr_place_point(matrix, vertex->position), weight));
        normal = xr_add(normal, xr_scale(xr_place_normal(matrix, vertex->normal), weight));
        sum += weight;
    }
    vertex->position = xr_scale(position, 1 / sum);
    vertex->normal = xr_unit(normal, vertex->normal);
}

typedef struct {
    const xr_json *json;
    xr_gltf_values joints, weights;
} influences;

static size_t read_influences(xr_gltf *gltf, const xr_json *attributes, influences *sets)
{
    size_t count = 0;
    for (char joints[] = "JOINTS_0", weights[] = "WEIGHTS_0";
         count < MOST_SETS && xr_json_get(attributes, joints); joints[7]++, weights[8]++) {
        influences *const set = &sets[count++];
        set->json = xr_json_get(attributes, joints);
        set->joints = xr_gltf_decode(gltf, set->json, 4, XR_U32);
        set->weights = xr_gltf_attribute(gltf, attributes, weights, 4);
        if (xr_gltf_required(gltf, attributes, weights) && set->joints.count != set->weights.count)
            XR_GLTF_INVALID(gltf, set->json, "%s has %zu elements, but %s has %zu", joints,
                            set->joints.count, weights, set->weights.count);
    }
    return count;
}

/* Returns the four heaviest weights of a vertex. Their `bones` still number the skin's joints. */
static xr_links links_of(const xr_gltf *gltf, const influences *sets, size_t set_count,
                         size_t vertex, size_t joint_count)
{
    xr_links links = {0};
    bool is_cut = false;
    for (const influences *set = sets; set < sets + set_count; set++)
        for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
            const uint32_t joint = set->joints.integers[i];
            const float weight = set->weights.reals[i];
            if (!(weight > 0) || isinf(weight))
                continue;
            if (joint < xr_min(joint_count, UINT16_MAX))
                is_cut |= add_link(&links, (uint16_t)joint, weight);
            else
                XR_GLTF_INVALID(gltf, set->json, "vertex %zu names joint %u, but the skin has %zu",
                                vertex, joint, joint_count);
        }
    xr_add_warning(gltf->import->warnings, is_cut,
                   "vertices with more than 4 weights keep the heaviest");
    if (links.weights[0] == 0) {
        xr_add_warning(gltf->import->warnings, 1,
                       "vertices without weights follow the first joint");
        links.weights[0] = 1;
    }
    return links;
}

/* All triangles were wound to suit the skin's first joint. This corrects those whose own joint is
 * mirrored the other way. */
static void reverse_mirrored_triangles(xr_mesh *mesh, const xr_gltf_skin *skin)
{
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        xr_links links = mesh->links[mesh->indices[3 * i]];
        xr_tidy_links(&links, 1);
        if (xr_is_mirrored(&skin->matrices[links.bones[0]]) != xr_is_mirrored(skin->matrices))
            xr_reverse_triangle(mesh, i);
    }
}

bool xr_gltf_skin_mesh(xr_gltf *gltf, const xr_json *attributes, const xr_gltf_skin *skin,
                       const uint32_t *used, xr_mesh *mesh)
{
    influences sets[MOST_SETS];
    const size_t set_count = read_influences(gltf, attributes, sets);
    for (size_t i = 0; i < mesh->vertex_count && xr_gltf_ok(gltf); i++) {
        mesh->links[i] = links_of(gltf, sets, set_count, used[i], skin->joints.count);
        if (!skin->is_rigid)
            deform(&mesh->vertices[i], &mesh->links[i], skin);
    }
    if (!xr_gltf_ok(gltf))
        return false;
    if (!skin->is_rigid)
        reverse_mirrored_triangles(mesh, skin);
    for (xr_links *links = mesh->links; links < mesh->links + mesh->vertex_count; links++)
        for (size_t link = 0; link < XR_MOST_LINKS; link++)
            links->bones[link] = (uint16_t)skin->joints.items[links->bones[link]]->bone;
    return true;
}
