/* Follows the references of a file to the files that they name, and from those to further ones. It
 * adds the files that the engine looks for unasked, such as the .thm and bump maps of a texture. */
#include "deps.h"

static void enqueue(void *context, const xr_reference *reference)
{
    reference_walk *const walk = context;
    xr_arena *const arena = walk->job->arena;
    if (reference->need == XR_DORMANT ||
        !is_new(&walk->seen, xr_sprintf(arena, "%d %d %s", (int)reference->kind,
                                        (int)reference->need, reference->name)))
        return;
    const xr_reference kept = {reference->kind, reference->need,
                               xr_copy(arena, reference->name, strlen(reference->name)), NULL};
    xr_put(&walk->queue, &kept, sizeof kept);
}

static void enqueue_optional(reference_walk *walk, xr_reference_kind kind, const char *texture,
                             const char *suffix)
{
    xr_arena *const arena = walk->job->arena;
    const char *const name = xr_sprintf(arena, "%s%s", xr_texture_stem(arena, texture), suffix);
    enqueue(walk, &(xr_reference){kind, XR_OPTIONAL, name, NULL});
}

/* An include is relative to the file that has it. */
static const char *folder_in_configs(xr_arena *arena, const xr_asset_file *asset)
{
    const char *const start = strchr(asset->name, '\\') + 1, *const last = strrchr(start, '\\');
    return last ? xr_copy(arena, start, (size_t)(last + 1 - start)) : "";
}

static void read_as_text(reference_walk *walk, const xr_asset_file *asset, bool is_sequence,
                         xr_arena *scratch, xr_error *error)
{
    const xr_reference_visitor visitor = {scratch, enqueue, walk};
    xr_bytes bytes;
    if (!xr_read_asset(asset, scratch, &bytes, error))
        return;
    const xr_text text = {(const char *)bytes.data, bytes.size};
    if (is_sequence)
        xr_each_frame(text, &visitor);
    else
        xr_each_include(text, folder_in_configs(scratch, asset), &visitor);
}

static void look_into(reference_walk *walk, const xr_reference *reference,
                      const xr_asset_file *asset)
{
    const xr_text extension = xr_text_of(xr_extension(asset->name));
    const bool is_sequence = xr_is_any_case(extension, ".seq");
    xr_arena scratch = {0};
    xr_error error = {0};
    xr_file file;
    if (is_sequence || (walk->is_deep && reference->kind == XR_REF_INCLUDE)) {
        read_as_text(walk, asset, is_sequence, &scratch, &error);
    } else if (xr_word_index(walk->is_deep ? ".thm,.ogf,.object" : ".thm", extension) >= 0) {
        const xr_format *const format =
            xr_find_format(&walk->job->tool->formats, xr_identify((xr_bytes){0}, asset->name));
        if (xr_load_asset(asset, XR_FORMATS(format), &scratch, &file, &error) ||
            xr_failed(&file.problem))
            xr_each_reference(&file, &(xr_reference_visitor){&scratch, enqueue, walk});
    }
    if (xr_failed(&error))
        xr_complain(walk->job, "%s", error.text);

    xr_arena_free(&scratch);
}

static bool follow(reference_walk *walk, const xr_reference *reference)
{
    xr_assets found;
    if (!xr_resolve(&walk->around, reference, walk->job->arena, &found, &walk->job->error))
        return false;
    if (found.count == 0 && reference->need == XR_REQUIRED)
        walk->arrive(walk, reference, NULL);
    for (size_t i = 0; i < found.count; i++)
        if (walk->arrive(walk, reference, found.items[i]))
            look_into(walk, reference, found.items[i]);
    if (reference->kind <= XR_REF_DETAIL && (found.count > 0 || reference->need == XR_REQUIRED))
        enqueue_optional(walk, XR_REF_THM, reference->name, "");
    /* Shadow of Chernobyl names bump maps in textures.ltx instead of a .thm, nearly always so. */
    if (reference->kind == XR_REF_THM && found.count == 0) {
        enqueue_optional(walk, XR_REF_BUMP, reference->name, "_bump");
        enqueue_optional(walk, XR_REF_BUMP, reference->name, "_bump#");
    }
    return true;
}

bool follow_references(reference_walk *walk, xr_file *file)
{
    xr_job *const job = walk->job;
    deps *const run = job->context;
    if (!file->format->signature->recognise)
        return xr_fail(&job->error, "%s",
                       file->bytes.size
                           ? "the format is not known; name a model, level, scene or .thm, or give "
                             "the format with -f"
                           : "the input is empty; check the file, or the command before this one");
    if (!file->format->list_references)
        return true;
    xr_load(job, file);
    if (!xr_job_surroundings(job, &run->gamedata, &walk->around))
        return false;
    walk->seen.arena = job->arena;
    xr_each_reference(file, &(xr_reference_visitor){job->arena, enqueue, walk});
    bool done = true;
    for (size_t at = 0; done && at < walk->queue.size; at += sizeof(xr_reference)) {
        xr_reference next;
        memcpy(&next, walk->queue.data + at, sizeof next);
        done = follow(walk, &next);
    }
    xr_buffer_free(&walk->queue);
    return done;
}
