/* Works out the keys that the game sees in each section: those of its parents, with its own laid
 * over them, and then the overrides of DLTX. */
#include "base/sort.h"
#include "config/config.h"

#include <stdlib.h>

/* A long chain of parents makes the keys grow with the square of the text. Large mods have a tenth
 * of this. Editing a list counts as one key for each of its bytes. */
enum { MOST_KEYS = 1 << 25 };

typedef struct {
    const xr_config_key *key;
    const char *name; /* without the `!` by which DLTX deletes a key */
    size_t order;
} entry;

typedef struct {
    xr_config *config;
    size_t made;
    xr_buffer entries;
} merger;

static int by_name(const void *left, const void *right)
{
    const entry *const a = left, *const b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static bool has_mark(const xr_config *config, const xr_config_key *key, const char *marks)
{
    return config->dialect->has_overrides && strchr(marks, key->name[0]);
}

static void add_entries(merger *state, xr_config_keys keys)
{
    for (size_t i = 0; i < keys.count; i++) {
        const xr_config_key *const key = keys.items[i];
        const entry added = {key, key->name + has_mark(state->config, key, "!"),
                             state->entries.size};
        if (!has_mark(state->config, key, "<>"))
            xr_put(&state->entries, &added, sizeof added);
    }
}

/* The last line with a name wins. If that deletes the key, a parent's shows through. */
static xr_config_keys own_keys(merger *state, const xr_section *section)
{
    state->entries.size = 0;
    add_entries(state, section->own.keys);
    add_entries(state, section->overrides.keys);
    entry *const entries = (void *)state->entries.data;
    const size_t count = state->entries.size / sizeof(entry);
    xr_config_keys keys = {XR_NEW(state->config->arena, const xr_config_key *, count), 0};
    xr_sort(entries, count, sizeof(entry), by_name);
    for (size_t i = 0; i < count; i++)
        if (entries[i].name == entries[i].key->name &&
            (i + 1 == count || strcmp(entries[i].name, entries[i + 1].name) != 0))
            keys.items[keys.count++] = entries[i].key;
    return keys;
}

static xr_config_keys laid_over(merger *state, xr_config_keys upper, xr_config_keys lower)
{
    const size_t room = upper.count + lower.count;
    xr_config_keys keys = {XR_NEW(state->config->arena, const xr_config_key *, room), 0};
    state->made += room;
    for (size_t i = 0, j = 0; i < upper.count || j < lower.count;) {
        const int order = i == upper.count   ? 1
                          : j == lower.count ? -1
                                             : strcmp(upper.items[i]->name, lower.items[j]->name);
        keys.items[keys.count++] = order <= 0 ? upper.items[i++] : lower.items[j];
        j += order >= 0;
    }
    return keys;
}

static const char *without_items(xr_arena *arena, const char *list, const char *removed)
{
    xr_names unwanted = {arena, .is_exact = true};
    for (xr_text rest = xr_text_of(removed); rest.data;) {
        const xr_text item = xr_next_piece(&rest, ',');
        xr_names_add(&unwanted, xr_copy(arena, item.data, item.size));
    }
    xr_buffer kept = {0};
    for (xr_text rest = xr_text_of(list); rest.data;) {
        const xr_text item = xr_next_piece(&rest, ',');
        if (!xr_names_find(&unwanted, xr_copy(arena, item.data, item.size)))
            xr_putf(&kept, "%s%.*s", kept.size ? "," : "", (int)item.size, item.data);
    }
    return xr_keep_string(arena, &kept);
}

static int compare_with_key(const void *name, const void *key)
{
    return strcmp(name, (*(const xr_config_key *const *)key)->name);
}

/* `>key` appends to a list, and `<key` removes from it. Neither touches a key without a value. */
static void edit_lists(merger *state, xr_section *section, xr_config_keys lines)
{
    xr_arena *const arena = state->config->arena;
    for (size_t i = 0; i < lines.count && section->keys.count > 0 && state->made < MOST_KEYS; i++) {
        const xr_config_key *const edit = lines.items[i];
        const xr_config_key **const slot =
            has_mark(state->config, edit, "<>")
                ? bsearch(edit->name + 1, section->keys.items, section->keys.count,
                          sizeof(xr_config_key *), compare_with_key)
                : NULL;
        if (!slot || !(*slot)->value[0] || !edit->value[0])
            continue;
        xr_config_key *const key = XR_NEW(arena, xr_config_key, 1);
        *key = (xr_config_key){(*slot)->name,
                               edit->name[0] == '>'
                                   ? xr_sprintf(arena, "%s,%s", (*slot)->value, edit->value)
                                   : without_items(arena, (*slot)->value, edit->value),
                               edit->place};
        state->made += strlen((*slot)->value) / sizeof(xr_config_key *);
        *slot = key;
    }
}

void xr_inherit_keys(xr_config *config)
{
    merger state = {.config = config};
    for (size_t i = 0; i < config->sections.count && state.made < MOST_KEYS; i++) {
        xr_section *const section = config->sections.items[i];
        section->keys = own_keys(&state, section);
        for (size_t j = section->own.parents.count; j-- > 0 && state.made < MOST_KEYS;) {
            const xr_section *const parent = section->own.parents.items[j].section;
            if (parent)
                section->keys = laid_over(&state, section->keys, parent->keys);
        }
        edit_lists(&state, section, section->overrides.keys);
        edit_lists(&state, section, section->own.keys);
        if (state.made < MOST_KEYS)
            continue;
        xr_add_fault(config, XR_FAULT_LIMIT, true,
                     section->own.place.file ? section->own.place : section->overrides.place,
                     "the sections up to here inherit more than the limit of %d keys, so the rest "
                     "get none; shorten the chains of parents",
                     MOST_KEYS);
        config->is_partial = true;
    }
    xr_buffer_free(&state.entries);
}
