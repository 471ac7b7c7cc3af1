#include "lists.h"

#include "base/parse_number.h"

/* If the list goes on with the items of `run`, this takes them off it and returns where they end.
 */
static const char *take_run(xr_arena *arena, xr_text *list, xr_text run)
{
    xr_text rest = *list, own = {0};
    for (xr_text wanted; xr_next_ltx_item(&run, &wanted);)
        if (!xr_next_ltx_item(&rest, &own) ||
            !xr_same_name(xr_copy(arena, own.data, own.size),
                          xr_copy(arena, wanted.data, wanted.size)))
            return NULL;
    *list = rest;
    return own.data ? own.data + own.size : NULL;
}

static bool has_run(xr_arena *arena, const char *list, xr_text run)
{
    xr_text rest = xr_text_of(list), item;
    while (!take_run(arena, &rest, run))
        if (!xr_next_ltx_item(&rest, &item))
            return false;
    return true;
}

/* An item goes with the comma before it, or if it is the first with the one after it. */
static const char *without_run(xr_arena *arena, const char *list, xr_text run)
{
    if (!has_run(arena, list, run))
        return list;
    xr_buffer kept = {0};
    const char *end = list;
    for (xr_text rest = xr_text_of(list), item; rest.size > 0;) {
        const char *const run_end = take_run(arena, &rest, run);
        if (run_end) {
            end = run_end;
        } else if (xr_next_ltx_item(&rest, &item)) {
            const char *const start = kept.size > 0 ? end : item.data;
            end = item.data + item.size;
            xr_put(&kept, start, (size_t)(end - start));
        }
    }
    return xr_keep_string(arena, &kept);
}

static const char *with_run(xr_arena *arena, const char *list, xr_text run)
{
    if (run.size == 0 || has_run(arena, list, run))
        return list;
    const char *const comma = list[strlen(list) - 1] == ','              ? ""
                              : strchr(list, ',') && !strstr(list, ", ") ? ","
                                                                         : ", ";
    return xr_sprintf(arena, "%s%s%.*s", list, comma, (int)run.size, run.data);
}

static const char *change_list(xr_arena *arena, const char *list, const char *items,
                               const char *(*change)(xr_arena *, const char *, xr_text))
{
    double number = 0;
    for (xr_text rest = xr_text_of(items), item; xr_next_ltx_item(&rest, &item);)
        if (xr_parse_double(item, &number) == XR_PARSED)
            return change(arena, list, xr_text_of(items));
    for (xr_text rest = xr_text_of(items), item; xr_next_ltx_item(&rest, &item);)
        list = change(arena, list, item);
    return list;
}

const char *with_items(xr_arena *arena, const char *list, const char *items)
{
    return list[0] ? change_list(arena, list, items, with_run) : items;
}

const char *without_items(xr_arena *arena, const char *list, const char *items)
{
    return change_list(arena, list, items, without_run);
}

bool edits_list(const char *key, const char *list)
{
    return (key[0] == '>' || key[0] == '<') && strcmp(key + 1, list) == 0;
}

const char *list_edit_in_records(const xr_node *section, const char *key)
{
    for (const xr_node *record = section->first; record; record = record->next)
        if (edits_list(record->key, key))
            return record->key;
    return NULL;
}

/* Returns the section's line of that number, counting its overrides first, or NULL. */
static const xr_config_key *line_at(const xr_section *section, size_t number)
{
    const xr_config_keys overrides = section->overrides.keys, own = section->own.keys;
    if (number < overrides.count)
        return overrides.items[number];
    return number - overrides.count < own.count ? own.items[number - overrides.count] : NULL;
}

const char *list_edit_in_config(const xr_section *section, const char *name)
{
    const xr_config_key *line = NULL;
    for (size_t i = 0; (line = line_at(section, i)); i++)
        if (edits_list(line->name, name))
            return line->name;
    return NULL;
}

bool list_edits_name(xr_arena *arena, const xr_section *section, const char *name,
                     const char *items)
{
    const xr_config_key *line = NULL;
    for (size_t i = 0; (line = line_at(section, i)); i++)
        if (edits_list(line->name, name) &&
            strcmp(without_items(arena, line->value, items), line->value) != 0)
            return true;
    return false;
}
