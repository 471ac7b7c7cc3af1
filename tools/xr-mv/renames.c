/* Decides what a reference must become. It is looked up as the game would look it up, so a name
 * that leads to a file of the game, or of a level's own folder, stays as it is. */
#include "mv.h"

static const renaming stays = {.verdict = STAYS};

static renaming doubt(const char *reason)
{
    return (renaming){.verdict = DOUBTFUL, .text = reason};
}

/* Returns how many bytes at the start of a name a file has too, not counting its extension. */
static size_t shared_length(const char *name, const char *file)
{
    const char *const dot = strrchr(file, '.');
    size_t size = 0;
    while (name[size] && file + size != dot &&
           xr_fold((uint8_t)name[size]) == xr_fold((uint8_t)file[size]))
        size++;
    return size;
}

/* A name is the start of the names of its files, which go on with an extension or a number. Returns
 * the new start, or NULL if the file's new name goes on differently. */
static const char *new_start(xr_arena *arena, const char *old_file, const char *new_file,
                             size_t shared)
{
    const size_t root = root_length(old_file), rest = strlen(old_file) - root - shared;
    const size_t size = strlen(new_file) - root;
    return size >= rest && xr_same_name(new_file + root + size - rest, old_file + root + shared)
               ? xr_copy(arena, new_file + root, size - rest)
               : NULL;
}

static size_t count_moved(const plan *work, xr_assets files)
{
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++)
        count += new_name_of(work, files.items[i]->name) != NULL;
    return count;
}

/* The game does not look into the folders below a wildcard. Both start at the same folder. */
static bool takes_in(const char *pattern, const char *name)
{
    return xr_matches_wildcard(pattern, name) && !strchr(name + strcspn(pattern, "*"), '\\');
}

static bool all_still_match(const plan *work, const char *pattern, xr_assets files)
{
    for (size_t i = 0; i < files.count; i++) {
        const char *const name = new_name_of(work, files.items[i]->name);
        if (name && !takes_in(pattern, name + root_length(name)))
            return false;
    }
    return true;
}

const char *newcomer_to(const plan *work, const char *pattern)
{
    for (const move *at = work->moves.items; at < work->moves.items + work->moves.count; at++)
        if (takes_in(pattern, at->new_name) && !takes_in(pattern, at->file->name))
            return at->new_name;
    return NULL;
}

static bool takes_in_unmoved_files(const plan *work, const char *pattern)
{
    xr_assets files = {0};
    xr_match_assets(work->places, pattern, &files, &(xr_error){0});
    for (size_t i = 0; i < files.count; i++)
        if (takes_in(pattern, files.items[i]->name) && !new_name_of(work, files.items[i]->name))
            return true;
    return false;
}

/* `files` are all that the name stands for. */
static renaming follow_files(const plan *work, xr_arena *arena, const char *name,
                             xr_meaning meaning)
{
    const xr_assets files = meaning.files;
    const size_t moved = count_moved(work, files);
    xr_asset_name tidy;
    if (moved == 0 || !xr_tidy_name(name, &tidy) ||
        (strchr(name, '*') && all_still_match(work, tidy.text, files)))
        return stays;
    const char *start = NULL;
    size_t shared = 0;
    for (size_t i = 0; moved == files.count && i < files.count; i++) {
        const char *const old = files.items[i]->name;
        shared = shared_length(tidy.text, old + root_length(old));
        const char *const own = new_start(arena, old, new_name_of(work, old), shared);
        if (!own || (start && !xr_same_name(own, start)))
            return doubt("the game makes the file's name from it, and cannot make the new one");
        start = own;
    }
    if (!start)
        return doubt("it also stands for files that do not move");
    const char *const first = files.items[0]->name;
    if (strchr(name, '*') &&
        takes_in_unmoved_files(work, xr_sprintf(arena, "%.*s%s%s", (int)root_length(first), first,
                                                start, tidy.text + shared)))
        return doubt("a wildcard for the new names would take in other files too");
    return (renaming){RENAMED, .text = start, .kept = strlen(tidy.text) - shared,
                      .kind = meaning.kind};
}

static bool is_defined(plan *work, xr_reference_kind kind, const char *name)
{
    return xr_find_definition(&work->libraries, work->places, kind, name).verdict == XR_DEFINED;
}

/* For a name that no file has, but that may become that of a moved one. */
static renaming judge_part(uint32_t watched)
{
    if (watched & WITH_TOP)
        return doubt("it has the top folder, which the names of assets leave out");
    if (watched & END_OF_NAME)
        return doubt("a script or the game may put a folder before it");
    if (watched & STEM)
        return doubt("a script or the game may add to it");
    return (renaming){STAYS, .names_nothing = true};
}

/* A word is sure only if nothing else in the game has that name. */
static renaming rename_word(plan *work, const xr_surroundings *around, const char *word,
                            xr_arena *arena, xr_error *error)
{
    const uint32_t watched = watched_as(work, arena, word);
    xr_meaning meanings[XR_KINDS_OF_WORD];
    if (!xr_looks_like_file(xr_text_of(word)))
        return watched & BARE_NAME ? doubt("without a folder or extension it may be any word")
                                   : stays;
    /* "dog\bark 2" must be looked up in any case, or its first word would pass for a name. */
    if (!watched && xr_is_one_word(xr_text_of(word)))
        return stays;
    const size_t count = xr_find_meanings(around, word, arena, meanings, error);
    if (count == 0)
        return judge_part(watched);
    for (size_t i = 0; i < count; i++) {
        const renaming result = follow_files(work, arena, word, meanings[i]);
        if (result.verdict == RENAMED && (count > 1 || is_defined(work, XR_REF_PARTICLES, word) ||
                                          is_defined(work, XR_REF_SHADER, word)))
            return doubt("an asset of another kind has that name too");
        if (result.verdict != STAYS)
            return result;
    }
    return stays;
}

renaming rename_reference(plan *work, const xr_surroundings *around, const xr_reference *reference,
                          xr_arena *arena, xr_error *error)
{
    const char *const name = reference->name;
    xr_meaning meaning = {.kind = reference->kind};
    if (reference->kind == XR_REF_WORD_START)
        return watched_as(work, arena, name) ? doubt("a script computes a name from it")
                                             : (renaming){STAYS, .names_nothing = true};
    if (reference->kind == XR_REF_WORD)
        return rename_word(work, around, name, arena, error);
    if (!xr_names_a_file(reference) ||
        !xr_resolve_with_numbers(around, reference, arena, &meaning.files, error))
        return stays;
    if (meaning.files.count == 0 && reference->need == XR_OPTIONAL && strchr(name, '\\')) {
        const renaming part = judge_part(watched_as(work, arena, name));
        return part.verdict == DOUBTFUL ? part : stays;
    }
    return follow_files(work, arena, name, meaning);
}
