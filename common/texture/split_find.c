/* This groups files into the sets of split textures. Each folder is listed once and all names are
 * sorted once, however many textures there are. */
#include "texture/split_set.h"

#include "base/names.h"
#include "base/path.h"

#include <inttypes.h>
#include <stdlib.h>

/* A file lies beside one that the user named, is in a folder that they named, or was named itself.
 */
typedef enum { BESIDE, FOUND, NAMED } interest;

typedef struct {
    xr_split_member member;
    xr_text stem; /* of its name, without the folder */
    const char *caseless_stem;
    uint32_t folder; /* the same for every path that leads to it */
    interest wanted;
    bool is_gone; /* named but not there, as after a merge that removed it */
} entry;

typedef struct {
    xr_arena *arena;
    xr_buffer entries, sets;
    xr_names folders, listed; /* by device and inode */
    xr_text prefix;           /* of the last path, whose folder is `folder` */
    const xr_named *folder;
    interest wanted;
} search;

static void add_set(search *state, xr_split_set set)
{
    xr_put(&state->sets, &set, sizeof set);
}

static void enter_folder_of(search *state, const char *path)
{
    const xr_text prefix = xr_between(path, xr_base_name(path));
    if (state->folder && prefix.size == state->prefix.size &&
        memcmp(prefix.data, state->prefix.data, prefix.size) == 0)
        return;
    const char *const folder = xr_sprintf(state->arena, "%.*s.", (int)prefix.size, prefix.data);
    const xr_status status = xr_status_of(folder);
    const char *const key =
        xr_sprintf(state->arena, "%" PRIu64 ":%" PRIu64, status.device, status.inode);
    xr_named *const known = xr_names_add(&state->folders, key);
    if (known->value == 0)
        known->value = (uint32_t)state->folders.count;
    state->prefix = prefix;
    state->folder = known;
}

static void add_file(void *context, const char *path, const char *failure)
{
    search *const state = context;
    entry file = {.wanted = state->wanted};
    if (failure) {
        add_set(state, (xr_split_set){.path = path, .failure = failure});
    } else if (xr_parse_member(path, &file.member)) {
        enter_folder_of(state, path);
        file.stem = xr_between(xr_base_name(path), path + file.member.stem_size);
        file.caseless_stem = xr_caseless(state->arena, file.stem);
        file.folder = state->folder->value;
        file.is_gone = file.wanted == NAMED && !xr_path_exists(path);
        xr_put(&state->entries, &file, sizeof file);
    }
}

static void add_folder(search *state, const char *prefix)
{
    const xr_child *child = NULL;
    xr_error error = {0};
    if (!xr_list_folder(state->arena, prefix, &child, &error))
        add_file(state, "-", xr_copy(state->arena, error.text, strlen(error.text)));
    for (; child; child = child->next)
        if (!child->is_folder)
            add_file(state, xr_join_path(state->arena, prefix, child->name), NULL);
}

static void add_named(search *state, const char *path)
{
    xr_split_member member;
    const char *const prefix = xr_folder_of(state->arena, path);
    if (!xr_parse_member(path, &member) || (*prefix && !xr_is_folder(prefix))) {
        add_set(state, (xr_split_set){.path = path});
        return;
    }
    state->wanted = NAMED;
    add_file(state, path, NULL);
    xr_named *const listed = xr_names_add(&state->listed, state->folder->name);
    state->wanted = BESIDE;
    if (listed->value++ == 0)
        add_folder(state, prefix);
}

static int compare_stems(const entry *a, const entry *b, bool any_case)
{
    if (a->folder != b->folder)
        return a->folder < b->folder ? -1 : 1;
    if (any_case)
        return strcmp(a->caseless_stem, b->caseless_stem);
    const int order = memcmp(a->stem.data, b->stem.data, xr_min(a->stem.size, b->stem.size));
    return order ? order : (a->stem.size > b->stem.size) - (a->stem.size < b->stem.size);
}

static int compare_suffixes(const entry *a, const entry *b)
{
    const int order = a->member.is_alpha - b->member.is_alpha;
    return order ? order : a->member.number - b->member.number;
}

static int compare(const entry *a, const entry *b, bool any_case)
{
    int order = compare_stems(a, b, any_case);
    order = order ? order : compare_suffixes(a, b);
    return order ? order : (int)b->wanted - (int)a->wanted;
}

static int in_any_case(const void *a, const void *b)
{
    return compare(a, b, true);
}

static int in_exact_case(const void *a, const void *b)
{
    return compare(a, b, false);
}

static void make_set(search *state, const entry *files, size_t count)
{
    const entry *asked = files;
    for (size_t i = 1; i < count; i++)
        asked = files[i].wanted > asked->wanted ? &files[i] : asked;
    if (asked->wanted == BESIDE)
        return;
    xr_split_member *const members = XR_NEW(state->arena, xr_split_member, count + 1);
    xr_split_set set = {.path = asked->member.path, .members = members};
    for (size_t i = 0; i < count; i++)
        if (!files[i].is_gone &&
            !xr_member_of(&set, files[i].member.number, files[i].member.is_alpha))
            members[set.count++] = files[i].member;
    members[count] = asked->member;
    set.named = asked->wanted == NAMED ? &members[count] : NULL;
    if (xr_head_of(&set, false))
        set.path = xr_head_of(&set, false)->path;
    add_set(state, set);
}

/* If two pieces differ only in case, then case tells these textures apart. */
static bool differ_only_in_case(const entry *files, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (compare_suffixes(&files[i - 1], &files[i]) == 0 &&
            compare_stems(&files[i - 1], &files[i], false) != 0)
            return true;
    return false;
}

static void make_sets(search *state, entry *files, size_t count, bool any_case)
{
    if (count > 1)
        qsort(files, count, sizeof *files, any_case ? in_any_case : in_exact_case);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_stems(&files[first], &files[end], any_case) == 0)
            end++;
        if (any_case && differ_only_in_case(files + first, end - first))
            make_sets(state, files + first, end - first, false);
        else
            make_set(state, files + first, end - first);
    }
}

const xr_split_set *xr_find_sets(xr_arena *arena, xr_strings paths, size_t *count)
{
    search state = {.arena = arena, .folders.arena = arena, .listed.arena = arena};
    for (size_t i = 0; i < paths.count; i++) {
        state.wanted = FOUND;
        if (strcmp(paths.items[i], "-") != 0 && xr_is_folder(paths.items[i]))
            xr_walk(arena, paths.items[i], add_file, &state);
        else
            add_named(&state, paths.items[i]);
    }
    make_sets(&state, (void *)state.entries.data, state.entries.size / sizeof(entry), true);
    const void *const sets = xr_copy(arena, state.sets.data, state.sets.size);
    *count = state.sets.size / sizeof(xr_split_set);
    xr_buffer_free(&state.entries);
    xr_buffer_free(&state.sets);
    return sets;
}
