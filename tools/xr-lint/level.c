/* Compiled levels, and whether they fit their geometry. */
#include "lint.h"

#include <inttypes.h>

enum { ENTRY_BUFFER = 512, DIRECTIONAL = 3, MOST_GRASS_MODELS = 63 };

typedef struct {
    lint *file;
    const char *name;
    xr_nodes vertex_buffers, index_buffers, window_sets;
    xr_names checked; /* trees share their ranges */
} geometry;

static void check_shaders(lint *file)
{
    XR_BRANCHES (entry, xr_branch(file->root, "shaders")) {
        const char *const shader = xr_get_string(entry, "shader");
        size_t size = strlen(shader);
        XR_RECORDS (texture, entry, "texture")
            size += 1 + strlen(texture->text);
        if (shader[0] && !xr_record(entry, "texture"))
            REPORT(file, "shader_entry", entry, "`%s` has no texture", shown(file, shader));
        if (size >= ENTRY_BUFFER)
            REPORT(file, "name_length", entry, "the entry has %zu bytes; at most %d fit", size,
                   ENTRY_BUFFER - 1);
    }
}

static void check_portals(lint *file)
{
    const xr_node *const portals = xr_record(xr_branch(file->root, "portals"), "portal");
    for (size_t row = 0; portals && row < portals->count; row++)
        if (xr_cell(portals, row, 2) < 3 || xr_cell(portals, row, 2) > 6)
            xr_report(&file->checker, "portal_points", portals, row,
                      "there are %" PRId64 " points, not 3 to 6", xr_cell(portals, row, 2));
}

static void check_lights(lint *file)
{
    bool has_sun = false;
    XR_BRANCHES (light, xr_branch(file->root, "lights"))
        has_sun |= xr_get_integer(light, "light_type") == DIRECTIONAL;
    if (!has_sun)
        REPORT(file, "no_sun", xr_branch(file->root, "lights"), "no light is directional");
    if (!xr_record(xr_branch(file->root, "glows"), "glow"))
        REPORT(file, "no_glow", xr_branch(file->root, "glows"),
               "there is no glow, so the level does not load with static lighting");
}

/* A range is a buffer's number, a first element and a count. */
static bool fits(geometry *geom, const xr_node *range, const xr_node *buffer, size_t size)
{
    const int64_t end = xr_cell(range, 0, 1) + xr_cell(range, 0, 2);
    if (!buffer)
        REPORT(geom->file, "geometry_range", range, "%s: %s has no buffer %" PRId64, range->key,
               geom->name, xr_cell(range, 0, 0));
    else if ((uint64_t)end > size)
        REPORT(geom->file, "geometry_range", range,
               "%s: it ends at %" PRId64 ", and the buffer in %s at %zu", range->key, end,
               geom->name, size);
    return buffer && (uint64_t)end <= size;
}

static bool is_unchecked(geometry *geom, const xr_node *table, size_t first, size_t count,
                         size_t limit)
{
    const char *const key =
        xr_sprintf(geom->checked.arena, "%p %zu %zu %zu", (const void *)table, first, count, limit);
    xr_named *const entry = key ? xr_names_add(&geom->checked, key) : NULL;
    return entry && entry->value++ == 0;
}

static void check_indices(geometry *geom, const xr_node *range, const xr_node *triangles,
                          int64_t vertices)
{
    const size_t first = (size_t)xr_cell(range, 0, 1), count = (size_t)xr_cell(range, 0, 2);
    if (!triangles || !is_unchecked(geom, triangles, first, count, (size_t)vertices))
        return;
    const size_t end = xr_min(first + count, (size_t)3 * triangles->count);
    for (size_t i = first; i < end; i++) {
        if (xr_u16(triangles->data + 2 * i) < vertices)
            continue;
        REPORT(geom->file, "geometry_range", range,
               "index %u in %s is out of range: there are %" PRId64 " vertices",
               xr_u16(triangles->data + 2 * i), geom->name, vertices);
        return;
    }
}

static void check_windows(geometry *geom, const xr_node *visual, const xr_node *range)
{
    const xr_node *const container = xr_branch(visual, "window_container");
    const xr_node *const set =
        container ? xr_node_at(geom->window_sets, (size_t)xr_get_integer(container, "window_set"))
                  : xr_branch(visual, "windows");
    const xr_node *const windows = xr_record(set, "window");
    if ((container || set) && !windows)
        REPORT(geom->file, "geometry_range", visual, "there are no windows for it");
    if (!windows || !is_unchecked(geom, windows, 0, windows->count, (size_t)xr_cell(range, 0, 2)))
        return;
    for (size_t row = 0; row < windows->count; row++) {
        if (xr_cell(windows, row, 0) + 3 * xr_cell(windows, row, 1) > xr_cell(range, 0, 2)) {
            REPORT(geom->file, "geometry_range", visual, "window %zu ends past its indices", row);
            return;
        }
    }
}

static void check_ranges(geometry *geom, const xr_node *visual)
{
    const xr_node *const vertex_range = xr_record(xr_branch(visual, "geometry"), "vertex_range");
    const xr_node *const index_range = xr_record(xr_branch(visual, "geometry"), "index_range");
    if (!vertex_range || !index_range)
        return;
    const xr_node *const vertices =
        xr_node_at(geom->vertex_buffers, (size_t)xr_cell(vertex_range, 0, 0));
    const xr_node *const indices =
        xr_node_at(geom->index_buffers, (size_t)xr_cell(index_range, 0, 0));
    if (!fits(geom, vertex_range, vertices, xr_count_rows(vertices, "vertex")) ||
        !fits(geom, index_range, indices,
              3 * xr_count_rows(indices, "triangle") + xr_count_rows(indices, "index")))
        return;
    check_indices(geom, index_range, xr_record(indices, "triangle"), xr_cell(vertex_range, 0, 2));
    check_windows(geom, visual, index_range);
}

static void check_against(lint *file, const xr_surroundings *around, const char *name,
                          bool is_fast_path)
{
    xr_job *const job = file->job;
    const xr_reference reference = {.kind = XR_REF_GEOMETRY, .name = name};
    xr_assets found;
    xr_file buffers;
    xr_error cause = {0};
    if (!xr_resolve(around, &reference, job->arena, &found, &job->error) || found.count == 0)
        return;
    if (!xr_load_asset(found.items[0], "geom", job->arena, &buffers, &cause)) {
        REPORT(file, "geometry_range", file->root, "%s", cause.text);
        return;
    }
    const xr_node *const root = buffers.tree.root;
    geometry geom = {file,
                     name,
                     xr_list_branches(job->arena, xr_branch(root, "vertex_buffers")),
                     xr_list_branches(job->arena, xr_branch(root, "index_buffers")),
                     xr_list_branches(job->arena, xr_branch(root, "window_sets")),
                     {.arena = job->arena}};
    XR_BRANCHES (visual, xr_branch(file->root, "visuals"))
        check_ranges(&geom, is_fast_path ? xr_branch(visual, "fast_path") : visual);
}

void check_level(lint *file)
{
    xr_surroundings around = {0};
    if (!check_version(file, xr_branch(file->root, "header"), 14, 14))
        return;
    check_shaders(file);
    check_portals(file);
    check_lights(file);
    if (file->job->name && xr_job_surroundings(file->job, &file->run->gamedata, &around)) {
        check_against(file, &around, "level.geom", false);
        check_against(file, &around, "level.geomx", true);
    }
}

void check_geometry(lint *file)
{
    XR_BRANCHES (chunk, file->root)
        if (xr_record(chunk, "compression") && strcmp(chunk->key, "header") != 0)
            REPORT(file, "geometry_packed", chunk, "the engine streams this chunk as it is stored");
}

void check_details(lint *file)
{
    const xr_node *const models = xr_branch(file->root, "models");
    const size_t count = xr_count_branches(models);
    if (!check_version(file, xr_branch(file->root, "header"), 3, 3))
        return;
    if (count > MOST_GRASS_MODELS)
        REPORT(file, "model_count", models, "there are %zu models; the most is %d", count,
               MOST_GRASS_MODELS);
    if (xr_get_integer(models, "stored_count") > (int64_t)count)
        REPORT(file, "table_length", models, "the header counts %" PRId64 " models; there are %zu",
               xr_get_integer(models, "stored_count"), count);
    XR_BRANCHES (model, models)
        check_detail_model(file, model);
}
