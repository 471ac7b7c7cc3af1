/* xr-obj2object converts Wavefront OBJ to the .object of the SDK.
 *
 * An OBJ names its material libraries as a Windows program does: case does not matter, and the text
 * is often Windows-1251. So the name of such a file on this disk may be spelled otherwise. */
#include "base/path.h"
#include "convert/import.h"
#include "exchange/obj_read.h"
#include "os/thread.h"

/* Each folder is listed once, however many threads ask for however many names in it. */
typedef struct {
    xr_mutex lock;
    xr_arena arena;
    xr_names folders;
    xr_names children; /* from a folder and a caseless name, to a place in `spellings` plus 1 */
    xr_strings spellings;
} folder_cache;

typedef struct {
    const char *game;
    folder_cache cache;
} settings;

static const char *key_of(xr_arena *arena, const char *folder, xr_text name)
{
    return xr_sprintf(arena, "%s\n%s", folder, xr_caseless(arena, name));
}

/* Of names that differ only in case, the last in byte order is kept, which favours lower case. */
static void list_folder(folder_cache *cache, const char *folder)
{
    xr_arena *const arena = &cache->arena;
    const xr_child *child = NULL;
    xr_names_add(&cache->folders, xr_copy(arena, folder, strlen(folder)));
    xr_list_folder(arena, folder, &child, &(xr_error){0});
    for (; child; child = child->next) {
        xr_named *const known =
            xr_names_add(&cache->children, key_of(arena, folder, xr_text_of(child->name)));
        if (!known->value || strcmp(child->name, cache->spellings.items[known->value - 1]) > 0) {
            XR_APPEND(arena, cache->spellings, child->name);
            known->value = (uint32_t)cache->spellings.count;
        }
    }
}

static const char *child_like(folder_cache *cache, xr_arena *arena, const char *folder,
                              xr_text name)
{
    xr_lock(&cache->lock);
    if (!xr_names_find(&cache->folders, folder))
        list_folder(cache, folder);
    const xr_named *const child = xr_names_find(&cache->children, key_of(arena, folder, name));
    const char *const found = child ? cache->spellings.items[child->value - 1] : NULL;
    xr_unlock(&cache->lock);
    return found;
}

/* Returns `name` as the disk spells it, or unchanged if there is no such file beside the input. */
static const char *spelling_on_disk(void *context, const char *name)
{
    const xr_job *const job = context;
    settings *const run = job->context;
    xr_arena *const arena = job->arena;
    const char *const folder = xr_folder_of(arena, job->path);
    const char *path = folder;
    for (const char *rest = name; *rest; rest += strspn(rest, "/\\")) {
        const xr_text step = {rest, strcspn(rest, "/\\")};
        rest += step.size;
        const char *const slash = *rest ? "/" : "";
        const char *next = xr_sprintf(arena, "%s%.*s%s", path, (int)step.size, step.data, slash);
        if (step.size == 0 || xr_is(step, ".."))
            return name;
        if (!xr_path_exists(next)) {
            const char *const child = child_like(&run->cache, arena, path, step);
            if (!child)
                return name;
            next = xr_sprintf(arena, "%s%s%s", path, child, slash);
        }
        path = next;
    }
    return path + strlen(folder);
}

static bool convert(xr_job *job)
{
    const settings *const run = job->context;
    xr_warnings warnings = {0};
    xr_import import;
    const char *const path = xr_result_path(job, ".object");
    if (!path || !xr_start_import(job, &warnings, &import))
        return false;
    import.respell = spelling_on_disk;
    xr_model model;
    const xr_object_source source = {.model = &model, .game = xr_game_named(run->game)};
    return xr_read_obj(&import, &model) && xr_write_imported(job, path, &source, &warnings);
}

static bool wants_obj(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_is_any_case(xr_text_of(xr_extension(path)), ".obj");
}

int main(int argc, char **argv)
{
    settings run = {.cache.lock = XR_NEW_MUTEX};
    xr_tool tool = {
        .name = "xr-obj2object",
        .usage = "[-o FILE | -C DIR] [-n] [-j N] [--game " XR_GAME_NAMES "] [FILE|DIR...]",
        .summary = "Convert Wavefront OBJ to the SDK's .object.",
        .example = "xr-obj2object crate.obj | xr-object2ogf > crate.ogf",
    };
    const xr_option table[] = {XR_OPTIONS_OF_IMPORT(tool), XR_OPTION_GAME(run.game), {0}};
    xr_parse_options(&tool, table, argc, argv);
    run.cache.folders = run.cache.children = (xr_names){&run.cache.arena, .is_exact = true};
    const int status =
        xr_run_tool(&tool, &(xr_work){.on_path = convert, .wants = wants_obj, .context = &run});
    xr_arena_free(&run.cache.arena);
    return status;
}
