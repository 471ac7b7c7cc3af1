/* Checks the LOD (level of detail) reference of a model with bones. It names a simpler model, which
 * the game draws from a distance. */
#include "lint.h"

/* The game also loads the LOD model of a LOD model. A chain this long counts as a circle.
 */
enum { LONGEST_CHAIN = 32 };

typedef struct {
    const char *problem; /* why the file cannot be loaded as a model, or NULL */
    const char *lod;     /* the name of its own LOD model, or empty */
} lod_model;

static const void *summarise_lod(xr_arena *keep, const xr_file *asset, const char *problem)
{
    const xr_node *const root = asset->tree.root;
    const char *const name = xr_get_string(xr_branch(root, "lod"), "lod_ref");
    lod_model *const model = XR_NEW(keep, lod_model, 1);
    *model = (lod_model){xr_branch(root, "header") ? NULL : problem,
                         is_skeleton(type_of(root)) ? copy_string(keep, name) : ""};
    return model;
}

static bool check_chain(lint *file, const xr_node *record)
{
    const char *name = record->text;
    for (size_t length = 0; name[0]; length++) {
        const xr_asset_file *const asset = find_asset(file, XR_REF_LOD, name);
        if (!asset)
            break;
        const lod_model *const model =
            summary_of(file, asset, XR_FORMATS(&xr_ogf_format), summarise_lod);
        if (model->problem)
            return REPORT(
                file, "lod_ref", record,
                "the LOD model `%s` cannot be loaded (%s), so the game aborts; replace it",
                escaped(file, name), escaped_path(file, model->problem));
        if (length == LONGEST_CHAIN)
            return REPORT(
                file, "lod_ref", record,
                "the LOD references that start with `%s` go round in a circle, so the game loads "
                "them until it crashes; remove the reference from the LOD model",
                escaped(file, record->text));
        name = model->lod;
    }
    return true;
}

void check_lod(lint *file)
{
    const xr_node *const lod = xr_branch(file->root, "lod");
    const xr_node *const record = xr_record(lod, "lod_ref");
    /* A chunk without even a line end has no bytes, and counts as absent. */
    if (record && !record->text[0] && strcmp(xr_get_string(lod, "newline"), "none") == 0 &&
        !xr_record(lod, "raw"))
        return;
    check_length(file, record, XR_NAME_BUFFER);
    if (xr_branch_from(xr_first(lod)) && file->game->has_lod_refs)
        REPORT(file, "lod_form", lod,
               "the LOD model is embedded, but %s reads this chunk as the name of a file; name one "
               "with xr-set lod_ref=NAME",
               file->game->name);
    else if (record && xr_trim(xr_text_of(record->text)).size == 0)
        REPORT(file, "lod_ref", record,
               "the name of the LOD model is empty, so the game aborts when it looks for the file; "
               "name one, or delete the records of lod");
    else if (record)
        check_chain(file, record);
    if (record && !file->game->has_lod_refs)
        WARN(file, "lod_form", lod,
             "the LOD model is given by name, but unpatched %s reads this chunk as an embedded "
             "model; compile the model with --game %s",
             file->game->name, file->game->name);
}
