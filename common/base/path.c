#include "base/path.h"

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
    stpcpy(stpcpy(stpcpy(path, folder), size && folder[size - 1] != '/' ? "/" : ""), name);
    return path;
}

const char *xr_folder_of(xr_arena *arena, const char *path)
{
    return xr_copy(arena, path, (size_t)(xr_base_name(path) - path));
}

const char *xr_real_path(xr_arena *arena, const char *path)
{
    char real[XR_PATH_SIZE];
    return xr_os_real_path(path, real) ? xr_copy(arena, real, strlen(real)) : NULL;
}

bool xr_is_same_file(const char *a, const char *b)
{
    return xr_same_identity(xr_status_of(a), xr_status_of(b));
}

bool xr_is_folder(const char *path)
{
    return path[0] && xr_status_of(path).is_folder;
}

bool xr_may_be_several_files(xr_strings paths)
{
    return paths.count > 1 || (paths.count == 1 && xr_is_folder(paths.items[0]));
}
