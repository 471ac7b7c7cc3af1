/* Finds the mesh and the material of a level's visual, in any version. */
#include "formats/level.h"

#include "formats/ogf.h"

int64_t xr_level_version(const xr_node *root)
{
    const xr_node *const header = xr_branch(root, "header");
    return xr_record(header, "version") ? xr_get_integer(header, "version") : XR_LEVEL_VERSION;
}

xr_node *xr_vertex_buffers_of(const xr_node *root)
{
    xr_node *const declared = xr_branch(root, "vertex_buffers");
    return declared ? declared : xr_branch(root, "fvf_buffers");
}

/* A child comes before its parent, so one pass backwards reaches all. */
uint32_t *xr_sectors_of_visuals(xr_arena *arena, const xr_node *root, xr_nodes visuals)
{
    uint32_t *const sectors = XR_NEW(arena, uint32_t, visuals.count);
    for (size_t i = 0; i < visuals.count; i++)
        sectors[i] = XR_NO_SECTOR;
    uint32_t number = 0;
    XR_BRANCHES (sector, xr_branch(root, "sectors")) {
        const size_t top = (size_t)xr_get_integer(sector, "visual");
        if (top < visuals.count)
            sectors[top] = number;
        number++;
    }
    for (size_t i = visuals.count; i-- > 0;) {
        const xr_node *const links =
            xr_record(xr_branch(visuals.items[i], "child_links"), "visual");
        for (size_t link = 0; links && link < links->count; link++)
            if ((size_t)xr_cell(links, link, 0) < i)
                sectors[xr_cell(links, link, 0)] = sectors[i];
    }
    return sectors;
}

xr_visual_mesh xr_mesh_of_visual(const xr_node *visual)
{
    const xr_node *const finest = xr_finest_lod(visual), *const mesh = finest ? finest : visual;
    const xr_node *const geometry = xr_branch(mesh, "geometry");
    const xr_node *const vertex_range =
        xr_record(geometry ? geometry : xr_branch(mesh, "vertex_container"), "vertex_range");
    const xr_node *const index_range =
        xr_record(geometry ? geometry : xr_branch(mesh, "index_container"), "index_range");
    return (xr_visual_mesh){vertex_range, index_range,
                            vertex_range ? NULL : xr_branch(mesh, "vertices"),
                            index_range ? NULL : xr_branch(mesh, "indices")};
}

int64_t xr_visual_vertex_count(const xr_node *visual)
{
    const xr_visual_mesh mesh = xr_mesh_of_visual(visual);
    return mesh.vertex_range ? xr_cell(mesh.vertex_range, 0, 2)
                             : (int64_t)xr_count_rows(mesh.vertices, "vertex");
}

int64_t xr_level_triangles(xr_arena *arena, const xr_node *root, const xr_node *geom)
{
    const xr_nodes sets =
        geom ? xr_list_branches(arena, xr_branch(geom, "window_sets")) : (xr_nodes){0};
    int64_t triangles = 0;
    XR_BRANCHES (visual, xr_branch(root, "visuals")) {
        const xr_node *const container = xr_branch(visual, "window_container");
        const xr_node *const set =
            container ? xr_node_at(sets, (size_t)xr_get_integer(container, "window_set"))
                      : xr_branch(visual, "windows");
        const xr_node *const windows = xr_record(set, "window");
        if (container && !windows)
            return XR_NOT_APPLICABLE;
        const xr_visual_mesh mesh = xr_mesh_of_visual(visual);
        triangles += windows            ? xr_cell(windows, 0, 1)
                     : mesh.index_range ? xr_cell(mesh.index_range, 0, 2) / 3
                                        : (int64_t)xr_count_rows(mesh.indices, "triangle");
    }
    return triangles;
}

xr_node *xr_shader_list_of(const xr_node *root)
{
    xr_node *const strings = xr_branch(root, "strings");
    return strings ? strings : xr_branch(root, "shaders");
}

const xr_node *xr_texture_list_of(const xr_node *root)
{
    const xr_node *const lists = xr_branch(root, "texture_lists");
    return lists ? lists : xr_shader_list_of(root);
}

xr_level_names xr_names_of_level(xr_arena *arena, const xr_node *root)
{
    return (xr_level_names){arena, xr_level_version(root),
                            xr_list_branches(arena, xr_shader_list_of(root)),
                            xr_list_branches(arena, xr_texture_list_of(root))};
}

xr_material_ids xr_material_of_visual(const xr_node *visual)
{
    const xr_node *const link = xr_branch(visual, "material_link");
    const size_t shader =
        (size_t)xr_get_integer(link ? link : xr_branch(visual, "header"), "shader_id");
    return (xr_material_ids){shader, link ? (size_t)xr_get_integer(link, "texture_id") : shader};
}

const char *xr_shader_name(const xr_level_names *names, xr_material_ids ids)
{
    const xr_node *const entry = xr_node_at(names->shaders, ids.shader);
    return names->version <= XR_LAST_LEVEL_WITH_STRINGS ? xr_get_string(entry, "string")
                                                        : xr_get_string(entry, "shader");
}

/* In version 4 a list may start with something else, up to a colon. */
static xr_text texture_list(const xr_level_names *names, const xr_node *entry)
{
    const char *const list = xr_get_string(entry, "string");
    const char *const colon = names->version == 4 ? strchr(list, ':') : NULL;
    return xr_text_of(colon ? colon + 1 : list);
}

const char *xr_base_texture_name(const xr_level_names *names, xr_material_ids ids)
{
    const xr_node *const entry = xr_node_at(names->textures, ids.texture);
    if (names->version > XR_LAST_LEVEL_WITH_STRINGS)
        return xr_get_string(entry, "texture");
    xr_text rest = texture_list(names, entry), name = xr_next_piece(&rest, ',');
    if (rest.data && names->version <= XR_LAST_LEVEL_WITH_LIGHT_MAP_FIRST)
        name = xr_next_piece(&rest, ',');
    return xr_copy(names->arena, name.data, name.size);
}

static void mark_texture(const xr_level_names *names, bool *is_texture, int64_t id)
{
    if ((size_t)id < names->textures.count)
        is_texture[id] = true;
}

void xr_refer_to_level_strings(const xr_reference_visitor *visitor, const xr_node *root)
{
    const xr_level_names names = xr_names_of_level(visitor->arena, root);
    const xr_node *const glows = xr_record(xr_branch(root, "glows"), "glow");
    bool *const is_texture = XR_NEW(visitor->arena, bool, names.textures.count);
    XR_BRANCHES (visual, xr_branch(root, "visuals"))
        if (xr_branch(visual, "material_link"))
            mark_texture(&names, is_texture, (int64_t)xr_material_of_visual(visual).texture);
    for (size_t row = 0; glows && row < glows->count; row++)
        mark_texture(&names, is_texture, xr_cell(glows, row, 4));
    for (size_t i = 0; i < names.textures.count; i++) {
        const xr_node *const entry = names.textures.items[i];
        for (xr_text rest = texture_list(&names, entry); is_texture[i] && rest.data;)
            xr_refer(visitor, XR_REF_TEXTURE, XR_REQUIRED, xr_next_piece(&rest, ','),
                     xr_record(entry, "string"));
    }
}
