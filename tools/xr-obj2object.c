/* xr-obj2object converts Wavefront OBJ to the .object of the SDK. */
#include "base/path.h"
#include "convert/import.h"
#include "convert/spelling.h"
#include "exchange/obj_read.h"

typedef struct {
    const char *game;
    xr_folder_cache cache;
} settings;

static const char *spelling_on_disk(void *context, const char *name)
{
    const xr_job *const job = context;
    settings *const run = job->context;
    return xr_spelling_on_disk(&run->cache, job->arena, xr_folder_of(job->arena, job->path), name);
}

static bool convert(xr_job *job)
{
    const settings *const run = job->context;
    xr_warnings warnings = {0};
    xr_import import;
    const char *const path = xr_result_path(job, ".object");
    if (!path || !xr_start_import(job, &warnings, &import))
        return false;
    import.respell = spelling_on_disk;
    xr_model model;
    const xr_object_source source = {.model = &model, .game = xr_game_named(run->game)};
    return xr_read_obj(&import, &model, &(xr_materials){0}) &&
           xr_write_imported(job, path, &source, &warnings);
}

static bool wants_obj(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_is_any_case(xr_text_of(xr_extension(path)), ".obj");
}

int main(int argc, char **argv)
{
    settings run = {.cache.lock = XR_NEW_MUTEX};
    xr_tool tool = {
        .name = "xr-obj2object",
        .usage = "[-o FILE | -C DIR] [-n] [-j N] [--game " XR_GAME_NAMES "] [FILE|DIR...]",
        .summary = "Convert Wavefront OBJ to the SDK's .object.",
        .example = "xr-obj2object crate.obj | xr-object2ogf > crate.ogf",
    };
    const xr_option table[] = {XR_OPTIONS_OF_IMPORT(tool), XR_OPTION_GAME(run.game), {0}};
    xr_parse_options(&tool, table, argc, argv);
    const int status =
        xr_run_tool(&tool, &(xr_work){.on_path = convert, .wants = wants_obj, .context = &run});
    xr_arena_free(&run.cache.arena);
    return status;
}
