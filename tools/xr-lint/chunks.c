/* Finds the chunks that the game misses because a size or an item number is wrong. The decoder is
 * more forgiving than the game: it finds them anyway, and leaves a stored_size or stored_id. */
#include "lint.h"

#include "base/path.h"
#include "record/chunk.h"

#define NEEDED_CHUNKS                                                                              \
    "header,material,vertices,indices,windows,children,bones,meshes,faces,vmrefs,vmaps,"           \
    "surface_faces,surfaces,object_flags,texture_format,shaders,visuals,sectors"

static bool is_needed(const lint *file, const xr_node *chunk)
{
    const xr_text label = xr_text_of(chunk->key);
    if (strncmp(chunk->key, "motion_refs", 11) == 0)
        return is_format(file, "ogf") && chunk == motion_refs_in_effect(file);
    if (is_motion_chunk(label))
        return is_format(file, "omf") || (is_format(file, "ogf") && plays_own_motions(file));
    return xr_word_index(NEEDED_CHUNKS, label) >= 0 &&
           !(is_format(file, "thm") && xr_is(label, "material"));
}

/* These records say how the file is stored, and stand for no chunk that the game could miss. */
static bool is_about_storage(const xr_node *node)
{
    return xr_word_index("raw,chunk_order", xr_text_of(node->key)) >= 0 ||
           strcmp(xr_extension(node->key), XR_CHUNK_SUFFIX) == 0;
}

/* Only the first wrong size in a list matters, since the game finds no chunk after it. */
static bool check_sizes_in(lint *file, const xr_node *list)
{
    const xr_node *wrong = NULL, *lost = NULL;
    for (const xr_node *node = list->first; node; node = node->next) {
        if (wrong && is_needed(file, node))
            return REPORT(file, "chunk_lost", wrong,
                          "the chunk's size is wrong, so the loader never finds `%s`; " CLEANING,
                          node->key);
        if (wrong && !lost && !is_about_storage(node))
            lost = node;
        if (!wrong && node->kind == XR_BRANCH && xr_record(node, "stored_size") &&
            strcmp(node->key, "motion_keys.chunk") != 0)
            wrong = node;
    }
    if (lost)
        REPORT(file, "chunk_size", wrong,
               "the chunk's size is wrong, so the loader never finds `%s`; " CLEANING,
               escaped(file, lost->key));
    else if (wrong)
        REPORT(file, "chunk_size", wrong,
               "the chunk's size is wrong, which stops a debug build of the game; " CLEANING);
    return !wrong;
}

/* The engine asks for the items by number, from 0, until one is not there. Grass and the parts of
 * a level are counted or referred to elsewhere, so it crashes without them. */
static void check_numbering(lint *file, const xr_node *list)
{
    const size_t count = xr_count_branches(list);
    bool *const is_taken = XR_NEW(file->arena, bool, count);
    size_t place = 0;
    XR_BRANCHES (item, list) {
        const size_t id =
            xr_record(item, "stored_id") ? (size_t)xr_get_integer(item, "stored_id") : place;
        if (id >= count || is_taken[id]) {
            report(file, "item_gap", is_format(file, "details,level"), item,
                   "the item is numbered %zu in a list of %zu, which leaves a gap where the game "
                   "stops loading the list; " CLEANING,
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
            continue; /* they are most of a file, and hold no chunks that the game could miss */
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
               "there are %u stray bytes after the last chunk, which stop a debug build of the "
               "game; " CLEANING,
               tail->count);
}
