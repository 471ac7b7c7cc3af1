/* Checks the motions and bones that the HUD section of an item names, against the models that the
 * player sees in their hands. Since Clear Sky, the hands and the item (`item_visual`) are two
 * models, and `anm_` keys name the motions. In Shadow of Chernobyl they are one (`visual`), and the
 * keys start with `anim_`. */
#include "configs.h"

#include "formats/model_records.h"

/* The game also looks for a motion with one of these digits after its name. */
enum { LAST_VARIANT = 8 };

/* The names in a model or an .omf. */
typedef struct hud_model {
    const char *path;
    xr_names bones, motions;
    struct {
        const struct hud_model **items;
        size_t count;
    } motion_files;
    bool knows_motions; /* all its .omf files could be read */
} hud_model;

typedef struct {
    config_root *root;
    xr_arena *arena;
} hud_check;

static void copy_names(xr_names *names, const xr_node *list)
{
    XR_BRANCHES (item, list)
        xr_names_add(names, copy_string(names->arena, xr_get_string(item, "name")));
}

static const hud_model *read_model(hud_check *check, const xr_asset_file *asset, bool is_omf);

static void add_motion_files(hud_check *check, hud_model *model, const xr_node *root)
{
    const xr_strings names = xr_motion_ref_names(check->arena, xr_motion_refs_of(root));
    for (size_t i = 0; i < names.count; i++) {
        const xr_reference reference = {
            XR_REF_MOTIONS, .name = xr_with_backslashes(check->arena, xr_text_of(names.items[i]))};
        xr_assets found = {0};
        xr_resolve(&check->root->around, &reference, check->arena, &found, &(xr_error){0});
        /* The base game may have more files that a wildcard matches. */
        model->knows_motions &=
            found.count > 0 && (!xr_is_wildcard(&reference) || check->root->file->base == HAS_GAME);
        for (size_t j = 0; j < found.count; j++) {
            const hud_model *const motions = read_model(check, found.items[j], true);
            model->knows_motions &= motions != NULL;
            if (motions)
                XR_APPEND(check->arena, model->motion_files, motions);
        }
    }
}

/* Returns NULL for a damaged file, which is reported when it is itself an input. */
static const hud_model *read_model(hud_check *check, const xr_asset_file *asset, bool is_omf)
{
    hud_models *const models = check->root->models;
    const xr_named *const known = xr_names_find(&models->positions, asset->path);
    if (known)
        return models->items[known->value];
    xr_arena scratch = {0};
    xr_file file;
    hud_model *model = NULL;
    if (xr_load_asset(asset, XR_FORMATS(is_omf ? &xr_omf_format : &xr_ogf_format), &scratch, &file,
                      &(xr_error){0})) {
        const xr_node *const root = file.tree.root;
        model = XR_NEW(check->arena, hud_model, 1);
        *model =
            (hud_model){escaped_path(check->root->file, asset->path), .bones.arena = check->arena,
                        .motions.arena = check->arena, .knows_motions = true};
        copy_names(&model->bones, xr_branch(root, "bones"));
        if (xr_motion_refs_of(root))
            add_motion_files(check, model, root);
        else
            copy_names(&model->motions, xr_branch(root, "motions"));
    }
    xr_arena_free(&scratch);
    xr_names_add(&models->positions, asset->path)->value = (uint32_t)models->count;
    XR_APPEND(check->arena, *models, model);
    return model;
}

static const hud_model *model_named(hud_check *check, const xr_config_key *key)
{
    config_root *const root = check->root;
    if (!key)
        return NULL;
    const xr_reference reference = {
        XR_REF_MODEL, .name = xr_with_backslashes(check->arena, xr_text_of(key->value))};
    const xr_asset_file *const asset =
        find_either(root->file, &root->around, root->own, &reference);
    return asset ? read_model(check, asset, false) : NULL;
}

static bool has_motion(const hud_model *model, const char *name)
{
    bool found = xr_names_find(&model->motions, name) != NULL;
    for (size_t i = 0; i < model->motion_files.count && !found; i++)
        found = has_motion(model->motion_files.items[i], name);
    return found;
}

static bool has_variant(xr_arena *arena, const hud_model *model, const char *name, int first_digit)
{
    bool found = has_motion(model, name);
    for (int digit = first_digit; digit < first_digit + LAST_VARIANT && !found; digit++)
        found = has_motion(model, xr_sprintf(arena, "%s%d", name, digit));
    return found;
}

/* Every `anm_` key is loaded with the section. Of the `anim_` keys, each class of item asks only
 * for its own, and these are the ones that all do. */
static bool is_surely_loaded(const xr_config_key *key)
{
    return xr_name_starts_with(key->name, "anm_") ||
           xr_word_index("anim_idle,anim_draw,anim_holster", xr_text_of(key->name)) >= 0;
}

/* A config that the mod does not have was written for models that the mod has replaced. */
static const char *advice_for(const hud_check *check, const xr_config_key *key, const char *usual)
{
    const config_root *const root = check->root;
    if (is_checked(root, key) || !root->own ||
        xr_find_asset(root->own, key->place.file->name, &(xr_error){0}))
        return usual;
    return "this config is not the mod's own, so check that -G names the game that the mod was "
           "made for; if it does, the mod needs its own copy of the config";
}

static void check_motions(hud_check *check, const xr_section *hud, const hud_model *model,
                          bool has_own_hands)
{
    lint *const file = check->root->file;
    const bool aborts = file->game->aborts_without_hands_motion && !file->is_for_fork;
    const char *const prefix = has_own_hands ? "anim_" : "anm_";
    for (size_t i = 0; model && model->knows_motions && i < hud->keys.count; i++) {
        const xr_config_key *const key = hud->keys.items[i];
        if (strncmp(key->name, prefix, strlen(prefix)) != 0)
            continue;
        const char *const name = xr_copy(check->arena, key->value, strcspn(key->value, ","));
        if (!has_variant(check->arena, model, name, has_own_hands ? 0 : 1))
            report_at(file, "hud_motion", aborts && check->root->is_loaded && is_surely_loaded(key),
                      (site){.line = key->place},
                      "%s has no motion `%s` for `%s` of the section `%s`, so %s; %s", model->path,
                      escaped(file, name), escaped(file, key->name), escaped(file, hud->name),
                      !aborts                 ? "the engine aborts or plays another"
                      : is_surely_loaded(key) ? "the game aborts"
                                              : "the game aborts if the item uses that key",
                      advice_for(check, key, "correct the name, or add the motion"));
    }
}

static void check_bone(hud_check *check, const xr_section *hud, const hud_model *model,
                       const char *key_name)
{
    lint *const file = check->root->file;
    const xr_config_key *const key = xr_find_key(hud, key_name);
    if (model && key && !xr_names_find(&model->bones, key->value))
        report_at(file, "hud_bone", check->root->is_loaded, (site){.line = key->place},
                  "%s has no bone `%s` for `%s` of the section `%s`, so the game crashes; %s",
                  model->path, escaped(file, key->value), key_name, escaped(file, hud->name),
                  advice_for(check, key, "name a bone that the model has"));
}

static void check_hud(hud_check *check, const xr_section *hud, bool is_weapon)
{
    const xr_config_key *const item = xr_find_key(hud, "item_visual");
    const hud_model *const model = model_named(check, item ? item : xr_find_key(hud, "visual"));
    const xr_section *const hands = xr_find_section(&check->root->config, "actor_hud");
    check_motions(check, hud, item ? model_named(check, xr_find_key(hands, "visual")) : model,
                  !item);
    if (is_weapon)
        check_bone(check, hud, model, "fire_bone");
    if (is_weapon && item) {
        check_bone(check, hud, model, "fire_bone2");
        check_bone(check, hud, model, "shell_bone");
    }
}

/* A model that the mod replaces may no longer fit a config of the base game, so all are checked. */
void check_huds(config_root *root)
{
    xr_arena *const arena = root->file->arena;
    hud_check check = {root, arena};
    xr_names seen = {.arena = arena};
    for (size_t i = 0; i < root->config.sections.count; i++) {
        const xr_section *const item = root->config.sections.items[i];
        const xr_config_key *const key = item->is_deleted ? NULL : xr_find_key(item, "hud");
        const xr_section *const hud = key ? xr_find_section(&root->config, key->value) : NULL;
        if (hud && xr_names_add(&seen, hud->name)->value++ == 0)
            check_hud(&check, hud, xr_find_key(item, "ammo_class") != NULL);
    }
}
