#include "cli/gamedata.h"

#include "base/cleanup.h"
#include "cli/message.h"
#include "game/gamedata_root.h"
#include "record/escape.h"

#include <stdlib.h>

enum { MOST_PARENTS = 256, DEEPEST_ARCHIVE = 3 /* folders below the root of a game */ };

/* The default that the inputs in one folder get. */
typedef struct xr_searched_folder {
    xr_places *places;
    const char *folder; /* NULL if the places were opened for a folder above this one */
} searched_folder;

typedef struct {
    xr_gamedata *gamedata;
    xr_job *job;
    /* ARCHIVE starts at one, not at a folder. ITSELF takes the folder as it is. */
    enum { GAMEDATA, LIBRARY, LEVEL, ARCHIVE, ITSELF } wanted;
} search;

void xr_gamedata_open(xr_gamedata *gamedata, const xr_tool *tool)
{
    xr_error error = {0};
    gamedata->lock = (xr_mutex)XR_NEW_MUTEX;
    gamedata->textures_ltx.lock = (xr_mutex)XR_NEW_MUTEX;
    gamedata->folders = (xr_names){&gamedata->arena, .is_exact = true};
    const bool inherits = gamedata->paths.count == 0;
    for (xr_text rest = xr_text_of(inherits ? xr_environment("XR_GAMEDATA") : ""); rest.data;) {
        const xr_text path = xr_next_piece(&rest, XR_LIST_SEPARATOR);
        if (path.size > 0)
            XR_APPEND(&gamedata->arena, gamedata->paths, xr_typed_path(&gamedata->arena, path));
    }
    if (gamedata->paths.count > 0)
        gamedata->given = xr_places_open(gamedata->paths, &error);
    const bool is_inherited_fault = inherits && xr_failed(&error);
    if (gamedata->library_paths.count > 0)
        gamedata->given_library = xr_places_open(gamedata->library_paths, &error);
    gamedata->none = xr_places_open((xr_strings){0}, &error);
    if (!xr_failed(&error))
        return;
    xr_print_message(tool, "%s%s", is_inherited_fault ? "XR_GAMEDATA: " : "", error.text);
    exit(XR_EXIT_BAD_INPUT);
}

void xr_gamedata_close(xr_gamedata *gamedata)
{
    for (size_t i = 0; i < gamedata->count; i++)
        if (gamedata->items[i].folder)
            xr_places_close(gamedata->items[i].places);
    xr_places_close(gamedata->given);
    xr_places_close(gamedata->given_library);
    xr_places_close(gamedata->none);
    xr_arena_free(&gamedata->textures_ltx.arena);
    xr_arena_free(&gamedata->arena);
}

/* Returns the parent folder, or NULL for the root. It is spelled as the user would, so that a
 * relative input gives relative paths. The working folder is the empty path. */
static const char *parent_of(xr_arena *arena, const char *path)
{
    size_t size = strlen(path);
    if (size > 0 && size == xr_os_root_length(path))
        return NULL;
    while (size > 1 && path[size - 1] == '/')
        size--;
    path = xr_copy(arena, path, size);
    const char *const last = xr_base_name(path);
    if (last[0] && strcmp(last, ".") != 0 && strcmp(last, "..") != 0)
        return xr_copy(arena, path, (size_t)(last - path));
    const char *const parent = xr_join_path(arena, path, "../");
    return xr_is_folder(parent) && !xr_is_same_file(path, parent) ? parent : NULL;
}

/* A folder that cannot be read counts as empty, so the search goes on above it. */
static const xr_child *children_of(xr_arena *arena, const char *folder)
{
    const xr_child *first = NULL;
    if (folder)
        xr_list_folder(arena, folder, &first, &(xr_error){0});
    return first;
}

static const char *find_child(const xr_child *child, const char *name, bool is_folder)
{
    while (child && !(child->is_folder == is_folder && xr_same_name(child->name, name)))
        child = child->next;
    return child ? child->name : NULL;
}

static const char *subfolder(xr_arena *arena, const char *folder, const xr_child *children,
                             const char *name)
{
    name = find_child(children, name, true);
    return name ? xr_join_path(arena, folder, name) : NULL;
}

static const char *library_in(xr_arena *arena, const char *folder, const xr_child *children)
{
    const char *const raw = subfolder(arena, folder, children, "rawdata");
    const char *const objects = subfolder(arena, raw, children_of(arena, raw), "objects");
    return objects ? objects : subfolder(arena, folder, children, "objects");
}

/* In an SDK, the sources under rawdata use the gamedata beside it. */
static const char *gamedata_in(xr_arena *arena, const char *folder, const xr_child *children)
{
    if (find_child(children, "meshes", true) || find_child(children, "textures", true))
        return folder;
    return find_child(children, "rawdata", true) ? subfolder(arena, folder, children, "gamedata")
                                                 : NULL;
}

static bool is_level(const char *folder, const xr_child *children)
{
    return find_child(children, "level", false) || find_child(children, "level.details", false) ||
           (xr_glob("*levels/*/", folder) && !xr_glob("*levels/*/*/", folder));
}

/* What an archive's files refer to is looked for in it, in the game that it is part of, and beside
 * it. */
static xr_places *open_around_archive(xr_arena *arena, const char *archive, xr_error *error)
{
    const char *const own = xr_folder_of(arena, archive), *root = own;
    xr_strings places = {0};
    XR_APPEND(arena, places, archive);
    for (size_t depth = 0; root && depth <= DEEPEST_ARCHIVE; depth++) {
        const xr_child *const children = children_of(arena, root);
        if (find_child(children, "fsgame.ltx", false) || find_child(children, "gamedata", true)) {
            if (root != own)
                XR_APPEND(arena, places, root);
            break;
        }
        root = parent_of(arena, root);
    }
    XR_APPEND(arena, places, own);
    return xr_places_open(places, error);
}

static xr_places *search_from(const search *state, const char *folder, size_t depth);

static searched_folder search_uncached(const search *state, const char *folder, size_t depth)
{
    xr_gamedata *const gamedata = state->gamedata;
    xr_arena *const arena = state->job->arena;
    if (state->wanted == ARCHIVE)
        return (searched_folder){open_around_archive(arena, folder, &state->job->error),
                                 xr_copy(&gamedata->arena, folder, strlen(folder))};
    if (state->wanted == ITSELF)
        return (searched_folder){xr_places_of_folder(folder),
                                 xr_copy(&gamedata->arena, folder, strlen(folder))};
    const xr_child *const children = children_of(arena, folder);
    const char *place = state->wanted == GAMEDATA    ? gamedata_in(arena, folder, children)
                        : state->wanted == LIBRARY   ? library_in(arena, folder, children)
                        : is_level(folder, children) ? folder
                                                     : NULL;
    /* A level has `meshes` of its own, but its textures are those of the game. */
    if (!place || (state->wanted != LEVEL && is_level(folder, children))) {
        xr_places *const above = search_from(state, parent_of(arena, folder), depth + 1);
        if (!place || above != gamedata->none)
            return (searched_folder){above, NULL};
    }
    return (searched_folder){xr_places_open((xr_strings){&place, 1}, &state->job->error),
                             xr_copy(&gamedata->arena, folder, strlen(folder))};
}

/* Returns the default that is found in `folder` or above it. The caller holds the lock. */
static xr_places *search_from(const search *state, const char *folder, size_t depth)
{
    xr_gamedata *const gamedata = state->gamedata;
    if (!folder || depth > MOST_PARENTS)
        return gamedata->none;
    const char *const key = xr_sprintf(state->job->arena, "%d%s", (int)state->wanted, folder);
    const xr_named *const known = xr_names_find(&gamedata->folders, key);
    if (known)
        return gamedata->items[known->value].places;
    const searched_folder found = search_uncached(state, folder, depth);
    if (!found.places)
        return NULL;
    XR_APPEND(&gamedata->arena, *gamedata, found);
    xr_names_add(&gamedata->folders, xr_copy(&gamedata->arena, key, strlen(key)))->value =
        (uint32_t)gamedata->count - 1;
    return found.places;
}

static xr_places *search_with_lock(const search *state, const char *start)
{
    xr_lock(&state->gamedata->lock);
    xr_push_cleanup(xr_release_mutex, &state->gamedata->lock);
    xr_places *const places = search_from(state, start, 0);
    xr_pop_cleanup();
    return places;
}

/* Returns the path of the archive that the job's input lies in or was dumped from, or NULL. */
static const char *archive_of(const xr_job *job)
{
    const char *const inside = xr_job_name_in_archive(job);
    const char *const path =
        inside ? xr_copy(job->arena, job->name, (size_t)(inside - 1 - job->name)) : NULL;
    return path && (job->archive || xr_status_of(path).is_file) ? path : NULL;
}

static xr_places *search_from_input(search state)
{
    xr_job *const job = state.job;
    const char *const archive = archive_of(job);
    const char *const input = archive ? archive : job->name ? job->name : "";
    const char *start = !job->found && xr_is_folder(input) ? xr_join_path(job->arena, input, "")
                                                           : xr_folder_of(job->arena, input);
    if (archive && state.wanted == LEVEL)
        return state.gamedata->none; /* the level's files are found by its name */
    if (archive && state.wanted == GAMEDATA) {
        state.wanted = ARCHIVE;
        start = archive;
    }
    return search_with_lock(&state, start);
}

xr_places *xr_places_at(xr_job *job, xr_gamedata *gamedata, const char *folder)
{
    return search_with_lock(&(search){gamedata, job, ITSELF}, folder);
}

xr_places *xr_job_tree(xr_job *job, xr_gamedata *gamedata)
{
    xr_places *const tree = search_from_input((search){gamedata, job, GAMEDATA});
    if (tree != gamedata->none || !job->name)
        return tree;
    /* A mod may have only configs, scripts or sounds. */
    char real[XR_PATH_SIZE];
    const char *path = job->name, *name = xr_find_name_in_path(job->arena, path);
    if (!name && xr_os_real_path(path, real))
        name = xr_find_name_in_path(job->arena, path = real);
    return name && xr_path_exists(path)
               ? xr_places_at(job, gamedata, xr_copy(job->arena, path, (size_t)(name - path)))
               : tree;
}

xr_places *xr_outer_tree(xr_job *job, xr_gamedata *gamedata, const xr_places *tree)
{
    xr_lock(&gamedata->lock);
    xr_push_cleanup(xr_release_mutex, &gamedata->lock);
    const char *above = NULL;
    for (size_t i = 0; i < gamedata->count; i++)
        if (gamedata->items[i].places == tree && gamedata->items[i].folder)
            above = parent_of(job->arena, gamedata->items[i].folder);
    xr_places *const places = search_from(&(search){gamedata, job, GAMEDATA}, above, 0);
    xr_pop_cleanup();
    return places;
}

xr_places *xr_job_places(xr_job *job, xr_gamedata *gamedata)
{
    return gamedata->given ? gamedata->given : xr_job_tree(job, gamedata);
}

xr_places *xr_job_library(xr_job *job, xr_gamedata *gamedata)
{
    return gamedata->given_library ? gamedata->given_library
                                   : search_from_input((search){gamedata, job, LIBRARY});
}

/* Returns the last `levels/NAME` among the folders of a path as an asset name, or NULL. */
static const char *level_name_in(xr_arena *arena, const char *path)
{
    const char *name = NULL;
    xr_text before = {"", 0};
    for (xr_text rest = xr_text_of(path); rest.data;) {
        const xr_text part = xr_next_piece(&rest, '/');
        if (rest.data && xr_is_any_case(before, "levels"))
            name = xr_sprintf(arena, "levels\\%.*s", (int)part.size, part.data);
        before = part.size > 0 ? part : before;
    }
    return name ? xr_name_from_disk(arena, name) : NULL;
}

bool xr_job_surroundings(xr_job *job, xr_gamedata *gamedata, xr_surroundings *around)
{
    around->game = xr_job_places(job, gamedata);
    around->library = xr_job_library(job, gamedata);
    around->level = search_from_input((search){gamedata, job, LEVEL});
    const char *const name = xr_job_name_in_archive(job) ? xr_job_name_in_archive(job) : job->name;
    around->level_name = name ? level_name_in(job->arena, name) : NULL;
    return around->game && around->library && around->level;
}

void xr_say_missing(xr_job *job, const xr_places *places, const char *option, const char *name,
                    const xr_error *cause)
{
    const char *const path = xr_escaped(job->arena, xr_name_for_disk(job->arena, name), XR_AS_UTF8);
    if (xr_failed(cause))
        xr_say(job, "%s is left out: %s", path, cause->text);
    else if (xr_places_are_empty(places))
        xr_say(job, "%s is not found; say where to look with %s", path, option);
    else
        xr_say(job, "%s is not found; add the place that has it with another %s", path, option);
}
