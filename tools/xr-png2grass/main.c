/* xr-png2grass makes a level's grass from a folder of models and pictures. grass.h describes how.
 */
#include "grass.h"

#include "cli/result.h"

typedef struct {
    const char *level, *like;
    bool prefers_highest;
    xr_gamedata gamedata;
    xr_arena arena;
    xr_strings files;
} options;

/* A subfolder may hold older copies, and a name that starts with a dot is not the user's own. */
static bool wants(const xr_tool *tool, const char *path)
{
    const char *name = path + strlen(tool->operands.items[0]);
    name += strspn(name, "/");
    return name == xr_base_name(path) && name[0] != '.' &&
           (xr_has_extension(name, ".dm," XR_PICTURE_EXTENSIONS) ||
            xr_is_any_case(xr_text_of(name), XR_ORIGINAL_GRASS));
}

static bool note_file(xr_job *job)
{
    options *const given = job->context;
    XR_APPEND(&given->arena, given->files, job->path);
    if (!given->like && xr_has_extension(job->path, ".details"))
        given->like = job->path;
    return true;
}

static bool load_original(xr_job *job, const char *path, xr_tree *tree, xr_slot_grid *grid)
{
    xr_file file;
    xr_error cause = {0};
    if (!xr_load_path(job->arena, path, XR_FORMATS(&xr_details_format), &file, &job->error))
        return false;
    *tree = file.tree;
    return xr_read_grass_grid(&file, grid, &cause) ||
           xr_fail(&job->error, "%s: %s", path, cause.text);
}

static void start_details(xr_arena *arena, xr_tree *tree, const xr_slot_grid *grid)
{
    xr_node *const root = xr_start_records(tree, arena, &xr_details_format);
    xr_node *const header = xr_add_branch(tree, root, "header");
    xr_add_integer(tree, header, "version", grid->version);
    xr_add_integer(tree, header, "offset_x", grid->offset_x);
    xr_add_integer(tree, header, "offset_z", grid->offset_z);
    xr_add_integer(tree, header, "size_x", (int64_t)grid->columns);
    xr_add_integer(tree, header, "size_z", (int64_t)grid->rows);
    xr_add_branch(tree, root, "models");
    xr_add_branch(tree, root, "slots");
    xr_add_string(tree, root, "chunk_order", XR_WORDS, "0x1 0x2 0x0"); /* as the SDK writes them */
}

static const char *describe_origin(xr_arena *arena, const options *given, const xr_slot_grid *grid)
{
    const long long west = -grid->offset_x * XR_SLOT_METRES,
                    south = -grid->offset_z * XR_SLOT_METRES;
    return xr_sprintf(
        arena, "the grid %s %s (x from %lld to %lld, z from %lld to %lld); scale it to that size%s",
        given->like ? "in" : "over", given->like ? given->like : given->level, west,
        west + (long long)grid->columns * XR_SLOT_METRES, south,
        south + (long long)grid->rows * XR_SLOT_METRES,
        given->like ? "" : ", or name the .details that it came from with --like");
}

static bool make_grass(xr_job *job)
{
    options *const given = job->context;
    xr_tree tree = {0};
    xr_slot_grid grid = {.version = 3};
    grass_models models;
    grass_level level;
    if (!xr_is_folder(job->tool->operands.items[0]))
        return xr_fail(&job->error, "%s: there is no such folder", job->tool->operands.items[0]);
    if (given->like && !load_original(job, given->like, &tree, &grid))
        return false;
    job->name = job->tool->operands.items[0];
    if (!given->like && !given->level)
        return xr_fail(&job->error,
                       "there is no " XR_ORIGINAL_GRASS
                       " in it, and pictures do not hold the place, "
                       "heights and light of the grass; name the level's folder with --level, or "
                       "the .details that the pictures came from with --like");
    if (!find_models(job, given->files, xr_no_grass_model(grid.version), &models) ||
        (given->level && !load_level(job, &given->gamedata, given->level, &level)))
        return false;
    xr_slot_grid before = grid;
    if (grid.slots) {
        before.slots = XR_NEW(job->arena, xr_grass_slot, grid.columns * grid.rows);
        memcpy(before.slots, grid.slots, grid.columns * grid.rows * sizeof *grid.slots);
    } else if (given->level) {
        grid = grid_over(&level);
        start_details(job->arena, &tree, &grid);
    }
    if (!xr_check_grid_fits_picture(&grid, &job->error) || !put_models(job, models, &tree) ||
        !paint_layers(job, models, describe_origin(job->arena, given, &grid), &grid) ||
        (given->level && !refit(job, &level, given->prefers_highest, &grid)))
        return false;
    if (!given->level)
        settle_new_grass(job, &before, &grid);
    xr_set_grass_slots(&tree, &grid);
    return xr_write_records(job, job->tool->output ? job->tool->output : "-", tree.root);
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-png2grass",
        .usage = "[--level DIR [--highest] [-G PLACE]] [--like FILE] [-o FILE] [-n] [-j N] DIR",
        .summary = "Make a level's grass from models, and a picture of where each grows.",
        .example = "xr-png2grass --level gamedata/levels/l01_escape -o level.details grass",
    };
    options given = {0};
    const xr_option table[] = {
        {0, "level", "DIR", "fit the grass to this level's ground, and bake its light",
         .text = &given.level},
        {0, "highest", NULL, "grow on the highest surface, even if it is a roof",
         .flag = &given.prefers_highest},
        {0, "like", "FILE", "use this .details in place of " XR_ORIGINAL_GRASS,
         .text = &given.like},
        XR_OPTION_GAMEDATA(given.gamedata),
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (tool.operands.count != 1 || xr_status_of(tool.operands.items[0]).is_file ||
        strcmp(tool.operands.items[0], "-") == 0)
        xr_usage_error(&tool, "expected one folder, which has the models and their pictures");
    if (given.prefers_highest && !given.level)
        xr_usage_error(&tool,
                       "--highest chooses among the surfaces of a level, so it needs --level");
    xr_gamedata_open(&given.gamedata, &tool);
    const int status = xr_run_on_paths(&tool, &(xr_work){.on_path = note_file,
                                                         .wants = wants,
                                                         .finish = make_grass,
                                                         .context = &given,
                                                         .serial = true,
                                                         .accepts_empty_folder = true});
    xr_gamedata_close(&given.gamedata);
    xr_arena_free(&given.arena);
    return status;
}
