/* Checks the geometry files beside a level, and that the level fits them. level.geom has its
 * vertices and indices, level.geomx a second set for shadows (the fast path), and level.cform its
 * collision mesh. level.hom has what blocks the view, and level.som what blocks sound. */
#include "lint.h"

#include "formats/model_records.h"
#include "model/read.h"

#include <inttypes.h>

#define MATCHING                                                                                   \
    "the game crashes unless all files come from the same compilation of the level, so restore "   \
    "them"

enum { TREE_SAMPLES = 32 };

typedef struct {
    lint *file;
    const char *name;
    bool is_fast_path;
    xr_nodes vertex_buffers, index_buffers, window_sets;
    xr_names checked; /* many trees share one range of indices, which is checked only once */
} geometry;

/* The columns of a vertex_range or an index_range. */
enum { BUFFER, FIRST, COUNT };

static bool check_range_fits(geometry *geom, const xr_node *range, const xr_node *buffer,
                             size_t size)
{
    const int64_t end = xr_cell(range, 0, FIRST) + xr_cell(range, 0, COUNT);
    if (!buffer)
        return REPORT(geom->file, "geometry_range", range,
                      "%s: %s has no buffer %" PRId64 "; " MATCHING, range->key, geom->name,
                      xr_cell(range, 0, BUFFER));
    return (uint64_t)end <= size ||
           REPORT(geom->file, "geometry_range", range,
                  "%s ends at %" PRId64 ", but its buffer in %s ends at %zu; " MATCHING, range->key,
                  end, geom->name, size);
}

static bool is_unchecked(geometry *geom, const xr_node *table, size_t first, size_t count,
                         size_t limit)
{
    const char *const key =
        xr_sprintf(geom->checked.arena, "%p %zu %zu %zu", (const void *)table, first, count, limit);
    return xr_names_add(&geom->checked, key)->value++ == 0;
}

static void check_triangles(geometry *geom, const xr_node *range, const xr_node *triangles,
                            int64_t vertices)
{
    const size_t first = (size_t)xr_cell(range, 0, FIRST), count = (size_t)xr_cell(range, 0, COUNT);
    if (!triangles || !is_unchecked(geom, triangles, first, count, (size_t)vertices))
        return;
    const size_t end = xr_min(first + count, (size_t)3 * triangles->count);
    for (size_t i = first; i < end; i++) {
        if (xr_u16(triangles->data + 2 * i) < vertices)
            continue;
        REPORT(geom->file, "geometry_range", range,
               "index %u in %s is out of range: there are %" PRId64 " vertices; " MATCHING,
               xr_u16(triangles->data + 2 * i), geom->name, vertices);
        return;
    }
}

static void check_window_ends(geometry *geom, const xr_node *visual, const xr_node *range)
{
    const xr_node *const container = xr_branch(visual, "window_container");
    const xr_node *const set =
        container ? xr_node_at(geom->window_sets, (size_t)xr_get_integer(container, "window_set"))
                  : xr_branch(visual, "windows");
    const xr_node *const windows = xr_record(set, "window");
    if (container && !windows)
        REPORT(geom->file, "geometry_range", visual,
               "the visual is progressive, but has no levels of detail (windows); " MATCHING);
    else if (set && !windows && geom->is_fast_path)
        check_windows(geom->file, visual, NULL);
    if (!windows ||
        !is_unchecked(geom, windows, 0, windows->count, (size_t)xr_cell(range, 0, COUNT)))
        return;
    const size_t row = first_window_past(windows, (size_t)xr_cell(range, 0, COUNT));
    if (row < windows->count)
        REPORT(geom->file, "geometry_range", visual,
               "level of detail %zu ends past the visual's indices; " MATCHING, row);
}

/* Thousands of trees share one model, so only a sample of its vertices is checked for each. */
static void check_placement(geometry *geom, const xr_node *visual, const xr_node *vertices,
                            const xr_node *range)
{
    const xr_column *const x = vertices ? xr_column_named(vertices->shape, "x") : NULL;
    const xr_node *const tree = xr_branch(visual, "tree");
    const size_t first = (size_t)xr_cell(range, 0, FIRST), count = (size_t)xr_cell(range, 0, COUNT);
    xr_extent extent = XR_NO_EXTENT;
    if (!x || x->type != XR_F32 || x->offset + sizeof(xr_vec3) > vertices->shape->size)
        return;
    const xr_placement placed = xr_place_of_tree(tree);
    for (size_t row = first; row < first + count;
         row += 1 + count / (tree ? TREE_SAMPLES : XR_MOST_VERTICES)) {
        xr_vec3 p;
        memcpy(&p, xr_row(vertices, row) + x->offset, sizeof p);
        if (!xr_is_within(p, XR_WORLD_REACH)) {
            REPORT(geom->file, "vertex_range", range,
                   "vertex %zu of its buffer in %s is at %g %g %g, so its faces are misdrawn; keep "
                   "it within %d m of the origin",
                   row, geom->name, (double)p.x, (double)p.y, (double)p.z, XR_WORLD_REACH);
            return;
        }
        xr_extend(&extent, tree ? xr_place_point(&placed, p) : p);
    }
    check_overhang(geom->file, xr_branch(visual, "header"), extent);
}

static void check_ranges(geometry *geom, const xr_node *visual)
{
    const xr_node *const vertex_range = xr_record(xr_branch(visual, "geometry"), "vertex_range");
    const xr_node *const index_range = xr_record(xr_branch(visual, "geometry"), "index_range");
    if (!vertex_range || !index_range)
        return;
    const xr_node *const vertices =
        xr_node_at(geom->vertex_buffers, (size_t)xr_cell(vertex_range, 0, BUFFER));
    const xr_node *const indices =
        xr_node_at(geom->index_buffers, (size_t)xr_cell(index_range, 0, BUFFER));
    if (!check_range_fits(geom, vertex_range, vertices, xr_count_rows(vertices, "vertex")) ||
        !check_range_fits(geom, index_range, indices, xr_count_indices(indices)))
        return;
    check_triangles(geom, index_range, xr_record(indices, "triangle"),
                    xr_cell(vertex_range, 0, COUNT));
    check_window_ends(geom, visual, index_range);
    if (geom->is_fast_path)
        return;
    if (xr_cell(index_range, 0, COUNT) < 3)
        WARN(geom->file, "empty_mesh", index_range,
             "the visual has no triangles to draw; remove it");
    check_placement(geom, visual, xr_record(vertices, "vertex"), vertex_range);
}

/* Decodes a file beside the level. Returns NULL if it is missing, or reported as damaged. */
static const xr_node *load_beside(lint *file, const char *name, const xr_format *format)
{
    const xr_asset_file *const asset = find_asset(file, XR_REF_GEOMETRY, name);
    xr_file loaded;
    xr_error cause = {0};
    if (asset && xr_load_asset(asset, XR_FORMATS(format), file->arena, &loaded, &cause))
        return loaded.tree.root;
    if (asset)
        REPORT(file, "geometry_range", file->root,
               "%s; the game cannot load the level without that file, so restore it",
               escaped_path(file, cause.text));
    return NULL;
}

static void check_visuals_against(lint *file, const char *name, bool is_fast_path)
{
    const xr_node *const root = load_beside(file, name, &xr_geom_format);
    geometry geom = {file, name, is_fast_path, .checked.arena = file->arena};
    if (!root)
        return;
    geom.vertex_buffers = xr_list_branches(file->arena, xr_branch(root, "vertex_buffers"));
    geom.index_buffers = xr_list_branches(file->arena, xr_branch(root, "index_buffers"));
    geom.window_sets = xr_list_branches(file->arena, xr_branch(root, "window_sets"));
    XR_BRANCHES (visual, xr_branch(file->root, "visuals"))
        check_ranges(&geom, is_fast_path ? xr_branch(visual, "fast_path") : visual);
}

static void check_sectors(lint *file)
{
    const size_t count = xr_count_branches(xr_branch(file->root, "sectors"));
    const xr_node *const mesh = load_beside(file, "level.cform", &xr_cform_format);
    const xr_node *const faces = xr_record(mesh, "triangle");
    if (!faces || count == 0)
        return;
    const xr_column *const sector = xr_column_named(faces->shape, "sector_id");
    const size_t row = xr_first_beyond(faces, *sector, faces->count, count);
    if (row < faces->count)
        REPORT(
            file, "geometry_range", xr_branch(file->root, "sectors"),
            "triangle %zu of level.cform lies in sector %d, but there are %zu sectors; " MATCHING,
            row, (int)xr_load_cell(sector, xr_row(faces, row)), count);
}

void check_level_geometry(lint *file)
{
    check_visuals_against(file, "level.geom", false);
    check_visuals_against(file, "level.geomx", true);
    check_sectors(file);
}

void check_geometry(lint *file)
{
    XR_BRANCHES (buffer, xr_branch(file->root, "vertex_buffers"))
        if (!xr_record(buffer, "vertex"))
            REPORT(file, "empty_mesh", buffer,
                   "there are no vertices, and the game cannot make an empty buffer; compile the "
                   "level again");
    XR_BRANCHES (chunk, file->root)
        if (xr_record(chunk, "compression") && strcmp(chunk->key, "header") != 0)
            REPORT(file, "geometry_packed", chunk,
                   "the chunk is compressed, but the game reads this file without unpacking it, "
                   "and gets garbage; delete its compression record");
}

static void check_face_count(lint *file, const xr_node *faces, const char *advice)
{
    if (!faces || faces->count < XR_LEAST_COLLISION_FACES)
        REPORT(file, "empty_mesh", faces,
               "the game aborts on a mesh of fewer than %d triangles, and this one has %u; %s",
               XR_LEAST_COLLISION_FACES, faces ? faces->count : 0, advice);
}

void check_collision(lint *file)
{
    const xr_node *const vertices = xr_record(file->root, "vertex");
    /* A `layout` record marks a build.cform, which only the level compiler reads. */
    if (!check_version(file, file->root, 4, 4) || xr_record(file->root, "layout"))
        return;
    check_face_count(file, xr_record(file->root, "triangle"), "compile the level again");
    check_numbers(file, xr_record(file->root, "box_min"), 3, XR_WORLD_REACH);
    check_numbers(file, xr_record(file->root, "box_max"), 3, XR_WORLD_REACH);
    const xr_extent extent = vertices ? extent_of(vertices, XR_WORLD_REACH) : XR_NO_EXTENT;
    if (is_empty(extent))
        check_numbers(file, vertices, 3, XR_WORLD_REACH);
    check_level_box(file, extent);
    check_face_materials(file);
}

void check_occluders(lint *file)
{
    const xr_node *const chunk = xr_branch(file->root, "faces");
    const xr_node *const faces = xr_record(chunk, "face");
    const bool is_sound = is_format(file, "som");
    if (is_sound && !xr_record(file->root, "version"))
        report_missing_chunk(file, file->root, "0x0 (version)");
    else if (is_sound && xr_get_integer(file->root, "version") != 0)
        WARN(file, "version", file->root, "version %u stops a debug build of the game; set it to 0",
             (uint32_t)xr_get_integer(file->root, "version"));
    check_face_count(file, faces, "add faces, or delete the file, which is optional");
    check_whole_rows(file, chunk, "face");
    check_numbers(file, faces, 9, XR_WORLD_REACH);
}
