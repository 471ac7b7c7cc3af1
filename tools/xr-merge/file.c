/* The steps of merging one file that both sides have changed. */
#include "formats/model_records.h"
#include "merge.h"

bool take_whole_file(merger *merge, const char *cause)
{
    report_conflict(merge, "%s%s", cause,
                    merge->settles ? "; the file is taken as that side has it" : "");
    return merge->settles;
}

static bool decode(merger *merge, xr_file *file, const xr_names *inner_includes, xr_error *error)
{
    const xr_text text = {(const char *)file->bytes.data, file->bytes.size};
    if (!file->format->signature->recognise)
        return xr_fail(error, "xr has no records for such a file");
    if (xr_is_of_kind(file, XR_KIND_CONFIG)) {
        if (memchr(text.data, '\0', text.size))
            return xr_fail(error, "%s has NUL bytes; save it as Windows-1251 text", file->name);
        spread_config(&file->tree, xr_start_tree(&file->tree, merge->arena), text, inner_includes);
        xr_number_repeats(&file->tree, file->tree.root);
        return true;
    }
    xr_decode_exactly(file, merge->arena, merge->job->encoder);
    spread_inner_configs(&file->tree);
    return !xr_failed(&file->problem) ||
           xr_fail(error, "%s is damaged: %s", file->name, file->problem.text);
}

static void check_ties(merger *merge)
{
    check_numbered_lists(merge, merge->root);
    check_known_ties(merge, merge->root);
    check_deleted_names(merge);
}

/* To drop a change can break another tie, so settling goes on until none is broken. */
static void find_conflicts(merger *merge)
{
    find_users_of_numbers(merge);
    check_ties(merge);
    check_spawn_ids(merge);
    find_clashes(merge, merge->root);
    find_hidden_values(merge, merge->root);
    merge->is_following = true;
    for (size_t known = 0; merge->settles && known < merge->conflicts;) {
        known = merge->conflicts;
        check_ties(merge);
    }
}

/* Whether some line has letters beyond ASCII, and is valid UTF-8. */
static bool has_utf8_line(xr_bytes bytes)
{
    for (xr_text rest = {(const char *)bytes.data, bytes.size}; rest.data;) {
        const xr_text line = xr_next_piece(&rest, '\n');
        bool is_ascii = true;
        for (size_t i = 0; i < line.size; i++)
            is_ascii &= (uint8_t)line.data[i] <= INT8_MAX;
        if (!is_ascii && xr_is_utf8(line))
            return true;
    }
    return false;
}

static bool mixes_encodings(xr_bytes bytes)
{
    return !xr_is_utf8((xr_text){(const char *)bytes.data, bytes.size}) && has_utf8_line(bytes);
}

static void warn_of_encodings(const merger *merge, xr_bytes merged)
{
    if (xr_is_of_kind(merge->files, XR_KIND_CONFIG) && mixes_encodings(merged) &&
        !mixes_encodings(merge->files[OURS].bytes) && !mixes_encodings(merge->files[THEIRS].bytes))
        xr_say(merge->job, "warning: one side is in UTF-8 and the other is not, so the result has "
                           "lines of both; save that side as Windows-1251, and merge again");
}

static bool drops_bind_pose(const merger *merge, const entry *own)
{
    EACH_ENTRY (child, own->children)
        if (drops_bind_pose(merge, child))
            return true;
    return own->is_settled && own->changed & other_side(merge->winner) &&
           xr_word_index("bind_offset,bind_rotation", xr_text_of(any_item(own)->name)) >= 0;
}

/* An .omf that was scaled or turned along with its model merges without any conflict. */
static void warn_of_motions(const merger *merge)
{
    if (xr_motion_refs_of(merge->root->in[merge->winner]->node) &&
        drops_bind_pose(merge, merge->root))
        xr_say(merge->job,
               "warning: the bind pose of %s is dropped; if that side changes the model's .omf "
               "files to match, copy those from %s too",
               side_name(other_side(merge->winner)), side_name(merge->winner));
}

bool merge_records(merger *merge, xr_bytes *result)
{
    xr_error error = {0};
    const xr_node *roots[VERSIONS];
    *result = merge->files[merge->winner].bytes;
    xr_names inner_includes = {.arena = merge->arena};
    for (size_t i = 0; i < VERSIONS && xr_is_of_kind(merge->files, XR_KIND_CONFIG); i++)
        note_inner_includes(&inner_includes, (xr_text){(const char *)merge->files[i].bytes.data,
                                                       merge->files[i].bytes.size});
    for (size_t i = 0; i < VERSIONS; i++) {
        if (!decode(merge, &merge->files[i], &inner_includes, &error))
            return take_whole_file(
                merge, xr_sprintf(merge->arena, "both sides change the file, and %s", error.text));
        roots[i] = merge->files[i].tree.root;
    }
    merge->root = align(merge->arena, roots);
    find_conflicts(merge);
    if (merge->conflicts > 0 && !merge->settles)
        return false;
    xr_tree tree;
    build_children(merge, merge->root, &tree, xr_start_tree(&tree, merge->arena));
    if (merge->renumbers)
        renumber_spawns(merge, tree.root);
    xr_bytes merged;
    if (!pack_merged(merge, &tree, &merged, &error))
        return take_whole_file(
            merge, xr_sprintf(merge->arena, "the changes do not fit together: %s", error.text));
    warn_of_encodings(merge, merged);
    warn_of_motions(merge);
    *result = merged;
    return true;
}
