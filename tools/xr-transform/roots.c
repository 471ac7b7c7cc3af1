/* Finds the tracks of root bones. A file of motions does not say which bone is the root, so that is
 * taken from a model. Without one it is the first track, as the SDK orders them. */
#include "transform.h"

#include "formats/omf.h"

enum { CHILD = 1, ROOT };

static xr_names bones_of(xr_arena *arena, const xr_model *skeleton)
{
    xr_names names = {.arena = arena};
    for (size_t i = 0; i < skeleton->bone_count; i++)
        xr_names_add(&names, skeleton->bones[i].name)->value =
            skeleton->bones[i].parent == XR_NO_PARENT ? ROOT : CHILD;
    return names;
}

bool load_skeletons(settings *chosen, xr_error *error)
{
    xr_arena *const arena = &chosen->tool->arena;
    xr_input_survey *const inputs = &chosen->inputs;
    *inputs = xr_survey_inputs(chosen->tool, !chosen->skeleton && turns_or_moves(&chosen->change));
    if (chosen->skeleton && !xr_add_to_survey(inputs, chosen->skeleton, error))
        return false;
    for (size_t i = 0; i < inputs->skeletons.count; i++)
        XR_APPEND(arena, chosen->models, bones_of(arena, &inputs->skeletons.items[i]));
    return true;
}

/* Returns no names for the oldest source motions, whose tracks are in the SDK's order. */
static xr_strings track_names(xr_arena *arena, const xr_node *motion)
{
    xr_strings names = {0};
    XR_BRANCHES (track, motion)
        if (xr_record(track, "bone"))
            XR_APPEND(arena, names, xr_get_string(track, "bone"));
    return names;
}

/* Returns the model whose bones differ least from the tracks. It is NULL unless the names that they
 * do not share are fewer than `limit`. */
static const xr_names *best_fit(skeletons models, xr_strings tracks, size_t limit)
{
    const xr_names *best = NULL;
    for (size_t model = 0; model < models.count && limit > 0; model++) {
        const xr_names *const bones = &models.items[model];
        size_t shared = 0;
        for (size_t i = 0; i < tracks.count && i - shared < limit; i++)
            shared += xr_names_find(bones, tracks.items[i]) != NULL;
        const size_t others = tracks.count - shared + bones->count - xr_min(shared, bones->count);
        if (shared > 0 && others < limit) {
            best = bones;
            limit = others;
        }
    }
    return best;
}

/* Returns the bones that a file's tracks play on, or NULL if the first track is to be the root's.
 */
static const xr_names *skeleton_for(edit *state, xr_strings tracks)
{
    const settings *const chosen = state->chosen;
    if (tracks.count == 0)
        return NULL;
    const xr_names *const found =
        best_fit(chosen->models, tracks, chosen->skeleton ? SIZE_MAX : tracks.count / 2 + 1);
    const char *const first = xr_escaped(state->job->arena, tracks.items[0], XR_AS_STRING);
    if (!found && chosen->skeleton)
        xr_fail(&state->job->error,
                "%s has no bone of these motions, whose first is `%s`; give --skeleton the model "
                "that they were made for",
                chosen->skeleton, first);
    else if (!found && tracks.count > 1)
        xr_say(state->job,
               "the first bone, `%s`, is taken for the root; if it is not, name the model with "
               "--skeleton",
               first);
    return found;
}

static bool is_root(const xr_names *bones, xr_strings tracks, size_t track)
{
    if (!bones || track >= tracks.count)
        return track == 0;
    const xr_named *const bone = xr_names_find(bones, tracks.items[track]);
    return bone && bone->value == ROOT;
}

static bool has_16_bit_keys(const xr_node *motions)
{
    XR_BRANCHES (motion, motions)
        XR_BRANCHES (track, motion)
            if (xr_record(track, "translation") &&
                xr_record(track, "translation")->shape->columns[0].type == XR_S16)
                return true;
    return false;
}

static bool have_same_names(xr_strings a, xr_strings b)
{
    size_t same = 0;
    while (same < xr_min(a.count, b.count) && xr_same_name(a.items[same], b.items[same]))
        same++;
    return same == xr_max(a.count, b.count);
}

void place_motions(edit *state, xr_node *holder)
{
    xr_arena *const arena = state->job->arena;
    const xr_node *const motions = xr_branch(holder, "motions");
    xr_model skeleton = {0};
    xr_read_skeleton(&skeleton, arena, xr_newest_branch(holder, "bones"));
    const xr_names own = bones_of(arena, &skeleton), *bones = own.count > 0 ? &own : NULL;
    const xr_strings compiled_names = xr_track_names(arena, holder);
    xr_strings earlier = {0};
    state->has_16_bit_keys = has_16_bit_keys(motions);
    XR_BRANCHES (motion, xr_branch(holder, "object_motions"))
        place_curves(state, motion, motion, true);
    XR_BRANCHES (motion, motions) {
        if (!xr_record(motion, "speed")) {
            place_curves(state, motion, motion, true);
            continue;
        }
        const bool is_compiled = xr_record(motion, "frames") != NULL;
        const xr_strings tracks = is_compiled ? compiled_names : track_names(arena, motion);
        if (own.count == 0 && !have_same_names(tracks, earlier))
            bones = skeleton_for(state, tracks);
        earlier = tracks;
        size_t index = 0;
        XR_BRANCHES (track, motion) {
            const bool moves_all = is_root(bones, tracks, index++);
            if (!is_compiled)
                place_curves(state, motion, track, moves_all);
            else if (moves_all)
                place_keys(state, track);
        }
    }
}
