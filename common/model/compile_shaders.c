#include "model/compile_shaders.h"

#include "base/text.h"

/* The first match counts. Each pattern starts with a letter, which rules most names out quickly. */
static const xr_level_shader shaders[] = {
    {"default", "models\\model", true},
    {"default_[hp][mn]*", "models\\model", true},
    {"levels/*", "models\\model", true},
    {"def_shaders/def_aref", "models\\model_aref", true},
    {"def_shaders/def_trans", "models\\transparent", true},
    {"def_shaders/def_refl_trans", "models\\transparent", true},
    {"def_shaders/def_refl_*", "models\\model", true},
    {"def_shaders/def_aref_v", "models\\model_aref", false},
    {"def_shaders/def_trans_v*", "models\\transparent", false},
    {"def_shaders/def_objects_lod_trans", "models\\model_aref", false},
    {"def_shaders/def_objects_lod", "models\\model", false},
    {"def_shaders/def_vertex*", "models\\model", false},
    {"flora/leaf_wave", "models\\model_aref", false},
    {"flora/trunk_wave", "models\\model", false},
};

const xr_level_shader *xr_find_level_shader(const char *name)
{
    for (size_t i = 0; i < XR_COUNT(shaders); i++)
        if (xr_fold((uint8_t)name[0]) == (uint8_t)shaders[i].glob[0] &&
            xr_glob(shaders[i].glob, name))
            return &shaders[i];
    return NULL;
}
