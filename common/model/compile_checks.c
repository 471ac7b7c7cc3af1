#include "model/compile_checks.h"

#include "game/engine_limits.h"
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
