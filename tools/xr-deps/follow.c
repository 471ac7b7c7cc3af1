/* Follows the references of a file to the files that they name, and from those to further ones. It
 * adds the files that the engine looks for unasked, such as the .thm and bump maps of a texture. */
#include "deps.h"

static const char *key_of(xr_arena *arena, xr_reference_kind kind, xr_need need, const char *name)
{
    return xr_sprintf(arena, "%d %d %s", (int)kind, (int)need, name);
}

/* A section that a config names may be of any root, which only xr-lint works out. */
static void enqueue(void *context, const xr_reference *reference)
{
    reference_walk *const walk = context;
    xr_arena *const arena = walk->job->arena;
    if (reference->need == XR_DORMANT || reference->kind == XR_REF_WORD_START ||
        (reference->kind == XR_REF_SECTION && reference->line > 0) ||
        !is_new(&walk->seen, key_of(arena, reference->kind, reference->need, reference->name)))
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
    if (walk->is_deep && xr_has_extension(asset->name, XR_XML_EXTENSIONS)) {
        if (xr_read_asset(asset, &scratch, &file.bytes, &error))
            xr_refer_in_lua_or_xml(&visitor, asset->name, file.bytes);
    } else if (walk->is_deep &&
               (reference->kind == XR_REF_INCLUDE || reference->kind == XR_REF_CONFIG)) {
        file = (xr_file){asset->path, .format = &xr_ltx_format}; /* whatever its extension */
        if (xr_read_asset(asset, &scratch, &file.bytes, &error)) {
            xr_decode_file(&file, &scratch);
            xr_each_reference(&file, &visitor);
        }
    } else if (xr_word_index(walk->is_deep ? ".thm,.seq,.ogf,.object,.ppe" : ".thm,.seq",
                             extension) >= 0) {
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

/* A word counts as a reference of each kind for which there is a file. */
static bool follow_word(reference_walk *walk, const char *word)
{
    xr_meaning meanings[XR_KINDS_OF_WORD];
    const size_t count =
        xr_find_meanings(&walk->around, word, walk->job->arena, meanings, &walk->job->error);
    for (size_t i = 0; i < count; i++)
        if (!xr_names_find(&walk->seen,
                           key_of(walk->job->arena, meanings[i].kind, XR_REQUIRED, word)))
            enqueue(walk, &(xr_reference){meanings[i].kind, XR_OPTIONAL, .name = meanings[i].name});
    return !xr_failed(&walk->job->error);
}

/* A library is not something that a file brings along, so --closure leaves those names out. */
static bool follow_definition(reference_walk *walk, const xr_reference *reference)
{
    deps *const run = walk->job->context;
    if (walk->is_deep)
        return true;
    const xr_definition found = find_definition(walk->job, walk->around.game, reference);
    const bool is_judged = found.verdict == XR_DEFINED || found.verdict == XR_UNDEFINED;
    run->unjudged += !is_judged && run->only_missing && reference->kind != XR_REF_LEVEL;
    if (found.verdict == XR_DEFINED)
        walk->arrive(walk, reference, found.file);
    else if (reference->need == XR_REQUIRED && (is_judged || !run->only_missing))
        walk->arrive(walk, reference, NULL);
    return !xr_failed(&walk->job->error);
}

static bool follow(reference_walk *walk, const xr_reference *reference)
{
    xr_assets found;
    if (reference->kind == XR_REF_WORD)
        return follow_word(walk, reference->name);
    if (!xr_names_a_file(reference))
        return follow_definition(walk, reference);
    if (!xr_resolve_with_numbers(&walk->around, reference, walk->job->arena, &found,
                                 &walk->job->error))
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
    const bool is_script = is_lua_or_xml(job->name) && !job->tool->format;
    if (!is_script && !file->format->signature->recognise)
        return xr_fail(&job->error, "%s",
                       file->bytes.size
                           ? "the format is not known; name a game file, config or script, or give "
                             "the format with -f"
                           : "the input is empty; check the file, or the command before this one");
    if (!is_script && !file->format->list_references)
        return true;
    if (!xr_job_surroundings(job, &run->gamedata, &walk->around))
        return false;
    walk->seen.arena = job->arena;
    const xr_reference_visitor visitor = {job->arena, enqueue, .context = walk};
    if (is_script) {
        xr_refer_in_lua_or_xml(&visitor, job->name, file->bytes);
    } else {
        xr_load_with(job, file, xr_skimming_for_references());
        xr_each_reference(file, &visitor);
    }
    if (!is_script && xr_is_of_kind(file, XR_KIND_CONFIG))
        xr_refer_to_ltx_words(&visitor,
                              (xr_text){(const char *)file->bytes.data, file->bytes.size});
    for (size_t i = 0; i < walk->count; i++)
        if (!follow(walk, &walk->items[i])) /* stays readable in the arena if the queue moves */
            return false;
    return true;
}
