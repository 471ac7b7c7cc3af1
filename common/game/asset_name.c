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
    bool is_ascii = true;
    for (xr_text rest = xr_text_of(name); rest.size > 0;) {
        const size_t length = (uint8_t)rest.data[0] < 0x80 ? 1 : xr_utf8_length(rest);
        if (length == 0)
            return name;
        is_ascii &= length == 1;
        rest = (xr_text){rest.data + length, rest.size - length};
    }
    return is_ascii ? name : xr_to_cp1251(arena, name);
}

const char *xr_name_after_file(xr_arena *arena, const char *path)
{
    const char *const stem = path ? xr_with_extension(arena, xr_base_name(path), "") : NULL;
    return stem ? xr_name_from_disk(arena, stem) : NULL;
}

const char *xr_name_for_disk(xr_arena *arena, const char *name)
{
    char *const copy = xr_copy(arena, name, strlen(name));
    if (!copy)
        return "";
    bool is_ascii = true;
    for (char *at = copy; *at; at++) {
        is_ascii &= (uint8_t)*at < 0x80;
        if (*at == '\\')
            *at = '/';
    }
    return is_ascii ? copy : xr_to_utf8(arena, copy);
}
