/* Checks against the engine's limits that several compilers share. What the engine cannot load is
 * an error, and what it loads but draws wrongly is a warning. */
#include "model/compile.h"

#include "record/escape.h"

bool xr_check_name_length(xr_arena *arena, const char *what, const char *name, size_t size,
                          xr_error *error)
{
    return strlen(name) < size ||
           xr_fail(error,
                   "the name of the %s `%.60s...` has %zu bytes, past the engine's limit of %zu "
                   "bytes; shorten it",
                   what, xr_escaped(arena, name, XR_AS_STRING), strlen(name), size - 1);
}

bool xr_check_mesh(xr_arena *arena, const xr_mesh *mesh, xr_warnings *warnings, xr_error *error)
{
    size_t absurd = 0;
    for (const xr_vertex *point = mesh->vertices; point < mesh->vertices + mesh->vertex_count;
         point++)
        absurd += !xr_is_within(point->position, XR_WORLD_REACH) ||
                  !xr_is_within(point->normal, XR_NORMAL_REACH) ||
                  !xr_is_within((xr_vec3){point->u, point->v, 0}, XR_WORLD_REACH);
    xr_add_warning(
        warnings, absurd,
        "vertices have a position, normal or UV that is not a number or is absurdly large, "
        "so their faces are misdrawn; xr-lint on the result names them");
    xr_add_warning(
        warnings, !mesh->texture[strspn(mesh->texture, ",")],
        "surfaces have no texture, which the game needs; name one with xr-set texture=NAME");
    return xr_check_name_length(arena, "texture", mesh->texture, XR_TEXTURE_BUFFER, error) &&
           xr_check_name_length(arena, "shader", mesh->shader, XR_NAME_BUFFER, error);
}

bool xr_check_motion_count(size_t count, xr_error *error)
{
    return count <= XR_MOST_MOTIONS || xr_fail(error,
                                               "%zu motions are past the engine's limit of %d; "
                                               "share them out among several .omf files",
                                               count, XR_MOST_MOTIONS);
}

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
