#include "editable.h"

#include "formats/level.h"
#include "model/read.h"

typedef struct {
    xr_placement *node, *last_member;
    xr_model visible, collision;
} sector;

typedef struct {
    xr_job *job;
    xr_tree *tree; /* the level's own records */
    xr_level_names names;
    xr_model scene;
    xr_names sector_names; /* to places in `sectors` */
    struct {
        sector **items;
        size_t count;
    } sectors;
    uint32_t visible_checksum, collision_checksum;
} export;

static sector *sector_named(export *state, const char *name)
{
    xr_arena *const arena = state->job->arena;
    const size_t number = xr_number_key(&state->sector_names, name);
    if (number == state->sectors.count) {
        XR_APPEND(arena, state->sectors, XR_NEW(arena, sector, 1));
        sector *const added = state->sectors.items[number];
        added->node = xr_add_placement(&state->scene, arena, name);
        added->node->model = &added->visible;
    }
    return state->sectors.items[number];
}

static sector *sector_numbered(export *state, size_t number)
{
    return sector_named(state, xr_sprintf(state->job->arena, "sector_%zu", number));
}

/* Puts a copy of a placement at the end of a list of members. */
static xr_placement *add_member(xr_arena *arena, xr_placement *parent, xr_placement **last,
                                xr_placement member)
{
    xr_placement *const copy = XR_NEW(arena, xr_placement, 1);
    *copy = member;
    copy->next = NULL;
    *(*last ? &(*last)->next : &parent->members) = copy;
    return *last = copy;
}

static xr_placement *add_to_sector(export *state, sector *room, const char *name)
{
    xr_placement *const added =
        add_member(state->job->arena, room->node, &room->last_member, XR_UNMOVED);
    added->name = name;
    return added;
}

static void *with_room(xr_arena *arena, const void *items, size_t size, size_t count, size_t more)
{
    return items ? memcpy(xr_alloc(arena, count + more, size), items, count * size) : NULL;
}

/* Blender deletes a triangle that names a vertex twice, or the same three as another one, such as
 * the back of a two-sided face. So each of those gets vertices of its own. */
static void unshare_doubled_faces(xr_arena *arena, xr_mesh *mesh)
{
    uint32_t *const keys = XR_NEW(arena, uint32_t, 3 * mesh->triangle_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i += 3) {
        const uint32_t a = mesh->indices[i], b = mesh->indices[i + 1], c = mesh->indices[i + 2];
        keys[i] = (uint32_t)xr_min(xr_min(a, b), c);
        keys[i + 2] = (uint32_t)xr_max(xr_max(a, b), c);
        keys[i + 1] = a ^ b ^ c ^ keys[i] ^ keys[i + 2];
    }
    const uint32_t *const first =
        xr_find_first_equal_keys(arena, keys, 3 * sizeof *keys, mesh->triangle_count);
    struct {
        size_t *items;
        size_t count;
    } doubled = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++)
        if (first[i] != i || keys[3 * i] == keys[3 * i + 1] || keys[3 * i + 1] == keys[3 * i + 2])
            XR_APPEND(arena, doubled, i);
    if (doubled.count == 0)
        return;
    const size_t count = mesh->vertex_count, more = 3 * doubled.count;
    mesh->vertices = with_room(arena, mesh->vertices, sizeof(xr_vertex), count, more);
    mesh->baked = with_room(arena, mesh->baked, sizeof(xr_baked), count, more);
    for (size_t i = 0; i < more; i++) {
        uint32_t *const index = &mesh->indices[3 * doubled.items[i / 3] + i % 3];
        mesh->vertices[count + i] = mesh->vertices[*index];
        if (mesh->baked)
            mesh->baked[count + i] = mesh->baked[*index];
        *index = (uint32_t)mesh->vertex_count++;
    }
}

/* Appends a copy of the mesh, which takes over its indices. It is one-sided, so that the user sees
 * which way it faces. */
static xr_mesh *add_copy(xr_arena *arena, xr_model *model, const xr_mesh *mesh)
{
    xr_mesh *const copy = xr_add_mesh_copy(model, arena, mesh);
    copy->two_sided = false;
    unshare_doubled_faces(arena, copy);
    return copy;
}

/* By their sets of light xr-gltf2level knows the meshes that have their collision already. So the
 * meshes of an old level get those too. */
static void mark_as_not_baked(xr_arena *arena, const xr_model *model)
{
    for (xr_mesh *mesh = model->meshes; mesh && !mesh->baked; mesh = mesh->next) {
        mesh->baked = XR_NEW(arena, xr_baked, mesh->vertex_count);
        for (size_t i = 0; i < mesh->vertex_count; i++)
            mesh->baked[i].sky = XR_NOT_BAKED;
    }
    for (const xr_placement *at = model->placements; at; at = at->next)
        if (at->model)
            mark_as_not_baked(arena, at->model);
}

static void add_sectors(export *state, const xr_model *level)
{
    const size_t count = xr_count_branches(xr_branch(state->tree->root, "sectors"));
    for (size_t i = 0; i < count; i++)
        sector_numbered(state, i);
    for (const xr_mesh *mesh = level->meshes; mesh; mesh = mesh->next) {
        if (!xr_names_find(&state->sector_names, mesh->name))
            continue; /* the game does not draw it, and the user has been told */
        state->visible_checksum += xr_checksum_of_shape(mesh);
        add_copy(state->job->arena, &sector_named(state, mesh->name)->visible, mesh);
    }
}

/* Starts the records of a node with the shader and the texture that it is drawn with. */
static xr_node *start_records(export *state, const char *label, xr_material_ids material)
{
    xr_node *const root = XR_NEW(state->job->arena, xr_node, 1);
    xr_node *const records = xr_add_branch(state->tree, root, label);
    xr_add_string(state->tree, records, "shader", XR_ASSET,
                  xr_shader_name(&state->names, material));
    xr_add_string(state->tree, records, "texture", XR_ASSET,
                  xr_base_texture_name(&state->names, material));
    return records;
}

/* An impostor is the flat picture that stands for some trees from afar. */
static xr_placement *add_impostor(export *state, sector *room, const xr_node *visual, size_t number)
{
    xr_node *const records = start_records(state, "impostor", xr_material_of_visual(visual));
    xr_add_integer(state->tree, records, "tree_count",
                   (int64_t)xr_count_rows(xr_branch(visual, "child_links"), "visual"));
    /* Tables with the key `vertex` are left out of extras. */
    xr_add_copy(state->tree, records, xr_record(xr_branch(visual, "impostor"), "vertex"))->key =
        "corner";
    xr_placement *const node =
        add_to_sector(state, room, xr_sprintf(state->job->arena, "impostor_%zu", number));
    node->records = records;
    return node;
}

static bool has_usual_impostor(const xr_node *visual)
{
    const xr_node *const impostor = xr_branch(visual, "impostor");
    return xr_record(impostor, "vertex") && !xr_record(impostor, "layout");
}

/* Returns the checksum of a tree's mesh. `seen` has those of the meshes that are prepared already.
 */
static uint32_t prepare_tree(xr_arena *arena, xr_names *seen, xr_mesh *mesh)
{
    const size_t count = seen->count;
    xr_named *const known = xr_names_add(seen, xr_sprintf(arena, "%p", (const void *)mesh));
    if (seen->count > count) {
        unshare_doubled_faces(arena, mesh);
        known->value = xr_checksum_of_shape(mesh);
    }
    return known->value;
}

/* `next` is the first of the level's placements, which start with its trees in their order. */
static void add_trees(export *state, const xr_placement *next)
{
    xr_arena *const arena = state->job->arena;
    const xr_nodes visuals = xr_list_branches(arena, xr_branch(state->tree->root, "visuals"));
    const uint32_t *const sectors = xr_sectors_of_visuals(arena, state->tree->root, visuals);
    const xr_placement **const trees = XR_NEW(arena, const xr_placement *, visuals.count);
    xr_names models = {.arena = arena};
    for (size_t i = 0; i < visuals.count; i++) {
        if (next && next->model && next->records->parent == visuals.items[i]) {
            trees[i] = sectors[i] == XR_NO_SECTOR ? NULL : next;
            const uint32_t checksum = prepare_tree(arena, &models, next->model->meshes);
            state->visible_checksum += trees[i] ? checksum : 0;
            next = next->next;
        }
        if (sectors[i] == XR_NO_SECTOR || !has_usual_impostor(visuals.items[i]))
            continue;
        xr_placement *last = NULL;
        xr_placement *const group =
            add_impostor(state, sector_numbered(state, sectors[i]), visuals.items[i], i);
        const xr_node *const links =
            xr_record(xr_branch(visuals.items[i], "child_links"), "visual");
        for (size_t link = 0; links && link < links->count; link++) {
            const size_t child = (size_t)xr_cell(links, link, 0);
            if (child < i && trees[child]) {
                add_member(arena, group, &last, *trees[child]);
                trees[child] = NULL;
            }
        }
    }
    for (size_t i = 0; i < visuals.count; i++) {
        sector *const room = trees[i] ? sector_numbered(state, sectors[i]) : NULL;
        if (room)
            add_member(arena, room->node, &room->last_member, *trees[i]);
    }
}

/* Lights are empty nodes, since Blender leaves a real light out of its export by default. */
static void add_lights_and_glows(export *state, const xr_placement *placements)
{
    const xr_node *const glows = xr_record(xr_branch(state->tree->root, "glows"), "glow");
    size_t row = 0;
    for (const xr_placement *at = placements; at; at = at->next) {
        if (at->model)
            continue;
        xr_placement *const node = xr_add_placement(&state->scene, state->job->arena, at->name);
        *node = *at;
        node->next = NULL;
        node->light = NULL;
        if (node->records)
            continue;
        /* After the radius comes the shader, or in an old level the texture and the shader. */
        const size_t shader = (size_t)xr_cell(glows, row, glows->shape->width - 1);
        xr_node *const records =
            start_records(state, "glow", (xr_material_ids){shader, (size_t)xr_cell(glows, row, 4)});
        xr_add_floats(state->tree, records, "radius", &(float){xr_cell_float(glows, row++, 3)}, 1);
        xr_add_vec3(state->tree, records, "position", node->origin);
        node->records = records;
    }
}

static void add_portals(export *state)
{
    xr_arena *const arena = state->job->arena;
    const xr_node *const rows = xr_record(xr_branch(state->tree->root, "portals"), "portal");
    xr_model all = {0};
    xr_read_portals(&all, arena, state->tree->root);
    size_t row = 0;
    for (const xr_mesh *mesh = all.meshes; mesh; mesh = mesh->next, row++) {
        while (xr_cell(rows, row, 2) < 3)
            row++; /* it has too few points for a mesh */
        xr_model *const own = XR_NEW(arena, xr_model, 1);
        xr_node *const records = xr_add_branch(state->tree, XR_NEW(arena, xr_node, 1), "portal");
        xr_add_integer(state->tree, records, "front", xr_cell(rows, row, 0));
        xr_add_integer(state->tree, records, "back", xr_cell(rows, row, 1));
        xr_add_integer(state->tree, records, "checksum", xr_checksum_of_shape(mesh));
        add_copy(arena, own, mesh);
        xr_placement *const node = xr_add_placement(&state->scene, arena, mesh->name);
        node->model = own;
        node->records = records;
    }
}

/* Sets `root` to NULL if the level has no such file. A damaged one is an error, since the level
 * would be built again without it. */
static bool load_if_there(xr_job *job, const xr_format *format, const xr_node **root)
{
    xr_file file = {0};
    xr_error cause = {0};
    *root = xr_load_side_file(job, format, &file, &cause) ? file.tree.root : NULL;
    return *root || !file.name || xr_pass_on(&job->error, &cause);
}

static bool add_collision(export *state)
{
    xr_arena *const arena = state->job->arena;
    const xr_node *root = xr_branch(state->tree->root, "collision");
    if (!root && !load_if_there(state->job, &xr_cform_format, &root))
        return false;
    if (!root)
        xr_say(state->job, "there is no level.cform beside it, so xr-gltf2level will make the "
                           "collision from all that is visible");
    xr_model all = {0};
    xr_read_collision_by_sector(&all, arena, root);
    for (const xr_mesh *mesh = all.meshes; mesh; mesh = mesh->next) {
        sector *const room = sector_named(state, mesh->name);
        const char *const name = xr_sprintf(arena, "collision_of_%s", mesh->name);
        if (!room->collision.meshes)
            add_to_sector(state, room, name)->model = &room->collision;
        state->collision_checksum += xr_checksum_of_shape(mesh);
        add_copy(arena, &room->collision, mesh)->name = name;
    }
    return true;
}

static bool add_occluders(export *state)
{
    static const char *const materials[] = {"occluders", "occluders_two_sided"};
    xr_arena *const arena = state->job->arena;
    const xr_node *root = NULL;
    if (!load_if_there(state->job, &xr_hom_format, &root))
        return false;
    const xr_node *const faces = xr_record(xr_branch(root, "faces"), "face");
    xr_model all = {0};
    xr_read_occluders(&all, arena, root);
    for (size_t sides = 0; faces && sides < XR_COUNT(materials); sides++) {
        xr_mesh some = *all.meshes;
        some.material = materials[sides];
        some.indices = XR_NEW(arena, uint32_t, 3 * (size_t)faces->count);
        some.triangle_count = 0;
        for (size_t i = 0; i < faces->count; i++)
            if ((xr_cell(faces, i, faces->shape->width - 1) != 0) == sides)
                memcpy(&some.indices[3 * some.triangle_count++], &all.meshes->indices[3 * i],
                       3 * sizeof(uint32_t));
        if (some.triangle_count > 0)
            add_copy(arena, &state->scene, &some);
    }
    return true;
}

bool export_editable(xr_job *job, xr_file *file)
{
    xr_export *const options = job->context;
    if (!xr_is_of_kind(file, XR_KIND_LEVEL))
        return xr_fail(&job->error, "--editable is for compiled levels; name the file `level` or "
                                    "its folder, or leave the option out");
    xr_model level;
    const char *const path = xr_export_path(job, file, ".glb");
    if (!path || !xr_load_model(job, &options->load, file, &level))
        return false;
    export state = {job, &file->tree, xr_names_of_level(job->arena, file->tree.root),
                    .sector_names.arena = job->arena};
    if (state.names.version <= XR_LAST_LEVEL_WITH_BUFFERS) {
        xr_say(job,
               "the light of a level of this age is left out; xr-gltf2level will bake it anew");
        mark_as_not_baked(job->arena, &level);
    }
    add_sectors(&state, &level);
    add_trees(&state, level.placements);
    add_lights_and_glows(&state, level.placements);
    add_portals(&state);
    if (!add_collision(&state) || !add_occluders(&state))
        return false;
    /* By these, xr-gltf2level can tell that a wall was moved and its collision was not. */
    xr_add_integer(state.tree, state.tree->root, "visible_checksum", state.visible_checksum);
    xr_add_integer(state.tree, state.tree->root, "collision_checksum", state.collision_checksum);
    return xr_write_model_as_glb(job, path, file, &state.scene);
}
