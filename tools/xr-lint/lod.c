/* The simpler model that a skeleton names for drawing at a distance. */
#include "lint.h"

/* The game loads the LOD of a LOD too, although it has no use for it. */
enum { LONGEST_CHAIN = 32 };

typedef struct {
    const char *problem; /* NULL if it is a model */
    const char *lod;
} lod_model;

static const void *summarise_lod(xr_arena *keep, const xr_file *asset, const char *problem)
{
    const xr_node *const root = asset->tree.root;
    const char *const name = xr_get_string(xr_branch(root, "lod"), "lod_ref");
    lod_model *const model = XR_NEW(keep, lod_model, 1);
    if (model)
        *model = (lod_model){xr_branch(root, "header") ? NULL : problem,
                             is_skeleton(type_of(root)) ? kept(keep, name) : ""};
    return model;
}

static void check_chain(lint *file, const xr_node *record)
{
    const char *name = record->text;
    for (size_t length = 0; name[0]; length++) {
        const xr_asset_file *const asset = find_asset(file, XR_REF_LOD, name);
        const lod_model *const model = asset ? remembered(file, asset, "ogf", summarise_lod) : NULL;
        if (!model)
            return;
        if (model->problem) {
            REPORT(file, "lod_ref", record, "the LOD model `%s` cannot be loaded (%s); replace it",
                   shown(file, name), shown_path(file, model->problem));
            return;
        }
        if (length == LONGEST_CHAIN) {
            REPORT(file, "lod_ref", record,
                   "the LOD references that start with `%s` go round in a circle, so the game "
                   "loads them until it crashes; remove the reference from the LOD model",
                   shown(file, record->text));
            return;
        }
        name = model->lod;
    }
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
    if (xr_branch_from(xr_first(lod)) && !file->run->is_soc)
        REPORT(file, "lod_form", lod,
               "the LOD model is embedded, and cop needs the name of a file; name one with xr-set "
               "lod_ref=NAME");
    else if (record && xr_trim(xr_text_of(record->text)).size == 0)
        REPORT(file, "lod_ref", record,
               "the name of the LOD model is empty, so the game aborts when it looks for the file; "
               "name one, or delete the records of lod");
    else if (record)
        check_chain(file, record);
    if (record && file->run->is_soc)
        WARN(file, "lod_form", lod,
             "the LOD model is given by name, and unpatched soc takes only an embedded one; "
             "compile the model with --game soc");
}
