#include "texture/split_set.h"

#include <ctype.h>

static bool ends_in_dds(const char *path, size_t size)
{
    return size >= 4 && xr_is_any_case((xr_text){path + size - 4, 4}, ".dds");
}

bool xr_parse_member(const char *path, xr_split_member *member)
{
    *member = (xr_split_member){path, (uint32_t)strlen(path), XR_UNNUMBERED, false};
    if (ends_in_dds(path, member->stem_size))
        return true;
    const char *const dot = strrchr(path, '.');
    if (!dot || !dot[1] || !ends_in_dds(path, (size_t)(dot - path)))
        return false;
    member->stem_size = (uint32_t)(dot - path);
    const char *at = dot + 1;
    if (isdigit((uint8_t)*at))
        member->number = *at++ - '0';
    if (member->number > 0 && isdigit((uint8_t)*at))
        member->number = 10 * member->number + *at++ - '0';
    member->is_alpha = *at == 'a' || *at == 'A';
    return at[member->is_alpha] == '\0';
}

const xr_split_member *xr_member_of(const xr_split_set *set, int32_t number, bool is_alpha)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->members[i].number == number && set->members[i].is_alpha == is_alpha)
            return &set->members[i];
    return NULL;
}

const xr_split_member *xr_head_of(const xr_split_set *set, bool is_alpha)
{
    const xr_split_member *const old = xr_member_of(set, 0, is_alpha);
    return old ? old : xr_member_of(set, XR_UNNUMBERED, is_alpha);
}

uint32_t xr_highest_part(const xr_split_set *set, bool is_alpha)
{
    int32_t highest = 0;
    for (size_t i = 0; i < set->count; i++)
        if (set->members[i].is_alpha == is_alpha && set->members[i].number > highest)
            highest = set->members[i].number;
    return (uint32_t)highest;
}

const char *xr_member_path(xr_arena *arena, const char *stem, int32_t number, bool is_alpha)
{
    if (number == XR_UNNUMBERED)
        return is_alpha ? xr_sprintf(arena, "%s.a", stem) : stem;
    return xr_sprintf(arena, "%s.%d%s", stem, number, is_alpha ? "a" : "");
}

const char *xr_stem_of(xr_arena *arena, const xr_split_member *member)
{
    return xr_copy(arena, member->path, member->stem_size);
}
