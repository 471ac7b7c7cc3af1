/* Reads the nodes of the glTF, and decides by their names and records what each is in the level. */
#include "level.h"

#include "model/read.h"
#include "record/escape.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

typedef enum { VISIBLE, PLANTED, COLLISION, OCCLUDER, PORTAL, LEFT_OUT } node_role;

typedef struct {
    node_role role;
    uint32_t sector;
    bool is_solid;
    const xr_node *records;
    xr_placement place;
} node_facts;

typedef struct {
    level *work;
    node_facts *facts;   /* of each node */
    tree_model **models; /* of each mesh of the glTF, once a tree uses it */
    edit_signs signs;
} scene;

const xr_node *records_of(const level *work, const xr_gltf_node *node)
{
    return xr_first_with_records(xr_gltf_records(work->gltf, node->json, true));
}

const char *shown_name(const level *work, const xr_gltf_node *node)
{
    return xr_escaped(work->arena, xr_gltf_name(work->gltf, node->json), XR_AS_STRING);
}

/* Returns what follows `start` in the node's name, or NULL if the name starts otherwise. */
static const char *name_after(const xr_gltf_node *node, const char *start)
{
    const char *const name = xr_json_text(node->json, "name");
    return strncasecmp(name, start, strlen(start)) == 0 ? name + strlen(start) : NULL;
}

/* `Tree.001` and `tree_oak` start with the word `tree`, and `treehouse` does not. */
static bool starts_with_word(const xr_gltf_node *node, const char *word)
{
    const char *const rest = name_after(node, word);
    return rest && !isalpha((uint8_t)*rest);
}

static bool is_numbered(const xr_gltf_node *node, const char *start)
{
    const char *const rest = name_after(node, start);
    return rest && isdigit((uint8_t)*rest);
}

static uint32_t sector_named_by(level *work, const xr_gltf_node *node)
{
    const unsigned long number = strtoul(name_after(node, "sector_"), NULL, 10);
    if (number >= NO_SECTOR)
        return xr_fail(&work->job->error, "`%s`: sectors are numbered from 0 to %d; rename it",
                       shown_name(work, node), NO_SECTOR - 1);
    work->sector_count = (uint32_t)xr_max(work->sector_count, number + 1);
    return (uint32_t)number;
}

/* A mirrored tree would be drawn inside out, so it becomes an ordinary mesh. */
static bool is_tree(const xr_gltf_node *node, const xr_node *records)
{
    xr_placement inverse;
    return node->mesh && (xr_record(records, "light_scale") || starts_with_word(node, "tree")) &&
           !xr_json_get(node->json, "skin") && !xr_is_mirrored(&node->world) &&
           xr_invert_placement(&node->world, &inverse);
}

static bool says_no(const xr_json *value)
{
    return value && (value->kind == XR_JSON_STRING
                         ? xr_word_index("0,no,off,false", xr_text_of(value->text)) >= 0
                         : value->kind <= XR_JSON_NUMBER && value->number == 0);
}

/* A node has the sector of its parent, and is collision or an occluder if that is. */
static node_facts facts_of(scene *state, const xr_gltf_node *node)
{
    level *const work = state->work;
    const node_facts *const above =
        node->parent ? &state->facts[node->parent - work->gltf->nodes] : NULL;
    node_facts facts = {VISIBLE, above ? above->sector : NO_SECTOR, !above || above->is_solid,
                        records_of(work, node), node->world};
    if (is_numbered(node, "sector_"))
        facts.sector = sector_named_by(work, node);
    facts.is_solid &= !says_no(xr_json_get(xr_json_get(node->json, "extras"), "collision"));
    if (above && (above->role == COLLISION || above->role == OCCLUDER))
        facts.role = above->role;
    else if (starts_with_word(node, "collision"))
        facts.role = COLLISION;
    else if (starts_with_word(node, "occluders"))
        facts.role = OCCLUDER;
    else if (is_numbered(node, "portal_") || xr_record(facts.records, "front"))
        facts.role = PORTAL;
    else if (starts_with_word(node, "grass_slots"))
        facts.role = LEFT_OUT;
    else if (is_tree(node, facts.records))
        facts.role = PLANTED;
    return facts;
}

static tree_model **model_of(const scene *state, const xr_gltf_node *node)
{
    return &state->models[node->mesh - xr_json_get(state->work->gltf->root, "meshes")->items];
}

static void note_lights(level *work, const xr_gltf_node *node, const xr_node *records)
{
    if (xr_record(records, "light_type") ||
        xr_json_get(xr_json_get(node->json, "extensions"), "KHR_lights_punctual"))
        XR_APPEND(work->arena, work->lights, node);
    else if (!node->mesh && (is_numbered(node, "glow_") || xr_record(records, "radius")))
        XR_APPEND(work->arena, work->glows, node);
}

/* The reader puts each mesh where its node says. So that a tree's mesh is read once and in its own
 * space, the first node that has it is moved to the origin, and the others lose their mesh. */
static void survey_nodes(scene *state)
{
    xr_gltf *const gltf = state->work->gltf;
    for (size_t i = 0; i < gltf->node_count; i++) {
        xr_gltf_node *const node = gltf->order[i];
        if (!node->is_shown)
            continue;
        const node_facts facts = state->facts[node - gltf->nodes] = facts_of(state, node);
        note_lights(state->work, node, facts.records);
        state->work->lost_impostors += xr_record(facts.records, "corner") != NULL;
        state->signs.has_collision |= facts.role == COLLISION && node->mesh;
        state->signs.has_sector |= facts.sector != NO_SECTOR;
        if (facts.role == PLANTED && !*model_of(state, node)) {
            *model_of(state, node) = XR_NEW(state->work->arena, tree_model, 1);
            node->world = XR_UNMOVED;
        } else if (facts.role == PLANTED || facts.role == LEFT_OUT) {
            node->is_shown = false;
        }
    }
}

static bool check_reach(const level *work, const xr_gltf_node *node, const xr_mesh *mesh,
                        const xr_placement *place)
{
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const xr_vertex *const point = &mesh->vertices[i];
        const xr_vec3 at = xr_place_point(place, point->position);
        if (!xr_is_within(at, XR_WORLD_REACH))
            return xr_fail(&work->job->error,
                           "`%s` has a vertex at %g %g %g, but a level must stay within %d m of "
                           "the origin; check the scene's units",
                           shown_name(work, node), (double)at.x, (double)at.y, (double)at.z,
                           XR_WORLD_REACH);
        if (xr_is_beyond(point->u, XR_WORLD_REACH) || xr_is_beyond(point->v, XR_WORLD_REACH))
            return xr_fail(&work->job->error, "`%s` has the UV %g %g; unwrap it again",
                           shown_name(work, node), (double)point->u, (double)point->v);
    }
    return true;
}

/* An exported mesh has its collision in a separate object, whatever material it has been given. */
static bool needs_collision(const scene *state, const xr_mesh *mesh, const node_facts *facts)
{
    return facts->is_solid && !(state->signs.has_collision && mesh->baked);
}

static void add_visible(scene *state, const xr_mesh *mesh, const node_facts *facts)
{
    level *const work = state->work;
    xr_add_mesh_copy(&work->casters, work->arena, mesh);
    add_to_batches(work, mesh, facts->sector, NULL);
    state->signs.visible_checksum += mesh->baked ? xr_checksum_of_shape(mesh) : 0;
    if (needs_collision(state, mesh, facts))
        XR_APPEND(work->arena, work->solids, (placed_mesh){mesh, NULL, facts->sector, true});
    else
        xr_add_warning(work->warnings,
                       facts->is_solid && xr_get_string(mesh->surface, "game_material")[0],
                       "exported meshes name a game material in vain, since their collision is a "
                       "separate object; name it on the material of that");
}

/* A tree that has not moved gets its exact matrix back, since glTF stores that in another form. */
static bool restore_place(const xr_node *records, xr_placement *place)
{
    const xr_placement recorded = xr_place_of_tree(records);
    const bool is_unmoved = xr_record(records, "matrix") && xr_same_placement(&recorded, place);
    *place = is_unmoved ? recorded : *place;
    return is_unmoved;
}

/* The game sways a vertex by its height above the tree's origin. */
static bool has_lost_its_origin(const planted_tree *planted)
{
    if (!xr_is_within(planted->place.origin, 0))
        return false;
    const xr_extent box = box_of_tree(planted->model);
    const xr_vec3 size = xr_subtract(box.high, box.low);
    return xr_length(xr_add(box.low, box.high)) / 2 > xr_length(size);
}

static void add_tree(scene *state, const xr_gltf_node *node, const node_facts *facts)
{
    level *const work = state->work;
    const bool was_exported = xr_record(facts->records, "light_scale");
    planted_tree planted = {*model_of(state, node), facts->place, facts->sector,
                            .needs_light = work->relights || !was_exported};
    const bool is_unmoved = restore_place(facts->records, &planted.place);
    if (is_unmoved && node->parent &&
        xr_record(state->facts[node->parent - work->gltf->nodes].records, "corner"))
        planted.impostor = node->parent;
    xr_get_floats(facts->records, "light_scale", planted.light_scale, 5);
    xr_get_floats(facts->records, "light_bias", planted.light_bias, 5);
    xr_placement *const caster = xr_add_placement(&work->casters, work->arena, "");
    *caster = planted.place;
    caster->model = &planted.model->meshes;
    for (const xr_mesh *mesh = caster->model->meshes; mesh; mesh = mesh->next) {
        planted.needs_light |= !has_own_light(mesh, true);
        check_reach(work, node, mesh, caster);
        if (needs_collision(state, mesh, facts) && xr_transparency_of(mesh) == XR_OPAQUE)
            XR_APPEND(work->arena, work->solids, (placed_mesh){mesh, caster, facts->sector, true});
    }
    xr_add_warning(work->warnings, !is_unmoved && has_lost_its_origin(&planted),
                   "trees have their origin far from them, as after Apply > Location, so the wind "
                   "bends them wrongly; set the origin at the foot of each");
    state->signs.visible_checksum += was_exported ? planted.model->checksum : 0;
    state->signs.has_moved_tree |= was_exported && !is_unmoved;
    XR_APPEND(work->arena, work->trees, planted);
}

static void add_mesh(scene *state, const xr_gltf_node *node, const node_facts *facts,
                     const xr_mesh *mesh)
{
    level *const work = state->work;
    if (mesh->triangle_count == 0)
        return;
    if (facts->role == VISIBLE) {
        add_visible(state, mesh, facts);
    } else if (facts->role == PLANTED) {
        tree_model *const model = *model_of(state, node);
        xr_add_mesh_copy(&model->meshes, work->arena, mesh);
        add_to_batches(work, mesh, 0, model);
        model->checksum += mesh->baked ? xr_checksum_of_shape(mesh) : 0;
    } else if (facts->role == COLLISION) {
        XR_APPEND(work->arena, work->solids, (placed_mesh){mesh, NULL, facts->sector, false});
        state->signs.collision_checksum += xr_checksum_of_shape(mesh);
        state->signs.has_exported_collision |= xr_glob("collision_*", mesh->material);
    }
}

static float new_area_of(const scene *state, const xr_gltf_node *node)
{
    const bool is_visible = state->facts[node - state->work->gltf->nodes].role == VISIBLE;
    const xr_mesh *mesh = node->meshes;
    double twice = 0;
    for (size_t n = 0; is_visible && n < node->mesh_count; n++, mesh = mesh->next) {
        if (has_own_light(mesh, false))
            continue;
        for (size_t i = 0; i < 3 * mesh->triangle_count; i += 3) {
            const xr_vec3 corners[] = {mesh->vertices[mesh->indices[i]].position,
                                       mesh->vertices[mesh->indices[i + 1]].position,
                                       mesh->vertices[mesh->indices[i + 2]].position};
            twice += (double)xr_length(xr_polygon_area(corners, 3));
        }
    }
    return (float)(twice / 2);
}

static void add_node(scene *state, const xr_gltf_node *node)
{
    level *const work = state->work;
    const node_facts *const facts = &state->facts[node - work->gltf->nodes];
    xr_mesh *mesh = node->meshes;
    for (size_t i = 0; i < node->mesh_count && is_sound(work); i++, mesh = mesh->next) {
        if (!check_reach(work, node, mesh, NULL))
            return;
        if (mesh->baked && (facts->role == VISIBLE || facts->role == PLANTED))
            add_mesh(state, node, facts, take_added_faces(work->arena, mesh));
        add_mesh(state, node, facts, mesh);
    }
    if (facts->role == PLANTED && node->is_shown)
        XR_APPEND(work->arena, work->tree_models, *model_of(state, node));
    if (facts->role == PLANTED && (*model_of(state, node))->batches.count > 0)
        add_tree(state, node, facts);
    else if (facts->role == PORTAL && node->meshes)
        XR_APPEND(work->arena, work->portals, node);
    else if (facts->role == OCCLUDER && node->meshes)
        XR_APPEND(work->arena, work->occluders, node);
    xr_add_warning(work->warnings, facts->role == LEFT_OUT,
                   "meshes of grass slots are left out (xr-png2grass makes the grass)");
}

bool read_scene(level *work)
{
    xr_gltf *const gltf = work->gltf;
    const size_t mesh_count = xr_json_size(xr_json_get(gltf->root, "meshes"));
    scene state = {work, XR_NEW(work->arena, node_facts, gltf->node_count),
                   XR_NEW(work->arena, tree_model *, mesh_count), .signs = {0}};
    const xr_gltf_skin *const skins = xr_gltf_read_skins(gltf);
    xr_model all = {0};
    xr_materials materials = {0};
    if (!skins)
        return false;
    survey_nodes(&state);
    if (!is_sound(work) ||
        !xr_gltf_read_meshes(gltf, skins, &(xr_rig){.model = &all}, &materials) ||
        !check_export(work, &all, &state.signs))
        return false;
    xr_add_warning(work->warnings, xr_json_size(xr_json_get(gltf->root, "animations")),
                   "animations are left out, since a level does not move");
    for (size_t i = 0; i < gltf->node_count; i++)
        work->new_area += new_area_of(&state, &gltf->nodes[i]);
    for (size_t i = 0; i < gltf->node_count && is_sound(work); i++)
        add_node(&state, gltf->order[i]);
    if (work->triangle_count == 0)
        return xr_fail(&work->job->error, "the scene is empty: it has no visible mesh; check that "
                                          "the export included the objects");
    if (is_sound(work))
        say_what_is_stale(work, &state.signs);
    return is_sound(work);
}
