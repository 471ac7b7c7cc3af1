/* Changes, adds to or deletes records that a file has already, and sets the marks of motions. */
#include "set.h"

#include "record/parse_row.h"

void note_change(edit *state, const xr_node *record, const char *before, const char *after)
{
    state->set->editor.matched = true;
    if (!before || !after || strcmp(before, after) != 0)
        xr_list_change(state->job, state->changes, record, before, after);
}

const char *stored_value(edit *state)
{
    if (!state->set->stored)
        xr_fail(&state->job->error, "`%s` is not UTF-8, or has a letter that Windows-1251 lacks",
                state->set->value);
    return state->set->stored ? state->set->stored : "";
}

static bool is_motion(const xr_node *node)
{
    return node->kind == XR_BRANCH && node->parent && strcmp(node->parent->key, "motions") == 0 &&
           xr_record(node, "name");
}

/* Returns whether -m and -p allow changing the records of this branch. */
static bool is_chosen(edit *state, const xr_node *branch)
{
    const xr_node *motion = state->set->motions.count ? branch : NULL;
    while (motion && !is_motion(motion))
        motion = motion->parent;
    if (state->set->motions.count &&
        (!motion || !xr_is_selected(state->set->motions, xr_get_string(motion, "name"))))
        return false;
    return xr_is_in_chosen_paths(state->job, branch);
}

static bool is_flags(const xr_node *record)
{
    return record->kind == XR_FIELD && record->shape->columns[0].flags;
}

static void set_numbers(edit *state, xr_node *record)
{
    const setting *const set = state->set;
    const xr_column *const column = &record->shape->columns[0];
    const char *const value = set->value ? set->value : "";
    char *const words = xr_copy(state->job->arena, value, strlen(value));
    uint8_t *const row = xr_alloc(state->job->arena, xr_most_row_size(record->shape), 1);
    for (char *at = words; (column->flags || record->shape->width > 1) && (at = strchr(at, ','));
         at++)
        if (column->flags || !strchr(value, ' ') || at[1] == ' ') /* otherwise a decimal comma */
            *at = ' ';
    xr_error cause = {0};
    if (!xr_parse_row(record->shape, xr_text_of(words), row, &cause)) {
        xr_fail(&state->job->error, "%s %s: %s", xr_path_of(state->job->arena, record), record->key,
                cause.text);
        return;
    }
    const int64_t old = xr_cell(record, 0, 0), given = xr_load_cell(column, row);
    if (set->adds || (set->deletes && set->value))
        xr_store_cell(column, row, set->adds ? old | given : old & ~given);
    record->data = row;
}

static void set_value(edit *state, xr_node *record)
{
    if (record->kind == XR_FIELD)
        set_numbers(state, record);
    else if (record->kind == XR_WORDS)
        record->text = state->set->value;
    else if (record->kind == XR_ASSET)
        record->text = xr_with_backslashes(state->job->arena, xr_text_of(stored_value(state)));
    else if (record->kind >= XR_STRING)
        record->text = stored_value(state);
    else
        xr_fail(&state->job->error, "`%s` is a table; edit its rows with xr-dump and awk",
                record->key);
}

static void set_in_branch(edit *state, xr_node *branch)
{
    const setting *const set = state->set;
    xr_arena *const arena = state->job->arena;
    for (xr_node *record = xr_record(branch, set->key), *next; record; record = next) {
        const char *const before = xr_values_as_text(arena, record);
        next = xr_record_from(record->next, set->key);
        if (is_flags(record) || (!set->adds && !set->deletes)) {
            set_value(state, record);
            note_change(state, record, before, xr_values_as_text(arena, record));
        } else if (set->adds && !next) {
            xr_node *const added = xr_add_copy(state->tree, branch, record);
            if (added->kind == XR_FIELD) {
                xr_fail(&state->job->error,
                        "`%s` is neither a list of names nor flags, so --add and --delete do not "
                        "apply; set it with KEY=VALUE alone",
                        record->key);
                return;
            }
            xr_move_after(added, branch, record);
            set_value(state, added);
            note_change(state, added, NULL, xr_values_as_text(arena, added));
        } else if (set->deletes &&
                   (!set->value || (record->kind >= XR_STRING &&
                                    xr_same_name(record->text, stored_value(state))))) {
            note_change(state, record, before, NULL);
            xr_remove(record);
        }
    }
}

/* A particle effect has its actions twice, and the game's form of some values has another key. */
static bool is_only_for_editor(const xr_node *branch, const char *key)
{
    const xr_node *list = branch->parent;
    while (list && strcmp(list->key, "editor_actions") != 0)
        list = list->parent;
    const xr_node *const actions = list ? xr_branch(list->parent, "actions") : NULL;
    if (!actions || xr_word_index("action_name,action_version", xr_text_of(key)) >= 0)
        return false;
    XR_DESCENDANTS(node, actions)
    if (node->kind != XR_BRANCH && strcmp(node->key, key) == 0)
        return false;
    return true;
}

void set_records(edit *state)
{
    xr_node *const root = state->tree->root;
    size_t only_for_editor = 0;
    for (xr_node *node = root; node; node = xr_next_in_tree(node, root)) {
        if (node->kind == XR_BRANCH && xr_record(node, state->set->key) && is_chosen(state, node)) {
            only_for_editor += is_only_for_editor(node, state->set->key);
            set_in_branch(state, node);
        }
    }
    xr_say_count(
        state->job, only_for_editor,
        "warning: the game's `actions` hold this value under another key, as xr-library(5) "
        "says; values that are set only in `editor_actions`");
}

static void delete_marks(edit *state, xr_node *motion, const char *name)
{
    for (xr_node *mark = xr_record(motion, "mark"), *next; mark; mark = next) {
        next = xr_record_from(mark->next, "mark");
        if (name && !xr_same_name(mark->text, name))
            continue;
        note_change(state, mark, xr_values_as_text(state->job->arena, mark), NULL);
        while (mark->next && mark->next->kind != XR_BRANCH &&
               xr_word_index("newline,interval", xr_text_of(mark->next->key)) >= 0)
            xr_remove(mark->next);
        xr_remove(mark);
    }
}

static xr_node *insert_after(edit *state, xr_node *before, const char *key, xr_kind kind,
                             const char *text)
{
    xr_node *const added = xr_add_string(state->tree, before->parent, key, kind, text);
    xr_move_after(added, before->parent, before);
    return added;
}

/* The value is a name, then the start and end of each interval. */
static void set_mark(edit *state, xr_node *motion)
{
    const setting *const set = state->set;
    xr_arena *const arena = state->job->arena;
    xr_text words = xr_text_of(set->value ? stored_value(state) : "");
    const xr_text word = xr_next_word(&words);
    const char *const name = xr_copy(arena, word.data, word.size);
    delete_marks(state, motion, set->adds || (set->deletes && set->value) ? name : NULL);
    if (set->deletes || word.size == 0)
        return;
    xr_node *last = insert_after(state, xr_make_room_for_marks(motion), "mark", XR_STRING, name);
    note_change(state, last, NULL, set->value);
    while (xr_trim(words).size > 0) {
        const xr_text start = xr_next_word(&words), end = xr_next_word(&words);
        last = insert_after(state, last, "interval", XR_WORDS,
                            xr_sprintf(arena, "%.*s %.*s", XR_SHOW(start), XR_SHOW(end)));
    }
}

void set_marks(edit *state)
{
    XR_BRANCHES (motion, xr_branch(state->tree->root, "motions"))
        if (xr_record(motion, "speed") && is_chosen(state, motion))
            set_mark(state, motion);
}
