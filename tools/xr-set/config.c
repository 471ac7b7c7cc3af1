/* Sets a key of a config. A section that only inherits the key gets a line of its own, so that its
 * parent and the parent's other children stay as they are. */
#include "lists.h"
#include "set.h"

#include "formats/ltx.h"
#include "formats/ltx_assets.h"
#include "record/print.h"

/* What is known about the key in one section. */
typedef struct {
    const char *value; /* its own or inherited; NULL if there is none, or it is not known */
    bool may_be_elsewhere;
    bool is_list_edited; /* the value has been through the section's `>key` or `<key` lines */
} knowledge;

typedef struct {
    edit *state;
    xr_arena *arena;
    const char *key, *value; /* as records hold them */
    const char *name;        /* the key as the config spells it */
    xr_kind kind;
    xr_names positions; /* of the sections so far, in `items` */
    knowledge *items;
    size_t count, passed_over, not_repeated;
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

static const char *new_value(const config_edit *config, const char *old)
{
    const setting *const set = config->state->set;
    if (!old || !(set->deletes || set->adds))
        return config->value;
    return (set->adds ? with_items : without_items)(config->arena, old, config->value);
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

static const xr_config *system_of(config_edit *config)
{
    if (!config->has_sought_system)
        config->system = system_config(config->state->job, &config->state->set->configs);
    config->has_sought_system = true;
    return config->system;
}

static const xr_section *section_in_system(config_edit *config, const xr_node *section)
{
    return system_of(config) ? xr_find_section(config->system, section->key) : NULL;
}

/* The value that this finds may be about to change in its own file, so it stays in doubt. One that
 * this file gives counts, unless DLTX changes it in a parent from another file. */
static knowledge look_elsewhere(config_edit *config, const xr_node *section, knowledge known)
{
    const xr_section *const found = section_in_system(config, section);
    if (!found)
        return known;
    const xr_config_key *const key = xr_find_key(found, config->name);
    const bool is_list_edited = list_edit_in_config(found, config->name) != NULL;
    if (known.value && (!config->system->uses_overrides || !key || is_list_edited ||
                        key->place.file == found->own.place.file))
        return known;
    return (knowledge){key ? key->value : NULL, key || config->system->is_partial, is_list_edited};
}

static bool is_among_operands(const xr_tool *tool, const char *path)
{
    for (size_t i = 0; path && i < tool->operands.count; i++) {
        const char *const folder = tool->operands.items[i];
        const size_t size = strlen(folder);
        if (size > 0 && strncmp(path, folder, size) == 0 &&
            (folder[size - 1] == '/' || path[size] == '/'))
            return true;
    }
    return false;
}

/* A new line would go through the `>key` and `<key` lines a second time. None is needed if this
 * run changes the list where the section is defined, and those lines name none of the items. */
static void leave_edited_list(config_edit *config, const xr_node *section, const char *path)
{
    const setting *const set = config->state->set;
    const xr_section *const found = section_in_system(config, section);
    if (found->own.place.file &&
        is_among_operands(config->state->job->tool, found->own.place.file->path) &&
        !list_edits_name(config->arena, found, config->name, config->value))
        return;
    xr_fail(&config->state->job->error,
            "DLTX changes the list of [%s] with a line `%c%s`, and would do so again to a new "
            "one; set `>%s` in this file to add items, or `<%s` to remove them",
            path, list_edit_in_config(found, config->name)[0], set->key, set->key, set->key);
}

/* For a chosen section that has no line with the key. Returns the value that it then has. */
static const char *give_key(config_edit *config, xr_node *section, const char *path,
                            knowledge known)
{
    setting *const set = config->state->set;
    const bool is_by_items = set->adds || set->deletes;
    if (known.value ? is_by_items : known.may_be_elsewhere)
        known = look_elsewhere(config, section, known);
    const char *const value = new_value(config, known.value);
    const bool is_unchanged = known.value && strcmp(value, known.value) == 0;
    if (known.value && known.is_list_edited && is_by_items) {
        set->editor.matched = true;
        if (!is_unchanged)
            leave_edited_list(config, section, path);
        return NULL;
    }
    if (is_unchanged && (!known.may_be_elsewhere || set->deletes)) {
        set->editor.matched = true;
        return value;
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
    config->not_repeated += would_repeat && is_chosen && !has_line && section->parent;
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
                          .name = name,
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
    xr_say_count(state->job, set->adds ? config.not_repeated : 0,
                 "sections left as they are, since a line with > or < is created only in a file "
                 "that you name");
    xr_say_count(state->job, config.passed_over,
                 set->deletes ? "sections left as they are, since the files that they may inherit "
                                "the list from were not found"
                              : "sections left as they are, though they may inherit the key from "
                                "another file (name one exactly with -p to give it the key)");
}
