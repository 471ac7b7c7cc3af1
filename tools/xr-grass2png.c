/* xr-grass2png takes a level's grass apart for painting. convert/grass_files.h says into what. */
#include "base/confined.h"
#include "cli/guard.h"
#include "cli/result.h"
#include "convert/grass_files.h"

typedef struct {
    xr_job *job;
    xr_new_file *items;
    size_t count;
    xr_names names;
} folder;

static void add_file(folder *out, const char *name, xr_bytes bytes)
{
    xr_arena *const arena = out->job->arena;
    const xr_new_file file = {xr_join_path(arena, out->job->tool->directory, name),
                              {(uint8_t *)xr_copy(arena, bytes.data, bytes.size), bytes.size}};
    XR_APPEND(arena, *out, file);
    xr_names_add(&out->names, name);
}

static bool add_model(folder *out, const char *stem, const xr_node *model)
{
    xr_job *const job = out->job;
    xr_file packed;
    if (!xr_pack_grass_model(job, model, &packed, &job->error))
        return false;
    add_file(out, xr_sprintf(job->arena, "%s.dm", stem), packed.bytes);
    return true;
}

static void add_picture(folder *out, const char *stem, const xr_slot_grid *grid, size_t model,
                        const xr_image *canvas)
{
    const xr_grass_slot *slot = grid->slots;
    for (size_t row = 0; row < grid->rows; row++)
        for (size_t column = 0; column < grid->columns; column++)
            xr_draw_densities(canvas, column, row, xr_densities_of_model(slot++, model));
    xr_buffer png = {0};
    xr_write_png(&png, canvas);
    add_file(out, xr_sprintf(out->job->arena, "%s.png", stem), xr_contents(&png));
    xr_buffer_free(&png);
}

static size_t count_broken_slots(const xr_slot_grid *grid, size_t model_count)
{
    size_t count = 0;
    for (size_t i = 0; i < grid->columns * grid->rows; i++) {
        const uint16_t *const models = grid->slots[i].models;
        bool is_broken = false;
        for (size_t layer = 0; layer < XR_SLOT_LAYERS; layer++)
            is_broken |=
                models[layer] >= model_count && models[layer] != xr_no_grass_model(grid->version);
        count += is_broken;
    }
    return count;
}

static size_t count_other_models(const folder *out)
{
    const xr_child *child = NULL;
    size_t count = 0;
    xr_list_folder(out->job->arena, out->job->tool->directory, &child, &(xr_error){0});
    for (; child; child = child->next)
        count += xr_has_extension(child->name, ".dm") && !xr_names_find(&out->names, child->name);
    return count;
}

/* The pictures that are in the way may hold hours of painting. */
static bool write_files(const folder *out)
{
    xr_job *const job = out->job;
    for (size_t i = 0; i < out->count; i++)
        if (!xr_stays_under(job->tool->directory, out->items[i].path, &job->error) ||
            !xr_keep_backup(job, out->items[i].path, out->items[i].bytes,
                            "it may have been edited (--overwrite keeps no copy)"))
            return false;
    if (!xr_write_together(job, out->items, out->count))
        return false;
    xr_say_count(job, count_other_models(out),
                 "other .dm files are in the folder, and xr-png2grass would add them to the grass");
    return true;
}

static bool take_apart(xr_job *job, xr_file *file)
{
    if (job->several && (job->from_records || job->run->tasks.count > 1))
        return xr_fail(&job->error, "a folder holds the grass of one level; name one .details");
    xr_slot_grid grid;
    xr_decode_file(file, job->arena);
    if (!xr_read_grass_grid(file, &grid, &job->error) ||
        !xr_check_grid_fits_picture(&grid, &job->error))
        return false;
    const xr_nodes models = xr_list_branches(job->arena, xr_branch(file->tree.root, "models"));
    const size_t most = xr_no_grass_model(grid.version);
    if (models.count > most)
        xr_say(job, "there are %zu models, and slots can name only %zu; the rest are left out",
               models.count, most);
    xr_say_count(job, count_broken_slots(&grid, models.count),
                 "slots name a model that the file lacks, which is left out");
    const xr_image canvas = {2 * (uint32_t)grid.columns, 2 * (uint32_t)grid.rows,
                             xr_alloc(job->arena, 4 * grid.columns * grid.rows, 4)};
    folder out = {job, .names.arena = job->arena};
    add_file(&out, XR_ORIGINAL_GRASS, file->bytes);
    for (size_t i = 0; i < xr_min(models.count, most); i++) {
        const char *const stem = xr_sprintf(job->arena, XR_GRASS_MODEL_PREFIX "%02zu", i);
        if (!add_model(&out, stem, models.items[i]))
            return false;
        add_picture(&out, stem, &grid, i, &canvas);
    }
    return write_files(&out);
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-grass2png",
        .usage = "-C DIR [-n] [--overwrite] [FILE]",
        .summary = "Write each grass model of a level, and a picture of where it grows.",
        .example = "xr-grass2png -C grass gamedata/levels/l01_escape/level.details",
        .formats = {{&xr_details_format}},
    };
    const xr_option table[] = {
        {'C', "directory", "DIR", "write the models and pictures in DIR", .text = &tool.directory},
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (!tool.directory)
        xr_usage_error(&tool, "the result is many files; name a folder for them with -C DIR");
    if (tool.operands.count > 1)
        xr_usage_error(&tool, "expected one file");
    return xr_run_tool(&tool, &(xr_work){.on_file = take_apart, .serial = true});
}
