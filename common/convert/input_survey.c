#include "convert/input_survey.h"

#include "cli/inputs.h"
#include "cli/load.h"
#include "game/references.h"
#include "model/read.h"

/* Files of other names may be records of either kind. */
#define NEVER_MOTIONS ".ogf,.object,.anm,.dm"
#define NEVER_MODELS ".omf,.skl,.skls,.bones,.anm,.dm"

static void keep_skeleton(xr_input_survey *survey, const xr_file *file)
{
    xr_arena *const arena = survey->base_names.arena;
    xr_model read = {0};
    xr_read_skeleton(&read, file->tree.arena, xr_newest_branch(file->tree.root, "bones"));
    xr_bone *const bones = XR_NEW(arena, xr_bone, read.bone_count);
    for (size_t i = 0; i < read.bone_count; i++) {
        bones[i] = read.bones[i];
        bones[i].name = xr_copy(arena, bones[i].name, strlen(bones[i].name));
        bones[i].records = NULL;
    }
    XR_APPEND(arena, survey->skeletons, (xr_model){.bones = bones, .bone_count = read.bone_count});
}

static bool add_skeleton(xr_input_survey *survey, const xr_task *input, xr_error *error)
{
    const xr_formats *const formats = XR_FORMATS(&xr_ogf_format, &xr_object_format);
    xr_arena scratch = {0};
    xr_file file;
    const bool is_loaded = input->archived
                               ? xr_load_asset(input->archived, formats, &scratch, &file, error)
                               : xr_load_path(&scratch, input->path, formats, &file, error);
    if (is_loaded)
        keep_skeleton(survey, &file);
    xr_arena_free(&scratch);
    return is_loaded;
}

bool xr_add_to_survey(xr_input_survey *survey, const char *path, xr_error *error)
{
    return add_skeleton(survey, &(xr_task){.path = path}, error);
}

static const char *path_of(const xr_task *input)
{
    return input->archived ? input->archived->path : input->path;
}

xr_input_survey xr_survey_inputs(xr_tool *tool, bool wants_skeletons)
{
    xr_arena *const arena = &tool->arena;
    xr_input_survey survey = {.files.identities.arena = arena, .base_names.arena = arena};
    const xr_tasks inputs =
        xr_list_inputs(tool, (xr_input_rules){.reads_archived = true, .walks_archives = true});
    const xr_task *const end = inputs.items + inputs.count;
    bool has_motions = false;
    for (const xr_task *input = inputs.items; input < end; input++) {
        const char *const name = xr_base_name(path_of(input));
        xr_names_add(&survey.base_names, xr_copy(arena, name, strlen(name)));
        xr_add_to_file_set(&survey.files, xr_status_of(path_of(input)));
        has_motions |= !xr_has_extension(name, NEVER_MOTIONS);
    }
    /* A pipe can be read only once. */
    for (const xr_task *input = inputs.items; wants_skeletons && has_motions && input < end;
         input++)
        if (!xr_has_extension(path_of(input), NEVER_MODELS) && strcmp(input->path, "-") != 0 &&
            (input->archived || xr_status_of(input->path).is_file))
            add_skeleton(&survey, input, &(xr_error){0});
    xr_close_inputs(&inputs);
    return survey;
}
