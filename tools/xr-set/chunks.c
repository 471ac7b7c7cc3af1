/* Sets the motion references, userdata and LOD reference of a model. Each has a chunk of its own,
 * which is added with the first value and removed with the last. */
#include "set.h"

/* An .ogf without a skeleton has no use for these chunks. That is an error if it is the only file.
 */
static bool has_skeleton(edit *state)
{
    if (!state->is_ogf || xr_branch(state->tree->root, "bones"))
        return true;
    if (!state->job->several && !state->set->deletes)
        xr_fail(&state->job->error,
                "the engine reads `%s` only in a model with a skeleton; xr-object2ogf --rigid "
                "gives it one",
                state->set->key);
    return false;
}

/* Empties the chunk, or adds it in front of the first of the `later` chunks that the file has. */
static xr_node *emptied_chunk(edit *state, const char *label, const char *later)
{
    xr_node *const chunk = xr_branch(state->tree->root, label);
    if (!chunk)
        return xr_add_chunk(state->tree, label, later);
    xr_cut_after(chunk, NULL);
    return chunk;
}

/* Motion references are either one string with commas, which every game reads, or a list. Without
 * --game the model keeps its form; if it has none, short vertex tags show it is for a later game.
 */
static bool wants_refs_as_string(const edit *state)
{
    const xr_node *const root = state->tree->root;
    if (state->set->game)
        return !xr_game_named(state->set->game)->reads_motion_ref_list;
    if (xr_branch(root, "motion_refs_soc") || xr_branch(root, "motion_refs"))
        return xr_branch(root, "motion_refs_soc") != NULL;
    bool old = state->is_ogf;
    XR_BRANCHES (child, xr_branch(root, "children"))
        old &= strcmp(xr_get_string(xr_branch(child, "vertices"), "tag"), "short") != 0;
    return old;
}

static const char *ref_name(edit *state, xr_text name)
{
    name = xr_trim(name);
    /* The engine knows a wildcard by its whole ending, `*.omf`. */
    if (name.size > 4 && xr_is_any_case((xr_text){name.data + name.size - 4, 4}, ".omf") &&
        name.data[name.size - 5] != '*')
        name.size -= 4;
    return xr_with_backslashes(state->job->arena, name);
}

/* Returns the references with commas between them, or NULL if there are none. */
static const char *joined(edit *state, const xr_node *refs)
{
    xr_buffer names = {0};
    XR_RECORDS (ref, refs, "motion_ref")
        xr_putf(&names, "%s%s", names.size ? "," : "", xr_values_as_text(state->job->arena, ref));
    const char *const text = xr_keep_string(state->job->arena, &names);
    return text[0] ? text : NULL;
}

static size_t size_of_names(const xr_node *refs)
{
    size_t size = 0;
    XR_RECORDS (ref, refs, "motion_ref")
        size += strlen(ref->text) + 1;
    return size;
}

/* Fills `list` with the references that the model is to have. */
static void edit_refs(edit *state, xr_node *list, const xr_node *old)
{
    const setting *const set = state->set;
    xr_names named = {.arena = state->job->arena}, kept = named;
    for (xr_text rest = xr_text_of(set->value ? stored_value(state) : ""); rest.data;)
        xr_names_add(&named, ref_name(state, xr_next_piece(&rest, ',')));
    XR_RECORDS (ref, set->adds || (set->deletes && set->value) ? old : NULL, "motion_ref") {
        const char *const name = ref_name(state, xr_text_of(ref->text));
        if (set->adds || !xr_names_find(&named, name))
            xr_add_copy(state->tree, list, ref);
        xr_names_add(&kept, name);
    }
    for (xr_text rest = xr_text_of(set->deletes ? "" : stored_value(state)); rest.data;) {
        const char *const name = ref_name(state, xr_next_piece(&rest, ','));
        if (name[0] && !xr_names_find(&kept, name))
            xr_add_string(state->tree, list, "motion_ref", XR_ASSET, name);
        xr_names_add(&kept, name);
    }
}

static void check_refs_as_string(edit *state, const xr_node *list)
{
    const size_t count = xr_count_records(list, "motion_ref");
    const xr_game *const usual = xr_game_named(NULL), *const game = xr_game_named(state->set->game);
    if (count > usual->most_refs_in_string || size_of_names(list) > XR_PATH_BUFFER)
        xr_fail(&state->job->error,
                "the engine takes at most %zu references and %d bytes in this form; add --game %s",
                usual->most_refs_in_string, XR_PATH_BUFFER, usual->name);
    if (state->set->game && count > game->most_refs_in_string)
        xr_say(state->job, "the original %s takes at most %zu references", game->title,
               game->most_refs_in_string);
}

void set_motion_refs(edit *state)
{
    xr_node *const root = state->tree->root;
    const xr_node *const old = xr_motion_refs_of(root);
    const bool as_string = wants_refs_as_string(state);
    const char *const label = as_string ? "motion_refs_soc" : "motion_refs";
    xr_node list = {.key = label, .parent = root};
    if (!has_skeleton(state))
        return;
    edit_refs(state, &list, old);
    const char *const before = joined(state, old), *const after = joined(state, &list);
    const bool same = strcmp(before ? before : "", after ? after : "") == 0;
    if (same && (!old || state->set->deletes || strcmp(old->key, label) == 0)) {
        state->set->editor.matched |= !state->set->deletes;
        return;
    }
    if (state->is_ogf && as_string)
        check_refs_as_string(state, &list);
    if (after && !before)
        xr_say_count(
            state->job, xr_count_branches(xr_branch(root, "motions")),
            "the game plays only the referenced files, so the references hide its own motions");

    const char *const other_form = as_string ? "motion_refs" : "motion_refs_soc";
    xr_remove_all(root, after ? other_form : "motion_refs_soc,motion_refs");
    xr_node *const chunk =
        after ? emptied_chunk(state, label,
                              state->is_ogf ? "params" : "partitions,transform,description")
              : NULL;
    XR_RECORDS (ref, &list, "motion_ref")
        xr_add_copy(state->tree, chunk, ref);
    xr_match_type_to_motions(root);
    note_change(state, &(xr_node){.key = "motion_ref", .kind = XR_ASSET, .parent = &list},
                same ? NULL : before, after);
}

static const char *text_of(edit *state, const xr_node *chunk)
{
    xr_buffer text = {0};
    XR_RECORDS (line, chunk, "text")
        xr_putf(&text, "%s%s", line == xr_record(chunk, "text") ? "" : "\n", line->text);
    return xr_keep_string(state->job->arena, &text);
}

static const char *summary_of(edit *state, const char *text)
{
    return text[0] ? xr_sprintf(state->job->arena, "%zu bytes", strlen(text)) : NULL;
}

void set_userdata(edit *state)
{
    const setting *const set = state->set;
    if (!has_skeleton(state))
        return;
    const char *const before = text_of(state, xr_branch(state->tree->root, "userdata"));
    const bool needs_break = before[0] && before[strlen(before) - 1] != '\n';
    const char *const all =
        set->deletes ? before
                     : xr_sprintf(state->job->arena, "%s%s%s", set->adds ? before : "",
                                  set->adds && needs_break ? "\n" : "", stored_value(state));
    xr_node lines = {.key = "userdata", .parent = state->tree->root};
    for (xr_text rest = {set->value ? all : NULL, strlen(all)}; rest.data;) {
        xr_text line = xr_next_piece(&rest, '\n');
        line.size -= line.size > 0 && line.data[line.size - 1] == '\r';
        if (!set->deletes || !xr_is(line, stored_value(state)))
            xr_add_string(state->tree, &lines, "text", XR_TEXT,
                          xr_copy(state->job->arena, line.data, line.size));
    }
    const char *const after = text_of(state, &lines);
    state->set->editor.matched |= !set->deletes;
    if (strcmp(before, after) == 0)
        return;
    xr_node *const chunk =
        emptied_chunk(state, "userdata", "lod,object_flags,motion_refs_soc,motion_refs,params");
    xr_add_string(state->tree, chunk, "newline", XR_WORDS, "crlf");
    XR_RECORDS (line, &lines, "text")
        xr_add_copy(state->tree, chunk, line);
    if (!after[0] && state->is_ogf)
        xr_remove(chunk);
    state->set->editor.matched = true;
    xr_list_change(state->job, state->changes, &lines, summary_of(state, before),
                   summary_of(state, after));
}

void set_lod(edit *state)
{
    const setting *const set = state->set;
    if (!has_skeleton(state))
        return;
    xr_node *chunk = xr_branch(state->tree->root, "lod");
    const char *const old = xr_get_string(chunk, "lod_ref");
    const char *const name =
        set->value ? xr_with_backslashes(state->job->arena, xr_text_of(stored_value(state))) : old;
    if (xr_record(chunk, "layout")) {
        xr_fail(&state->job->error,
                "it holds a whole LOD model within it, which would be lost; remove the "
                "`lod` records with xr-dump and xr-pack first");
        return;
    }
    if (set->deletes && (!old[0] || !xr_same_name(name, old)))
        return;
    if (state->is_ogf && xr_get_integer(xr_branch(state->tree->root, "header"), "version") < 4) {
        xr_fail(&state->job->error, "an .ogf of version 3 has no place for a LOD reference; "
                                    "xr-ogf2object | xr-object2ogf makes it version 4");
        return;
    }
    const char *const before =
        old[0] ? xr_values_as_text(state->job->arena, xr_record(chunk, "lod_ref")) : NULL;
    chunk = emptied_chunk(state, "lod", "object_flags,motion_refs_soc,motion_refs,params");
    const xr_node *const record =
        xr_add_string(state->tree, chunk, "lod_ref", XR_ASSET, set->deletes ? "" : name);
    if (before || record->text[0])
        note_change(state, record, before,
                    record->text[0] ? xr_values_as_text(state->job->arena, record) : NULL);
    if (!record->text[0] && state->is_ogf)
        xr_remove(chunk);
}
