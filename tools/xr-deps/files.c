/* Tells files apart and prints their paths, for all modes of xr-deps. */
#include "deps.h"

#include "cli/listed_path.h"

#include <inttypes.h>

bool is_new(xr_names *set, const char *key)
{
    if (xr_names_find(set, key))
        return false;
    xr_names_add(set, xr_copy(set->arena, key, strlen(key)));
    return true;
}

const char *identity_of(xr_arena *arena, const char *path)
{
    const xr_status status = xr_status_of(path);
    return status.exists ? xr_sprintf(arena, "%" PRIu64 ":%" PRIu64, status.device, status.inode)
                         : NULL;
}

bool is_lua_or_xml(const char *path)
{
    return path && xr_has_extension(path, XR_LUA_EXTENSIONS "," XR_XML_EXTENSIONS);
}

void print_path(xr_job *job, const char *path)
{
    const deps *const run = job->context;
    if (run->line_end == '\0')
        xr_putf(job->out, "%s%s%c", path[0] == '-' ? "./" : "", path, '\0');
    else if (xr_has_control_character(path))
        xr_complain(
            job, "%s is left out: a name with a line end or another control character needs --null",
            path);
    else
        xr_list_path(job->out, path);
}
