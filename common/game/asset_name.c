#include "game/asset_name.h"

#include "base/path.h"

bool xr_tidy_name(const char *name, xr_asset_name *tidy)
{
    size_t size = 0;
    for (name += strspn(name, "\\/"); *name; name += strspn(name, "\\/")) {
        const xr_text part = {name, strcspn(name, "\\/")};
        name += part.size;
        if (xr_is(part, "..")) {
            if (size == 0)
                return false;
            do
                size--;
            while (size > 0 && tidy->text[size] != '\\');
        } else if (!xr_is(part, ".")) {
            if (size + (size > 0) + part.size > XR_LONGEST_ASSET_NAME)
                return false;
            if (size > 0)
                tidy->text[size++] = '\\';
            memcpy(tidy->text + size, part.data, part.size);
            size += part.size;
        }
    }
    tidy->text[size] = '\0';
    return true;
}

const char *xr_name_from_disk(xr_arena *arena, const char *name)
{
    const char *at = name;
    while (*at && (uint8_t)*at < 0x80)
        at++;
    return *at && xr_is_utf8(xr_text_of(at)) ? xr_to_cp1251(arena, name) : name;
}

const char *xr_name_in_archive(const char *path)
{
    for (const char *colon = path; (colon = strchr(colon, ':')); colon++) {
        char end[32] = ""; /* the last letters before the colon, which hold any extension */
        const size_t size = xr_min((size_t)(colon - path), sizeof end - 1);
        if (xr_has_archive_extension(memcpy(end, colon - size, size)))
            return colon + 1;
    }
    return NULL;
}

const char *xr_name_after_file(xr_arena *arena, const char *path)
{
    if (path && xr_name_in_archive(path))
        path = xr_name_in_archive(path);
    return path ? xr_name_from_disk(arena, xr_with_extension(arena, xr_base_name(path), "")) : NULL;
}

const char *xr_name_for_disk(xr_arena *arena, const char *name)
{
    char *const copy = xr_copy(arena, name, strlen(name));
    bool is_ascii = true;
    for (char *at = copy; *at; at++) {
        is_ascii &= (uint8_t)*at < 0x80;
        if (*at == '\\')
            *at = '/';
    }
    return is_ascii ? copy : xr_to_utf8(arena, copy);
}
