/* level.game holds a level's patrol paths, and the points where players and items appear in a
 * multiplayer game. */
#include "formats/world_layouts.h"

#include "record/chunk.h"

enum { PATHS = 0x1000, RESPAWN_POINTS = 0x2000 };

static void points(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U16)) {
        xr_field(io, "position", XR_VEC3);
        xr_field(io, "point_flags", "u32");
        xr_name(io);
    }
}

static void links(xr_io *io)
{
    xr_table(io, "link", "u16 from to f32 probability", xr_counted(io, XR_U16));
}

static void path(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(1, "version", "u16", XR_MANDATORY),
        {5, "name", xr_name_alone, XR_NO_BRANCH | XR_MANDATORY},
        XR_VALUE(4, "path_type", "u32", 0),
        {2, "points", points, XR_MANDATORY},
        {3, "links", links, XR_MANDATORY},
        {0},
    };
    xr_chunks(io, chunks);
}

static void paths(xr_io *io)
{
    xr_numbered_chunks(io, path);
}

static void respawn_point(xr_io *io)
{
    xr_field(io, "position", XR_VEC3);
    xr_field(io, "rotation", XR_VEC3);
    xr_field(io, "team", "u8");
    xr_field(io, "respawns", "u8 =actor,artefact,item");
    xr_field(io, "game_types", "u16");
    if (xr_unusual_layout(io, "with_profile", xr_bytes_left(io) > 0))
        xr_string(io, "item_profile");
}

static void respawn_points(xr_io *io)
{
    xr_numbered_chunks(io, respawn_point);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {PATHS, "paths", paths, XR_COMPRESSIBLE},
        {RESPAWN_POINTS, "respawn_points", respawn_points, XR_COMPRESSIBLE},
        {0},
    };
    xr_chunks(io, chunks);
}

static bool recognise(xr_bytes bytes)
{
    const uint32_t first = xr_first_chunk_id(bytes);
    if (first != PATHS && first != RESPAWN_POINTS)
        return false;
    const xr_bytes all_paths = xr_top_chunk(bytes, PATHS);
    const xr_bytes all_points = xr_top_chunk(bytes, RESPAWN_POINTS);
    return all_paths.data && all_points.data &&
           bytes.size == all_paths.size + all_points.size + (size_t)2 * XR_HEADER_SIZE &&
           (all_paths.size == 0 || xr_first_chunk_id(all_paths) == 0) &&
           (all_points.size == 0 || xr_first_chunk_id(all_points) == 0);
}

static const xr_node *links_of(const xr_node *own)
{
    return xr_record(xr_branch(own, "links"), "link");
}

static void check(xr_checker *checker, const xr_node *root)
{
    XR_BRANCHES (own, xr_branch(root, "paths"))
        xr_check_indices(checker, "index_range", links_of(own), 0, 2,
                         xr_count_branches(xr_branch(own, "points")), "points");
}

static void list_numbered(const xr_list_visitor *visitor, const xr_node *root)
{
    uint32_t index = 0;
    XR_BRANCHES (own, xr_branch(root, "paths")) {
        xr_numbered_list list = {xr_branch(own, "points"), "point", .outer = index++};
        xr_add_number_columns(&list, links_of(own), 0, 2);
        xr_visit_list(visitor, &list);
    }
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    summary->vertices = 0;
    XR_BRANCHES (own, xr_branch(root, "paths")) {
        xr_summarise_version(own, summary);
        summary->vertices += (int64_t)xr_count_branches(xr_branch(own, "points"));
    }
}

XR_FORMAT(game, "level.game", recognise, .layout = layout, .check = check, .summarise = summarise,
          .list_numbered = list_numbered);
