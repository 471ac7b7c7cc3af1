/* The command line of xr-bone, and the steps of editing one file. bone.h describes them. */
#include "bone.h"

#include "cli/message.h"
#include "model/read.h"

static const char *names_in_order(const edit *state, bool is_new)
{
    const slots planned = plan_skeleton(state);
    xr_buffer text = {0};
    for (size_t i = 0; i < (is_new ? planned.count : state->skeleton.bone_count); i++)
        xr_putf(&text, "%s%s", i ? "," : "",
                shown(state, is_new ? planned.items[i].bone->name : state->bones[i].old_name));
    return xr_keep_string(state->arena, &text);
}

/* The rows are about the file as a whole, since a bone is in many of its records. */
static void list_changes(const edit *state, xr_buffer *changes)
{
    const xr_node row = {.key = "bone", .kind = XR_STRING, .parent = state->tree->root};
    for (const bone *own = state->bones; own < state->bones + state->count; own++)
        if (own->old_name ? is_renamed(own) || is_deleted(own) : !is_deleted(own))
            xr_list_change(state->job, changes, &row,
                           own->old_name ? shown(state, own->old_name) : NULL,
                           is_deleted(own) ? NULL : shown(state, own->name));
    if (state->reorders)
        xr_list_change(state->job, changes,
                       &(xr_node){.key = "bones", .kind = XR_STRING, .parent = row.parent},
                       names_in_order(state, false), names_in_order(state, true));
}

static bool edit_meshes(edit *state)
{
    losses lost = {.stale.meshes = XR_NEW(state->arena, bool, xr_list_meshes(state->file).count),
                   .stale.bones = XR_NEW(state->arena, bool, state->count)};
    const bool is_source = xr_is_of_kind(state->file, XR_KIND_SOURCE_MODEL);
    if (is_source && state->deleted > 0)
        edit_source_meshes(state, &lost);
    if (is_source ? !rename_weight_maps(state)
                  : changes_numbers(state) && !edit_compiled_meshes(state, &lost))
        return false;
    lost.stale.model = lost.triangles > 0;
    lost.stale.has_lost_bones = state->deleted > 0;
    if (state->deleted > 0 && !xr_refit_stale_bounds(state->file, lost.stale, &state->job->error))
        return false;
    xr_say_count(state->job, lost.triangles, "triangles that are deleted with their bones");
    xr_say_count(state->job, state->wanted->keeps_mesh ? 0 : lost.reweighted,
                 "vertices at the cut whose weight for a deleted bone goes to its parent");
    return true;
}

static bool edit_file(xr_job *job, xr_file *file, xr_buffer *changes)
{
    edit state = {job, job->context, file, &file->tree, .arena = job->arena};
    xr_decode_exactly(file, job->arena, job->encoder);
    if (xr_failed(&file->problem))
        return xr_pass_on(&job->error, &file->problem);
    state.skeleton = read_bones(job->arena, file, &state.is_model);
    if (state.skeleton.bone_count == 0)
        return job->found ||
               xr_fail(&job->error, "there are no bones in it%s",
                       state.is_model ? "; xr-object2ogf --rigid gives a model one" : "");
    if (!make_plan(&state))
        return false;
    list_changes(&state, changes);
    if (changes->size == 0)
        return true;
    if (state.is_model && changes_numbers(&state) && !xr_can_edit_meshes(file, &job->error))
        return false;
    xr_forget_dumped_indices(file->tree.root);
    edit_skeleton(&state);
    if (!edit_motions(&state) || (state.is_model && !edit_meshes(&state)))
        return false;
    if (state.renamed > 0 || state.deleted > 0)
        edit_userdata(&state, changes);
    check_referenced_motions(&state);
    return true;
}

/* Returns a name as files store it. Source motions have the least room for one. */
static const char *stored_name(const xr_tool *tool, xr_arena *arena, xr_text typed, bool is_new)
{
    const xr_text text = is_new ? xr_trim(typed) : typed;
    const char *const name = xr_to_cp1251(arena, xr_copy(arena, text.data, text.size));
    if (!name || !name[0])
        xr_usage_error(tool,
                       "expected the name of a bone, in letters of Windows-1251, found `%.*s`",
                       XR_SHOW(typed));
    if (is_new && (strlen(name) >= XR_TRACK_NAME_BUFFER || strpbrk(name, "\t\r\n")))
        xr_usage_error(tool, "the name of a bone must be one line of at most %d letters: `%.*s`",
                       XR_TRACK_NAME_BUFFER - 1, XR_SHOW(typed));
    return name;
}

static requests new_requests(xr_arena *arena, xr_strings values)
{
    const requests all = {XR_NEW(arena, request, values.count), values.count};
    for (size_t i = 0; i < values.count; i++)
        all.items[i].typed = xr_copy(arena, values.items[i], strlen(values.items[i]));
    return all;
}

static void parse_renames(const xr_tool *tool, xr_arena *arena, requests renames)
{
    xr_names seen = {.arena = arena};
    for (request *next = renames.items; next < renames.items + renames.count; next++) {
        xr_text rest = xr_text_of(next->typed);
        const xr_text old = xr_next_piece(&rest, '=');
        if (!rest.data)
            xr_usage_error(tool, "--rename expects OLD=NEW, found `%s`", next->typed);
        next->bone = stored_name(tool, arena, old, false);
        next->name = stored_name(tool, arena, rest, true);
        if (xr_names_add(&seen, next->bone)->value++ > 0)
            xr_usage_error(tool, "--rename gives `%.*s` two new names", XR_SHOW(old));
    }
}

static void parse_requests(const xr_tool *tool, xr_arena *arena, options *wanted,
                           xr_strings parents)
{
    const requests deletions = wanted->deletions, additions = wanted->additions;
    if (wanted->renames.count + deletions.count + additions.count == 0 && !wanted->like_path)
        xr_usage_error(tool, "expected --rename, --delete, --add or --like");
    if (wanted->keeps_mesh && deletions.count == 0)
        xr_usage_error(tool, "--keep-mesh needs --delete");
    if (parents.count != additions.count && (parents.count != 1 || additions.count == 0))
        xr_usage_error(tool, "expected one --parent for all --add, or one for each");
    parse_renames(tool, arena, wanted->renames);
    for (request *next = deletions.items; next < deletions.items + deletions.count; next++)
        next->bone = stored_name(tool, arena, xr_text_of(next->typed), false);
    for (size_t i = 0; i < additions.count; i++) {
        const char *const parent = parents.items[parents.count > 1 ? i : 0];
        additions.items[i].bone = stored_name(tool, arena, xr_text_of(parent), false);
        additions.items[i].name =
            stored_name(tool, arena, xr_text_of(additions.items[i].typed), true);
    }
}

/* An .object counts with the order that its compiled model has. */
static bool load_like(xr_arena *arena, options *wanted, xr_error *error)
{
    xr_file file;
    if (!xr_load_path(arena, wanted->like_path,
                      XR_FORMATS(&xr_ogf_format, &xr_object_format, &xr_omf_format), &file, error))
        return false;
    wanted->like = read_bones(arena, &file, &wanted->like_has_poses);
    if (xr_is_of_kind(&file, XR_KIND_SOURCE_MODEL))
        xr_read_game_skeleton(&wanted->like, arena, file.tree.root, false, &(xr_warnings){0});
    if (wanted->like.bone_count == 0)
        return xr_fail(error, "%s: there are no bones in it; give --like a model with a skeleton",
                       wanted->like_path);
    return xr_index_bones_by_name(arena, &wanted->like).count == wanted->like.bone_count ||
           xr_fail(error, "%s: two bones have the same name; xr-lint shows which",
                   wanted->like_path);
}

/* In a folder, no one file needs to have a bone, but some file must. */
static bool report_unused(const xr_tool *tool, xr_arena *arena, requests all)
{
    bool is_any = false;
    for (const request *next = all.items; next < all.items + all.count; next++) {
        if (!next->is_used)
            xr_print_message(tool, "no file has a bone `%s`", xr_to_utf8(arena, next->bone));
        is_any |= !next->is_used;
    }
    return is_any;
}

static int run(xr_tool *tool, xr_arena *arena, options *wanted)
{
    xr_error error = {0};
    if (wanted->like_path && !load_like(arena, wanted, &error)) {
        xr_print_message(tool, "%s", error.text);
        xr_arena_free(&tool->arena);
        return XR_EXIT_BAD_INPUT;
    }
    wanted->inputs = xr_survey_inputs(tool, wanted->deletions.count > 0);
    xr_gamedata_open(&wanted->gamedata, tool);
    int status = xr_run_editor(tool, &wanted->editor, "no file has any of these bones");
    const requests all[] = {wanted->renames, wanted->deletions, wanted->additions};
    for (size_t i = 0; status == XR_EXIT_OK && i < XR_COUNT(all); i++)
        status = report_unused(tool, arena, all[i]) ? XR_EXIT_BAD_INPUT : status;
    xr_gamedata_close(&wanted->gamedata);
    return status;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-bone",
        .usage = "[-i | -o FILE | -C DIR] [-n] [--overwrite] [--rename OLD=NEW] [--delete GLOB "
                 "[--keep-mesh]] [--add NAME --parent BONE] [--like MODEL] [-G PLACE] [-f FORMAT] "
                 "[-j N] [FILE|DIR...]",
        .summary = "Rename, delete, add or reorder the bones of models and motions.",
        .example = "xr-bone -o plain.ogf --delete 'wpn_scope*' ak74.ogf",
        .formats = {{&xr_ogf_format, &xr_object_format, &xr_omf_format, &xr_skls_format,
                     &xr_skl_format, &xr_bones_format}},
        .edits = true,
    };
    options wanted = {.editor.edit = edit_file};
    xr_strings renames = {0}, deletions = {0}, additions = {0}, parents = {0};
    const xr_option table[] = {
        XR_OPTION_IN_PLACE(tool),
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        {0, "rename", "OLD=NEW", "rename a bone", .list = &renames},
        {0, "delete", "GLOB", "delete bones, their descendants and their triangles",
         .list = &deletions},
        {0, "keep-mesh", NULL, "give those triangles to the parent", .flag = &wanted.keeps_mesh},
        {0, "add", "NAME", "add a bone, in the place of its parent", .list = &additions},
        {0, "parent", "BONE", "the parent of the added bone", .list = &parents},
        {0, "like", "MODEL", "take its order of bones; motions also take its set of bones",
         .text = &wanted.like_path},
        XR_OPTION_GAMEDATA(wanted.gamedata),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_arena arena = {0}; /* the tool's own is freed before the last messages */
    wanted.renames = new_requests(&arena, renames);
    wanted.deletions = new_requests(&arena, deletions);
    wanted.additions = new_requests(&arena, additions);
    parse_requests(&tool, &arena, &wanted, parents);
    const int status = run(&tool, &arena, &wanted);
    xr_arena_free(&arena);
    return status;
}
