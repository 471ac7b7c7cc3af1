#include "convert/split_names.h"

enum { LONGEST_NAME = 75 }; /* at up to three bytes a letter, this leaves room for an extension */

const char *xr_file_name_for(xr_arena *arena, const char *cp1251)
{
    char name[LONGEST_NAME + 1] = "_";
    for (size_t i = 0; cp1251[i] && i < LONGEST_NAME; i++) {
        const uint8_t c = (uint8_t)cp1251[i];
        const bool unsafe = c < ' ' || c == 0x7f || c == 0x98 || strchr("/\\:*?\"<>|~", c) ||
                            (i == 0 && strchr(".-", c));
        name[i] = (char)(unsafe ? '_' : c);
    }
    return xr_to_utf8(arena, name);
}
