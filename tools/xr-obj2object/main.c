/* xr-obj2object converts Wavefront OBJ to the .object of the SDK. */
#include "base/path.h"
#include "convert/import.h"
#include "exchange/obj_read.h"
#include "spelling.h"

typedef struct {
    const char *game;
    folder_cache folders;
} settings;

typedef struct {
    xr_job *job;
    xr_import exact; /* reads a library only under the very name that it is given */
} conversion;

static bool read_in_any_case(void *context, const char *name, xr_bytes *bytes, xr_error *error)
{
    const conversion *const state = context;
    xr_job *const job = state->job;
    settings *const run = job->context;
    if (state->exact.read)
        name =
            spelling_on_disk(&run->folders, job->arena, xr_folder_of(job->arena, job->path), name);
    return xr_read_beside(&state->exact, name, bytes, error);
}

static void warn(void *context, const char *message)
{
    xr_say_warning(((const conversion *)context)->job, message);
}

static bool convert(xr_job *job)
{
    const settings *const run = job->context;
    xr_warnings warnings = {0};
    conversion state = {.job = job};
    const char *const path = xr_result_path(job, ".object");
    if (!path || !xr_start_import(job, &warnings, &state.exact))
        return false;
    xr_import import = state.exact;
    import.read = read_in_any_case;
    import.warn = warn;
    import.context = &state;
    xr_model model;
    const xr_object_source source = {.model = &model, .game = xr_game_named(run->game)};
    return xr_read_obj(&import, &model) && xr_write_imported(job, path, &source, &warnings);
}

static bool wants_obj(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_is_any_case(xr_text_of(xr_extension(path)), ".obj");
}

int main(int argc, char **argv)
{
    settings run = {0};
    xr_tool tool = {
        .name = "xr-obj2object",
        .usage = "[-o FILE | -C DIR] [-n] [-j N] [--game " XR_GAME_NAMES "] [FILE|DIR...]",
        .summary = "Convert Wavefront OBJ to the SDK's .object.",
        .example = "xr-obj2object crate.obj | xr-object2ogf > crate.ogf",
    };
    const xr_option table[] = {XR_OPTIONS_OF_IMPORT(tool), XR_OPTION_GAME(run.game), {0}};
    xr_parse_options(&tool, table, argc, argv);
    open_folder_cache(&run.folders);
    const int status =
        xr_run_tool(&tool, &(xr_work){.on_path = convert, .wants = wants_obj, .context = &run});
    close_folder_cache(&run.folders);
    return status;
}
