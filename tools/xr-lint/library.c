/* Checks the libraries themselves, such as particles.xr and gamemtl.xr. Faults that xr-pack refuses
 * too, such as a repeated shader, come from the check of each format. */
#include "lint.h"

#include "formats/library.h"
#include "formats/particle_actions.h"

enum { LIBRARY_VERSION = 1, EFFECT_VERSION = 1, GROUP_VERSION = 3 };

static void check_repeats(lint *file, const xr_library_list *list, xr_names *seen)
{
    XR_BRANCHES (item, xr_branch(file->root, list->label)) {
        const char *const name = xr_get_string(item, "name");
        seen->is_exact = list->is_exact;
        if (xr_names_add(seen, name)->value++ > 0)
            REPORT(file, "item_repeated", item,
                   "an earlier item is called `%s` too, and the game uses only one of them; rename "
                   "or delete the other",
                   escaped(file, name));
    }
}

static void check_count(lint *file, const xr_node *list, const char *key, const char *what,
                        size_t most)
{
    const size_t count = xr_count_records(list, key);
    if (count > most)
        REPORT(file, "pair_size", list,
               "the pair has %zu %s, and %s aborts on more than %zu; delete some", count, what,
               file->game->title, most);
}

static void check_pair(lint *file, const xr_node *pair)
{
    XR_BRANCHES (list, pair) {
        check_count(file, list, "sound", "sounds", file->game->most_pair_sounds);
        check_count(file, list, "particles", "particle effects", XR_MOST_PAIR_EFFECTS);
        check_count(file, list, "texture", "wallmarks", XR_MOST_PAIR_EFFECTS);
    }
}

/* Returns whether the game would misread the effect's actions. */
static bool has_foreign_color(const lint *file, const xr_node *effect)
{
    XR_BRANCHES (action, xr_branch(effect, "actions"))
        if (xr_get_integer(action, "action_type") == XR_TARGET_COLOR)
            return xr_record(action, "time_from") ? !file->game->reads_color_times
                                                  : !file->game->reads_plain_colors;
    return false;
}

static void check_effects(lint *file)
{
    const xr_node *first = NULL;
    size_t count = 0;
    XR_BRANCHES (effect, xr_branch(file->root, "effects")) {
        check_version(file, effect, EFFECT_VERSION, EFFECT_VERSION);
        if (has_foreign_color(file, effect))
            first = count++ == 0 ? effect : first;
    }
    const xr_game *const other = xr_game_named(file->game->reads_color_times ? "soc" : "cop");
    if (first)
        REPORT(file, "particle_form", first,
               "effects are in the form of %s, but are checked for %s%s, which misreads them and "
               "may crash (effects in that form: %zu); if the mod is for %s, use --game %s, or "
               "else convert the file with xr-join --game %s",
               other->title, file->game->title, file->run->named_game ? "" : " (the default)",
               count, other->title, other->name, file->game->name);
}

typedef struct {
    lint *file;
    xr_names effects;
} effect_search;

/* The released games have such groups too, among those that they never play. */
static void look_for_effect(void *context, const xr_reference *reference)
{
    effect_search *const search = context;
    if (reference->kind == XR_REF_PARTICLES && reference->need == XR_REQUIRED &&
        !xr_names_find(&search->effects, reference->name))
        REPORT(search->file, "group_effect", reference->node,
               "the library has no effect `%s`, so the game aborts if it plays this group; add the "
               "effect, or delete the entry",
               escaped(search->file, reference->name));
}

static void check_groups(lint *file)
{
    effect_search search = {file, {.arena = file->arena, .is_exact = true}};
    XR_BRANCHES (effect, xr_branch(file->root, "effects"))
        xr_names_add(&search.effects, xr_get_string(effect, "name"));
    XR_BRANCHES (group, xr_branch(file->root, "groups"))
        check_version(file, group, GROUP_VERSION, GROUP_VERSION);
    xr_each_reference(file->decoded,
                      &(xr_reference_visitor){file->arena, look_for_effect, .context = &search});
}

void check_library(lint *file)
{
    if (is_format(file, "gamemtl,particles") &&
        !check_version(file, file->root, LIBRARY_VERSION, LIBRARY_VERSION))
        return;
    /* Effects and groups are looked up by the same names. */
    xr_names seen = {.arena = file->arena};
    for (size_t i = 0; i < XR_LIBRARY_LISTS && !is_format(file, "shaders"); i++)
        check_repeats(file, &xr_library_lists[i], &seen);
    XR_BRANCHES (pair, xr_branch(file->root, "pairs"))
        check_pair(file, pair);
    if (is_format(file, "particles")) {
        check_effects(file);
        check_groups(file);
    }
}
