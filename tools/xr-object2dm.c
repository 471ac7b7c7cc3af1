/* xr-object2dm compiles a source model to a detail model (.dm), the game's format for grass and
 * rain splashes: one mesh with one material, and no normals or bones. */
#include "convert/converter.h"
#include "model/compile.h"
#include "model/read.h"

typedef struct {
    float min_scale, max_scale;
    bool no_waving;
} settings;

typedef struct {
    xr_vec3 position;
    float u, v;
} corner;

static bool add_geometry(xr_job *job, xr_tree *tree, const xr_model *model, xr_warnings *warnings)
{
    size_t faces = 0, vertices = 0, count = 0; /* `count` is of the corners that are kept */
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        faces += mesh->triangle_count;
    corner *const corners = XR_NEW(job->arena, corner, 3 * faces);
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        for (size_t face = 0; face < mesh->triangle_count; face++) {
            corner *const own = &corners[count];
            for (size_t i = 0; i < 3; i++) {
                const xr_vertex *const vertex = &mesh->vertices[mesh->indices[3 * face + i]];
                own[i] = (corner){vertex->position, vertex->u, vertex->v};
            }
            count += xr_is_triangle(own[0].position, own[1].position, own[2].position) ? 3 : 0;
        }
    }
    const uint32_t *const firsts =
        xr_find_first_equal_keys(job->arena, corners, sizeof(corner), count);
    uint16_t *const indices = XR_NEW(job->arena, uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = firsts[i] == i ? (uint16_t)vertices : indices[firsts[i]];
        if (firsts[i] == i)
            corners[vertices++] = corners[i];
    }
    if (vertices >= XR_MOST_VERTICES)
        return xr_fail(&job->error,
                       "%zu vertices are past the limit of %d for a .dm; simplify the mesh",
                       vertices, XR_MOST_VERTICES - 1);
    xr_add_table(tree, tree->root, "vertex", "f32 x y z u v", corners, vertices);
    xr_add_table(tree, tree->root, "triangle", XR_TRIANGLE, indices, count / 3);
    xr_add_warning(warnings, faces - count / 3, "degenerate faces are left out");
    return count > 0 ||
           xr_fail(&job->error, "there is no mesh in it: all %zu faces are degenerate", faces);
}

static bool convert(xr_job *job, xr_file *file)
{
    const settings *const chosen = job->context;
    xr_model model;
    const char *const path = xr_result_path(job, ".dm");
    xr_load(job, file);
    if (!path || !xr_read_model(file, &model, &job->error))
        return false;
    const xr_mesh *const first = model.meshes;
    if (!first)
        return xr_fail(&job->error, "there is no mesh in it; xr-dump -s shows what it has");
    for (const xr_mesh *mesh = first; mesh; mesh = mesh->next)
        if (!xr_same_name(mesh->texture, first->texture) ||
            !xr_same_name(mesh->shader, first->shader))
            return xr_fail(
                &job->error,
                "it has several materials, such as `%s` and `%s`, and a .dm holds one; give all "
                "surfaces one texture and shader with xr-set",
                xr_escaped(job->arena, xr_get_string(first->surface, "name"), XR_AS_STRING),
                xr_escaped(job->arena, xr_get_string(mesh->surface, "name"), XR_AS_STRING));

    xr_tree tree;
    xr_warnings warnings = {0};
    for (const xr_mesh *mesh = first; mesh; mesh = mesh->next)
        if (!xr_check_mesh(job->arena, mesh, &warnings, &job->error))
            return false;
    xr_node *const root = xr_start_records(&tree, job->arena, &xr_dm_format);
    const xr_level_shader *const level = xr_find_level_shader(first->shader);
    const bool is_unusable = !first->shader[0] || (level && level->needs_light_map);
    xr_add_warning(&warnings, is_unusable,
                   "surfaces without a shader, or with one that needs a level's light map, get "
                   "`details\\blend` instead");
    xr_add_string(&tree, root, "shader", XR_ASSET, is_unusable ? "details\\blend" : first->shader);
    xr_add_string(&tree, root, "texture", XR_ASSET, first->texture);
    xr_add_integer(&tree, root, "detail_flags", chosen->no_waving);
    xr_add_floats(&tree, root, "min_scale", &chosen->min_scale, 1);
    xr_add_floats(&tree, root, "max_scale", &chosen->max_scale, 1);
    xr_add_warning(&warnings, model.bone_count, "bones are left out");
    return add_geometry(job, &tree, &model, &warnings) &&
           xr_write_converted(job, path, root, &warnings);
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    const char *least = NULL, *most = NULL, *ignored = NULL;
    xr_tool tool = {
        .name = "xr-object2dm",
        .usage = "[-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [--min-scale X] [--max-scale X] "
                 "[--no-waving] [FILE|DIR...]",
        .summary = "Compile the SDK's .object models to detail models.",
        .example = "xr-object2dm -o splash.dm splash.object",
        .formats = {{&xr_object_format}},
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_CONVERTER(tool),
        {0, "min-scale", "X", "the least random size (default: 0.5)", .text = &least},
        {0, "max-scale", "X", "the greatest random size (default: 2)", .text = &most},
        {0, "no-waving", NULL, "keep it still in the wind", .flag = &chosen.no_waving},
        {0, "game", XR_GAME_NAMES, "no effect: all games have the same format", .text = &ignored},
        {0, "smoothing", XR_GAME_NAMES, "no effect: a .dm has no normals", .text = &ignored},
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    chosen.min_scale = (float)xr_positive_number(&tool, "min-scale", least, 0.5);
    chosen.max_scale = (float)xr_positive_number(&tool, "max-scale", most, 2);
    if (chosen.min_scale > chosen.max_scale)
        xr_usage_error(&tool, "--min-scale (%g) is above --max-scale (%g)",
                       (double)chosen.min_scale, (double)chosen.max_scale);
    return xr_run_tool(&tool, &(xr_work){.on_file = convert, .context = &chosen});
}
