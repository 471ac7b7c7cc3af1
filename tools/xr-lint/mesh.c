/* Checks the meshes of compiled models (.ogf), and the textures and shader of a material in any
 * format. A progressive mesh has several levels of detail, each a window into its indices. */
#include "lint.h"

#include "formats/ogf.h"

size_t check_textures(lint *file, const xr_node *material)
{
    size_t count = 0;
    XR_RECORDS (list, material, "texture") {
        size_t longest = 0;
        for (xr_text rest = xr_text_of(list->text); rest.data;) {
            const size_t size = xr_next_piece(&rest, ',').size;
            longest = xr_max(longest, size);
            count += size > 0;
        }
        if (check_fits(file, list, "name of the texture", longest, XR_TEXTURE_BUFFER))
            check_length(file, list, XR_NAME_BUFFER);
    }
    return count;
}

void check_material(lint *file, const xr_node *material, bool has_bones)
{
    const xr_node *const shader = xr_record(material, "shader");
    const size_t count = check_textures(file, material);
    if (!shader || !shader->text[0]) {
        /* xr-object2ogf gives such a surface a shader. */
        report(file, "no_material", !is_format(file, "object"), material,
               "the shader has no name, so the game aborts; name one, such as models\\model");
        return;
    }
    check_length(file, shader, XR_NAME_BUFFER);
    const size_t needed = check_shader(file, shader);
    if (count == 0)
        REPORT(file, "no_texture", material,
               "no texture is named, so the faces are drawn black; name one");
    if (needed > xr_max(count, 1))
        report(file, "light_map", !has_bones, shader,
               "the shader `%s` is for light-mapped level geometry and needs %zu textures, so with "
               "static lighting the game aborts; use one without a light map, such as %s",
               escaped(file, shader->text), needed,
               is_format(file, "level") ? "def_shaders\\def_vertex" : "models\\model");
}

void check_windows(lint *file, const xr_node *owner, const xr_node *windows)
{
    if (!windows)
        REPORT(file, "window_range", owner,
               "the mesh is progressive, but has no level of detail (window), so the game crashes; "
               "compile it again");
    else if (xr_cell(windows, 0, 1) == 0)
        WARN(file, "window_range", windows,
             "the finest level of detail has no triangles, so the mesh vanishes up close; compile "
             "it again");
    for (size_t row = 0; windows && row < windows->count; row++) {
        const uint32_t offset = xr_u32(xr_row(windows, row));
        if (offset % 3 != 0) {
            WARN(file, "window_range", windows,
                 "window %zu starts at index %u, within a triangle, so the game joins the wrong "
                 "vertices; start it at a multiple of 3",
                 row, offset);
            return;
        }
    }
}

static void check_static_layout(lint *file, const xr_node *vertices)
{
    const bool has_normals = xr_column_named(vertices->shape, "nx") != NULL;
    if (strcmp(xr_get_string(vertices->parent, "layout"), "fvf") != 0)
        REPORT(file, "vertex_format", vertices,
               "the mesh has no bones, but its vertices have weights, so the game misreads them; "
               "export the model again from its source");
    else if (!has_normals || !xr_column_named(vertices->shape, "u"))
        WARN(file, "vertex_format", vertices,
             "the vertices have no %s, which the shaders of models need; export the model again "
             "from its source",
             has_normals ? "UVs" : "normals");
}

/* Returns the number of weights that a vertex has, or 0 if the game knows no such layout. */
static size_t check_skinned_layout(lint *file, const xr_node *branch)
{
    const xr_game *const game = file->game;
    const char *const layout = xr_get_string(branch, "layout");
    const int32_t weights = 1 + xr_word_index("link1,link2,link3,link4", xr_text_of(layout));
    if (weights == 0)
        REPORT(file, "vertex_format", branch,
               "the vertices have the layout %s, on which the game aborts in a skinned mesh; "
               "export the model again from its source",
               layout);
    else if ((size_t)weights > game->most_weights)
        REPORT(file, "vertex_weights", branch,
               "the vertices have %d weights, and %s aborts on more than %zu; " PORTING_MODEL,
               weights, game->name, game->most_weights, game->name);
    else if (!game->reads_short_vertex_tags && strcmp(xr_get_string(branch, "tag"), "short") == 0)
        REPORT(file, "vertex_format", branch,
               "the count of weights in a vertex is stored as %d (tag short), "
               "but %s knows that count only as 0x%x (tag long), and aborts; " PORTING_MODEL,
               weights, game->name, xr_long_vertex_tag((size_t)weights), game->name);
    return (size_t)weights;
}

/* The last weight is not stored: it is 1 minus the others. */
static void check_weights(lint *file, const xr_node *vertices, size_t count)
{
    const float slack = 0.1F; /* real weights add up to as much as 1.02 */
    const xr_column *const first =
        xr_column_named(vertices->shape, count == 2 ? "weight1" : "weight0");
    for (size_t row = 0; first && row < vertices->count; row++) {
        const uint8_t *const at = xr_row(vertices, row) + first->offset;
        float left = 1;
        for (size_t i = 0; i + 1 < count; i++) {
            const float weight = xr_f32(at + i * sizeof(float));
            left -= weight;
            if (weight >= -slack && left >= -slack)
                continue;
            REPORT(file, "vertex_range", vertices,
                   "vertex %zu: %s is %g, so its faces are misdrawn; give it weights from 0 to 1 "
                   "that add up to at most 1",
                   row, first[i].name, (double)weight);
            return;
        }
    }
}

static void check_skinned_mesh(lint *file, const xr_node *mesh, const xr_node *vertices)
{
    const size_t weights = check_skinned_layout(file, vertices->parent);
    const size_t triangles = xr_full_detail(mesh).triangles;
    if (triangles > XR_MOST_SKINNED_TRIANGLES)
        REPORT(file, "triangle_count", xr_branch(mesh, "indices"),
               "there are %zu triangles, and hits and decals reach only the first %d; split "
               "the mesh between two materials",
               triangles, XR_MOST_SKINNED_TRIANGLES + 1);
    check_weights(file, vertices, weights);
}

xr_extent check_mesh(lint *file, const xr_node *mesh)
{
    const int64_t type = type_of(mesh);
    const xr_node *const vertices = xr_record(xr_branch(mesh, "vertices"), "vertex");
    const xr_node *const material = xr_branch(mesh, "material");
    const size_t most = (size_t)XR_MOST_VERTICES - is_progressive(type);
    if (xr_record(material, "shader"))
        check_material(file, material, is_skinned(type));
    else
        REPORT(file, "no_material", mesh,
               "the mesh has no material, so the game crashes when it draws it; give it a texture "
               "and a shader");
    if (!vertices || !xr_record(xr_branch(mesh, "indices"), "triangle")) {
        REPORT(file, "empty_mesh", mesh,
               "the mesh has no %s, and the game cannot make an empty buffer; remove the mesh",
               vertices ? "triangles" : "vertices");
        return XR_NO_EXTENT;
    }
    if (vertices->count > most)
        WARN(file, "vertex_count", vertices,
             "there are %u vertices, and only the first %zu can be drawn; split the mesh",
             vertices->count, most);
    if (is_progressive(type))
        check_windows(file, mesh, xr_record(xr_branch(mesh, "windows"), "window"));
    else if (xr_record(xr_branch(mesh, "indices"), "index"))
        WARN(file, "index_count", xr_branch(mesh, "indices"),
             "the number of indices is not a multiple of 3, so the last ones are not drawn; "
             "complete their triangle, or delete the index records");
    if (is_skinned(type))
        check_skinned_mesh(file, mesh, vertices);
    else
        check_static_layout(file, vertices);
    check_vertex_range(file, vertices, "nx", 3, XR_NORMAL_REACH);
    check_vertex_range(file, vertices, "u", 2,
                       is_skinned(type) ? XR_SKINNED_UV_REACH : XR_WORLD_REACH);
    return check_positions(file, vertices, is_skinned(type) ? XR_SKINNED_REACH : XR_WORLD_REACH);
}
