/* The command line of xr-set, and the choice of how to set each key. */
#include "set.h"

#include "cli/guard.h"
#include "cli/message.h"

static bool set_in_file(xr_job *job, xr_file *file, xr_buffer *changes)
{
    setting *const set = job->context;
    edit state = {job, set, &file->tree, xr_has_format(file, "ogf"), changes};
    const bool is_model = xr_has_format(file, "ogf,object");
    xr_load_exactly(job, file);
    if (xr_is_of_kind(file, XR_KIND_CONFIG))
        set_in_config(&state);
    else if (is_model && strcmp(set->key, "motion_ref") == 0)
        set_motion_refs(&state);
    else if (is_model && strcmp(set->key, "userdata") == 0)
        set_userdata(&state);
    else if (is_model && strcmp(set->key, "lod_ref") == 0)
        set_lod(&state);
    else if (strcmp(set->key, "mark") == 0)
        set_marks(&state);
    else if (xr_is_of_kind(file, XR_KIND_SOUND))
        set_in_sound(&state);
    else
        set_records(&state);
    return true;
}

/* Sets `set->stored`. For userdata=@FILE, that is the text of the file. */
static bool read_value(xr_tool *tool, setting *set, xr_error *error)
{
    const char *text = set->value;
    xr_bytes bytes = {0};
    if (text && text[0] == '@' && strcmp(set->key, "userdata") == 0) {
        XR_APPEND(&tool->arena, tool->option_files, text + 1);
        if (!xr_read_file(&tool->arena, text + 1, &bytes, error) ||
            (tool->output && !xr_check_not_an_option_file(tool, tool->output, error)))
            return false;
        text = xr_skip_bom((xr_text){(const char *)bytes.data, bytes.size}).data;
        if (!xr_is_utf8(xr_text_of(text)))
            text = xr_to_utf8(&tool->arena, text);
    }
    set->stored = text ? xr_to_cp1251(&tool->arena, text) : NULL;
    if (bytes.data && (!set->stored || memchr(bytes.data, '\0', bytes.size)))
        return xr_fail(error,
                       "%s has NUL bytes, or letters that Windows-1251 lacks; save it as text in "
                       "Windows-1251",
                       set->value + 1);
    return true;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-set",
        .word_operands = 1,
        .usage =
            "[-i | -o FILE | -C DIR] [-n] [--overwrite] [-p GLOB] [-m GLOB] [--add | --delete] "
            "[--game " XR_GAME_NAMES "] [-f FORMAT] [-j N] KEY=VALUE [FILE|DIR...]",
        .summary = "Set, add or delete a value in game assets.",
        .example = "xr-set -i --add motion_ref=monsters/dog_extra dog.ogf",
        .formats = xr_all_formats(),
        .edits = true,
    };
    setting set = {.editor.edit = set_in_file, .configs.lock = XR_NEW_MUTEX};
    const xr_option table[] = {
        XR_OPTION_IN_PLACE(tool),
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        XR_OPTION_PATHS(set.editor.paths),
        XR_OPTION_MOTIONS(set.motions),
        {0, "add", NULL, "add to a list, or to flags", .flag = &set.adds},
        {0, "delete", NULL, "remove from a list or flags; KEY alone deletes all",
         .flag = &set.deletes},
        {0, "game", XR_GAME_NAMES, "the form of new motion references (default: the model's)",
         .text = &set.game},
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_text assignment = xr_text_of(xr_take_operand(&tool, "KEY=VALUE"));
    const xr_text key = xr_trim(xr_next_piece(&assignment, '='));
    set.key = xr_copy(&tool.arena, key.data, key.size);
    set.value = assignment.data;
    if (set.adds && set.deletes)
        xr_usage_error(&tool, "--add and --delete exclude one another");
    if (!set.key[0] || (!set.value && !set.deletes))
        xr_usage_error(&tool, "expected KEY=VALUE");
    xr_error error = {0}, no_match = {0};
    xr_fail(&no_match, "no record matches `%s`%s; xr-dump -s shows the paths and keys", set.key,
            set.motions.count > 0        ? " in the motions that -m names"
            : set.editor.paths.count > 0 ? " at the paths that -p names"
                                         : "");
    if (read_value(&tool, &set, &error)) {
        const int status = xr_run_editor(&tool, &set.editor, no_match.text);
        forget_configs(&set.configs);
        return status;
    }
    xr_print_message(&tool, "%s", error.text);
    xr_arena_free(&tool.arena);
    return XR_EXIT_BAD_INPUT;
}
