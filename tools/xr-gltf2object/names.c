/* Matches names in a glTF to those in the original. Blender cuts a name at 63 bytes of UTF-8, and
 * tells items of the same name apart by `.001`, `.002` and so on, in the order it meets them. */
#include "restore.h"

#include <ctype.h>
#include <stdlib.h>

enum { LONGEST_NAME = 63, SUFFIX_SIZE = 4 };

name_index start_name_index(xr_arena *arena)
{
    return (name_index){.items.arena = arena, .counts.arena = arena};
}

/* Returns the name that Blender gives to copy `number` of `name`, where the first is number 0. */
static const char *numbered(xr_arena *arena, const char *name, uint32_t number)
{
    size_t length = 0;
    for (size_t size = number > 0 ? SUFFIX_SIZE : 0; name[length]; length++)
        if ((size += (uint8_t)name[length] < 0x80 ? 1 : 2) > LONGEST_NAME)
            break;
    return number > 0 ? xr_sprintf(arena, "%.*s.%03u", (int)length, name, number)
                      : xr_copy(arena, name, length);
}

static void add_once(xr_names *names, const char *name, size_t item)
{
    xr_named *const entry = xr_names_add(names, name);
    if (entry->value == 0)
        entry->value = (uint32_t)item + 1;
}

const char *index_name(name_index *index, const char *name, size_t item)
{
    xr_arena *const arena = index->items.arena;
    xr_named *const count = xr_names_add(&index->counts, numbered(arena, name, 0));
    const char *const given = numbered(arena, name, count->value++);
    add_once(&index->items, name, item);
    add_once(&index->items, given, item);
    return given;
}

int32_t find_exact_name(const name_index *index, const char *name)
{
    const xr_named *const entry = xr_names_find(&index->items, name);
    return entry ? (int32_t)entry->value - 1 : NOT_FOUND;
}

static bool has_suffix(const char *name, size_t length)
{
    const char *const end = name + length;
    return length > SUFFIX_SIZE && end[-4] == '.' && isdigit((uint8_t)end[-3]) &&
           isdigit((uint8_t)end[-2]) && isdigit((uint8_t)end[-1]);
}

int32_t find_numbered_name(const name_index *index, const char *name)
{
    xr_arena *const arena = index->items.arena;
    const size_t length = strlen(name);
    const int32_t exact = find_exact_name(index, name);
    if (exact != NOT_FOUND || !has_suffix(name, length))
        return exact;
    const char *const stem = xr_copy(arena, name, length - SUFFIX_SIZE);
    const xr_named *const count = xr_names_find(&index->counts, stem);
    if (!count)
        return NOT_FOUND;
    /* A second import into one scene goes on counting where the first has stopped. */
    const uint32_t number = (uint32_t)strtoul(name + length - 3, NULL, 10) % count->value;
    return find_exact_name(index, numbered(arena, stem, number));
}
