/* The records that only make sense together. A merge of two edits to such records would often pack
 * and load, and still be wrong, so it is a conflict. */
#include "merge.h"

#define KEYS                                                                                       \
    "/motions/*/rotation,/motions/*/translation*,/motions/*/position,/motions/*/pose,"             \
    "/motions/*/key"
#define BONE_SIZES                                                                                 \
    "/bones/*/box_*,/bones/*/sphere_*,/bones/*/cylinder_*,/bones/*/center_of_mass,"                \
    "/bones/*/*limit_*,/bones/*/length"
#define SOURCE_MESH "/vertices/*,/faces/*,/smoothing*,/normals*,/vmrefs*,/surface_faces/*,/vmaps*"

typedef struct {
    /* The tie is in each branch that has a child with this name, or if it is NULL in the file. */
    const char *sign;
    const char *basis, *dependents; /* patterns for add_paths_to_tie; if the second is NULL, the
                                       members of the first all depend on one another */
    const char *reason;
    const char *formats; /* comma-separated, or NULL for all */
    bool is_one_piece;
} known_tie;

static const known_tie known_ties[] = {
    /* Meshes. */
    {"indices", "/vertices/*,/indices/*,/windows*,/vertex_splits*,/header/type", NULL,
     .reason = "the vertices, triangles and levels of detail of a mesh belong together"},
    {"collision_indices", "/collision_*", NULL,
     .reason = "the triangles refer to the vertices by number"},
    {"header", "/header/box_*,/header/sphere_*,/box/*,/sphere/*,/bones/*/bounds_*", "*/vertex",
     .reason = "the bounds must hold the vertices", .formats = "ogf,level"},
    {"box_min", "/box_*,/sphere_*", "/vertex,/vertices/*,/nodes/*,/slots/*",
     .reason = "the bounds must hold the vertices"},
    {"vmrefs", "/faces/*,/vmrefs*", SOURCE_MESH,
     .reason = "the tables of a mesh refer to one another by number"},
    {"vmrefs", "/vertices/*,/normals*", NULL, .reason = "the normals are made for the vertices"},
    {"vmrefs", "/surface_faces/*", NULL, .reason = "each face must have one surface"},
    {"vmrefs", SOURCE_MESH ",/box_*", NULL, "a mesh is taken from one side", .is_one_piece = true},

    /* Skeletons and motions. */
    {"bones", "/bones/*/bind_*,/bones/*/parent,/bones/*/weight_map",
     "*/vertex,/meshes/*/weight," KEYS, .reason = "vertices and keys are made for one skeleton"},
    {"bones", "/bones/*/bind_*,*/vertex", BONE_SIZES,
     "the shapes and joints of the bones are made for the bind pose and the vertices",
     .is_one_piece = true},
    {"bones", "/bones/", "/bones/,/motion_refs*,/partitions*",
     .reason = "a model and its motions must have the same bones"},
    {"shape_type", "/shape_type", "/box_*,/sphere_*,/cylinder_*",
     .reason = "the type says which of the shapes counts"},
    {"partitions", "/partitions/*/bone,/partitions/*/track,/partitions/*/",
     "/partitions/*/bone,/partitions/*/track,/motions/*/bone_or_part," KEYS,
     .reason = "each motion has a track for each bone of the partitions"},
    {"header", "/header/type,/motion_refs*", "/header/type,/motions*",
     .reason = "a model plays either its own motions or those that it refers to", .formats = "ogf"},
    {"motion_refs_soc", "/motion_refs_soc*", "/motion_refs,/motion_refs/*",
     .reason = "the game reads only one of the two lists"},
    {"frames", "/frames", "/*/*,/interval", .reason = "keys and marks are made for one length",
     .formats = "ogf,omf,lanims"},
    {"frame_end", "/frame_*,/fps", "/frame_*,*/key,/interval",
     .reason = "keys and marks are made for one length"},
    {"track_flags", "/*", NULL, .reason = "the records of a track are read together"},
    {"frames", "/frames,/*/*", NULL, "the keys of a motion are taken from one side", "ogf,omf",
     true},
    {"frame_end", "/frame_*,/fps,*/key", NULL, "the keys of a motion are taken from one side",
     .is_one_piece = true},

    /* Levels and their objects. */
    {NULL, "*/", "*", .reason = "the parts of a level refer to one another by number",
     .formats = "level"},
    {"slots", "/header/*", "/header/*,/slots/*", .reason = "the slots fill the header's grid"},
    {"nodes", "/params/*", "/nodes/*", .reason = "the nodes are counted in squares of one size"},
    {"links", "/points/", "/points/,/links*", .reason = "the links refer to the points by number"},
    {"points", "/points/,/points/*/id,/points/link*", NULL,
     .reason = "the links refer to the points by number", .formats = "all_spawn"},
    {"section", "/section,/version,/script_version", "/section,*/raw",
     .reason = "the section and version say what an object's bytes mean"},
    {"node_id", "/position,/graph_vertex,/node_id,/distance", NULL,
     .reason = "the node and the graph vertex must be those of the position"},
    {NULL, "/header/graph_guid,/header/level_count,/graph*",
     "/graph*,*/graph_vertex,*/node_id,*/target_vertex,*/target_node,/artefact_points*",
     .reason = "objects and paths refer to one build of the graph", .formats = "all_spawn"},

    /* Libraries and sounds. */
    {"next_material_id", "/next_material_id,*/material_id",
     "/next_material_id,*/material_id,*/material_ids",
     .reason = "pairs and levels refer to materials by id; xr-join gives new ones other ids"},
    {"next_pair_id", "/next_pair_id,*/pair_id", "/next_pair_id,*/pair_id,*/parent_pair_id",
     .reason = "each pair needs an id of its own; xr-join gives new ones other ids"},
    {"shader_class", "/shader_class,/class_version,/", "/*/*",
     .reason = "the class says what the properties mean"},
    {"effect_flags", "/effect_flags", "/",
     .reason = "the flags say which settings an effect needs"},
    {"actions", "/actions/,/editor_actions/,/editor_actions", NULL,
     .reason = "the actions work in their order, and the editor has a copy of them"},
    {"actions", "/actions*,/editor_actions*,/effect_flags", NULL,
     "the actions of an effect are taken from one side", .is_one_piece = true},
    {NULL, "/stream_serial,/channels,/sample_rate,/bit_rates,/block_exponents,/code_books*,/audio*",
     NULL, .reason = "these describe one recording", .formats = "ogg"},

    /* Others. */
    {"name", "*/", "*", .reason = "the order of a scene's commands says what each applies to",
     .formats = "scene"},
    {NULL, "*", NULL, .reason = "all records of such a file are made together",
     .formats = "dds,geom,cform,ai,gct,graph"},
};

static bool has_child(const entry *branch, const char *name)
{
    for (size_t i = 0; i < branch->children.count; i++)
        if (strcmp(any_item(branch->children.items[i])->name, name) == 0)
            return true;
    return false;
}

static void check_known_tie(merger *merge, entry *branch, const known_tie *known)
{
    if ((known->formats && !xr_has_format(&merge->files[BASE], known->formats)) ||
        !(known->sign ? has_child(branch, known->sign) : !branch->parent))
        return;
    tie set = {known->reason, .is_one_piece = known->is_one_piece};
    add_paths_to_tie(merge, &set, branch, known->basis,
                     known->dependents ? known->dependents : known->basis);
    check_tie(merge, &set);
}

static xr_names count_names(xr_arena *arena, const entry *branch)
{
    xr_names counts = {.arena = arena};
    EACH_ENTRY (child, branch->children)
        xr_names_add_number(&counts, any_item(child)->name_hash)->value++;
    return counts;
}

/* In any format, the tables, raw bytes and repeated records of one branch may refer to one another,
 * and a `layout` or `version` may change what they mean. */
static void check_tables(merger *merge, entry *branch, xr_names *counts)
{
    tie set = {.reason = "these records are read together"};
    EACH_ENTRY (child, branch->children) {
        const xr_item *const item = any_item(child);
        const xr_kind kind = item->node->kind;
        if (kind == XR_BRANCH || is_list_member(item->node))
            continue;
        if (kind == XR_TABLE || kind == XR_RAW ||
            xr_names_add_number(counts, item->name_hash)->value > 1 ||
            xr_word_index("layout,version,fvf,mark", xr_text_of(item->name)) >= 0)
            add_to_tie(merge, &set, child, MUTUAL);
    }
    if (set.count > 0 && branch->reordered)
        XR_APPEND(merge->arena, set, (member){branch, MUTUAL, true});
    check_tie(merge, &set);
}

static void check_repeats_in_config(merger *merge, const entry *branch, xr_names *counts)
{
    tie *const sets = XR_NEW(merge->arena, tie, counts->count);
    xr_names numbers = {.arena = merge->arena};
    EACH_ENTRY (child, branch->children) {
        const xr_item *const item = any_item(child);
        if (!(is_config_section(item->node) || is_config_line(item->node)) ||
            is_config_comment(item->node) ||
            xr_names_add_number(counts, item->name_hash)->value < 2)
            continue;
        xr_named *const number = xr_names_add_number(&numbers, item->name_hash);
        number->value = number->value ? number->value : (uint32_t)numbers.count;
        sets[number->value - 1].reason = "the name is repeated, so one change could hide the other";
        add_to_tie(merge, &sets[number->value - 1], child, MUTUAL);
    }
    for (size_t i = 0; i < numbers.count; i++)
        check_tie(merge, &sets[i]);
}

/* A side that changes the keys of every motion has most likely scaled or turned the model. */
static void check_new_motions(merger *merge, const entry *motions, version side)
{
    tie set = {.reason = "a change to the keys of all motions would miss the new one"};
    size_t count = 0;
    EACH_ENTRY (motion, motions->children) {
        if (!motion->in[BASE] && !motion->in[side])
            add_to_tie(merge, &set, motion, DEPENDENT);
        if (!motion->in[BASE] || !motion->in[OURS] || !motion->in[THEIRS])
            continue;
        const size_t before = set.count;
        EACH_ENTRY (track, motion->children)
            if (xr_is_branch_item(any_item(track)) && track->changed & side)
                add_to_tie(merge, &set, track, BASIS);
        if (set.count == before)
            return;
        count++;
    }
    if (count > 1)
        check_tie(merge, &set);
}

/* The game looks for a name among the effects and the groups alike. */
static void check_particle_names(merger *merge, const entry *root)
{
    xr_names numbers = {.arena = merge->arena};
    entries seen = {0};
    EACH_ENTRY (list, root->children) {
        EACH_ENTRY (item, list->children) {
            if (!is_on_one_side(item) || !xr_is_branch_item(any_item(item)))
                continue;
            XR_APPEND(merge->arena, seen, item);
            xr_named *const earlier = xr_names_add(&numbers, any_item(item)->name);
            tie set = {.reason = "an effect and a group cannot share a name"};
            if (earlier->value > 0 && seen.items[earlier->value - 1]->parent != list) {
                add_to_tie(merge, &set, seen.items[earlier->value - 1], MUTUAL);
                add_to_tie(merge, &set, item, MUTUAL);
            }
            earlier->value = (uint32_t)seen.count;
            check_tie(merge, &set);
        }
    }
}

void check_known_ties(merger *merge, entry *branch)
{
    const xr_node *const node = any_item(branch)->node;
    if (!branch->is_open || (branch->changed != BOTH && !merge->is_following) ||
        is_config_line(node))
        return;
    for (size_t i = 0; i < XR_COUNT(known_ties); i++)
        check_known_tie(merge, branch, &known_ties[i]);
    xr_names counts = count_names(merge->arena, branch);
    check_tables(merge, branch, &counts);
    check_repeats_in_config(merge, branch, &counts);
    if (!branch->parent && xr_has_format(&merge->files[BASE], "particles"))
        check_particle_names(merge, branch);
    if (strcmp(node->key, "motions") == 0 && !is_config_section(node)) {
        check_new_motions(merge, branch, OURS);
        check_new_motions(merge, branch, THEIRS);
    }
    EACH_ENTRY (child, branch->children)
        check_known_ties(merge, child);
}
