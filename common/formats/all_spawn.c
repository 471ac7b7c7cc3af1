/* all.spawn holds the objects and patrol paths of all levels, from which a new game starts. After
 * Shadow of Chernobyl it holds the game graph too. */
#include "base/print_number.h"
#include "formats/graph.h"
#include "formats/spawn_packet.h"
#include "formats/world_layouts.h"

enum { HEADER, OBJECTS, ARTEFACT_POINTS, PATHS, GRAPH, HEADER_SIZE = 44, NO_STORY_ID = -1 };
enum { COUNT, ITEMS, LINKS }; /* the chunks of a list */
enum { KEY, VALUE };          /* the chunks of an item */

static void header(xr_io *io)
{
    xr_slot *const object_count = xr_context(io);
    xr_field(io, "version", "u32");
    xr_field(io, "guid", XR_GUID);
    xr_field(io, "graph_guid", XR_GUID);
    *object_count = xr_reserve(io, XR_U32);
    xr_field(io, "level_count", "u32");
}

/* A chunk with a count, and one with that many items. Returns how many. */
static uint32_t list(xr_io *io, xr_layout *item)
{
    xr_sized chunk = xr_begin_fixed_chunk(io, COUNT, "count");
    const xr_slot slot = xr_reserve(io, XR_U32);
    xr_end_fixed_chunk(io, chunk);
    chunk = xr_begin_fixed_chunk(io, ITEMS, "items");
    const uint32_t count = xr_numbered_chunks(io, item);
    xr_end_fixed_chunk(io, chunk);
    xr_settle(io, slot, "stored_count", count);
    return count;
}

/* The links between the items of a list: for each item that has any, its id and where they lead. */
static void links(xr_io *io, const char *id_spec, const char *link_spec)
{
    const xr_sized chunk = xr_begin_fixed_chunk(io, LINKS, "links");
    XR_ENTRIES (io, "links_from", xr_to_end()) {
        xr_field(io, "links_from", id_spec);
        xr_table(io, "link_to", link_spec, xr_counted(io, XR_U32));
    }
    xr_end_fixed_chunk(io, chunk);
}

static void item_with_id(xr_io *io, const char *id_spec, const char *name, xr_layout *value)
{
    xr_sized chunk = xr_begin_fixed_chunk(io, KEY, "id");
    xr_field(io, "id", id_spec);
    xr_end_fixed_chunk(io, chunk);
    chunk = xr_begin_fixed_chunk(io, VALUE, name);
    value(io);
    xr_end_fixed_chunk(io, chunk);
}

static void update_packet(xr_io *io)
{
    xr_constant(io, XR_U16, 0);
    xr_raw(io, "update", xr_to_end());
}

static void packet(xr_io *io, uint32_t id, const char *name, const char *stored_key,
                   xr_layout *contents)
{
    const xr_sized chunk = xr_begin_fixed_chunk(io, id, name);
    const xr_slot size = xr_reserve(io, XR_U16);
    contents(io);
    xr_settle_size(io, size, stored_key, false);
    xr_end_fixed_chunk(io, chunk);
}

static void packets(xr_io *io)
{
    packet(io, 0, "spawn", "stored_packet_size", xr_spawn_packet);
    packet(io, 1, "update", "stored_update_size", update_packet);
}

static void object(xr_io *io)
{
    item_with_id(io, "u16", "packets", packets);
}

static void objects(xr_io *io)
{
    const xr_slot *const object_count = xr_context(io);
    const uint32_t count = list(io, object);
    links(io, "u16", "u16 to f32 probability");
    xr_settle(io, *object_count, "stored_total", count);
}

static void artefact_points(xr_io *io)
{
    xr_table(io, "point", XR_LEVEL_POINT, xr_counted(io, XR_U32));
}

static void place(xr_io *io)
{
    xr_name(io);
    xr_field(io, "position", XR_VEC3);
    xr_field(io, "point_flags", "u32");
    xr_field(io, "node_id", "u32");
    xr_field(io, "graph_vertex", "u16");
}

static void point(xr_io *io)
{
    item_with_id(io, "u32", "point", place);
}

static void path(xr_io *io)
{
    xr_sized chunk = xr_begin_fixed_chunk(io, KEY, "name");
    xr_name(io);
    xr_end_fixed_chunk(io, chunk);
    chunk = xr_begin_fixed_chunk(io, VALUE, "points");
    xr_enter(io, "points");
    list(io, point);
    links(io, "u32", "u32 to f32 probability");
    xr_leave(io);
    xr_end_fixed_chunk(io, chunk);
}

static void paths(xr_io *io)
{
    list(io, path);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {HEADER, "header", header, XR_MANDATORY | XR_READ_FIRST},
        {OBJECTS, "objects", objects, XR_MANDATORY},
        {ARTEFACT_POINTS, "artefact_points", artefact_points, XR_MANDATORY},
        {PATHS, "paths", paths, XR_MANDATORY},
        {GRAPH, "graph", xr_graph, 0},
        {0},
    };
    xr_chunks_with_context(io, chunks, &(xr_slot){0});
}

static bool recognise(xr_bytes bytes)
{
    if (xr_first_chunk_id(bytes) != HEADER || xr_top_chunk(bytes, HEADER).size != HEADER_SIZE)
        return false;
    const xr_bytes all_objects = xr_top_chunk(bytes, OBJECTS);
    return xr_first_chunk_id(all_objects) == COUNT && xr_top_chunk(all_objects, COUNT).size == 4 &&
           xr_top_chunk(all_objects, ITEMS).data && xr_top_chunk(bytes, ARTEFACT_POINTS).data;
}

static const char *id_in(xr_checker *checker, const xr_node *record, size_t row)
{
    return xr_decimal(checker->arena, (uint32_t)xr_cell(record, row, 0));
}

static void check_link(xr_checker *checker, const xr_names *ids, const xr_node *record)
{
    for (size_t row = 0; row < record->count; row++)
        if (!xr_names_find(ids, id_in(checker, record, row)))
            xr_report(checker, "index_range", record, row,
                      "nothing in this list has the id %s; delete the link, or lead it elsewhere",
                      id_in(checker, record, row));
}

static int64_t highest_id(const xr_node *items)
{
    int64_t highest = 0;
    XR_BRANCHES (item, items)
        highest = xr_get_integer(item, "id") > highest ? xr_get_integer(item, "id") : highest;
    return highest;
}

/* Scripts and saved games know objects by their ids, so those are never renumbered. */
static void check_ids(xr_checker *checker, const xr_node *items)
{
    xr_names ids = {checker->arena, .is_exact = true};
    int64_t free_id = 0;
    XR_BRANCHES (item, items) {
        const xr_node *const id = xr_record(item, "id");
        if (!id || xr_names_add(&ids, id_in(checker, id, 0))->value++ == 0)
            continue;
        free_id = (free_id ? free_id : highest_id(items)) + 1;
        xr_report(checker, "id_repeated", id, 0,
                  "an earlier item of the list has the id %s too; give this one a free id, such "
                  "as %lld",
                  id_in(checker, id, 0), (long long)free_id);
    }
    XR_RECORDS (record, items, "links_from")
        check_link(checker, &ids, record);
    XR_RECORDS (record, items, "link_to")
        check_link(checker, &ids, record);
}

static void check_story_ids(xr_checker *checker, const xr_node *all_objects)
{
    xr_names ids = {.arena = checker->arena};
    XR_BRANCHES (own, all_objects) {
        const xr_node *const id = xr_record(own, "story_id");
        if (id && xr_cell(id, 0, 0) != NO_STORY_ID &&
            xr_names_add(&ids, id_in(checker, id, 0))->value++ > 0)
            xr_report(checker, "story_id", id, 0,
                      "an earlier object has the story_id %s too; give this one another, or -1",
                      id_in(checker, id, 0));
    }
}

static void check_places(xr_checker *checker, const xr_node *root, size_t vertex_count)
{
    XR_BRANCHES (own, xr_branch(root, "objects"))
        xr_check_indices(checker, "index_range", xr_record(own, "graph_vertex"), 0, 1, vertex_count,
                         "graph vertices");
}

static void check(xr_checker *checker, const xr_node *root)
{
    const xr_node *const graph = xr_branch(root, "graph");
    check_ids(checker, xr_branch(root, "objects"));
    check_story_ids(checker, xr_branch(root, "objects"));
    XR_BRANCHES (own, xr_branch(root, "paths"))
        check_ids(checker, xr_branch(own, "points"));
    xr_check_graph(checker, graph);
    if (xr_branch(graph, "vertices"))
        check_places(checker, root, xr_count_rows(xr_branch(graph, "vertices"), "vertex"));
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    const xr_node *const vertices = xr_branch(root, "graph/vertices");
    xr_summarise_version(xr_branch(root, "header"), summary);
    if (vertices)
        summary->vertices = (int64_t)xr_count_rows(vertices, "vertex");
}

/* The compiler puts the models of breakable things in `meshes` inside their level's folder, and an
 * object does not say which level that is. So nobody can be told that such a model is missing. */
static void pass_on(void *visitor, const xr_reference *reference)
{
    const xr_reference_visitor *const outer = visitor;
    xr_reference passed = *reference;
    if (passed.kind == XR_REF_MODEL && xr_name_starts_with(passed.name, "meshes\\"))
        passed.need = XR_OPTIONAL;
    outer->visit(outer->context, &passed);
}

static void list_references(const xr_reference_visitor *visitor, const xr_node *root)
{
    xr_reference_visitor outer = *visitor;
    xr_refer_as_spawn(&(xr_reference_visitor){visitor->arena, pass_on, .context = &outer}, root);
}

XR_FORMAT(all_spawn, "all.spawn", recognise, .layout = layout, .kind = XR_KIND_NAVIGATION,
          .check = check, .summarise = summarise, .list_references = list_references);
