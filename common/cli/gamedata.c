#include "cli/gamedata.h"

#include "base/path.h"
#include "cli/message.h"
#include "compress/crc32.h"
#include "game/asset_name.h"
#include "record/escape.h"

#include <stdlib.h>

enum { MOST_PARENTS = 256 };

typedef struct {
    xr_places *places;
    const char *folder; /* where they were found; NULL if they are those of a parent */
} folder_default;

typedef enum { GAMEDATA, LIBRARY, LEVEL } place_kind;

typedef struct {
    xr_gamedata *gamedata;
    xr_job *job;
    place_kind kind;
} request;

static xr_strings split_at_colons(xr_arena *arena, const char *list)
{
    xr_strings paths = {XR_NEW(arena, const char *, strlen(list)), 0};
    for (xr_text rest = xr_text_of(list); paths.items && rest.data;) {
        const xr_text path = xr_next_piece(&rest, ':');
        if (path.size > 0)
            paths.items[paths.count++] = xr_copy(arena, path.data, path.size);
    }
    return paths;
}

void xr_gamedata_open(xr_gamedata *gamedata, const xr_tool *tool)
{
    xr_error error = {0};
    gamedata->lock = (xr_mutex)XR_NEW_MUTEX;
    gamedata->folders.arena = &gamedata->arena;
    const char *const inherited = gamedata->paths.count ? NULL : getenv("XR_GAMEDATA");
    if (inherited)
        gamedata->paths = split_at_colons(&gamedata->arena, inherited);
    if (gamedata->arena.failed)
        xr_fail(&error, "out of memory");
    else if (gamedata->paths.count > 0)
        gamedata->given = xr_places_open(gamedata->paths, &error);
    const bool is_inherited_fault = inherited && xr_failed(&error);
    if (gamedata->library_paths.count > 0)
        gamedata->given_library = xr_places_open(gamedata->library_paths, &error);
    gamedata->none = xr_places_open((xr_strings){0}, &error);
    if (!xr_failed(&error))
        return;
    xr_print_message(tool, "%s%s", is_inherited_fault ? "XR_GAMEDATA: " : "", error.text);
    exit(XR_EXIT_BAD_INPUT);
}

static folder_default *defaults_of(const xr_gamedata *gamedata)
{
    return (void *)gamedata->defaults.data;
}

void xr_gamedata_close(xr_gamedata *gamedata)
{
    for (size_t i = 0; i < gamedata->defaults.size / sizeof(folder_default); i++)
        if (defaults_of(gamedata)[i].folder)
            xr_places_close(defaults_of(gamedata)[i].places);
    xr_places_close(gamedata->given);
    xr_places_close(gamedata->given_library);
    xr_places_close(gamedata->none);
    xr_buffer_free(&gamedata->defaults);
    xr_arena_free(&gamedata->arena);
}

/* Spelled as the user would, so that a relative input gives relative paths. The working folder is
 * the empty path. NULL above the root. */
static const char *parent_of(xr_arena *arena, const char *path)
{
    size_t size = strlen(path);
    while (size > 1 && path[size - 1] == '/')
        size--;
    if (!(path = xr_copy(arena, path, size)) || strcmp(path, "/") == 0)
        return NULL;
    const char *const last = xr_base_name(path);
    if (last[0] && strcmp(last, ".") != 0 && strcmp(last, "..") != 0)
        return xr_copy(arena, path, (size_t)(last - path));
    const char *const parent = xr_join_path(arena, path, "../");
    return parent && xr_is_folder(parent) && !xr_is_same_file(path, parent) ? parent : NULL;
}

/* A parent that cannot be read is simply not the one. */
static const xr_child *children_of(xr_arena *arena, const char *folder)
{
    const xr_child *first = NULL;
    if (folder)
        xr_list_folder(arena, folder, &first, &(xr_error){0});
    return first;
}

static const char *named(const xr_child *child, const char *name, bool is_folder)
{
    while (child && !(child->is_folder == is_folder && xr_same_name(child->name, name)))
        child = child->next;
    return child ? child->name : NULL;
}

static const char *subfolder(xr_arena *arena, const char *folder, const xr_child *children,
                             const char *name)
{
    name = named(children, name, true);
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
    if (named(children, "meshes", true) || named(children, "textures", true))
        return folder;
    return named(children, "rawdata", true) ? subfolder(arena, folder, children, "gamedata") : NULL;
}

static bool is_level(const char *folder, const xr_child *children)
{
    return named(children, "level", false) || named(children, "level.details", false) ||
           (xr_glob("*levels/*/", folder) && !xr_glob("*levels/*/*/", folder));
}

static xr_places *default_for(const request *asked, const char *folder, size_t depth);

static folder_default choose_default(const request *asked, const char *folder, size_t depth)
{
    xr_arena *const arena = asked->job->arena;
    const xr_child *const children = children_of(arena, folder);
    const char *place = asked->kind == GAMEDATA      ? gamedata_in(arena, folder, children)
                        : asked->kind == LIBRARY     ? library_in(arena, folder, children)
                        : is_level(folder, children) ? folder
                                                     : NULL;
    /* A level has `meshes` of its own, but its textures are those of the game. */
    if (!place || (asked->kind != LEVEL && is_level(folder, children))) {
        xr_places *const above = default_for(asked, parent_of(arena, folder), depth + 1);
        if (!place || above != asked->gamedata->none)
            return (folder_default){above, NULL};
    }
    return (folder_default){xr_places_open((xr_strings){&place, 1}, &asked->job->error),
                            xr_copy(&asked->gamedata->arena, folder, strlen(folder))};
}

/* Notes that `key` stands for the last of the defaults. */
static void name_last_default(xr_gamedata *gamedata, const char *key)
{
    key = key && !gamedata->defaults.failed ? xr_copy(&gamedata->arena, key, strlen(key)) : NULL;
    xr_named *const added = key ? xr_names_add(&gamedata->folders, key) : NULL;
    if (added)
        added->value = (uint32_t)(gamedata->defaults.size / sizeof(folder_default) - 1);
}

static const char *key_of_tree(xr_arena *arena, const xr_places *tree)
{
    return xr_sprintf(arena, "tree %p", (const void *)tree);
}

static xr_places *default_for(const request *asked, const char *folder, size_t depth)
{
    xr_gamedata *const gamedata = asked->gamedata;
    if (!folder || depth > MOST_PARENTS)
        return gamedata->none;
    /* The table ignores case and the disk does not, hence the sum. */
    const uint32_t sum = xr_crc32(0, (xr_bytes){(const uint8_t *)folder, strlen(folder)});
    const char *key = xr_sprintf(asked->job->arena, "%d%08x%s", (int)asked->kind, sum, folder);
    const xr_named *const known = key ? xr_names_find(&gamedata->folders, key) : NULL;
    if (known)
        return defaults_of(gamedata)[known->value].places;
    const folder_default chosen = choose_default(asked, folder, depth);
    if (!chosen.places)
        return NULL;
    xr_put(&gamedata->defaults, &chosen, sizeof chosen);
    name_last_default(gamedata, key);
    if (chosen.folder)
        name_last_default(gamedata, key_of_tree(asked->job->arena, chosen.places));
    return chosen.places;
}

static xr_places *job_default(const request *asked)
{
    xr_job *const job = asked->job;
    const char *const input = job->name ? job->name : "";
    const char *const folder = !job->found && xr_is_folder(input)
                                   ? xr_join_path(job->arena, input, "")
                                   : xr_folder_of(job->arena, input);
    xr_lock(&asked->gamedata->lock);
    xr_places *const places = default_for(asked, folder, 0);
    xr_unlock(&asked->gamedata->lock);
    return !job->arena->failed || xr_fail(&job->error, "out of memory") ? places : NULL;
}

xr_places *xr_job_places(xr_job *job, xr_gamedata *gamedata)
{
    return gamedata->given ? gamedata->given : xr_job_tree(job, gamedata);
}

xr_places *xr_job_library(xr_job *job, xr_gamedata *gamedata)
{
    return gamedata->given_library ? gamedata->given_library
                                   : job_default(&(request){gamedata, job, LIBRARY});
}

xr_places *xr_job_tree(xr_job *job, xr_gamedata *gamedata)
{
    return job_default(&(request){gamedata, job, GAMEDATA});
}

xr_places *xr_outer_tree(xr_job *job, xr_gamedata *gamedata, const xr_places *tree)
{
    const char *const key = key_of_tree(job->arena, tree);
    xr_lock(&gamedata->lock);
    const xr_named *const known = key ? xr_names_find(&gamedata->folders, key) : NULL;
    const char *const above =
        known ? parent_of(job->arena, defaults_of(gamedata)[known->value].folder) : NULL;
    xr_places *const places = default_for(&(request){gamedata, job, GAMEDATA}, above, 0);
    xr_unlock(&gamedata->lock);
    return places;
}

/* The last `levels/NAME` among the folders of a path. */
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
    around->level = job_default(&(request){gamedata, job, LEVEL});
    around->level_name = job->name ? level_name_in(job->arena, job->name) : NULL;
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
