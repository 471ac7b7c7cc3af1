#include "layout.h"

#include "cli/inputs.h"
#include "formats/ltx_assets.h"
#include "merge.h"

void check_same_level(xr_tool *tool, const xr_version_list *files)
{
    const char *wrapped = NULL, *bare = NULL;
    for (version side = BASE; side < VERSIONS && files->in_folders; side++) {
        bool has_gamedata = false, has_assets = false;
        for (size_t i = 0; i < files->count; i++) {
            const char *const name = files->items[i].names[side];
            has_gamedata |= name && xr_name_starts_with(name, "gamedata/");
            has_assets |= name && xr_path_in_gamedata(name) == name;
        }
        wrapped = has_gamedata && !has_assets ? tool->operands.items[side] : wrapped;
        bare = has_assets && !has_gamedata ? tool->operands.items[side] : bare;
    }
    if (wrapped && bare)
        xr_usage_error(tool,
                       "%s has its files in a folder gamedata and %s does not, so none would be "
                       "merged; name that gamedata folder itself",
                       wrapped, bare);
}

const char *archive_in_base(const xr_tool *tool, const xr_version_list *files)
{
    for (size_t i = 0; i < files->count && files->in_folders; i++) {
        const xr_asset_file *const file = files->items[i].files[BASE];
        if (file && xr_is_archive_operand(tool, file->path))
            return file->path;
    }
    return NULL;
}

/* The folders of ours. `numbers` leads from a caseless name to its place in `spellings`. */
typedef struct {
    xr_names numbers;
    xr_strings spellings;
} folders;

static void note_folders(xr_arena *arena, folders *ours, const char *name)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *const key = xr_caseless(arena, xr_between(name, slash));
        if (xr_names_find(&ours->numbers, key))
            continue;
        xr_names_add(&ours->numbers, key)->value = (uint32_t)ours->spellings.count;
        XR_APPEND(arena, ours->spellings, xr_copy(arena, name, (size_t)(slash - name)));
    }
}

static const char *respelled(xr_arena *arena, const folders *ours, const char *name)
{
    for (const char *slash = strrchr(name, '/'); slash && ours->spellings.count > 0;
         slash = xr_find_last(name, '/', (size_t)(slash - name))) {
        const xr_named *const known =
            xr_names_find(&ours->numbers, xr_caseless(arena, xr_between(name, slash)));
        if (known)
            return xr_sprintf(arena, "%s%s", ours->spellings.items[known->value], slash);
    }
    return name;
}

const char **names_in_result(xr_arena *arena, const xr_version_list *files)
{
    const char **const names = XR_NEW(arena, const char *, files->count);
    folders ours = {.numbers = {arena, .is_exact = true}};
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].names[OURS])
            note_folders(arena, &ours, files->items[i].names[OURS]);
    for (size_t i = 0; i < files->count && files->in_folders; i++) {
        const char *const *const given = files->items[i].names;
        names[i] = given[OURS]
                       ? given[OURS]
                       : respelled(arena, &ours, given[THEIRS] ? given[THEIRS] : given[BASE]);
    }
    return names;
}
