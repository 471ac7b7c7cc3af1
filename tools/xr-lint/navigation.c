/* Checks that a game's level.ai files, cross tables, graph and all.spawn come from one build. Each
 * names the others by their GUIDs, and the game stops if one of those differs. */
#include "lint.h"

enum { LAST_VERSION_OF_SOC = 8 };

typedef struct {
    bool is_known;
    uint64_t halves[2];
} guid;

/* What the checks need of one such file. A graph that is inside all.spawn counts as the file's. */
typedef struct {
    bool is_of_soc;
    guid own, ai, graph;
    xr_names levels; /* of a graph: to the position of the level's GUID in `level_ais` */
    struct {
        guid *items;
        size_t count;
    } level_ais;
} build;

/* Another file of the game. All of it is zero if there is none that can be read. */
typedef struct {
    const char *path;
    bool is_beside; /* it lies in the same gamedata folder as the file that is checked */
    build ids;
} partner;

static guid guid_in(const xr_node *record)
{
    if (!record)
        return (guid){0};
    return (guid){true, {(uint64_t)xr_cell(record, 0, 0), (uint64_t)xr_cell(record, 0, 1)}};
}

static const xr_node *graph_in(const xr_node *root)
{
    return xr_branch(root, "header") ? xr_branch(root, "graph") : root;
}

static const void *summarise(xr_arena *keep, const xr_file *asset, const char *problem)
{
    build *const ids = XR_NEW(keep, build, 1);
    const xr_node *const root = problem ? NULL : asset->tree.root, *const graph = graph_in(root);
    *ids = (build){xr_get_integer(root, "version") == LAST_VERSION_OF_SOC,
                   guid_in(xr_record(graph, "guid")), guid_in(xr_record(root, "ai_guid")),
                   guid_in(xr_record(root, "graph_guid")), .levels.arena = keep};
    XR_BRANCHES (level, xr_branch(graph, "levels")) {
        xr_names_add(&ids->levels, copy_string(keep, xr_get_string(level, "level")))->value =
            (uint32_t)ids->level_ais.count;
        XR_APPEND(keep, ids->level_ais, guid_in(xr_record(level, "ai_guid")));
    }
    return ids;
}

static partner find_partner(lint *file, const xr_format *format, const char *name)
{
    xr_places *const tree = xr_job_tree(file->job, &file->run->gamedata);
    xr_places *const given = file->run->gamedata.given;
    const xr_asset_file *const beside = tree ? xr_find_asset(tree, name, &file->job->error) : NULL;
    const xr_asset_file *const asset =
        beside || !given ? beside : xr_find_asset(given, name, &file->job->error);
    if (!asset)
        return (partner){0};
    return (partner){asset->path, beside != NULL,
                     *(const build *)summary_of(file, asset, XR_FORMATS(format), summarise)};
}

static partner find_in_level(lint *file, const xr_format *format, const char *level)
{
    return find_partner(file, format,
                        xr_sprintf(file->arena, "levels\\%s\\level.%s", level, format->name));
}

static partner find_graph(lint *file, bool is_of_soc)
{
    return is_of_soc ? find_partner(file, &xr_graph_format, "game.graph")
                     : find_partner(file, &xr_all_spawn_format, "spawns\\all.spawn");
}

/* Returns the GUID of the level.ai that the graph was built with; unknown if it lacks the level. */
static guid ai_of_level(const build *graph, const char *level)
{
    const xr_named *const known =
        graph->level_ais.items ? xr_names_find(&graph->levels, level) : NULL;
    return known ? graph->level_ais.items[known->value] : (guid){0};
}

static void compare(lint *file, const xr_node *record, guid other, const char *other_path)
{
    const guid own = guid_in(record);
    if (own.is_known && other.is_known && !XR_SAME_BITS(own.halves, other.halves))
        REPORT(file, "build_guid", record,
               "the %s is not the one in %s, so the game aborts; take both from the same build, or "
               "build the graph and all.spawn again",
               record->key, other_path ? escaped_path(file, other_path) : "the file's own graph");
}

/* Returns the name of the level in whose folder the file lies, or NULL. */
static const char *own_level(lint *file)
{
    xr_surroundings around = {0};
    const bool is_in_level = xr_job_surroundings(file->job, &file->run->gamedata, &around) &&
                             around.level_name && file->job->name;
    return is_in_level ? strchr(around.level_name, '\\') + 1 : NULL;
}

/* A graph in the same folder reports the difference itself. */
static void check_ai_map(lint *file, const char *level, bool is_of_soc)
{
    const partner graph = find_graph(file, is_of_soc);
    if (!graph.is_beside)
        compare(file, xr_record(file->root, "guid"), ai_of_level(&graph.ids, level), graph.path);
}

static void check_cross_table(lint *file, const char *level)
{
    const partner ai = find_in_level(file, &xr_ai_format, level), graph = find_graph(file, true);
    compare(file, xr_record(file->root, "ai_guid"), ai.ids.own, ai.path);
    if (ai_of_level(&graph.ids, level).is_known)
        compare(file, xr_record(file->root, "graph_guid"), graph.ids.own, graph.path);
}

static void check_graph(lint *file, const xr_node *graph)
{
    const xr_node *const own = xr_record(graph, "guid");
    XR_BRANCHES (level, xr_branch(graph, "levels")) {
        const char *const name = xr_get_string(level, "level");
        const partner ai = find_in_level(file, &xr_ai_format, name);
        compare(file, xr_record(level, "ai_guid"), ai.ids.own, ai.path);
        const partner table =
            graph == file->root ? find_in_level(file, &xr_gct_format, name) : (partner){0};
        if (table.ids.is_of_soc && !table.is_beside)
            compare(file, own, table.ids.graph, table.path);
    }
    XR_BRANCHES (table, xr_branch(graph, "cross_tables"))
        compare(file, xr_record(table, "graph_guid"), guid_in(own), NULL);
}

static void check_all_spawn(lint *file)
{
    const xr_node *const header = xr_branch(file->root, "header");
    const xr_node *const wanted = xr_record(header, "graph_guid"), *graph = graph_in(file->root);
    if (graph) {
        compare(file, wanted, guid_in(xr_record(graph, "guid")), NULL);
        check_graph(file, graph);
    } else if (xr_get_integer(header, "version") == LAST_VERSION_OF_SOC) {
        const partner apart = find_graph(file, true);
        compare(file, wanted, apart.ids.own, apart.path);
    }
}

/* The game loads these files only under their own names. Others are the compilers', or backups. */
void check_navigation(lint *file)
{
    const char *const name = file->job->name ? file->job->name : "all.spawn";
    const char *const level = own_level(file);
    const bool is_of_soc = xr_get_integer(file->root, "version") == LAST_VERSION_OF_SOC;
    if (is_format(file, "all_spawn") && xr_has_extension(name, "all.spawn"))
        check_all_spawn(file);
    else if (is_format(file, "graph") && xr_has_extension(name, "game.graph") && is_of_soc)
        check_graph(file, file->root);
    else if (is_format(file, "ai") && xr_has_extension(name, "level.ai") && level)
        check_ai_map(file, level, is_of_soc);
    else if (is_format(file, "gct") && xr_has_extension(name, "level.gct") && level && is_of_soc)
        check_cross_table(file, level);
}
