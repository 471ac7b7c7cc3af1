/* What is checked in every format, and which further checks each gets. */
#include "lint.h"

bool is_format(const lint *file, const char *names)
{
    return xr_has_format(file->file, names);
}

static void check_settings(lint *file)
{
    if (!xr_record(file->root, "type"))
        REPORT(file, XR_UNREADABLE, file->root,
               "chunk 0x813 (type) is missing; save the texture's settings again in the SDK");
}

static void check_lone_model(lint *file)
{
    check_detail_model(file, file->root);
}

static void check_bones_file(lint *file)
{
    check_bone_settings(file, xr_branch(file->root, "bones"));
    check_partition_count(file);
}

static const struct {
    uint32_t kinds;
    void (*check)(lint *file);
} checks[] = {
    {XR_KIND_COMPILED_MODEL, check_model},
    {XR_KIND_COMPILED_MOTIONS, check_compiled_motions},
    {XR_KIND_DETAIL_MODEL, check_lone_model},
    {XR_KIND_SOURCE_MODEL, check_object},
    {XR_KIND_BONE_SETTINGS, check_bones_file},
    {XR_KIND_SOURCE_MODEL | XR_KIND_SOURCE_MOTIONS | XR_KIND_CAMERA_PATH, check_source_motions},
    {XR_KIND_LEVEL, check_level},
    {XR_KIND_LEVEL_GEOMETRY, check_geometry},
    {XR_KIND_GRASS, check_details},
    {XR_KIND_COLLISION, check_collision},
    {XR_KIND_OCCLUDERS, check_occluders},
    {XR_KIND_EDITOR_SCENE, check_scene},
    {XR_KIND_TEXTURE_SETTINGS, check_settings},
};

/* Damage in motions that are never loaded does a model no harm. */
static bool is_in_unused_motions(const lint *file)
{
    const xr_error *const problem = &file->file->problem;
    xr_text path = {problem->text, problem->path_size};
    return is_format(file, "ogf") && xr_branch(file->root, "bones") && !plays_own_motions(file) &&
           (is_motion_part(xr_next_piece(&path, '/')) ||
            (problem->kind == XR_UNPAIRED_CHUNK && is_motion_part(xr_text_of(problem->chunk))));
}

static bool is_in_unused_chunk(const lint *file)
{
    const xr_error *const problem = &file->file->problem;
    char *const path = xr_copy(file->job->arena, problem->text, problem->path_size);
    char *const slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    return is_format(file, "ogf") &&
           is_passed_over(slash ? xr_branch(file->root, path) : file->root,
                          xr_text_of(slash ? slash + 1 : path));
}

/* Returns whether the game gets past the damage. */
static bool check_damage(lint *file)
{
    if (is_in_unused_motions(file)) {
        report_unreadable(file, "unused_motions", false,
                          "the game does not load these motions, so you can delete them");
    } else if (is_in_unused_chunk(file)) {
        report_unreadable(file, XR_UNREADABLE, false,
                          "the game does not load this chunk, so you can delete it");
    } else {
        report_unreadable(file, XR_UNREADABLE, true, "restore the file, or export it again");
        return false;
    }
    return true;
}

static void check_all(lint *file)
{
    if (!file->file->format->signature->recognise) {
        REPORT(file, XR_UNREADABLE, file->root, "%s",
               file->file->bytes.size == 0 ? "the input is empty; copy or export the file again"
               : file->job->name && xr_has_archive_extension(file->job->name)
                   ? "it is an archive; extract it with xr-db, or name it with -G"
                   : "the format is not one that xr knows; if the file is damaged, name its "
                     "format with -f");
        return;
    }
    if (xr_failed(&file->file->problem) && !check_damage(file))
        return; /* all that the lost part held would be reported as missing */
    if (!xr_is_of_kind(file->file, XR_KIND_TEXTURE))
        check_chunks(file);
    check_as_packed(file);
    for (size_t i = 0; i < XR_COUNT(checks); i++)
        if (xr_is_of_kind(file->file, checks[i].kinds))
            checks[i].check(file);
    check_references(file);
}

bool examine(xr_job *job, xr_file *decoded)
{
    lint file = {.job = job, .run = job->context, .file = decoded};
    const xr_decoding options = {.sites = &file.sites, .skips_unread = true};
    if (xr_find_chunks(decoded, job->arena, options, &job->error)) {
        file.root = decoded->tree.root;
        check_all(&file);
    }
    xr_buffer_free(&file.sites);
    if (job->arena->failed)
        xr_fail(&job->error, "out of memory");
    return !xr_failed(&job->error);
}
