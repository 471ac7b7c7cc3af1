/* Reaching the other files that a check needs. */
#include "lint.h"

#include "formats/edit.h"

const char *kept(xr_arena *keep, const char *text)
{
    const char *const copy = xr_copy(keep, text, strlen(text));
    return copy ? copy : "";
}

const xr_asset_file *find_asset(lint *file, xr_reference_kind kind, const char *name)
{
    xr_job *const job = file->job;
    const xr_reference reference = {.kind = kind,
                                    .name = xr_with_backslashes(job->arena, xr_text_of(name))};
    xr_surroundings around = {0};
    xr_assets found = {0};
    if (xr_job_surroundings(job, &file->run->gamedata, &around))
        xr_resolve(&around, &reference, job->arena, &found, &job->error);
    return found.count > 0 ? found.items[0] : NULL;
}

static const void *read_summary(settings *run, const xr_asset_file *asset, const char *formats,
                                summariser *summarise)
{
    xr_arena scratch = {0};
    xr_error error = {0};
    xr_file decoded;
    const bool is_whole = xr_load_asset(asset, formats, &scratch, &decoded, &error);
    const void *const summary =
        summarise(&run->arena, &decoded, is_whole ? NULL : kept(&run->arena, error.text));
    run->arena.failed |= scratch.failed;
    xr_arena_free(&scratch);
    return summary;
}

const void *remembered(lint *file, const xr_asset_file *asset, const char *formats,
                       summariser *summarise)
{
    settings *const run = file->run;
    const char *const key = xr_sprintf(file->job->arena, "%p %s", (const void *)asset, formats);
    const void *summary = NULL;
    xr_lock(&run->lock);
    const xr_named *const known = key ? xr_names_find(&run->remembered, key) : NULL;
    if (known) {
        memcpy(&summary, run->memories.data + known->value * sizeof summary, sizeof summary);
    } else if (key) {
        summary = read_summary(run, asset, formats, summarise);
        xr_put(&run->memories, &summary, sizeof summary);
        xr_named *const added =
            run->memories.failed ? NULL : xr_names_add(&run->remembered, kept(&run->arena, key));
        if (added)
            added->value = (uint32_t)(run->memories.size / sizeof summary - 1);
    }
    file->job->arena->failed |= run->arena.failed;
    xr_unlock(&run->lock);
    return summary;
}
