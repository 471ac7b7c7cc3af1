/* A config can be judged only together with the root that includes it. So the configs among the
 * inputs are first gathered, and checked when all inputs have been seen. config_roots.c finds the
 * roots, config_keys.c checks what each holds, and hud.c the models in the player's hands. */
#ifndef XR_LINT_CONFIGS_H
#define XR_LINT_CONFIGS_H

#include "lint.h"

#include "cli/config_input.h"

typedef struct config_input {
    xr_config_input located;
    xr_surroundings around;
    size_t index; /* of the job */
    xr_text text;
    bool was_named;   /* by the user, and not found in a folder */
    bool is_included; /* by another input */
    bool is_read;     /* as part of a root that has been checked */
} config_input;

/* The models and .omf files that hud.c has read; many items and roots share them. */
typedef struct {
    xr_names positions; /* by the path */
    const struct hud_model **items;
    size_t count;
} hud_models;

/* One root that is being checked. */
typedef struct {
    lint *file;
    xr_config config;
    /* Where its names are looked for. If -G leaves out the mod's own folder, that is the second. */
    xr_surroundings around;
    xr_places *own;
    hud_models *models;
    const xr_config *system; /* system.ltx, which may be this one; NULL if there is none */
    bool is_loaded;          /* the engine reads it; any other may be a leftover */
    bool is_doubtful;        /* it may not be a config of the game at all */
    xr_names checked;        /* the paths of the files whose keys are to be checked */
} config_root;

/* config_keys.c */
void check_root(config_root *root);

/* hud.c */
void check_huds(config_root *root);

static inline bool is_checked(const config_root *root, const xr_config_key *key)
{
    return xr_names_find(&root->checked, key->place.file->path) != NULL;
}

#endif
