/* Finds the grass models of a folder, each with the picture of the same name. */
#include "grass.h"

#include "base/sort.h"
#include "model/read.h"

/* The result is only for comparing. */
static const char *stem_of(xr_arena *arena, const char *path)
{
    return xr_caseless(arena, xr_text_of(xr_with_extension(arena, xr_base_name(path), "")));
}

static size_t old_number_of(const char *path)
{
    const char *const name = xr_base_name(path), *const mark = strrchr(name, '_');
    return mark && xr_is_any_case(xr_between(name, mark + 1), XR_GRASS_MODEL_PREFIX)
               ? xr_grass_model_number(path)
               : SIZE_MAX;
}

/* The numbers in names such as level_9.dm and level_10.dm are compared by value. */
static int in_order(const void *first, const void *second)
{
    const grass_model *const a = first, *const b = second;
    if (a->old_number != b->old_number)
        return a->old_number < b->old_number ? -1 : 1;
    const size_t a_number = xr_grass_model_number(a->path);
    const size_t b_number = xr_grass_model_number(b->path);
    return a_number == b_number ? strcmp(a->path, b->path) : a_number < b_number ? -1 : 1;
}

static bool pair_pictures(xr_job *job, xr_strings files, grass_models models)
{
    xr_names stems = {.arena = job->arena};
    for (size_t i = 0; i < models.count; i++) {
        xr_named *const stem = xr_names_add(&stems, stem_of(job->arena, models.items[i].path));
        if (stem->value)
            return xr_fail(&job->error, "two models are named %s, in any letter case; rename one",
                           xr_with_extension(job->arena, xr_base_name(models.items[i].path), ""));
        stem->value = (uint32_t)i + 1;
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *const path = files.items[i], *const name = xr_base_name(path);
        if (!xr_has_extension(path, XR_PICTURE_EXTENSIONS))
            continue;
        const xr_named *const stem = xr_names_find(&stems, stem_of(job->arena, path));
        grass_model *const model = stem ? &models.items[stem->value - 1] : NULL;
        if (!model)
            xr_say(job, "%s is left out, since there is no .dm file of that name", name);
        else if (model->picture)
            return xr_fail(&job->error, "%s has two pictures, %s and %s; remove one",
                           xr_base_name(model->path), xr_base_name(model->picture), name);
        else
            model->picture = path;
    }
    return true;
}

bool find_models(xr_job *job, xr_strings files, size_t most, grass_models *models)
{
    *models = (grass_models){0};
    for (size_t i = 0; i < files.count; i++)
        if (xr_has_extension(files.items[i], ".dm"))
            XR_APPEND(job->arena, *models,
                      (grass_model){files.items[i], .old_number = old_number_of(files.items[i])});
    if (models->count == 0)
        return xr_fail(&job->error, "there is no .dm file in it; add a model with a picture of the "
                                    "same name, or fill the folder with xr-grass2png");
    if (models->count > most)
        return xr_fail(&job->error,
                       "there are %zu models, and a level's grass can have at most %zu; remove %zu",
                       models->count, most, models->count - most);
    xr_sort(models->items, models->count, sizeof *models->items, in_order);
    return pair_pictures(job, files, *models);
}

bool put_models(xr_job *job, grass_models models, xr_tree *tree)
{
    xr_node *const list = xr_branch(tree->root, "models");
    const char *const folder = job->name;
    xr_cut_after(list, NULL);
    for (size_t i = 0; i < models.count; i++) {
        xr_file dm;
        job->name = NULL;
        if (!xr_load_path(job->arena, models.items[i].path, XR_FORMATS(&xr_dm_format), &dm,
                          &job->error))
            return false;
        job->name = dm.name;
        if (!xr_has_sound_geometry(&dm, &job->error))
            return false;
        xr_set_grass_model(job, tree, xr_add_branch(tree, list, xr_sprintf(job->arena, "%zu", i)),
                           &dm);
    }
    job->name = folder;
    return true;
}
