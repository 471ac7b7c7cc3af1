#include "texture/split_set.h"

#include "base/names.h"
#include "base/path.h"
#include "base/sort.h"

#include <ctype.h>
#include <inttypes.h>

static bool ends_in_dds(const char *path, size_t size)
{
    return size >= 4 && xr_is_any_case((xr_text){path + size - 4, 4}, ".dds");
}

/* Returns false if the name is not that of a piece. */
static bool parse_member(const char *path, xr_split_member *member)
{
    *member = (xr_split_member){path, (uint32_t)strlen(path), XR_UNNUMBERED, false};
    if (ends_in_dds(path, member->stem_size))
        return true;
    const char *const dot = strrchr(path, '.');
    if (!dot || !dot[1] || !ends_in_dds(path, (size_t)(dot - path)))
        return false;
    member->stem_size = (uint32_t)(dot - path);
    const char *at = dot + 1;
    if (isdigit((uint8_t)*at))
        member->number = *at++ - '0';
    if (member->number > 0 && isdigit((uint8_t)*at))
        member->number = 10 * member->number + *at++ - '0';
    member->is_alpha = *at == 'a' || *at == 'A';
    return at[member->is_alpha] == '\0';
}

const xr_split_member *xr_member_of(const xr_split_set *set, int32_t number, bool is_alpha)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->members[i].number == number && set->members[i].is_alpha == is_alpha)
            return &set->members[i];
    return NULL;
}

const xr_split_member *xr_head_of(const xr_split_set *set, bool is_alpha)
{
    const xr_split_member *const old = xr_member_of(set, 0, is_alpha);
    return old ? old : xr_member_of(set, XR_UNNUMBERED, is_alpha);
}

uint32_t xr_highest_part(const xr_split_set *set, bool is_alpha)
{
    int32_t highest = 0;
    for (size_t i = 0; i < set->count; i++)
        if (set->members[i].is_alpha == is_alpha && set->members[i].number > highest)
            highest = set->members[i].number;
    return (uint32_t)highest;
}

const char *xr_member_path(xr_arena *arena, const char *stem, int32_t number, bool is_alpha)
{
    if (number == XR_UNNUMBERED)
        return is_alpha ? xr_sprintf(arena, "%s.a", stem) : stem;
    return xr_sprintf(arena, "%s.%d%s", stem, number, is_alpha ? "a" : "");
}

const char *xr_stem_of(xr_arena *arena, const xr_split_member *member)
{
    return xr_copy(arena, member->path, member->stem_size);
}

/* The rest of this file groups files into sets. Each folder is listed once and all names are sorted
 * once, however many textures there are. */

/* A file lies beside one that the user named, is in a folder that they named, or was named itself.
 */
typedef enum { BESIDE, FOUND, NAMED } interest;

typedef struct {
    xr_split_member member;
    const char *stem; /* of its name, without the folder */
    const char *key;  /* what the pieces of one set have in common; usually the caseless stem */
    uint32_t folder;  /* the same for every path that leads to it */
    interest wanted;
    bool is_gone; /* named but not there, as after a merge that removed it */
} entry;

typedef struct {
    xr_arena *arena;
    xr_buffer entries;
    struct {
        xr_split_set *items;
        size_t count;
    } sets;
    xr_names folders, listed; /* by device and inode */
    xr_text prefix;           /* of the last path, whose folder is `folder` */
    const xr_named *folder;
    interest wanted;
} search;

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
        XR_APPEND(state->arena, state->sets, (xr_split_set){.path = path, .failure = failure});
    } else if (parse_member(path, &file.member)) {
        enter_folder_of(state, path);
        file.stem = xr_base_name(xr_stem_of(state->arena, &file.member));
        file.key = xr_caseless(state->arena, xr_text_of(file.stem));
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
    if (!parse_member(path, &member) || (*prefix && !xr_is_folder(prefix))) {
        XR_APPEND(state->arena, state->sets, (xr_split_set){.path = path});
        return;
    }
    state->wanted = NAMED;
    enter_folder_of(state, path);
    add_file(state, path, NULL);
    xr_named *const listed = xr_names_add(&state->listed, state->folder->name);
    state->wanted = BESIDE;
    if (listed->value++ == 0)
        add_folder(state, prefix);
}

static int compare_keys(const entry *a, const entry *b)
{
    if (a->folder != b->folder)
        return a->folder < b->folder ? -1 : 1;
    return strcmp(a->key, b->key);
}

static int compare_suffixes(const entry *a, const entry *b)
{
    const int order = a->member.is_alpha - b->member.is_alpha;
    return order ? order : a->member.number - b->member.number;
}

static int compare(const void *first, const void *second)
{
    const entry *const a = first, *const b = second;
    int order = compare_keys(a, b);
    order = order ? order : compare_suffixes(a, b);
    return order ? order : (int)b->wanted - (int)a->wanted;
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
    XR_APPEND(state->arena, state->sets, set);
}

/* If two pieces differ only in case, then case tells these textures apart. */
static bool differ_only_in_case(const entry *files, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (compare_suffixes(&files[i - 1], &files[i]) == 0 &&
            strcmp(files[i - 1].stem, files[i].stem) != 0)
            return true;
    return false;
}

static void make_sets(search *state, entry *files, size_t count)
{
    xr_sort(files, count, sizeof *files, compare);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_keys(&files[first], &files[end]) == 0)
            end++;
        if (differ_only_in_case(files + first, end - first)) {
            for (size_t i = first; i < end; i++)
                files[i].key = files[i].stem;
            make_sets(state, files + first, end - first);
        } else {
            make_set(state, files + first, end - first);
        }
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
    make_sets(&state, (void *)state.entries.data, state.entries.size / sizeof(entry));
    *count = state.sets.count;
    xr_buffer_free(&state.entries);
    return state.sets.items;
}
