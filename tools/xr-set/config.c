/* Sets a key of a config. A section that only inherits the key gets a line of its own, so that its
 * parent and the parent's other children stay as they are. */
#include "set.h"

#include "formats/ltx.h"
#include "formats/ltx_assets.h"
#include "record/print.h"

/* What is known about the key in one section. */
typedef struct {
    const char *value; /* its own or inherited; NULL if there is none, or it is not known */
    bool may_be_elsewhere;
    const char *list_edit; /* a key such as `>key` that the value has been through, or NULL */
} knowledge;

typedef struct {
    edit *state;
    xr_arena *arena;
    const char *key, *value; /* as records hold them */
    xr_kind kind;
    xr_names positions; /* of the sections so far, in `items` */
    knowledge *items;
    size_t count, passed_over;
    const xr_config *system; /* the system.ltx that this file is part of, or NULL */
    bool has_sought_system;
} config_edit;

static knowledge inherited_by(const config_edit *config, const xr_node *section)
{
    const xr_named *const self = xr_names_find(&config->positions, section->key);
    knowledge known = {.may_be_elsewhere = xr_record(section, "override") != NULL};
    if (self && known.may_be_elsewhere)
        known = config->items[self->value];
    xr_text parents = xr_text_of(xr_get_string(section, "parents"));
    for (xr_text name; xr_next_ltx_item(&parents, &name);) {
        const xr_named *const parent =
            xr_names_find(&config->positions, xr_copy(config->arena, name.data, name.size));
        if (parent && config->items[parent->value].value)
            known = config->items[parent->value];
        else if (!parent || config->items[parent->value].may_be_elsewhere)
            known.may_be_elsewhere = true;
    }
    return known;
}

/* An item goes with the comma before it, or if it is the first with the one after it. */
static const char *without_item(xr_arena *arena, const char *list, const char *unwanted)
{
    xr_buffer kept = {0};
    const char *end = list;
    xr_text rest = xr_text_of(list);
    for (xr_text item; xr_next_ltx_item(&rest, &item); end = xr_end_of(item)) {
        const char *const start = kept.size > 0 ? end : item.data;
        if (!xr_same_name(xr_copy(arena, item.data, item.size), unwanted))
            xr_put(&kept, start, (size_t)(xr_end_of(item) - start));
    }
    return xr_keep_string(arena, &kept);
}

static const char *with_item(xr_arena *arena, const char *list, const char *wanted)
{
    if (!wanted[0] || strlen(without_item(arena, list, wanted)) < strlen(list))
        return list;
    const char *const comma = list[strlen(list) - 1] == ','              ? ""
                              : strchr(list, ',') && !strstr(list, ", ") ? ","
                                                                         : ", ";
    return xr_sprintf(arena, "%s%s%s", list, comma, wanted);
}

static const char *new_value(const config_edit *config, const char *old)
{
    const setting *const set = config->state->set;
    if (!old || !(set->deletes || (set->adds && old[0])))
        return config->value;
    xr_text items = xr_text_of(config->value);
    for (xr_text item; xr_next_ltx_item(&items, &item);)
        old = (set->adds ? with_item : without_item)(config->arena, old,
                                                     xr_copy(config->arena, item.data, item.size));
    return old;
}

static void change_key(const config_edit *config, xr_node *record)
{
    const setting *const set = config->state->set;
    const char *const before = xr_values_as_text(config->arena, record);
    if (set->deletes && !set->value) {
        note_change(config->state, record, before, NULL);
        if (record->next && xr_is_string_record(record->next, "remark"))
            xr_remove(record->next);
        xr_remove(record);
        return;
    }
    record->text = new_value(config, record->text);
    note_change(config->state, record, before, xr_values_as_text(config->arena, record));
}

/* The new line follows the last key or the header, since later comments are about what is next. */
static void add_key(const config_edit *config, xr_node *section, const char *value)
{
    xr_node *before = NULL;
    for (xr_node *node = section->first, *last = NULL; node; last = node, node = node->next) {
        const xr_text key = xr_text_of(node->key);
        if (xr_is_ltx_key(key) || xr_word_index("stored_name,override,parents", key) >= 0 ||
            (last == before && xr_word_index("remark,stored_form", key) >= 0) ||
            (!last && xr_is(key, "newline")))
            before = node;
    }
    xr_node *const added =
        xr_add_string(config->state->tree, section, config->key, config->kind, value);
    xr_move_after(added, section, before);
    note_change(config->state, added, NULL, xr_values_as_text(config->arena, added));
}

/* A pattern may match sections of any sort, and must not give the key to all of them. */
static bool is_named_exactly(const config_edit *config, const char *path)
{
    const xr_strings paths = config->state->set->editor.paths;
    for (size_t i = 0; i < paths.count; i++)
        if (!strpbrk(paths.items[i], "*?[") && xr_glob(paths.items[i], path))
            return true;
    return false;
}

/* DLTX appends to a list with `>key` and removes from it with `<key`, after all other lines. */
static bool edits_list(const char *key, const char *list)
{
    return (key[0] == '>' || key[0] == '<') && strcmp(key + 1, list) == 0;
}

static const char *list_edit_in_records(const xr_node *section, const char *key)
{
    for (const xr_node *record = section->first; record; record = record->next)
        if (edits_list(record->key, key))
            return record->key;
    return NULL;
}

static const char *list_edit_in_config(const xr_section *section, const char *name)
{
    const xr_config_keys lines[] = {section->overrides.keys, section->own.keys};
    for (size_t i = 0; i < XR_COUNT(lines); i++)
        for (size_t j = 0; j < lines[i].count; j++)
            if (edits_list(lines[i].items[j]->name, name))
                return lines[i].items[j]->name;
    return NULL;
}

static const xr_config *system_of(config_edit *config)
{
    if (!config->has_sought_system)
        config->system = system_config(config->state->job, &config->state->set->configs);
    config->has_sought_system = true;
    return config->system;
}

/* The value that this finds may be about to change in its own file, so it stays in doubt. */
static knowledge look_elsewhere(config_edit *config, const xr_node *section, knowledge known)
{
    const xr_config *const system = system_of(config);
    const xr_section *const found = system ? xr_find_section(system, section->key) : NULL;
    if (!found)
        return known;
    const char *const name = xr_name_of_ltx_key(config->arena, config->key);
    const xr_config_key *const key = xr_find_key(found, name);
    return (knowledge){key ? key->value : NULL, key || system->is_partial,
                       list_edit_in_config(found, name)};
}

/* For a chosen section that has no line with the key. Returns the value that it then has. */
static const char *give_key(config_edit *config, xr_node *section, const char *path,
                            knowledge known)
{
    setting *const set = config->state->set;
    const bool is_by_items = set->adds || set->deletes;
    /* DLTX may have changed the list of a parent in this very file. */
    if (known.value ? is_by_items && system_of(config) && system_of(config)->uses_overrides
                    : known.may_be_elsewhere)
        known = look_elsewhere(config, section, known);
    const char *const value = new_value(config, known.value);
    if (known.value && strcmp(value, known.value) == 0 &&
        (!known.may_be_elsewhere || set->deletes || (set->adds && known.list_edit))) {
        set->editor.matched = true;
        return known.list_edit ? NULL : value;
    }
    if (known.value && known.list_edit && is_by_items) {
        set->editor.matched = true;
        xr_fail(&config->state->job->error,
                "DLTX changes the list of [%s] with a line `%c%s`, and would do so again to a new "
                "one; set `>%s` to add items, or `<%s` to remove them",
                path, known.list_edit[0], set->key, set->key, set->key);
        return NULL;
    }
    if (!known.value && !set->adds &&
        (set->deletes || !known.may_be_elsewhere || !is_named_exactly(config, path))) {
        config->passed_over += known.may_be_elsewhere;
        return NULL;
    }
    if (!known.value && known.may_be_elsewhere)
        xr_say(config->state->job,
               "`%s` is added to [%s], and replaces any value that the section gets from another "
               "file",
               set->key, path);
    add_key(config, section, value);
    return value;
}

static void set_in_section(config_edit *config, xr_node *section)
{
    const setting *const set = config->state->set;
    const char *const path = xr_escaped(config->arena, section->key, XR_AS_LABEL);
    const bool is_chosen = xr_is_in_chosen_paths(config->state->job, section) ||
                           xr_shows_path(&(xr_record_filter){.paths = set->editor.paths}, path);
    knowledge known = inherited_by(config, section);
    const bool has_line = xr_record(section, config->key) != NULL;
    for (xr_node *record = xr_record(section, config->key), *next; record; record = next) {
        next = xr_record_from(record->next, config->key);
        if (is_chosen)
            change_key(config, record);
        known = (knowledge){.value = record->text};
    }
    /* Such a line in every file that has the section would add its items that many times. */
    const bool would_repeat = edits_list(config->key, config->key + 1) && config->state->job->found;
    if (!has_line && !would_repeat && is_chosen && set->editor.paths.count > 0 && set->value &&
        section->parent && xr_is_ltx_key(xr_text_of(config->key))) {
        const char *const value = give_key(config, section, path, known);
        known = value ? (knowledge){.value = value} : known;
    }
    const char *const list_edit = list_edit_in_records(section, config->key);
    if (list_edit && is_chosen && xr_record(section, config->key))
        xr_say(config->state->job,
               "[%s] also has a line `%c%s`, by which DLTX changes the new list", path,
               list_edit[0], set->key);
    known = list_edit ? (knowledge){.may_be_elsewhere = true} : known;
    xr_names_add(&config->positions, section->key)->value = (uint32_t)config->count;
    config->items[config->count++] = known;
}

static bool has_key(const xr_node *root, const char *key)
{
    XR_DESCENDANTS(node, root)
    if (xr_is_string_record(node, key))
        return true;
    return false;
}

void set_in_config(edit *state)
{
    const setting *const set = state->set;
    xr_arena *const arena = state->job->arena;
    xr_node *const root = state->tree->root;
    const char *const typed = xr_to_cp1251(arena, set->key);
    const char *const name = xr_name_of_ltx_key(arena, set->key);
    config_edit config = {state,
                          arena,
                          xr_record_key_for(arena, xr_text_of(name), XR_LTX_OWN_KEYS),
                          .kind = xr_is_key_of_asset(xr_text_of(name)) ? XR_ASSET : XR_STRING,
                          .positions.arena = arena,
                          .items = XR_NEW(arena, knowledge, xr_count_branches(root) + 1)};
    if (!typed || set->motions.count > 0)
        return;
    if (xr_word_index("parents,include", xr_text_of(typed)) >= 0 && !has_key(root, config.key)) {
        config.key = set->key;
        config.kind = strcmp(typed, "include") == 0 ? XR_ASSET : XR_STRING;
    }
    const xr_text value = xr_trim(xr_text_of(set->value ? stored_value(state) : ""));
    config.value = config.kind == XR_ASSET ? xr_with_backslashes(arena, value)
                                           : xr_copy(arena, value.data, value.size);
    set_in_section(&config, root);
    XR_BRANCHES (section, root)
        set_in_section(&config, section);
    xr_say_count(state->job, config.passed_over,
                 set->deletes ? "sections left as they are, since the files that they may inherit "
                                "the list from were not found"
                              : "sections left as they are, though they may inherit the key from "
                                "another file (name one exactly with -p to give it the key)");
}
