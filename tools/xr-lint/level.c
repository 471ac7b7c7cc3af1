/* The file `level` of a compiled level. */
#include "lint.h"

#include "formats/ogf.h"

#define RECOMPILING "compile the level again"

enum { DIRECTIONAL = 3 };

static void check_shaders(lint *file)
{
    XR_BRANCHES (entry, xr_branch(file->root, "shaders")) {
        const char *const shader = xr_get_string(entry, "shader");
        size_t size = strlen(shader);
        XR_RECORDS (texture, entry, "texture")
            size += 1 + strlen(texture->text);
        if (size >= SHADER_ENTRY_BUFFER)
            REPORT(file, "name_length", entry,
                   "the shader and its textures have %zu bytes and overrun the loader's buffer; "
                   "shorten them to %d",
                   size, SHADER_ENTRY_BUFFER - 1);
        else if (xr_record(entry, "texture"))
            check_material(file, entry, false);
        else if (shader[0])
            REPORT(file, "shader_entry", entry,
                   "the shader `%s` has no texture, so the game crashes; add one",
                   shown(file, shader));
    }
}

static xr_vec3 corner_of(const xr_node *portals, size_t row, size_t corner)
{
    const size_t x = 3 + 3 * corner;
    return (xr_vec3){xr_cell_float(portals, row, x), xr_cell_float(portals, row, x + 1),
                     xr_cell_float(portals, row, x + 2)};
}

/* The engine needs one triangle of the fan to have a direction. */
static bool has_area(const xr_node *portals, size_t row, size_t corners)
{
    const xr_vec3 first = corner_of(portals, row, 0);
    float most = 0;
    for (size_t i = 2; i < corners; i++) {
        const xr_vec3 normal = xr_cross(xr_subtract(corner_of(portals, row, i - 1), first),
                                        xr_subtract(corner_of(portals, row, i), first));
        most = fmaxf(most, sqrtf(xr_dot(normal, normal)));
    }
    return most > 1e-7F;
}

static void check_portals(lint *file)
{
    const xr_node *const portals = xr_record(xr_branch(file->root, "portals"), "portal");
    check_whole_rows(file, xr_branch(file->root, "portals"), "portal");
    for (size_t row = 0; portals && row < portals->count; row++) {
        const size_t corners = (size_t)xr_cell(portals, row, 2);
        if (corners < 3 || corners > MOST_PORTAL_POINTS)
            REPORT(file, "portal_points", portals, "portal %zu has %zu points; give it 3 to %d",
                   row, corners, MOST_PORTAL_POINTS);
        else if (!has_area(portals, row, corners))
            REPORT(file, "portal_points", portals,
                   "portal %zu has no area, so the game aborts; move its points apart", row);
    }
}

static bool is_no_shader(xr_nodes shaders, int64_t id)
{
    const xr_node *const entry = xr_node_at(shaders, (size_t)id);
    return entry && !xr_get_string(entry, "shader")[0];
}

/* The chunks that each type needs beyond those that the decoder asks for; NULL for no such type. */
static const char *chunks_of(int64_t type)
{
    switch (type) {
    case XR_OGF_NORMAL:
    case XR_OGF_PROGRESSIVE:
    case XR_OGF_HIERARCHY:
        return "header";
    case XR_OGF_LOD:
        return "impostor";
    case XR_OGF_TREE_PLAIN:
        return "geometry,tree";
    case XR_OGF_TREE_PROGRESSIVE:
        return "geometry,tree,window_container";
    default:
        return NULL;
    }
}

static void check_level_visual(lint *file, const xr_node *visual, xr_nodes shaders)
{
    const xr_node *const header = xr_branch(visual, "header");
    const int64_t type = xr_get_integer(header, "type");
    const int64_t shader = xr_get_integer(header, "shader_id");
    if (!check_version(file, header, 4, 4))
        return;
    if (!chunks_of(type)) {
        REPORT(file, "model_type", header, "a level cannot hold a visual of type %d; " RECOMPILING,
               (int)type);
        return;
    }
    for (xr_text rest = xr_text_of(chunks_of(type)); rest.data;) {
        const xr_text word = xr_next_piece(&rest, ',');
        const char *const label = xr_copy(file->job->arena, word.data, word.size);
        if (label && !xr_branch(visual, label))
            REPORT(file, XR_UNREADABLE, visual,
                   "this type of visual needs the chunk %s, which is missing; " RECOMPILING, label);
    }
    if (type != XR_OGF_HIERARCHY && (shader == 0 || is_no_shader(shaders, shader)) &&
        !xr_branch(visual, "material"))
        REPORT(file, "no_material", header,
               "shader_id %d stands for no shader, so the game crashes when it draws the visual; "
               "choose another entry of the shaders",
               (int)shader);
    check_numbers(file, xr_record(header, "box_min"), 3, WORLD_REACH);
    check_numbers(file, xr_record(header, "box_max"), 3, WORLD_REACH);
    check_numbers(file, xr_record(xr_branch(visual, "tree"), "matrix"), 16, WORLD_REACH);
}

static void check_lights(lint *file)
{
    const xr_node *const glows = xr_record(xr_branch(file->root, "glows"), "glow");
    bool has_sun = false;
    XR_BRANCHES (light, xr_branch(file->root, "lights")) {
        const bool is_sun = xr_get_integer(light, "light_type") == DIRECTIONAL;
        check_numbers(file, xr_record(light, is_sun ? "direction" : "position"), 3, WORLD_REACH);
        has_sun |= is_sun;
    }
    if (!has_sun)
        REPORT(file, "no_sun", xr_branch(file->root, "lights"),
               "no light is directional, so the game aborts; add a sun and " RECOMPILING);
    if (!glows)
        REPORT(file, "no_glow", xr_branch(file->root, "glows"),
               "there is no glow, so the level does not load with static lighting; add one "
               "and " RECOMPILING);
    check_numbers(file, glows, 4, WORLD_REACH);
}

void check_level(lint *file)
{
    const xr_nodes shaders = xr_list_branches(file->job->arena, xr_branch(file->root, "shaders"));
    if (!check_version(file, xr_branch(file->root, "header"), 14, 14))
        return;
    check_shaders(file);
    XR_BRANCHES (visual, xr_branch(file->root, "visuals"))
        check_level_visual(file, visual, shaders);
    XR_BRANCHES (sector, xr_branch(file->root, "sectors"))
        check_whole_rows(file, xr_branch(sector, "portals"), "portal's number");
    check_portals(file);
    check_lights(file);
    if (file->job->name)
        check_level_geometry(file);
}
