#include "formats/level.h"

#include "formats/level_parts.h"
#include "formats/ogf.h"
#include "formats/shared_layouts.h"

enum { LAST_WITH_NAME = 10, NAME_SIZE = 124 };

static void header(xr_io *io)
{
    static const xr_chunk unknown_version[] = {{0}};
    const int64_t version = xr_field(io, "version", "u16");
    const xr_chunk *const old = xr_old_level_chunks(version);
    if (version != 13 && version != 14 && !xr_stopped(io)) {
        xr_switch_chunks(io, old ? old : unknown_version);
        if (!old)
            xr_reject(
                io, "version %d is not one of 4, 5 and 8 to 14, so the level is left as raw chunks",
                (int)version);
    }
    xr_field(io, "quality", XR_QUALITY);
    if (version <= LAST_WITH_NAME &&
        !xr_unusual_layout(io, "no_name", xr_bytes_ahead(io).size != NAME_SIZE))
        xr_padded_string(io, "name", NAME_SIZE);
}

static void visuals(xr_io *io)
{
    xr_numbered_chunks(io, xr_visual);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {1, "header", header, XR_READ_FIRST | XR_MANDATORY},
        {2, "shaders", xr_level_shaders, XR_COMPRESSIBLE | XR_MANDATORY},
        {3, "visuals", visuals, XR_COMPRESSIBLE | XR_MANDATORY},
        {4, "portals", xr_level_portals, 0},
        {6, "lights", xr_level_lights, XR_COMPRESSIBLE},
        {7, "glows", xr_level_glows, XR_COMPRESSIBLE},
        {8, "sectors", xr_level_sectors, XR_COMPRESSIBLE | XR_MANDATORY},
        {0},
    };
    xr_chunks(io, chunks);
}

static bool recognise(xr_bytes bytes)
{
    const xr_bytes head = xr_top_chunk(bytes, 1);
    return (head.size == 4 || head.size == 128) && xr_u16(head.data) >= 4 &&
           xr_u16(head.data) <= 14 && xr_top_chunk(bytes, 2).data && xr_top_chunk(bytes, 3).data;
}

/* Returns the record that gives the visual its shader, or NULL. */
static const xr_node *shader_id_of(const xr_node *root, const xr_node *visual)
{
    return xr_record(xr_level_version(root) <= XR_LAST_LEVEL_WITH_STRINGS
                         ? xr_branch(visual, "material_link")
                         : xr_branch(visual, "header"),
                     "shader_id");
}

static void check_range(xr_checker *checker, const xr_node *range, xr_nodes buffers,
                        bool of_indices)
{
    if (!range)
        return;
    const xr_node *const buffer = xr_node_at(buffers, (size_t)xr_cell(range, 0, 0));
    const size_t size = of_indices ? xr_count_indices(buffer) : xr_count_rows(buffer, "vertex");
    const size_t end = (size_t)(xr_cell(range, 0, 1) + xr_cell(range, 0, 2));
    if (end > size)
        xr_report(checker, "geometry_range", range, 0,
                  "the range ends at %zu, but its buffer has %zu entries; correct the range, or "
                  "restore the rows",
                  end, size);
}

static void check_own_geometry(xr_checker *checker, const xr_node *root)
{
    const xr_nodes vertex_buffers = xr_list_branches(checker->arena, xr_vertex_buffers_of(root));
    const xr_nodes index_buffers =
        xr_list_branches(checker->arena, xr_branch(root, "index_buffers"));
    XR_BRANCHES (visual, xr_branch(root, "visuals")) {
        const xr_visual_mesh mesh = xr_mesh_of_visual(visual);
        check_range(checker, mesh.vertex_range, vertex_buffers, false);
        check_range(checker, mesh.index_range, index_buffers, true);
        xr_check_triangles(checker, mesh.indices, (size_t)xr_visual_vertex_count(visual));
    }
    const xr_node *const collision = xr_branch(root, "collision");
    xr_check_triangles(checker, collision, xr_count_rows(collision, "vertex"));
}

static void check(xr_checker *checker, const xr_node *root)
{
    const size_t shader_count = xr_count_branches(xr_shader_list_of(root));
    const size_t texture_count = xr_count_branches(xr_texture_list_of(root));
    const xr_node *const portal_rows = xr_record(xr_branch(root, "portals"), "portal");
    size_t visual_count = 0;
    XR_BRANCHES (visual, xr_branch(root, "visuals")) {
        xr_check_indices(checker, "shader_range", shader_id_of(root, visual), 0, 1, shader_count,
                         "shaders");
        xr_check_indices(checker, "shader_range",
                         xr_record(xr_branch(visual, "material_link"), "texture_id"), 0, 1,
                         texture_count, "lists of textures");
        xr_check_indices(checker, "visual_range",
                         xr_record(xr_branch(visual, "child_links"), "visual"), 0, 1,
                         visual_count++, "visuals before this one");
    }
    XR_BRANCHES (room, xr_branch(root, "sectors")) {
        xr_check_indices(checker, "visual_range", xr_record(room, "visual"), 0, 1, visual_count,
                         "visuals");
        xr_check_indices(checker, "portal_range",
                         xr_record(xr_branch(room, "portals"), "portal_id"), 0, 1,
                         portal_rows ? portal_rows->count : 0, "portals");
    }
    xr_check_indices(checker, "portal_range", portal_rows, 0, 2,
                     xr_count_branches(xr_branch(root, "sectors")), "sectors");
    const xr_node *const glows = xr_record(xr_branch(root, "glows"), "glow");
    const bool has_strings = xr_level_version(root) <= XR_LAST_LEVEL_WITH_STRINGS;
    xr_check_indices(checker, "shader_range", glows, 4 + has_strings, 1, shader_count, "shaders");
    if (has_strings)
        xr_check_indices(checker, "shader_range", glows, 4, 1, texture_count, "lists of textures");
    if (xr_level_version(root) <= XR_LAST_LEVEL_WITH_BUFFERS)
        check_own_geometry(checker, root);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (!xr_branch(root, "header"))
        return;
    summary->version = xr_get_integer(xr_branch(root, "header"), "version");
    summary->meshes = summary->vertices = 0;
    summary->triangles = xr_level_triangles(NULL, root, NULL);
    XR_BRANCHES (visual, xr_branch(root, "visuals")) {
        const int64_t vertices = xr_visual_vertex_count(visual);
        summary->meshes += vertices > 0;
        summary->vertices += vertices;
    }
}

static void list_references(const xr_reference_visitor *visitor, const xr_node *root)
{
    XR_DESCENDANTS(node, root)
    {
        xr_refer_if_texture(visitor, node);
        /* The shaders of terrain and of distant trees load these two without being told to. */
        if (xr_is_string_record(node, "texture")) {
            xr_refer_by_record(visitor, XR_REF_TEXTURE, XR_OPTIONAL, node, "_mask");
            xr_refer_by_record(visitor, XR_REF_TEXTURE, XR_OPTIONAL, node, "_nm");
        }
    }
    const int64_t version = xr_level_version(root);
    if (version <= XR_LAST_LEVEL_WITH_STRINGS)
        xr_refer_to_level_strings(visitor, root);
    if (version > XR_LAST_LEVEL_WITH_BUFFERS) {
        xr_refer(visitor, XR_REF_GEOMETRY, XR_REQUIRED, xr_text_of("level.geom"), root);
        xr_refer(visitor, XR_REF_GEOMETRY, XR_REQUIRED, xr_text_of("level.geomx"), root);
    }
    if (version > XR_LAST_LEVEL_WITH_COLLISION)
        xr_refer(visitor, XR_REF_GEOMETRY, XR_REQUIRED, xr_text_of("level.cform"), root);
}

/* An old level's own buffers. */
static void list_buffers(const xr_list_visitor *visitor, const xr_node *root)
{
    xr_numbered_list vertices = {xr_vertex_buffers_of(root), .what = "vertex buffer"};
    xr_numbered_list indices = {xr_branch(root, "index_buffers"), .what = "index buffer"};
    xr_numbered_list windows = {xr_branch(root, "window_sets"), .what = "window set"};
    XR_DESCENDANTS(node, xr_branch(root, "visuals"))
    {
        if (node->kind == XR_BRANCH) {
            xr_add_number_columns(&vertices, xr_record(node, "vertex_range"), 0, 1);
            xr_add_number_columns(&indices, xr_record(node, "index_range"), 0, 1);
            xr_add_number_columns(&windows, xr_record(node, "window_set"), 0, 1);
        }
    }
    xr_visit_list(visitor, &vertices);
    xr_visit_list(visitor, &indices);
    xr_visit_list(visitor, &windows);
}

static void list_numbered(const xr_list_visitor *visitor, const xr_node *root)
{
    xr_numbered_list shaders = {xr_shader_list_of(root), .what = "shader"};
    xr_numbered_list own_textures = {xr_branch(root, "texture_lists"), .what = "list of textures"};
    xr_numbered_list *const textures = own_textures.items ? &own_textures : &shaders;
    const xr_node *const glows = xr_record(xr_branch(root, "glows"), "glow");
    xr_numbered_list visuals = {xr_branch(root, "visuals"), .what = "visual"};
    const xr_node *const collision = xr_record(xr_branch(root, "collision"), "triangle");
    xr_numbered_list sectors = {
        xr_branch(root, "sectors"), "sector",
        .elsewhere = collision ? NULL : "the sector_id in level.cform must change too"};
    XR_BRANCHES (visual, visuals.items) {
        xr_add_number_columns(&shaders, shader_id_of(root, visual), 0, 1);
        xr_add_number_columns(textures, xr_record(xr_branch(visual, "material_link"), "texture_id"),
                              0, 1);
        xr_add_number_columns(&visuals, xr_record(xr_branch(visual, "child_links"), "visual"), 0,
                              1);
    }
    XR_BRANCHES (sector, sectors.items) {
        xr_add_number_columns(&visuals, xr_record(sector, "visual"), 0, 1);
        xr_add_number_columns(&sectors, xr_record(xr_branch(sector, "occluders"), "occluder"), 0,
                              1);
    }
    xr_add_named_number_columns(&shaders, glows, "shader_id");
    xr_add_named_number_columns(textures, glows, "texture_id");
    xr_add_named_number_columns(&sectors, collision, "sector_id");
    xr_add_number_columns(&sectors, xr_record(xr_branch(root, "portals"), "portal"), 0, 2);
    xr_visit_list(visitor, &shaders);
    xr_visit_list(visitor, &visuals);
    xr_visit_list(visitor, &sectors);
    xr_visit_list(visitor, &own_textures);
    if (xr_vertex_buffers_of(root))
        list_buffers(visitor, root);
}

XR_FORMAT(level, "level", recognise, .layout = layout, .kind = XR_KIND_LEVEL, .check = check,
          .summarise = summarise, .list_references = list_references,
          .list_numbered = list_numbered);
