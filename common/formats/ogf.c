#include "formats/ogf.h"

#include "formats/omf.h"
#include "formats/shared_layouts.h"
#include "record/chunk.h"

static void header(xr_io *io);

static void material(xr_io *io)
{
    xr_asset(io, "texture");
    xr_asset(io, "shader");
}

static void children(xr_io *io)
{
    xr_numbered_chunks(io, xr_visual);
}

static void child_links(xr_io *io)
{
    const size_t short_size = 4 + (size_t)2 * xr_peek(io, 0);
    const bool is_short =
        xr_unusual_layout(io, "short", short_size > 4 && xr_bytes_ahead(io).size == short_size);
    xr_table(io, "visual", is_short ? "u16" : "u32", xr_counted(io, XR_U32));
}

static void description_in(xr_io *io, size_t time_width)
{
    xr_string(io, "source_file");
    xr_string(io, "builder");
    xr_field(io, "build_time", time_width ? "u64" : "u32");
    xr_authors(io, time_width);
}

static void description(xr_io *io)
{
    xr_try_layouts(io, XR_TIME_WIDTHS, description_in);
}

static void lod(xr_io *io)
{
    if (xr_unusual_layout(io, "embedded",
                          xr_bytes_ahead(io).size >= 8 && (xr_peek(io, 0) & INT32_MAX) == 0))
        children(io);
    else
        xr_string_line(io, "lod_ref", true);
}

static void vertex_range(xr_io *io)
{
    xr_field(io, "vertex_range", "u32 buffer first count");
}

static void index_range(xr_io *io)
{
    xr_field(io, "index_range", "u32 buffer first count");
}

static void geometry(xr_io *io)
{
    vertex_range(io);
    index_range(io);
}

static void fast_path(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {21, "geometry", geometry, 0},
        {6, "windows", xr_lod_windows, XR_COMPRESSIBLE},
        {0},
    };
    xr_chunks(io, chunks);
}

static void window_set(xr_io *io)
{
    xr_field(io, "window_set", "u32");
}

static void impostor(xr_io *io)
{
    enum { CORNERS = 8 * 4, OLD_SIZE = CORNERS * 24 };
    const bool old = xr_unusual_layout(io, "no_sun", xr_bytes_ahead(io).size == OLD_SIZE);
    xr_table(io, "vertex",
             old ? "f32 x y z u v u8 blue green red hemi"
                 : "f32 x y z u v u8 blue green red hemi sun pad0 pad1 pad2",
             xr_exactly(CORNERS));
}

static void tree(xr_io *io)
{
    const bool old = xr_unusual_layout(io, "no_sun", xr_bytes_ahead(io).size == 96);
    const char *const light = old ? "f32 red green blue hemi" : "f32 red green blue hemi sun";
    xr_field(io, "matrix", XR_MATRIX);
    xr_field(io, "light_scale", light);
    xr_field(io, "light_bias", light);
}

static void collision_vertices(xr_io *io)
{
    xr_table(io, "vertex", XR_VEC3, xr_to_end());
}

static void collision_indices(xr_io *io)
{
    xr_table(io, "triangle", "u32 a b c", xr_to_end());
}

static const xr_chunk version_4[] = {
    {1, "header", header, XR_READ_FIRST | XR_MANDATORY},
    {2, "material", material, 0},
    {3, "vertices", xr_visual_vertices, 0},
    {4, "indices", xr_index_buffer, 0},
    {6, "windows", xr_lod_windows, XR_COMPRESSIBLE},
    {7, "vertex_container", vertex_range, 0},
    {8, "index_container", index_range, 0},
    {9, "children", children, XR_COMPRESSIBLE},
    {10, "child_links", child_links, 0},
    {11, "impostor", impostor, 0},
    {12, "tree", tree, 0},
    {13, "bones", xr_visual_bones, XR_SKELETAL},
    {14, "motion_keys", NULL, XR_COMPRESSIBLE | XR_SKELETAL},
    {15, "params", xr_motion_params, XR_COMPRESSIBLE | XR_SKELETAL},
    {16, "ik", NULL, XR_COMPRESSIBLE | XR_SKELETAL},
    {17, "userdata", xr_long_text, XR_COMPRESSIBLE},
    {18, "description", description, XR_GAME_IGNORES},
    {19, "motion_refs_soc", xr_motion_refs_soc, 0},
    {20, "window_container", window_set, 0},
    {21, "geometry", geometry, 0},
    {22, "fast_path", fast_path, XR_COMPRESSIBLE},
    {23, "lod", lod, XR_COMPRESSIBLE},
    {24, "motion_refs", xr_motion_refs, 0},
    {25, "collision_vertices", collision_vertices, XR_GAME_IGNORES},
    {26, "collision_indices", collision_indices, XR_GAME_IGNORES},
    {0},
};

static void material_link(xr_io *io)
{
    xr_field(io, "texture_id", "u32");
    xr_field(io, "shader_id", "u32");
}

static void child_files(xr_io *io)
{
    XR_ENTRIES (io, "child_file", xr_counted(io, XR_U32))
        xr_asset(io, "child_file");
}

static void coarsest(xr_io *io)
{
    xr_field(io, "min_vertices", "u32");
    xr_field(io, "min_indices", "u32");
}

static void split_rows(xr_io *io)
{
    xr_table(io, "split", "u16 source_vertex u8 new_triangles fix_count", xr_to_end());
}

static void fix_rows(xr_io *io)
{
    xr_table(io, "fix", "u16", xr_counted(io, XR_U32));
}

static void vertex_splits(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {1, "min_vertices", coarsest, XR_NO_BRANCH},
        {2, "split", split_rows, XR_NO_BRANCH},
        {3, "fix", fix_rows, XR_NO_BRANCH},
        {0},
    };
    xr_chunks(io, chunks);
}

/* In a level, a LOD is no whole visual but only a mesh. */
static void whole_or_bare_lod(xr_io *io)
{
    static const xr_chunk bare[] = {
        {10, "vertex_container", vertex_range, 0},
        {8, "indices", xr_index_buffer, 0},
        {0},
    };
    const xr_bytes bytes = xr_bytes_ahead(io);
    if (xr_unusual_layout(io, "bare", !xr_top_chunk(bytes, 1).data && xr_top_chunk(bytes, 10).data))
        xr_chunks(io, bare);
    else
        xr_visual(io);
}

static void lods(xr_io *io)
{
    xr_numbered_chunks(io, whole_or_bare_lod);
}

/* The header is the first row here too, so that it still counts as read after the table is
 * switched. */
static const xr_chunk version_3[] = {
    {1, "header", header, XR_READ_FIRST},
    {2, "material", material, 0},
    {3, "material_link", material_link, 0},
    {5, "child_files", child_files, 0},
    {6, "box", xr_box, 0},
    {7, "vertices", xr_visual_vertices, 0},
    {8, "indices", xr_index_buffer, 0},
    {9, "vertex_splits", vertex_splits, XR_COMPRESSIBLE},
    {10, "vertex_container", vertex_range, 0},
    {11, "sphere", xr_sphere, 0},
    {12, "child_links", child_links, 0},
    {13, "bones", xr_visual_bones, XR_SKELETAL},
    {14, "old_motion_keys", NULL, XR_COMPRESSIBLE | XR_SKELETAL},
    {16, "lods", lods, XR_COMPRESSIBLE},
    {17, "children", children, XR_COMPRESSIBLE},
    {18, "old_params", xr_old_motion_params, XR_COMPRESSIBLE | XR_SKELETAL},
    {19, "index_container", index_range, 0},
    {20, "params", xr_motion_params_v3, XR_COMPRESSIBLE | XR_SKELETAL},
    {21, "impostor", impostor, 0},
    {22, "tree", tree, 0},
    {23, "ik_a", NULL, XR_COMPRESSIBLE | XR_SKELETAL},
    {24, "userdata", xr_long_text, XR_COMPRESSIBLE},
    {25, "ik_b", NULL, XR_COMPRESSIBLE | XR_SKELETAL},
    {26, "motion_keys", NULL, XR_COMPRESSIBLE | XR_SKELETAL},
    {27, "description", description, XR_GAME_IGNORES},
    {28, "ik", NULL, XR_COMPRESSIBLE | XR_SKELETAL},
    {29, "motion_refs_soc", xr_motion_refs_soc, 0},
    {0},
};

static const xr_chunk version_2[] = {
    {1, "header", header, XR_READ_FIRST},
    {3, "material_link", material_link, 0},
    {6, "box", xr_box, 0},
    {8, "indices", xr_index_buffer, 0},
    {11, "vertex_container", vertex_range, 0},
    {12, "sphere", xr_sphere, 0},
    {13, "child_links", child_links, 0},
    {0},
};

static void expect_chunks(xr_io *io, int64_t type)
{
    const bool is_skeleton = type == XR_OGF_SKELETON_ANIM || type == XR_OGF_SKELETON_RIGID;
    const bool is_group = is_skeleton || type == XR_OGF_HIERARCHY || type == XR_OGF_LOD;
    const bool is_linked = xr_has_chunk(io, 21) || xr_has_chunk(io, 7);
    if (is_group && !xr_has_chunk(io, 9) && !xr_has_chunk(io, 10))
        xr_report_missing_chunk(io,
                                "this type of model needs the chunk `children`, which is missing");
    if (is_skeleton && !xr_has_chunk(io, 13))
        xr_report_missing_chunk(io, "this type of model needs the chunk `bones`, which is missing");
    if (!is_group && !is_linked && !(xr_has_chunk(io, 3) && xr_has_chunk(io, 4)))
        xr_report_missing_chunk(
            io, "this type of model needs the chunks `vertices` and `indices`, and one is missing");
    if ((type == XR_OGF_PROGRESSIVE || type == XR_OGF_SKINNED_PROGRESSIVE) && !xr_has_chunk(io, 6))
        xr_report_missing_chunk(io,
                                "this type of model needs the chunk `windows`, which is missing");
}

static void header(xr_io *io)
{
    static const xr_chunk unknown_version[] = {{0}};
    xr_visual_header *const visual = xr_context(io);
    const bool is_first = visual->version == 0;
    const int64_t version = xr_field(io, "version", "u8");
    const bool is_2 = version == 2 && visual->is_in_old_level;
    if (is_first && version != 4 && !xr_stopped(io))
        xr_switch_chunks(io, version == 3 ? version_3 : is_2 ? version_2 : unknown_version);
    if (version != 3 && version != 4 && !is_2)
        xr_reject(io, "version %d is not one of 3 and 4", (int)version);

    const int64_t type =
        xr_field(io, "type",
                 version == 4 ? "u8 "
                                "=normal,hierarchy,progressive,skeleton_anim,skinned_progressive,"
                                "skinned_plain,lod,tree_plain,particle_effect,particle_group,"
                                "skeleton_rigid,tree_progressive,fluid_volume"
                              : "u8 "
                                "=normal,hierarchy,progressive,skinned_progressive,skeleton_anim,,"
                                "detail_patch,skinned_plain,cached,particle,progressive_lods,lod,"
                                "tree,particle_effect,particle_group,skeleton_rigid");
    xr_field(io, "shader_id", "u16");
    if (is_first)
        *visual = (xr_visual_header){version, type, visual->is_in_old_level};
    if (version == 4) {
        xr_box(io);
        xr_sphere(io);
        expect_chunks(io, type);
    }
}

void xr_visual(xr_io *io)
{
    xr_chunks_with_context(io, version_4, &(xr_visual_header){0});
}

void xr_old_level_visual(xr_io *io)
{
    xr_chunks_with_context(io, version_4, &(xr_visual_header){.is_in_old_level = true});
}

static bool recognise(xr_bytes bytes)
{
    const xr_bytes head = xr_top_chunk(bytes, 1);
    return (head.size == 44 && head.data[0] == 4) || (head.size == 4 && head.data[0] == 3);
}

xr_index_span xr_full_detail(const xr_node *mesh)
{
    const xr_node *const windows = xr_record(xr_branch(mesh, "windows"), "window");
    if (windows)
        return (xr_index_span){(size_t)xr_cell(windows, 0, 0), (size_t)xr_cell(windows, 0, 1)};
    return (xr_index_span){0, xr_count_rows(xr_branch(mesh, "indices"), "triangle")};
}

const xr_node *xr_finest_lod(const xr_node *visual)
{
    const xr_node *finest = NULL;
    XR_BRANCHES (level, xr_branch(visual, "lods"))
        finest = level;
    return finest;
}

static void add_meshes(const xr_node *visual, xr_summary *summary)
{
    if (xr_branch(visual, "vertices")) {
        summary->meshes++;
        summary->vertices += (int64_t)xr_count_rows(xr_branch(visual, "vertices"), "vertex");
        summary->triangles += (int64_t)xr_full_detail(visual).triangles;
    }
    if (xr_finest_lod(visual))
        add_meshes(xr_finest_lod(visual), summary);
    XR_BRANCHES (child, xr_branch(visual, "children"))
        add_meshes(child, summary);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (!xr_branch(root, "header"))
        return;
    *summary = (xr_summary){.version = xr_get_integer(xr_branch(root, "header"), "version"),
                            .bones = (int64_t)xr_count_branches(xr_branch(root, "bones")),
                            .motions = (int64_t)xr_count_branches(xr_branch(root, "motions"))};
    add_meshes(root, summary);
}

static bool is_animated(const xr_node *model)
{
    const xr_node *const head = xr_branch(model, "header");
    return xr_get_integer(head, "version") != 4 ||
           xr_get_integer(head, "type") == XR_OGF_SKELETON_ANIM;
}

static void list_references(const xr_reference_visitor *visitor, const xr_node *root)
{
    xr_refer_as_model(visitor, root, XR_REF_LOD, is_animated);
}

XR_FORMAT(ogf, ".ogf", recognise, .layout = xr_visual, .kind = XR_KIND_COMPILED_MODEL,
          .check = xr_check_visual, .summarise = summarise, .list_references = list_references,
          .list_numbered = xr_list_numbered_in_compiled_model);
