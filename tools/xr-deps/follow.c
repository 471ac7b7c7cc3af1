/* Follows the references of a file to the files that they name, and from those to further ones. It
 * adds the files that the engine looks for unasked, such as the .thm and bump maps of a texture. */
#include "deps.h"

static void enqueue(void *context, const xr_reference *reference)
{
    reference_walk *const walk = context;
    xr_arena *const arena = walk->job->arena;
    if (reference->need == XR_DORMANT || !xr_names_a_file(reference) ||
        !is_new(&walk->seen, xr_sprintf(arena, "%d %d %s", (int)reference->kind,
                                        (int)reference->need, reference->name)))
        return;
    const xr_reference kept = {reference->kind, reference->need,
                               xr_copy(arena, reference->name, strlen(reference->name)),
                               .node = NULL};
    XR_APPEND(arena, *walk, kept);
}

static void enqueue_optional(reference_walk *walk, xr_reference_kind kind, const char *texture,
                             const char *suffix)
{
    xr_arena *const arena = walk->job->arena;
    const char *const name = xr_sprintf(arena, "%s%s", xr_texture_stem(arena, texture), suffix);
    enqueue(walk, &(xr_reference){kind, XR_OPTIONAL, .name = name});
}

static void look_into(reference_walk *walk, const xr_reference *reference,
                      const xr_asset_file *asset)
{
    const xr_text extension = xr_text_of(xr_extension(asset->name));
    xr_arena scratch = {0};
    xr_error error = {0};
    xr_file file;
    const xr_reference_visitor visitor = {&scratch, enqueue, .context = walk};
    if (walk->is_deep && reference->kind == XR_REF_INCLUDE) {
        file = (xr_file){asset->path, .format = &xr_ltx_format}; /* whatever its extension */
        if (xr_read_asset(asset, &scratch, &file.bytes, &error)) {
            xr_decode_file(&file, &scratch);
            xr_each_reference(&file, &visitor);
        }
    } else if (xr_word_index(walk->is_deep ? ".thm,.seq,.ogf,.object" : ".thm,.seq", extension) >=
               0) {
        const xr_format *const format =
            xr_find_format(&walk->job->tool->formats, xr_identify((xr_bytes){0}, asset->name));
        if (xr_load_asset(asset, XR_FORMATS(format), &scratch, &file, &error) ||
            xr_failed(&file.problem))
            xr_each_reference(&file, &visitor);
    }
    if (xr_failed(&error))
        xr_complain(walk->job, "%s", error.text);
    xr_arena_free(&scratch);
}

/* Shadow of Chernobyl has textures.ltx instead. That is often not at hand, but nearly always calls
 * the bump map after its texture. */
static bool follow_without_thm(reference_walk *walk, const char *texture)
{
    xr_job *const job = walk->job;
    deps *const run = job->context;
    const size_t before = walk->count;
    if (!xr_refer_by_textures_ltx(&run->gamedata.textures_ltx, &walk->around, texture,
                                  &(xr_reference_visitor){job->arena, enqueue, .context = walk},
                                  &job->error))
        return false;
    if (walk->count == before) {
        enqueue_optional(walk, XR_REF_BUMP, texture, "_bump");
        enqueue_optional(walk, XR_REF_BUMP, texture, "_bump#");
    }
    return true;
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
    return reference->kind != XR_REF_THM || found.count > 0 ||
           follow_without_thm(walk, reference->name);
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
    xr_each_reference(file, &(xr_reference_visitor){job->arena, enqueue, .context = walk});
    for (size_t i = 0; i < walk->count; i++)
        if (!follow(walk, &walk->items[i])) /* stays readable in the arena if the queue moves */
            return false;
    return true;
}
