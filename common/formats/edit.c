#include "formats/edit.h"

#include "record/print.h"

void xr_set_words(xr_node *record, const char *words)
{
    if (record && words) {
        record->kind = XR_WORDS;
        record->text = words;
        record->shape = NULL;
    }
}

void xr_copy_values(xr_node *record, const xr_node *other)
{
    if (record && other) {
        record->kind = other->kind;
        record->data = other->data;
        record->shape = other->shape;
        record->count = other->count;
    }
}

const char *xr_values_as_text(xr_arena *arena, const xr_node *record)
{
    xr_buffer words = {0};
    xr_print_values(&words, record);
    for (size_t i = 0; i < words.size; i++)
        words.data[i] = words.data[i] == '\t' ? ' ' : words.data[i];
    const char *const text = xr_keep_string(arena, &words);
    return text + (text[0] == ' ');
}

void xr_remove_all(xr_node *parent, const char *keys)
{
    xr_node *kept = NULL;
    for (xr_node *node = xr_first(parent); node; node = node->next) {
        if (xr_word_index(keys, xr_text_of(node->key)) < 0) {
            *(kept ? &kept->next : &parent->first) = node;
            kept = node;
        }
    }
    if (parent)
        xr_cut_after(parent, kept);
}

void xr_take_children(xr_node *to, xr_node *from)
{
    to->first = from->first;
    to->last = from->last;
    for (xr_node *child = to->first; child; child = child->next)
        child->parent = to;
}

xr_node *xr_add_chunk(xr_tree *tree, const char *label, const char *later)
{
    xr_node *before = NULL;
    for (xr_node *node = tree->root->first; node; before = node, node = node->next)
        if (xr_word_index(later, xr_text_of(node->key)) >= 0 ||
            xr_word_index("chunk_order,raw,body.chunk", xr_text_of(node->key)) >= 0)
            break;
    xr_node *const added = xr_add_branch(tree, tree->root, label);
    xr_move_after(added, tree->root, before);
    return added;
}

void xr_match_type_to_motions(xr_node *root)
{
    const xr_node *const header = xr_branch(root, "header");
    const bool moves =
        xr_motion_refs_of(root) || xr_branch(root, "params") || xr_branch(root, "old_params");
    if (xr_branch(root, "bones"))
        xr_set_words(xr_record(header, "type"), moves ? "skeleton_anim" : "skeleton_rigid");
}

xr_node *xr_make_room_for_marks(xr_node *motion)
{
    xr_node *const own_version = xr_record(motion, "version");
    if (own_version) {
        if (xr_get_integer(motion, "version") == 6)
            xr_set_words(own_version, "7");
        return motion->last;
    }
    xr_set_words(xr_record(xr_branch(motion->parent->parent, "params"), "version"), "4");
    xr_node *before = motion->first;
    while (before->next && strcmp(before->next->key, "frames") != 0 &&
           strcmp(before->next->key, "stored_name") != 0 &&
           strcmp(before->next->key, "stored_id") != 0)
        before = before->next;
    return before;
}
