#include "convert/split_names.h"

#include "os/device_name.h"

enum { LONGEST_NAME = 75 }; /* at up to three bytes a letter, this leaves room for an extension */

/* Only a folder's name needs a safe last letter, since an extension follows that of a file. */
static const char *safe_name(xr_arena *arena, const char *cp1251, bool is_folder)
{
    char name[LONGEST_NAME + 2] = "_";
    const size_t size = strnlen(cp1251, LONGEST_NAME);
    for (size_t i = 0; i < size; i++) {
        const uint8_t c = (uint8_t)cp1251[i];
        const bool unsafe = c < ' ' || c == 0x7f || c == 0x98 || strchr("/\\:*?\"<>|~", c) ||
                            (i == 0 && strchr(".-", c)) ||
                            (is_folder && i == size - 1 && strchr(". ", c));
        name[i] = (char)(unsafe ? '_' : c);
    }
    const size_t device = xr_device_name_length(name, size);
    if (device > 0) {
        memmove(name + device + 1, name + device, size - device);
        name[device] = '_';
    }
    return xr_to_utf8(arena, name);
}

const char *xr_file_name_for(xr_arena *arena, const char *cp1251)
{
    return safe_name(arena, cp1251, false);
}

const char *xr_folder_name_for(xr_arena *arena, const char *cp1251)
{
    return safe_name(arena, cp1251, true);
}
