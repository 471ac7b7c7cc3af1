/* Decodes one file, reports any damage, and runs the checks for its kind of file. To add checks for
 * a new kind, add a line to the table `checks`. */
#include "lint.h"

#include "formats/model_records.h"

static void check_dm_file(lint *file)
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
    {XR_KIND_DETAIL_MODEL, check_dm_file},
    {XR_KIND_SOURCE_MODEL, check_object},
    {XR_KIND_BONE_SETTINGS, check_bones_file},
    {XR_KIND_SOURCE_MODEL | XR_KIND_SOURCE_MOTIONS | XR_KIND_CAMERA_PATH, check_source_motions},
    {XR_KIND_LEVEL, check_level},
    {XR_KIND_LEVEL_GEOMETRY, check_geometry},
    {XR_KIND_GRASS, check_details},
    {XR_KIND_COLLISION, check_collision},
    {XR_KIND_OCCLUDERS, check_occluders},
    {XR_KIND_NAVIGATION, check_navigation},
    {XR_KIND_EDITOR_SCENE, check_scene},
    {XR_KIND_CONFIG, gather_config},
    {XR_KIND_TEXTURE_SETTINGS, check_texture_settings},
    {XR_KIND_LIBRARY, check_library},
    {XR_KIND_SOUND, check_sound},
};

/* Damage in motions that are never loaded does a model no harm. */
static bool is_in_unused_motions(const lint *file)
{
    const xr_error *const problem = &file->decoded->problem;
    xr_text path = {problem->text, problem->path_size};
    return is_format(file, "ogf") && xr_branch(file->root, "bones") && !plays_own_motions(file) &&
           (is_motion_chunk(xr_next_piece(&path, '/')) ||
            (problem->kind == XR_UNPAIRED_CHUNK && is_motion_chunk(xr_text_of(problem->chunk))));
}

static bool is_in_unused_chunk(const lint *file)
{
    const xr_error *const problem = &file->decoded->problem;
    char *const path = xr_copy(file->arena, problem->text, problem->path_size);
    char *const slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    return is_format(file, "ogf") && is_skipped(slash ? xr_branch(file->root, path) : file->root,
                                                xr_text_of(slash ? slash + 1 : path));
}

/* Reports the damage that the decoder found. Returns whether the game gets past it. */
static bool check_damage(lint *file)
{
    const bool is_in_motions = is_in_unused_motions(file);
    const bool is_harmless = is_in_motions || is_in_unused_chunk(file);
    report_damage(file, is_in_motions ? "unused_motions" : XR_UNREADABLE, !is_harmless,
                  is_in_motions ? "the game does not load these motions, so you can delete them"
                  : is_harmless ? "the game does not load this chunk, so you can delete it"
                                : "the file is damaged, so restore it, or export it again");
    return is_harmless;
}

static void check_all(lint *file)
{
    if (!file->decoded->format->signature->recognise) {
        REPORT(file, XR_UNREADABLE, file->root, "%s",
               file->decoded->bytes.size == 0
                   ? "the input is empty; copy or export the file again"
                   : "the format is not one that xr knows; if the file is damaged, name its format "
                     "with -f");
        return;
    }
    if (xr_is_of_kind(file->decoded, XR_KIND_TEXTURE) && check_dds(file))
        return;
    if (xr_failed(&file->decoded->problem) && !check_damage(file))
        return; /* further checks would report all that the damaged chunk held as missing */
    if (!xr_is_of_kind(file->decoded, XR_KIND_TEXTURE))
        check_chunks(file);
    check_indices(file);
    for (size_t i = 0; i < XR_COUNT(checks); i++)
        if (xr_is_of_kind(file->decoded, checks[i].kinds))
            checks[i].check(file);
    check_references(file);
}

bool examine(xr_job *job, xr_file *decoded)
{
    lint_run *const run = job->context;
    lint file = {job, run, job->arena, run->game, .decoded = decoded, .input = job->index};
    xr_decode_with(decoded, job->arena,
                   (xr_decoding){.sites = &file.sites, .skips_thumbnails = true});
    file.root = decoded->tree.root;
    file.bones = xr_names_of(job->arena, xr_newest_branch(file.root, "bones"));
    check_all(&file);
    xr_buffer_free(&file.sites);
    return !xr_failed(&job->error);
}
