/* Writes a new name as the old one was written: with its kind of slash and its letter case. So a
 * move and the move back give the same bytes. */
#include "mv.h"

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

/* These go by Windows-1251. */
static bool is_upper(char c)
{
    return c != '/' && xr_fold((uint8_t)c) != (uint8_t)c;
}

static uint8_t to_upper(char c)
{
    const bool is_in_alphabet = (c >= 'a' && c <= 'z') || (uint8_t)c >= 0xe0;
    return (uint8_t)c == 0xb8 ? 0xa8 : (uint8_t)(is_in_alphabet ? c - 0x20 : c); /* 0xb8 is ё */
}

static bool starts_word(xr_text name, size_t at)
{
    return at == 0 || name.data[at - 1] == '_' || is_slash(name.data[at - 1]);
}

/* As in big_dog, Big_dog, Big_Dog and BIG_DOG. */
typedef enum { LOWER, CAPITALISED, TITLE, UPPER } letter_case;

static letter_case case_of(xr_text name)
{
    size_t upper = 0, lower = 0, upper_starts = 0, lower_starts = 0;
    for (size_t i = 0; i < name.size; i++) {
        const bool is_lower = to_upper(name.data[i]) != (uint8_t)name.data[i];
        upper += is_upper(name.data[i]);
        lower += is_lower;
        upper_starts += starts_word(name, i) && is_upper(name.data[i]);
        lower_starts += starts_word(name, i) && is_lower;
    }
    if (upper > 1 && lower == 0)
        return UPPER;
    if (upper_starts > 1 && lower_starts == 0)
        return TITLE;
    return name.size > 0 && is_upper(name.data[0]) ? CAPITALISED : LOWER;
}

static void put_in_case(xr_buffer *out, xr_text name, letter_case manner, const char *separator)
{
    for (size_t i = 0; i < name.size; i++) {
        const uint8_t lower = xr_fold((uint8_t)name.data[i]);
        const bool is_capital = manner == UPPER || (manner == CAPITALISED && i == 0) ||
                                (manner == TITLE && starts_word(name, i));
        if (is_slash(name.data[i]))
            xr_puts(out, separator);
        else
            xr_put_byte(out, is_capital ? to_upper((char)lower) : lower);
    }
}

static size_t count_parts(xr_text name)
{
    size_t count = 0;
    for (; name.size > 0; count++)
        take_first_part(&name);
    return count;
}

/* If the two names have as many parts, each part keeps its own case and the slashes after it. */
static void put_like(xr_buffer *out, xr_text old, xr_text new, const char *separator)
{
    const bool are_alike = count_parts(old) == count_parts(new);
    while (are_alike && count_parts(new) > 1) {
        const xr_text part = take_first_part(&old);
        put_in_case(out, take_first_part(&new), case_of(part), separator);
        xr_put(out, part.data + part.size, (size_t)(old.data - part.data) - part.size);
    }
    put_in_case(out, new, case_of(old), separator);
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
    xr_buffer out = {0};
    xr_put(&out, spelled.data, (size_t)(old.data - spelled.data));
    put_like(&out, old, new, separator);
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
