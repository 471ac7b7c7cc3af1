/* Puts grass models into a .details. */
#include "join.h"

#include "convert/grass_files.h"

static bool is_same_model(xr_job *job, const xr_node *model, const xr_file *file)
{
    xr_file packed;
    return xr_pack_grass_model(job, model, &packed, &(xr_error){0}) &&
           xr_same_bytes(packed.bytes, file->bytes);
}

bool join_grass_model(xr_job *job, const xr_file *file)
{
    joiner *const join = job->context;
    xr_tree *const tree = &join->result.tree;
    xr_node *const list = xr_branch(tree->root, "models");
    const xr_nodes models = xr_list_branches(job->arena, list);
    const size_t number = file->name ? xr_grass_model_number(file->name) : SIZE_MAX;
    const size_t most =
        xr_no_grass_model(xr_get_integer(xr_branch(tree->root, "header"), "version"));
    xr_node *model = xr_node_at(models, number);
    if (model && is_same_model(job, model, file))
        return true;
    if (model) {
        xr_say(job, "it replaces model %zu", number);
    } else if (number != SIZE_MAX && number != models.count) {
        return xr_fail(&job->error,
                       "its name stands for model %zu, but there are only %zu, counted from 0; to "
                       "add a model, give it a name that does not end in a number",
                       number, models.count);
    } else if (models.count >= most) {
        return xr_fail(&job->error,
                       "the grass has %zu models, and its slots can name no more; to replace one, "
                       "end the file's name with its number, as in level_0.dm",
                       models.count);
    } else {
        model = xr_add_branch(tree, list, xr_sprintf(&join->arena, "%zu", models.count));
        xr_say(job,
               "it is added as model %zu, and grows nowhere until you paint it; see xr-grass2png",
               models.count);
    }
    xr_set_grass_model(job, tree, model, file);
    return true;
}
