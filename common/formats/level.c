#include "formats/level.h"

#include "formats/ogf.h"
#include "formats/shared_layouts.h"

static void header(xr_io *io)
{
    static const xr_chunk unknown_version[] = {{0}};
    const int64_t version = xr_field(io, "version", "u16");
    if (version != 13 && version != 14 && !xr_stopped(io)) {
        xr_switch_chunks(io, unknown_version);
        xr_reject(io, "version %d is not one of 13 and 14, so the level is left as raw chunks",
                  (int)version);
    }
    xr_field(io, "quality", XR_QUALITY);
}

static void shaders(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        xr_asset_list(io, "shader", "texture");
}

static void visuals(xr_io *io)
{
    xr_numbered_chunks(io, xr_visual);
}

static void portals(xr_io *io)
{
    xr_table(io, "portal",
             "u16 front back @76 u32 points @4 " XR_FACE " x3 y3 z3 x4 y4 z4 x5 y5 z5",
             xr_to_end());
}

static void lights(xr_io *io)
{
    XR_ITEMS (io, xr_given((uint32_t)(xr_bytes_ahead(io).size / 108))) {
        xr_field(io, "controller", "u32 =hemisphere,sun,static");
        xr_field(io, "light_type", XR_LIGHT_TYPE);
        xr_field(io, "color", XR_COLOUR);
        xr_field(io, "specular", XR_COLOUR);
        xr_field(io, "ambient", XR_COLOUR);
        xr_field(io, "position", XR_VEC3);
        xr_field(io, "direction", XR_VEC3);
        xr_field(io, "range", "f32");
        xr_field(io, "cone_falloff", "f32");
        xr_field(io, "attenuation", XR_ATTENUATION);
        xr_field(io, "inner_cone", "f32");
        xr_field(io, "cone", "f32");
    }
}

static void glows(xr_io *io)
{
    xr_table(io, "glow", "f32 x y z radius u16 shader_id", xr_to_end());
}

static void sector_portals(xr_io *io)
{
    xr_table(io, "portal_id", "u16", xr_to_end());
}

static void sector(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(2, "visual", "u32", XR_MANDATORY),
        {1, "portals", sector_portals, 0},
        {0},
    };
    xr_chunks(io, chunks);
}

static void sectors(xr_io *io)
{
    xr_numbered_chunks(io, sector);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {1, "header", header, XR_READ_FIRST | XR_MANDATORY},
        {2, "shaders", shaders, XR_COMPRESSIBLE | XR_MANDATORY},
        {3, "visuals", visuals, XR_COMPRESSIBLE | XR_MANDATORY},
        {4, "portals", portals, 0},
        {6, "lights", lights, XR_COMPRESSIBLE},
        {7, "glows", glows, XR_COMPRESSIBLE},
        {8, "sectors", sectors, XR_COMPRESSIBLE | XR_MANDATORY},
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

static void check(xr_checker *checker, const xr_node *root)
{
    const size_t shader_count = xr_count_branches(xr_branch(root, "shaders"));
    const xr_node *const portal_rows = xr_record(xr_branch(root, "portals"), "portal");
    size_t visual_count = 0;
    XR_BRANCHES (visual, xr_branch(root, "visuals")) {
        xr_check_indices(checker, "shader_range",
                         xr_record(xr_branch(visual, "header"), "shader_id"), 0, 1, shader_count,
                         "shaders");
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
    xr_check_indices(checker, "shader_range", xr_record(xr_branch(root, "glows"), "glow"), 4, 1,
                     shader_count, "shaders");
}

/* How much of a buffer a visual takes; version 13 may say it in a chunk of its own. */
static int64_t range_size(const xr_node *visual, const char *key, const char *old_chunk)
{
    const xr_node *const geometry = xr_branch(visual, "geometry");
    const xr_node *const range = xr_record(geometry ? geometry : xr_branch(visual, old_chunk), key);
    return range ? xr_cell(range, 0, 2) : 0;
}

int64_t xr_level_triangles(const xr_node *root, const xr_tree *geom)
{
    const xr_nodes sets =
        geom ? xr_list_branches(geom->arena, xr_branch(geom->root, "window_sets")) : (xr_nodes){0};
    int64_t triangles = 0;
    XR_BRANCHES (visual, xr_branch(root, "visuals")) {
        const xr_node *const container = xr_branch(visual, "window_container");
        const xr_node *const set =
            container ? xr_node_at(sets, (size_t)xr_get_integer(container, "window_set"))
                      : xr_branch(visual, "windows");
        const xr_node *const windows = xr_record(set, "window");
        if (container && !windows)
            return XR_NOT_APPLICABLE;
        triangles += windows ? xr_cell(windows, 0, 1)
                             : range_size(visual, "index_range", "index_container") / 3;
    }
    return triangles;
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (!xr_branch(root, "header"))
        return;
    summary->version = xr_get_integer(xr_branch(root, "header"), "version");
    summary->meshes = summary->vertices = 0;
    summary->triangles = xr_level_triangles(root, NULL);
    XR_BRANCHES (visual, xr_branch(root, "visuals")) {
        const int64_t vertices = range_size(visual, "vertex_range", "vertex_container");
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
    xr_refer(visitor, XR_REF_GEOMETRY, XR_REQUIRED, xr_text_of("level.geom"), root);
    xr_refer(visitor, XR_REF_GEOMETRY, XR_REQUIRED, xr_text_of("level.geomx"), root);
    xr_refer(visitor, XR_REF_GEOMETRY, XR_REQUIRED, xr_text_of("level.cform"), root);
}

static void list_numbered(const xr_list_visitor *visitor, const xr_node *root)
{
    xr_numbered_list shaders = {xr_branch(root, "shaders"), .what = "shader"};
    xr_numbered_list visuals = {xr_branch(root, "visuals"), .what = "visual"};
    xr_numbered_list sectors = {xr_branch(root, "sectors"), "sector",
                                .elsewhere = "the sector_id in level.cform must change too"};
    XR_BRANCHES (visual, visuals.items) {
        xr_add_number_columns(&shaders, xr_record(xr_branch(visual, "header"), "shader_id"), 0, 1);
        xr_add_number_columns(&visuals, xr_record(xr_branch(visual, "child_links"), "visual"), 0,
                              1);
    }
    XR_BRANCHES (sector, sectors.items)
        xr_add_number_columns(&visuals, xr_record(sector, "visual"), 0, 1);
    xr_add_named_number_columns(&shaders, xr_record(xr_branch(root, "glows"), "glow"), "shader_id");
    xr_add_number_columns(&sectors, xr_record(xr_branch(root, "portals"), "portal"), 0, 2);
    xr_visit_list(visitor, &shaders);
    xr_visit_list(visitor, &visuals);
    xr_visit_list(visitor, &sectors);
}

XR_FORMAT(level, "level", recognise, .layout = layout, .kind = XR_KIND_LEVEL, .check = check,
          .summarise = summarise, .list_references = list_references,
          .list_numbered = list_numbered);
