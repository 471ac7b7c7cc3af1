#include "names.h"

#include "base/path.h"

int32_t stem_length(const char *path, const char *endings)
{
    const char *const ending = strrchr(xr_base_name(path), '_'), *const end = xr_extension(path);
    const bool has_ending =
        ending && ending < end && xr_word_index(endings, xr_between(ending, end)) >= 0;
    return has_ending ? (int32_t)(ending - path) : -1;
}

const char *bump_mark_in(const char *path)
{
    const char *mark = NULL;
    for (const char *at = xr_base_name(path); *at; at++)
        if (xr_name_starts_with(at, "_bump"))
            mark = at;
    return mark;
}

const char *bump_name_for(xr_arena *arena, const char *picture, const char *endings)
{
    const int32_t length = stem_length(picture, endings);
    const char *const stem = length >= 0 ? xr_copy(arena, picture, (size_t)length)
                                         : xr_with_extension(arena, picture, "");
    return xr_sprintf(arena, "%s%s.dds", stem, bump_mark_in(stem) ? "" : "_bump");
}
