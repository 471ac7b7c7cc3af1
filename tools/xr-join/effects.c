/* Gives all particle effects of the result one form. The action target_color has two more fields
 * after Shadow of Chernobyl, and a game misreads every action that follows one of the other form.
 */
#include "library.h"

#include "formats/particle_actions.h"

static bool is_color(const xr_node *action)
{
    return xr_get_integer(action, "action_type") == XR_TARGET_COLOR;
}

void note_effect_form(joined_library *result, const xr_node *input)
{
    XR_BRANCHES (effect, result->first_color ? NULL : xr_branch(input, "effects")) {
        XR_BRANCHES (action, xr_branch(effect, "actions")) {
            if (is_color(action)) {
                const xr_node *const edited = xr_first(xr_branch(effect, "editor_actions"));
                result->first_color = action;
                result->first_action_version =
                    edited ? xr_record(xr_branch_from(edited->next), "action_version") : NULL;
                return;
            }
        }
    }
}

typedef struct {
    xr_tree *tree;
    bool has_times;
    size_t converted, lost; /* actions, and those of them whose times mattered */
} conversion;

/* Without the times, the colour changes throughout a particle's life, which is from 0 to 1. */
static void convert_color(conversion *change, xr_node *action, bool counts)
{
    if (change->has_times == (xr_record(action, "time_from") != NULL))
        return;
    change->converted += counts;
    if (change->has_times) {
        xr_node *const from = xr_add_string(change->tree, action, "time_from", XR_WORDS, "0");
        xr_move_after(from, action, xr_record(action, "approach"));
        xr_move_after(xr_add_string(change->tree, action, "time_to", XR_WORDS, "1"), action, from);
    } else {
        change->lost += counts && (xr_get_float(action, "time_from") != 0 ||
                                   xr_get_float(action, "time_to") != 1);
        xr_remove_all(action, "time_from,time_to");
    }
}

static void convert_list(conversion *change, const xr_node *list, bool counts)
{
    if (strcmp(xr_get_string(list, "layout"), XR_UNVERSIONED) == 0)
        return; /* only an early editor reads it */
    xr_set_words(xr_record(list, "layout"), change->has_times ? XR_TIMED_COLOR : XR_PLAIN_COLOR);
    XR_BRANCHES (action, list)
        if (is_color(action))
            convert_color(change, action, counts);
}

void unify_effects(xr_job *job, joined_library *result, const xr_game *game)
{
    const xr_node *const effects = xr_branch(result->tree->root, "effects");
    const bool first_has_times = xr_record(result->first_color, "time_from") != NULL;
    conversion change = {result->tree, .has_times = first_has_times};
    if (game && game->reads_color_times != game->reads_plain_colors)
        change.has_times = game->reads_color_times;
    XR_BRANCHES (effect, effects) {
        convert_list(&change, xr_branch(effect, "actions"), true);
        convert_list(&change, xr_branch(effect, "editor_actions"), false);
    }
    /* The editor of each game insists on its own version of the actions. */
    const xr_node *const kept =
        change.has_times == first_has_times ? result->first_action_version : NULL;
    const char *const version = kept               ? xr_values_as_text(result->tree->arena, kept)
                                : change.has_times ? "1"
                                                   : "0";
    XR_BRANCHES (effect, change.converted > 0 ? effects : NULL)
        XR_BRANCHES (action, xr_branch(effect, "editor_actions"))
            xr_set_words(xr_record(action, "action_version"), version);
    xr_say_count(job, change.converted,
                 change.has_times ? "target_color actions converted for the games after SoC"
                                  : "target_color actions converted for SoC");
    xr_say_count(job, change.lost, "of those, actions that lose their time_from and time_to");
}
