/* No reference names a companion such as a .thm: the game finds it by the name of its main file. So
 * nothing can be rewritten if only one of the two moves. That happens if one is a file of the game
 * or of a level's own folder, or if the user moves a companion alone. */
#include "mv.h"

static const struct {
    const char *folder, *main_ending, *ending;
} pairs[] = {
    {"textures\\", ".dds", ".thm"},      {"textures\\", ".dds", ".ini"},
    {"textures\\", ".dds", "#.dds"},     {"textures\\", ".dds", "#small.dds"},
    {"textures\\", ".dds", "_mask.dds"}, {"meshes\\", ".ogf", ".ltx"},
};

/* Returns the name that references must have for the file after the move. */
static const char *name_afterwards(const plan *work, const char *name)
{
    const char *const moved = new_name_of(work, name);
    return (moved ? moved : name) + root_length(name);
}

static const char *with_ending(const plan *work, const char *folder, const char *name,
                               const char *ending)
{
    return xr_sprintf(work->arena, "%s%s%s", folder, stem_of(work->arena, name), ending);
}

static void check_companions_of(plan *work, const char *main_name, size_t pair)
{
    const char *const ending = pairs[pair].ending;
    const char *const old = main_name + root_length(main_name);
    const xr_asset_file *const companion = xr_find_asset(
        work->places, with_ending(work, pairs[pair].folder, old, ending), work->error);
    if (companion && !xr_same_name(name_afterwards(work, companion->name),
                                   with_ending(work, "", name_afterwards(work, main_name), ending)))
        count_in(&work->parted, companion->path);
}

void find_parted_companions(plan *work)
{
    xr_assets all = {0};
    xr_match_assets(work->places, "*", &all, work->error);
    for (size_t i = 0; i < all.count; i++) {
        const char *const name = all.items[i]->name;
        if (!watched_as(work, work->arena, name + root_length(name)))
            continue;
        for (size_t pair = 0; pair < XR_COUNT(pairs); pair++)
            if (xr_same_name(extension_of(name), pairs[pair].main_ending) &&
                (xr_name_starts_with(name, pairs[pair].folder) ||
                 xr_name_starts_with(name, "levels\\")))
                check_companions_of(work, name, pair);
    }
}
