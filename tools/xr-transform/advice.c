/* Says what could not follow the change, and how the user can make it follow. */
#include "transform.h"

#include "base/path.h"
#include "cli/listed_path.h"
#include "model/skin.h"

#define NOTABLE_ERROR 0.001 /* metres */

size_t count_far_vertices(const edit *state)
{
    size_t far = 0;
    for (size_t part = 0; part < state->parts.count; part++)
        far += xr_count_far_vertices(skinned_vertices(state->parts.items[part]));
    return far;
}

const char *as_argument(xr_arena *arena, const char *word)
{
    xr_buffer text = {0};
    xr_put_argument(&text, word);
    return xr_keep_string(arena, &text);
}

/* Returns an asset's name as an argument, or NULL if a file of that name is among the inputs. */
static const char *unless_given(const edit *state, const char *asset, const char *extension)
{
    xr_arena *const arena = state->job->arena;
    xr_buffer text = {0};
    xr_put_as_utf8(&text, xr_trim(xr_text_of(asset)));
    for (size_t i = 0; i < text.size; i++)
        text.data[i] = text.data[i] == '\\' ? '/' : text.data[i];
    const char *path = xr_keep_string(arena, &text);
    if (!path[0])
        return NULL;
    if (!xr_same_name(xr_extension(path), extension))
        path = xr_sprintf(arena, "%s%s", path, extension);
    if (xr_names_find(&state->chosen->inputs.base_names, xr_base_name(path)))
        return NULL;
    return as_argument(arena, path);
}

static void name_other_files(edit *state, const xr_node *model)
{
    xr_job *const job = state->job;
    const xr_strings names = xr_motion_ref_names(job->arena, xr_motion_refs_of(model));
    xr_buffer list = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *const path = unless_given(state, names.items[i], ".omf");
        xr_puts(&list, path ? path : "");
    }
    const char *const motions = xr_keep_string(job->arena, &list);
    if (motions[0])
        xr_say(job,
               "the model's motions are in other files, which other models may share, and need the "
               "same change; in the folder meshes, run: xr-transform -i%s%s",
               state->chosen->as_typed, motions);
    const char *const lod = unless_given(state, xr_get_string(xr_branch(model, "lod"), "lod_ref"),
                                         xr_has_format(state->file, "ogf") ? ".ogf" : ".object");
    if (lod)
        xr_say(job, "the model's LOD and its motions need the same change: xr-transform -i%s%s",
               state->chosen->as_typed, lod);
}

/* A value that starts with a number may be a place or a length, and so may any in another file. */
static bool may_hold_places(const char *line)
{
    const char *const end = line + strcspn(line, ";"), *at = line + strcspn(line, "=;");
    if (strncmp(line + strspn(line, " \t"), "#include", strlen("#include")) == 0)
        return true;
    for (; at < end; at += 1 + strcspn(at + 1, ",;"))
        if (strspn(at + 1 + strspn(at + 1, " \t+-."), "0123456789") > 0)
            return true;
    return false;
}

static void name_what_stays(edit *state)
{
    const xr_node *const root = state->file->tree.root;
    const double scale = state->change->scale;
    size_t lines = 0, shapes = 0;
    XR_RECORDS (line, xr_branch(root, "userdata"), "text")
        lines += may_hold_places(line->text);
    XR_BRANCHES (bone, xr_newest_branch(root, "bones"))
        shapes += xr_get_integer(bone, "shape_type") != 0;
    if (state->chosen->editor.paths.count > 0) {
        xr_say_count(state->job, shapes,
                     "with -p the collision shapes stay; xr-set shape_type=none and then xr-fit "
                     "--shapes make new ones. The number of shapes");
        xr_say_count(state->job,
                     xr_branch(root, "children")
                         ? xr_count_rows(xr_branch(root, "collision_vertices"), "vertex")
                         : 0,
                     "with -p the collision_vertices stay, which the game does not read");
        return;
    }
    xr_say_count(state->job, lines,
                 "places and lengths in userdata stay; see them with xr-dump -p userdata, and "
                 "change them with xr-sub. The number of lines with numbers or an #include");
    if (shapes > 0 && scale != 1)
        xr_say(
            state->job,
            "the masses stay; for the same density, run: xr-dump FILE | awk '$2 == \"mass\" { $3 "
            "*= %g } 1' | xr-pack -o NEW",
            scale * scale * scale);
    for (size_t i = 0; i < state->parts.count; i++)
        name_other_files(state, state->parts.items[i]);
}

void advise(edit *state, size_t were_far)
{
    xr_job *const job = state->job;
    for (size_t i = 0; i < state->warnings.count; i++)
        xr_say_count(job, state->warnings.kinds[i].count, state->warnings.kinds[i].what);
    if (state->key_error > NOTABLE_ERROR)
        xr_say(job,
               "the root's keys are rounded anew, by up to %.2g m; a turn by a multiple of 90 "
               "degrees is exact",
               state->key_error);
    const size_t far = count_far_vertices(state);
    if (far > were_far)
        xr_say(job,
               "skinned vertices are past %d m, where the engine clamps them; keep the model "
               "smaller or nearer to the origin: %zu",
               XR_SKINNED_REACH, far);
    name_what_stays(state);
}
