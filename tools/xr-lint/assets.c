/* Finds and reads the other files that checks need, such as the .omf files of a model. */
#include "lint.h"

#include "base/cleanup.h"
#include "base/path.h"
#include "game/asset_name.h"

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

static const char *key_of(xr_arena *arena, const char *folder, const char *name)
{
    return xr_sprintf(arena, "%s%s", folder, xr_caseless(arena, xr_text_of(name)));
}

bool is_on_disk(lint *file, const char *path)
{
    if (file->job->archive)
        return xr_exists_near_input(file->job, path);
    lint_run *const run = file->run;
    const char *const folder = xr_folder_of(file->arena, path);
    const char *const key = key_of(file->arena, folder, xr_base_name(path));
    const xr_child *child = NULL;
    xr_lock(&run->lock);
    xr_push_cleanup(xr_release_mutex, &run->lock);
    if (!xr_names_find(&run->on_disk, folder)) {
        xr_list_folder(file->arena, folder, &child, &(xr_error){0});
        for (; child; child = child->next)
            xr_names_add(&run->on_disk, key_of(&run->arena, folder, child->name));
        xr_names_add(&run->on_disk, copy_string(&run->arena, folder));
    }
    const bool is_there = xr_names_find(&run->on_disk, key) != NULL;
    xr_pop_cleanup();
    return is_there;
}

/* Returns what follows the last folder `textures` in a path, or NULL. */
static const char *below_textures(const char *path)
{
    const char *below = NULL;
    for (xr_text rest = xr_text_of(path); rest.data;)
        if (xr_is_any_case(xr_next_piece(&rest, '/'), "textures") && rest.data)
            below = rest.data + strspn(rest.data, "/");
    return below;
}

const char *texture_name(const lint *file, const char *path)
{
    xr_arena *const arena = file->arena;
    const bool is_archived = path && file->job->archive;
    const char *below = path ? below_textures(is_archived ? xr_name_in_archive(path) : path) : NULL;
    char real[XR_PATH_SIZE];
    /* The working folder may be `textures`, or inside it. */
    if (path && !below && !is_archived &&
        xr_os_real_path(xr_join_path(arena, xr_folder_of(arena, path), "."), real))
        below = below_textures(xr_join_path(arena, real, xr_base_name(path)));
    const char *const name = below ? xr_name_from_disk(arena, below) : NULL;
    xr_asset_name tidy;
    return name && xr_tidy_name(name, &tidy) ? copy_string(arena, tidy.text) : NULL;
}

const void *summary_of(lint *file, const xr_asset_file *asset, const xr_formats *formats,
                       summariser *summarise)
{
    lint_run *const run = file->run;
    const char *const key =
        xr_sprintf(file->arena, "%p %s", (const void *)asset, formats->items[0]->name);
    xr_lock(&run->lock);
    if (!xr_names_find(&run->summarised, key)) {
        xr_arena scratch = {0};
        xr_error error = {0};
        xr_file decoded;
        const bool is_whole = xr_load_asset(asset, formats, &scratch, &decoded, &error);
        const char *const problem = is_whole ? NULL : copy_string(&run->arena, error.text);
        xr_names_add(&run->summarised, copy_string(&run->arena, key))->value =
            (uint32_t)run->summaries.count;
        XR_APPEND(&run->arena, run->summaries, summarise(&run->arena, &decoded, problem));
        xr_arena_free(&scratch);
    }
    const void *const summary = run->summaries.items[xr_names_find(&run->summarised, key)->value];
    xr_unlock(&run->lock);
    return summary;
}
