/* Writes a new name as the old one was written: with its kind of slash and its letter case. So a
 * move and the move back give the same bytes. */
#include "mv.h"

#include <ctype.h>

static bool is_slash(char c)
{
    return c == '\\' || c == '/';
}

/* These two take a part of a name off one of its ends, together with the slashes next to it. */
static xr_text take_first_part(xr_text *name)
{
    xr_text part = {name->data, 0};
    while (part.size < name->size && !is_slash(part.data[part.size]))
        part.size++;
    size_t taken = part.size;
    while (taken < name->size && is_slash(part.data[taken]))
        taken++;
    *name = (xr_text){name->data + taken, name->size - taken};
    return part;
}

static xr_text take_last_part(xr_text *name)
{
    const char *const end = name->data + name->size;
    while (name->size > 0 && !is_slash(name->data[name->size - 1]))
        name->size--;
    const xr_text part = xr_between(name->data + name->size, end);
    while (name->size > 0 && is_slash(name->data[name->size - 1]))
        name->size--;
    return part;
}

static bool is_same_part(xr_text a, xr_text b)
{
    for (size_t i = 0; a.size == b.size && i < a.size; i++)
        if (xr_fold((uint8_t)a.data[i]) != xr_fold((uint8_t)b.data[i]))
            return false;
    return a.size == b.size;
}

/* Drops the parts that both names have at one end. Each keeps at least one part. */
static void drop_shared_parts(xr_text *old, xr_text *new, xr_text (*take)(xr_text *name))
{
    for (xr_text a = *old, b = *new;
         is_same_part(take(&a), take(&b)) && a.size > 0 && b.size > 0;) {
        *old = a;
        *new = b;
    }
}

static const char *separator_in(xr_arena *arena, xr_text spelled, const char *usual)
{
    const xr_text first = take_first_part(&spelled);
    const xr_text slashes = xr_between(first.data + first.size, spelled.data);
    return slashes.size > 0 ? xr_copy(arena, slashes.data, xr_min(slashes.size, 2)) : usual;
}

typedef enum { LOWER, CAPITALISED, UPPER } letter_case;

static letter_case case_of(xr_text name)
{
    size_t upper = 0, lower = 0;
    for (size_t i = 0; i < name.size; i++) {
        upper += isupper((uint8_t)name.data[i]) != 0;
        lower += islower((uint8_t)name.data[i]) != 0;
    }
    if (upper > 1 && lower == 0)
        return UPPER;
    return name.size > 0 && isupper((uint8_t)name.data[0]) ? CAPITALISED : LOWER;
}

const char *respell(xr_arena *arena, xr_text spelled, size_t kept, const char *name,
                    const char *separator)
{
    xr_text old = {spelled.data, spelled.size - kept}, new = xr_text_of(name);
    separator = separator_in(arena, spelled, separator);
    if (old.size > 0 && is_slash(old.data[0]))
        take_first_part(&old); /* the slashes before a name stay */
    drop_shared_parts(&old, &new, take_first_part);
    drop_shared_parts(&old, &new, take_last_part);
    const letter_case manner = case_of(old);
    xr_buffer out = {0};
    xr_put(&out, spelled.data, (size_t)(old.data - spelled.data));
    for (size_t i = 0; i < new.size; i++) {
        const bool is_upper = manner == UPPER || (manner == CAPITALISED && i == 0);
        if (is_slash(new.data[i]))
            xr_puts(&out, separator);
        else
            xr_put_byte(&out, (uint8_t)(is_upper ? toupper : tolower)((uint8_t) new.data[i]));
    }
    xr_put(&out, old.data + old.size, (size_t)(spelled.data + spelled.size - old.data) - old.size);
    return xr_keep_string(arena, &out);
}

const char *relative_name(xr_arena *arena, const char *from, const char *to)
{
    xr_text here = xr_text_of(from), there = xr_text_of(to);
    const bool ends_in_folder = there.size > 0 && is_slash(to[there.size - 1]);
    if (ends_in_folder) /* as before a wildcard, which stands for the last part */
        there = xr_text_of(xr_sprintf(arena, "%s*", to));
    drop_shared_parts(&here, &there, take_first_part);
    xr_buffer out = {0};
    for (take_first_part(&here); here.size > 0; take_first_part(&here))
        xr_puts(&out, "..\\");
    xr_put(&out, there.data, there.size - ends_in_folder);
    return xr_keep_string(arena, &out);
}
