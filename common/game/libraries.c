#include "game/libraries.h"

#include "base/cleanup.h"
#include "formats/library.h"
#include "game/references.h"

typedef struct {
    xr_reference_kind kind;
    const char *name;
    const xr_format *format;
} library_kind;

static const library_kind kinds[] = {
    {XR_REF_PARTICLES, "particles.xr", &xr_particles_format},
    {XR_REF_SHADER, "shaders.xr", &xr_shaders_format},
    {XR_REF_COMPILER_SHADER, "shaders_xrlc.xr", &xr_shaders_xrlc_format},
    {XR_REF_GAME_MATERIAL, "gamemtl.xr", &xr_gamemtl_format},
    {XR_REF_LIGHT_ANIMATION, "lanims.xr", &xr_lanims_format},
    {XR_REF_SOUND_ENVIRONMENT, "senvironment.xr", &xr_senvironment_format},
};

/* One library of one set of places. It does not change once it is in the list. */
typedef struct xr_library library;
struct xr_library {
    library *next;
    const xr_places *places;
    xr_reference_kind kind;
    const xr_asset_file *file;
    const xr_node *root;
    const char *problem;
    xr_nodes items;
    xr_names names, any_case; /* positions in `items`, plus 1 */
    xr_assets scripts;
    xr_names script_names; /* positions in `scripts` */
};

static const library_kind *kind_of(xr_reference_kind kind)
{
    for (size_t i = 0; i < XR_COUNT(kinds); i++)
        if (kinds[i].kind == kind)
            return &kinds[i];
    return NULL;
}

const char *xr_library_name(xr_reference_kind kind)
{
    const library_kind *const found = kind_of(kind);
    return found ? found->name : NULL;
}

static void add_first(xr_names *names, const char *name, size_t number)
{
    xr_named *const entry = xr_names_add(names, name);
    entry->value = entry->value ? entry->value : (uint32_t)number;
}

static void index_items(xr_arena *arena, library *shelf)
{
    shelf->names.arena = shelf->any_case.arena = arena;
    for (const xr_library_list *list = xr_library_lists; list < xr_library_lists + XR_LIBRARY_LISTS;
         list++) {
        XR_BRANCHES (item, list->internal_key ? NULL : xr_branch(shelf->root, list->label)) {
            if (!xr_record(item, "name"))
                continue;
            XR_APPEND(arena, shelf->items, item);
            shelf->names.is_exact = list->is_exact;
            add_first(&shelf->names, xr_get_string(item, "name"), shelf->items.count);
            add_first(&shelf->any_case, xr_get_string(item, "name"), shelf->items.count);
        }
    }
}

/* The engine lowers the case of a script's file name, but not that of the shader that it wants. */
static void index_scripts(xr_arena *arena, xr_places *places, library *shelf, xr_error *error)
{
    shelf->script_names = (xr_names){.arena = arena, .is_exact = true};
    if (!xr_match_assets(places, "shaders\\*.s", &shelf->scripts, error))
        return;
    for (size_t i = shelf->scripts.count; i-- > 0;) {
        const char *const name = strrchr(shelf->scripts.items[i]->name, '\\') + 1;
        const xr_text stem = {name, strlen(name) - strlen(".s")};
        xr_names_add(&shelf->script_names, xr_caseless(arena, stem))->value = (uint32_t)i;
    }
}

static library *load(xr_arena *arena, xr_places *places, const library_kind *kind)
{
    library *const shelf = XR_NEW(arena, library, 1);
    xr_error error = {0};
    xr_file file = {0};
    *shelf = (library){.places = places, .kind = kind->kind};
    shelf->file = xr_find_asset(places, kind->name, &error);
    if (shelf->file)
        xr_load_asset(shelf->file, XR_FORMATS(kind->format), arena, &file, &error);
    shelf->root = file.tree.root;
    index_items(arena, shelf);
    if (kind->kind == XR_REF_SHADER)
        index_scripts(arena, places, shelf, &error);
    shelf->problem = xr_failed(&error) ? xr_sprintf(arena, "%s", error.text) : NULL;
    return shelf;
}

static const library *library_for(xr_libraries *libraries, xr_places *places,
                                  xr_reference_kind kind)
{
    xr_lock(&libraries->lock);
    xr_push_cleanup(xr_release_mutex, &libraries->lock);
    library *shelf = libraries->first;
    while (shelf && (shelf->places != places || shelf->kind != kind))
        shelf = shelf->next;
    if (!shelf) {
        shelf = load(&libraries->arena, places, kind_of(kind));
        shelf->next = libraries->first;
        libraries->first = shelf;
    }
    xr_pop_cleanup();
    return shelf;
}

static const xr_asset_file *find_script(const library *shelf, const char *shader)
{
    char name[XR_LONGEST_ASSET_NAME + 1];
    if (shelf->scripts.count == 0 || strlen(shader) >= sizeof name)
        return NULL;
    memcpy(name, shader, strlen(shader) + 1);
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '_';
    const xr_named *const found = xr_names_find(&shelf->script_names, name);
    return found ? shelf->scripts.items[found->value] : NULL;
}

static const xr_node *find_item(const library *shelf, const xr_names *names, const char *name)
{
    const xr_named *const found = xr_names_find(names, name);
    return found ? shelf->items.items[found->value - 1] : NULL;
}

xr_definition xr_find_definition(xr_libraries *libraries, xr_places *places, xr_reference_kind kind,
                                 const char *name)
{
    const library *const shelf = library_for(libraries, places, kind);
    const xr_asset_file *const script = find_script(shelf, name);
    const xr_node *const item = find_item(shelf, &shelf->names, name);
    if (script || item) /* the engine prefers a script */
        return (xr_definition){XR_DEFINED, script ? script : shelf->file, .item = item};
    if (shelf->problem)
        return (xr_definition){XR_DAMAGED_LIBRARY, shelf->file, .problem = shelf->problem};
    const xr_node *const similar = find_item(shelf, &shelf->any_case, name);
    return (xr_definition){shelf->file ? XR_UNDEFINED : XR_NO_LIBRARY, shelf->file,
                           .other_case = similar ? xr_get_string(similar, "name") : NULL};
}

const xr_node *xr_library_records(xr_libraries *libraries, xr_places *places,
                                  xr_reference_kind kind)
{
    const library *const shelf = library_for(libraries, places, kind);
    return shelf->problem ? NULL : shelf->root;
}

void xr_libraries_close(xr_libraries *libraries)
{
    xr_arena_free(&libraries->arena);
    libraries->first = NULL;
}
