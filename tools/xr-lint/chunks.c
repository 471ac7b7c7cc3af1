/* Chunks that the engine does not find, although the decoder does. */
#include "lint.h"

#define NEEDED_CHUNKS                                                                              \
    "header,material,vertices,indices,windows,children,bones,meshes,faces,vmrefs,vmaps,"           \
    "surface_faces,surfaces,object_flags,texture_format,shaders,visuals,sectors"

static bool is_needed(const lint *file, const xr_node *chunk)
{
    const xr_text label = xr_text_of(chunk->key);
    if (strncmp(chunk->key, "motion_refs", 11) == 0)
        return is_format(file, "ogf") && chunk == motion_refs_in_effect(file);
    if (is_motion_part(label))
        return is_format(file, "omf") || (is_format(file, "ogf") && plays_own_motions(file));
    return xr_word_index(NEEDED_CHUNKS, label) >= 0 &&
           !(is_format(file, "thm") && xr_is(label, "material"));
}

/* The decoder finds the next chunk by searching near the wrong size; the engine does not. Only the
 * first wrong size of a list is looked at, since that is where the engine goes astray. */
static bool check_sizes_in(lint *file, const xr_node *list)
{
    const xr_node *wrong = NULL, *lost = NULL;
    for (const xr_node *node = list->first; node; node = node->next) {
        if (wrong && is_needed(file, node)) {
            REPORT(file, "chunk_lost", wrong,
                   "the chunk's size is wrong, so the loader never finds `%s`; " CLEANING,
                   node->key);
            return false;
        }
        if (wrong && !lost && !strstr(node->key, "chunk") && strcmp(node->key, "raw") != 0)
            lost = node;
        if (!wrong && node->kind == XR_BRANCH && xr_record(node, "stored_size") &&
            strcmp(node->key, "motion_keys.chunk") != 0)
            wrong = node;
    }
    if (lost)
        REPORT(file, "chunk_size", wrong,
               "the chunk's size is wrong, so the loader never finds `%s`; " CLEANING,
               shown(file, lost->key));
    else if (wrong)
        REPORT(file, "chunk_size", wrong,
               "the chunk's size is wrong, which stops a debug build; " CLEANING);
    return !wrong;
}

/* The engine asks for the items by number, from 0, until one is not there. Grass and the parts of
 * a level are counted or referred to elsewhere, so it crashes without them. */
static void check_numbering(lint *file, const xr_node *list)
{
    const size_t count = xr_count_branches(list);
    bool *const is_taken = XR_NEW(file->job->arena, bool, count);
    size_t place = 0;
    XR_BRANCHES (item, is_taken ? list : NULL) {
        const size_t id =
            xr_record(item, "stored_id") ? (size_t)xr_get_integer(item, "stored_id") : place;
        if (id >= count || is_taken[id]) {
            report(file, "item_gap", is_format(file, "details,level"), item,
                   "the item is numbered %zu in a list of %zu, which leaves a gap where loading "
                   "stops; " CLEANING,
                   id, count);
            return;
        }
        is_taken[id] = true;
        place++;
    }
}

static bool check_list(lint *file, const xr_node *list)
{
    const bool has_right_sizes = check_sizes_in(file, list);
    bool is_renumbered = false;
    XR_BRANCHES (child, list) {
        if (strcmp(child->key, "motions") == 0)
            continue; /* the bulk of a file, and without chunks that could go astray */
        is_renumbered |= xr_record(child, "stored_id") != NULL;
        check_list(file, child);
    }
    if (is_renumbered)
        check_numbering(file, list);
    return has_right_sizes;
}

void check_chunks(lint *file)
{
    const xr_node *const tail = xr_record(file->root, "raw");
    if (check_list(file, file->root) && tail && is_format(file, "ogf"))
        REPORT(file, "chunk_size", tail,
               "%u bytes after the last chunk are no chunk, and stop a debug build when it looks "
               "for one; " CLEANING,
               tail->count);
}
