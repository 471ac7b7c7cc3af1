/* Finds and reads the other files that a check needs, such as the .omf of a model. */
#include "lint.h"

#include "formats/edit.h"

const char *copy_string(xr_arena *arena, const char *text)
{
    return xr_copy(arena, text, strlen(text));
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

const void *summary_of(lint *file, const xr_asset_file *asset, const xr_formats *formats,
                       summariser *summarise)
{
    lint_run *const run = file->run;
    const char *const key =
        xr_sprintf(file->arena, "%p %s", (const void *)asset, formats->items[0]->name);
    const void *summary = NULL;
    xr_lock(&run->lock);
    const xr_named *const known = xr_names_find(&run->summarised, key);
    if (known) {
        memcpy(&summary, run->summaries.data + known->value, sizeof summary);
    } else {
        xr_arena scratch = {0};
        xr_error error = {0};
        xr_file decoded;
        const bool is_whole = xr_load_asset(asset, formats, &scratch, &decoded, &error);
        summary = summarise(&run->arena, &decoded,
                            is_whole ? NULL : copy_string(&run->arena, error.text));
        xr_arena_free(&scratch);
        xr_names_add(&run->summarised, copy_string(&run->arena, key))->value =
            (uint32_t)run->summaries.size;
        xr_put(&run->summaries, &summary, sizeof summary);
    }
    xr_unlock(&run->lock);
    return summary;
}
