#include "base/path.h"

#include <string.h>

const char *xr_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *xr_extension(const char *path)
{
    const char *dot = strrchr(xr_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *xr_with_extension(xr_arena *arena, const char *path, const char *extension)
{
    return xr_sprintf(arena, "%.*s%s", (int)(xr_extension(path) - path), path, extension);
}

const char *xr_join_path(xr_arena *arena, const char *folder, const char *name)
{
    const size_t size = strlen(folder);
    char *path = xr_alloc(arena, size + strlen(name) + 2, 1);
    if (path)
        stpcpy(stpcpy(stpcpy(path, folder), size && folder[size - 1] != '/' ? "/" : ""), name);
    return path;
}

const char *xr_folder_of(xr_arena *arena, const char *path)
{
    return xr_copy(arena, path, (size_t)(xr_base_name(path) - path));
}

const char *xr_path_under(xr_arena *arena, const char *folder, const char *name, xr_error *error)
{
    for (const char *part = name; *part; part += strspn(part, "/")) {
        const size_t size = strcspn(part, "/");
        if (size == 2 && strncmp(part, "..", 2) == 0) {
            xr_fail(error,
                    "a name with `..` could lead outside %s; name the input from a folder above it",
                    folder);
            return NULL;
        }
        part += size;
    }
    while (name[0] == '/' || strncmp(name, "./", 2) == 0)
        name++;
    const char *path = xr_join_path(arena, folder, name);
    if (!path)
        xr_fail(error, "out of memory");
    return path;
}
