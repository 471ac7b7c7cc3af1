/* Checks the file `level` of a compiled level. It lists the shaders, the visuals (meshes, trees and
 * groups of them), the sectors with the portals between them, the glows and the lights. */
#include "lint.h"

#include "formats/ogf.h"

#define RECOMPILING "compile the level again"

enum { DIRECTIONAL = 3 };
enum { FIRST_CORNER = 3, GLOW_SHADER = 4 }; /* columns of a portal and of a glow */

static void check_shaders(lint *file)
{
    XR_BRANCHES (entry, xr_branch(file->root, "shaders")) {
        const char *const shader = xr_get_string(entry, "shader");
        size_t size = strlen(shader);
        XR_RECORDS (texture, entry, "texture")
            size += 1 + strlen(texture->text);
        if (!check_fits(file, entry, "shader with its textures", size, XR_SHADER_ENTRY_BUFFER))
            continue;
        if (xr_record(entry, "texture"))
            check_material(file, entry, false);
        else if (shader[0])
            REPORT(file, "shader_entry", entry,
                   "the shader `%s` has no texture, so the game crashes; add one",
                   escaped(file, shader));
    }
}

static xr_vec3 corner_of(const xr_node *portals, size_t row, size_t corner)
{
    const size_t x = FIRST_CORNER + 3 * corner;
    return (xr_vec3){xr_cell_float(portals, row, x), xr_cell_float(portals, row, x + 1),
                     xr_cell_float(portals, row, x + 2)};
}

/* The engine cuts a portal into a fan of triangles, and needs one of them to have a normal. */
static bool has_area(const xr_node *portals, size_t row, size_t corners)
{
    const xr_vec3 first = corner_of(portals, row, 0);
    float most = 0;
    for (size_t i = 2; i < corners; i++) {
        const xr_vec3 normal = xr_cross(xr_subtract(corner_of(portals, row, i - 1), first),
                                        xr_subtract(corner_of(portals, row, i), first));
        most = fmaxf(most, xr_length(normal));
    }
    return most > 1e-7F;
}

static void check_portals(lint *file)
{
    const xr_node *const portals = xr_record(xr_branch(file->root, "portals"), "portal");
    check_whole_rows(file, xr_branch(file->root, "portals"), "portal");
    for (size_t row = 0; portals && row < portals->count; row++) {
        const size_t corners = (size_t)xr_cell(portals, row, 2);
        if (corners < 3 || corners > XR_MOST_PORTAL_POINTS)
            REPORT(file, "portal_points", portals,
                   "portal %zu has %zu points, which the game cannot load; give it 3 to %d", row,
                   corners, XR_MOST_PORTAL_POINTS);
        else if (!has_area(portals, row, corners))
            REPORT(file, "portal_points", portals,
                   "portal %zu has no area, so the game aborts; move its points apart", row);
        else
            check_cells(file, portals, row, FIRST_CORNER, FIRST_CORNER + 3 * corners);
    }
}

static bool is_no_shader(xr_nodes shaders, int64_t id)
{
    const xr_node *const entry = xr_node_at(shaders, (size_t)id);
    return id == 0 || (entry && !xr_get_string(entry, "shader")[0]);
}

/* Lists the chunks that the game needs in a visual of this type, besides those that the decoder
 * requires. Returns NULL for a type that a level cannot hold. */
static const char *needed_chunks(const xr_node *visual)
{
    const bool has_fast_path = xr_branch(visual, "fast_path") && xr_branch(visual, "geometry");
    switch (type_of(visual)) {
    case XR_OGF_NORMAL:
        return has_fast_path ? "fast_path/geometry" : "header";
    case XR_OGF_PROGRESSIVE:
        return has_fast_path ? "fast_path/geometry,fast_path/windows" : "header";
    case XR_OGF_HIERARCHY:
        return "child_links";
    case XR_OGF_LOD:
        return "child_links,impostor";
    case XR_OGF_TREE_PLAIN:
        return "geometry,tree";
    case XR_OGF_TREE_PROGRESSIVE:
        return "geometry,tree,window_container";
    default:
        return NULL;
    }
}

/* The decoder also reads the chunks of version 13, and marks them with a `layout` record. */
static void check_visual_chunks(lint *file, const xr_node *visual)
{
    for (xr_text rest = xr_text_of(needed_chunks(visual)); rest.data;) {
        const xr_text word = xr_next_piece(&rest, ',');
        const char *const label = xr_copy(file->arena, word.data, word.size);
        const xr_node *const chunk = xr_branch(visual, label);
        if (!chunk)
            report_missing_chunk(file, visual, label);
        else if (xr_record(chunk, "layout"))
            REPORT(file, "version", chunk,
                   "the chunk has the layout of an early build, so the game reads past its "
                   "end; " RECOMPILING);
    }
    if (!xr_branch(visual, "geometry"))
        check_containers(file, visual);
    if (type_of(visual) == XR_OGF_PROGRESSIVE)
        check_windows(file, visual, xr_record(xr_branch(visual, "windows"), "window"));
}

/* The game hides a group as a whole, so its box must hold those of its children. */
static xr_extent extent_of_children(const xr_node *visual, xr_nodes visuals)
{
    const xr_node *const links = xr_record(xr_branch(visual, "child_links"), "visual");
    xr_extent extent = XR_NO_EXTENT;
    for (size_t row = 0; links && row < links->count; row++) {
        const xr_node *const header =
            xr_branch(xr_node_at(visuals, (size_t)xr_cell(links, row, 0)), "header");
        const xr_extent box = box_of(header);
        if (header && xr_is_within(box.low, XR_WORLD_REACH) &&
            xr_is_within(box.high, XR_WORLD_REACH)) {
            xr_extend(&extent, box.low);
            xr_extend(&extent, box.high);
        }
    }
    return extent;
}

static void check_level_visual(lint *file, const xr_node *visual, xr_nodes visuals,
                               xr_nodes shaders)
{
    const xr_node *const header = xr_branch(visual, "header");
    const int64_t type = xr_get_integer(header, "type");
    const int64_t shader = xr_get_integer(header, "shader_id");
    if (!check_version(file, header, 4, 4))
        return;
    if (!needed_chunks(visual)) {
        REPORT(file, "model_type", header,
               "the game cannot load a visual of type %s in a level; " RECOMPILING,
               type_name(file, visual));
        return;
    }
    check_exact_size(file, header);
    check_visual_chunks(file, visual);
    if (type != XR_OGF_HIERARCHY && is_no_shader(shaders, shader) && !xr_branch(visual, "material"))
        REPORT(file, "no_material", header,
               "shader_id %d stands for no shader, so the game crashes when it draws the visual; "
               "choose another entry of the shaders",
               (int)shader);
    check_bounds(file, header, extent_of_children(visual, visuals));
    check_numbers(file, xr_record(xr_branch(visual, "tree"), "matrix"), 16, XR_WORLD_REACH);
    check_numbers(file, xr_record(xr_branch(visual, "impostor"), "vertex"), 5, XR_WORLD_REACH);
}

static void check_glows(lint *file, xr_nodes shaders)
{
    const xr_node *const chunk = xr_branch(file->root, "glows");
    const xr_node *const glows = xr_record(chunk, "glow");
    if (!glows || xr_record(chunk, "raw"))
        REPORT(file, "no_glow", chunk,
               "%s, so the level does not load with static lighting; " RECOMPILING " with a glow",
               glows ? "the last glow is cut short" : "there is no glow");
    check_numbers(file, glows, 4, XR_WORLD_REACH);
    for (size_t row = 0; glows && row < glows->count; row++)
        if (is_no_shader(shaders, xr_cell(glows, row, GLOW_SHADER)))
            WARN(file, "no_material", glows,
                 "glow %zu has no shader, so with static lighting the game crashes when it draws "
                 "it; choose another entry of the shaders",
                 row);
}

static void check_lights(lint *file)
{
    bool has_sun = false;
    XR_BRANCHES (light, xr_branch(file->root, "lights")) {
        const bool is_sun = xr_get_integer(light, "light_type") == DIRECTIONAL;
        check_numbers(file, xr_record(light, is_sun ? "direction" : "position"), 3, XR_WORLD_REACH);
        if (!is_sun)
            check_numbers(file, xr_record(light, "range"), 1, XR_WORLD_REACH);
        else if (xr_is_within(xr_get_vec3(light, "direction"), 0))
            WARN(file, "no_sun", light,
                 "the sun has the direction 0 0 0, which spoils its light; give it one, such as 0 "
                 "-1 0");
        has_sun |= is_sun;
    }
    if (!has_sun)
        REPORT(file, "no_sun", xr_branch(file->root, "lights"),
               "no light is directional, so the game aborts; add a sun and " RECOMPILING);
}

void check_level(lint *file)
{
    const xr_nodes shaders = xr_list_branches(file->arena, xr_branch(file->root, "shaders"));
    const xr_nodes visuals = xr_list_branches(file->arena, xr_branch(file->root, "visuals"));
    if (!check_version(file, xr_branch(file->root, "header"), 14, 14))
        return;
    check_exact_size(file, xr_branch(file->root, "header"));
    check_shaders(file);
    for (size_t i = 0; i < visuals.count; i++)
        check_level_visual(file, visuals.items[i], visuals, shaders);
    XR_BRANCHES (sector, xr_branch(file->root, "sectors")) {
        check_exact_size(file, xr_branch(sector, "visual.chunk"));
        check_whole_rows(file, xr_branch(sector, "portals"), "portal's number");
    }
    check_glows(file, shaders);
    check_portals(file);
    check_lights(file);
    if (file->job->name)
        check_level_geometry(file);
}
