/* The command line of xr-transform, and the order of its work on a file. transform.h has the plan.
 */
#include "transform.h"

#include "cli/message.h"
#include "model/fit.h"
#include "record/print.h"

static void list_parts(edit *state, xr_node *part)
{
    static const char *const lists[] = {"children", "lods", "lod", "meshes"};
    XR_APPEND(state->job->arena, state->parts, part);
    for (size_t i = 0; i < XR_COUNT(lists); i++)
        XR_BRANCHES (child, xr_branch(part, lists[i]))
            list_parts(state, child);
}

/* The oldest models may describe their motions in an .ltx, without which the keys stay raw. */
static bool has_readable_keys(edit *state)
{
    const xr_node *const root = state->file->tree.root;
    return xr_branch(root, "motions") || !xr_branch(root, "bones") ||
           !(xr_branch(root, "motion_keys") || xr_branch(root, "old_motion_keys")) ||
           xr_fail(&state->job->error, "its motions cannot be decoded, and so could not follow; "
                                       "use -p to change only its meshes");
}

static bool change_all(edit *state)
{
    const change *const whole = state->change;
    if (!has_readable_keys(state))
        return false;
    if (whole->scale != 1 || whole->signs[0] < 0 || whole->signs[1] < 0 || whole->signs[2] < 0)
        resize(state, state->file->tree.root);
    for (size_t i = 0; i < state->parts.count; i++) {
        if (is_mirror_image(whole))
            reverse_triangles(state, state->parts.items[i]);
        if (turns_or_moves(whole))
            place(state, state->parts.items[i]);
    }
    return keeps_axes(whole) ||
           !xr_is_of_kind(state->file, XR_KIND_COMPILED_MODEL | XR_KIND_SOURCE_MODEL) ||
           xr_refit_chosen_bounds(state->file, &(xr_fit_choice){.keeps_bone_boxes = true},
                                  &state->job->error);
}

static bool is_chosen(void *job, const xr_node *vertices)
{
    return vertices && xr_is_in_chosen_paths(job, vertices);
}

/* Of several files, each may have only some of the meshes. */
static bool has_each_chosen_path(const edit *state)
{
    xr_job *const job = state->job;
    const xr_strings paths = state->chosen->editor.paths;
    for (size_t i = 0; i < paths.count && !job->several; i++) {
        const xr_record_filter filter = {.paths = {&paths.items[i], 1}};
        bool is_found = false;
        for (size_t part = 0; part < state->parts.count && !is_found; part++) {
            const xr_node *const vertices = xr_branch(state->parts.items[part], "vertices");
            is_found = vertices && xr_shows_path(&filter, xr_path_of(job->arena, vertices));
        }
        if (!is_found)
            return xr_fail(&job->error,
                           "no mesh matches -p `%s`; xr-dump -s -k vertex shows their paths",
                           paths.items[i]);
    }
    return true;
}

/* With -p, the vertices move against bones that stay. Returns whether any mesh is chosen. */
static bool change_chosen_meshes(edit *state)
{
    xr_job *const job = state->job;
    bool has_matched = false;
    if (!has_each_chosen_path(state))
        return false;
    for (size_t i = 0; i < state->parts.count; i++) {
        xr_node *const mesh = state->parts.items[i];
        if (!is_chosen(job, xr_branch(mesh, "vertices")))
            continue;
        if (is_in_bone_space(mesh))
            return xr_fail(&job->error, "-p cannot move a skinned mesh of version 3; convert the "
                                        "model with xr-ogf2object first");
        resize(state, xr_branch(mesh, "vertices"));
        resize(state, xr_branch(mesh, "normals"));
        resize(state, xr_branch(mesh, "collision_vertices"));
        if (is_mirror_image(state->change))
            reverse_triangles(state, mesh);
        place_mesh(state, mesh);
        has_matched = true;
    }
    return has_matched && xr_refit_chosen_bounds(
                              state->file, &(xr_fit_choice){is_chosen, job, false}, &job->error);
}

static bool transform(xr_job *job, xr_file *file, xr_buffer *changes)
{
    settings *const chosen = job->context;
    edit state = {.job = job, .chosen = chosen, .change = &chosen->change, .file = file};
    const xr_node *const before = xr_load_for_comparing(job, file);
    if (!before || !xr_has_own_vertices(file, &job->error))
        return false;
    list_parts(&state, file->tree.root);
    state.has_edge_flags =
        is_mirror_image(state.change) && xr_has_edge_flags(job->arena, file->tree.root, true);
    const size_t were_far = count_far_vertices(&state);
    const bool has_matched =
        chosen->editor.paths.count > 0 ? change_chosen_meshes(&state) : change_all(&state);
    if (!has_matched || xr_failed(&job->error))
        return !xr_failed(&job->error);
    chosen->editor.matched = true;
    xr_list_changed_records(job, changes, before, file->tree.root);
    if (changes->size > 0)
        advise(&state, were_far);
    return true;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-transform",
        .usage = "[-i | -o FILE | -C DIR] [-n] [--overwrite] [--scale S] [--rotate X,Y,Z] [--move "
                 "X,Y,Z] [--mirror x|y|z] [-p GLOB] [--skeleton MODEL] [-f FORMAT] [-j N] "
                 "[FILE|DIR...]",
        .summary = "Scale, turn, move or mirror models and motions, in the order of the options.",
        .example = "xr-transform --scale 1.2 -C big dog.ogf dog.omf",
        .formats = {{&xr_ogf_format, &xr_object_format, &xr_omf_format, &xr_skl_format,
                     &xr_anm_format, &xr_bones_format, &xr_skls_format, &xr_dm_format}},
        .edits = true,
    };
    settings chosen = {
        .editor.edit = transform, .tool = &tool, .change = no_change, .as_typed = ""};
    const xr_option table[] = {
        XR_OPTION_IN_PLACE(tool),
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        {0, "scale", "S", "make it S times as large", .take = take_step, .context = &chosen},
        {0, "rotate", "X,Y,Z", "turn it by these degrees: about z, then x, then y",
         .take = take_step, .context = &chosen},
        {0, "move", "X,Y,Z", "move it by these metres", .take = take_step, .context = &chosen},
        {0, "mirror", "x|y|z", "reverse this axis", .take = take_step, .context = &chosen},
        {'p', "path", "GLOB", "only the meshes at these paths", .list = &chosen.editor.paths},
        {0, "skeleton", "MODEL", "the model that tells which bone of a motion is the root",
         .text = &chosen.skeleton},
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (!chosen.as_typed[0])
        xr_usage_error(&tool, "expected --scale, --rotate, --move or --mirror");
    if (!(chosen.change.scale >= 1e-6 && chosen.change.scale <= 1e6))
        xr_usage_error(&tool, "the scales multiply to %g; expected 0.000001 to 1000000",
                       chosen.change.scale);
    xr_error error = {0};
    if (load_skeletons(&chosen, &error))
        return xr_run_editor(&tool, &chosen.editor,
                             "no mesh matches -p; xr-dump -s -k vertex shows their paths");
    xr_print_message(&tool, "%s", error.text);
    xr_arena_free(&tool.arena);
    return XR_EXIT_BAD_INPUT;
}
