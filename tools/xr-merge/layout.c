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

/* `spellings` gives, for a folder in any letter case, a file of ours in it. A letter has as many
 * bytes in either case. */
static const char *respelled(xr_arena *arena, const char *name, const xr_names *spellings,
                             const char *const *names)
{
    for (const char *slash = strrchr(name, '/'); slash;) {
        const xr_named *const known =
            xr_names_find(spellings, xr_caseless(arena, xr_between(name, slash)));
        if (known)
            return xr_sprintf(arena, "%.*s%s", (int)(slash - name), names[known->value], slash);
        slash = xr_find_last(name, '/', (size_t)(slash - name));
    }
    return name;
}

const char **names_in_result(xr_arena *arena, const xr_version_list *files)
{
    const char **const names = XR_NEW(arena, const char *, files->count);
    xr_names spellings = {arena, .is_exact = true};
    for (size_t i = 0; i < files->count; i++) {
        names[i] = files->items[i].names[OURS];
        for (const char *slash = names[i]; slash && (slash = strchr(slash + 1, '/'));)
            xr_names_add(&spellings, xr_caseless(arena, xr_between(names[i], slash)))->value =
                (uint32_t)i;
    }
    for (size_t i = 0; i < files->count && files->in_folders; i++) {
        const char *const *const given = files->items[i].names;
        if (!names[i])
            names[i] =
                respelled(arena, given[THEIRS] ? given[THEIRS] : given[BASE], &spellings, names);
    }
    return names;
}
