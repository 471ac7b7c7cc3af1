/* --unused and --why read everything that could name a file: the inputs, the gamedata folders that
 * they lie in, and the places of -G and -L. A tree is a gamedata folder. */
#include "deps.h"

/* Only files of the first kinds can be listed as unused. Those of the second name no others. */
#define JUDGED ".dds,.thm,.seq,.ogf,.omf,.dm,.ogg,.anm,.ppe"
#define NAMELESS                                                                                   \
    ".dds,.tga,.png,.jpg,.bmp,.psd,.ogg,.wav,.ogm,.avi,.omf,.anm,.skl,.skls,.geom,.geomx,.cform,"  \
    ".hom,.som,.ai,.gct,.graph"

static void note_records(mentions *named, const xr_file *file, xr_arena *arena)
{
    xr_each_reference(file, &(xr_reference_visitor){arena, note_reference, .context = named});
    XR_DESCENDANTS(node, file->tree.root)
    if (node->kind == XR_RAW && strcmp(node->parent->key, "pixels") != 0)
        note_words(named, (xr_bytes){node->data, node->count});
    else if (node->kind == XR_TEXT || strcmp(node->key, "child_file") == 0)
        note_words(named, (xr_bytes){(const uint8_t *)node->text, strlen(node->text)});
}

/* Narrows UTF-16 text ("Unicode" in Notepad) to one byte a character. Other files give nothing. */
static xr_bytes from_utf16(xr_arena *arena, xr_bytes bytes)
{
    if (bytes.size < 2 || (xr_u16(bytes.data) != 0xfeff && xr_u16(bytes.data) != 0xfffe))
        return (xr_bytes){0};
    const size_t low = xr_u16(bytes.data) == 0xfffe;
    uint8_t *const narrow = XR_NEW(arena, uint8_t, bytes.size / 2);
    for (size_t i = 0; i < bytes.size / 2; i++)
        narrow[i] = bytes.data[2 * i + 1 - low] ? ' ' : bytes.data[2 * i + low];
    return (xr_bytes){narrow, bytes.size / 2};
}

/* Sets the file's tree if its format can have references. */
static void note_file(mentions *named, xr_file *file, xr_arena *arena)
{
    const xr_formats all = xr_all_formats();
    file->format = xr_recognise(file->bytes, file->name, &all, &(xr_error){0});
    const bool is_decoded = file->format->list_references != NULL;
    if (is_decoded) {
        xr_decode_with(file, arena, xr_skimming_for_references());
        note_records(named, file, arena);
    }
    /* In a config or an editor scene of text, any value may be a name. */
    if (!is_decoded || xr_failed(&file->problem) || xr_is_of_kind(file, XR_KIND_CONFIG) ||
        !memchr(file->bytes.data, 0, file->bytes.size))
        note_words(named, file->bytes);
    note_words(named, from_utf16(arena, file->bytes));
}

static bool is_scrambled_script(const xr_file *file)
{
    return xr_has_extension(file->name, XR_LUA_EXTENSIONS) && !xr_is_utf16(file->bytes) &&
           memchr(file->bytes.data, 0, file->bytes.size);
}

static bool read_names(xr_job *job, const xr_asset_file *asset)
{
    deps *const run = job->context;
    if (xr_has_extension(asset->path, NAMELESS))
        return true;
    xr_arena scratch = {0};
    xr_file file = {.name = asset->path};
    mentions own = new_mentions(&scratch);
    if (xr_read_asset(asset, &scratch, &file.bytes, &job->error)) {
        note_file(run->why ? &own : &run->named, &file, &scratch);
        if (run->why)
            print_uses(job, &file, &own, &scratch);
        if (is_scrambled_script(&file) || xr_failed(&file.problem))
            XR_APPEND(&run->arena, run->unclear, xr_sprintf(&run->arena, "%s", asset->path));
    }
    xr_arena_free(&scratch);
    return !xr_failed(&job->error);
}

static void note_name(deps *run, const char *identity, const char *name)
{
    if (is_new(&run->on_disk, identity)) {
        xr_names_add(&run->on_disk, identity)->value = (uint32_t)run->files.count;
        XR_APPEND(&run->arena, run->files, (xr_strings){0});
    }
    xr_strings *const names = &run->files.items[xr_names_find(&run->on_disk, identity)->value];
    XR_APPEND(&run->arena, *names, xr_copy(&run->arena, name, strlen(name)));
}

static bool survey_asset(xr_job *job, const xr_asset_file *asset)
{
    deps *const run = job->context;
    if (xr_matches_wildcard(".git\\*", asset->name))
        return true;
    /* Every game has these two, and hardly a mod both. */
    run->saw_sounds |= xr_same_name(asset->name, "senvironment.xr");
    run->saw_rain |= xr_same_name(asset->name, "meshes\\dm\\rain.dm");
    /* A font is a texture and an .ini, and the engine adds the language to its name. */
    if (xr_matches_wildcard("textures\\*.ini", asset->name))
        note_reference(&run->named, &(xr_reference){.name = strchr(asset->name, '\\') + 1});
    const char *const identity = asset->archive ? NULL : identity_of(job->arena, asset->path);
    if (identity && xr_has_extension(asset->path, JUDGED))
        note_name(run, identity, asset->name);
    return (identity && !is_new(&run->met, identity)) || read_names(job, asset);
}

static bool survey_matches(xr_job *job, xr_places *places, const char *pattern)
{
    xr_assets all;
    bool done = places && xr_match_assets(places, pattern, &all, &job->error);
    for (size_t i = 0; done && i < all.count; i++)
        done = survey_asset(job, all.items[i]);
    return done;
}

static bool is_first_visit(xr_job *job, const xr_places *places, const char *purpose)
{
    deps *const run = job->context;
    return is_new(&run->met, xr_sprintf(job->arena, "%s %p", purpose, (const void *)places));
}

static bool survey_once(xr_job *job, xr_places *places, const char *pattern)
{
    return places &&
           (!is_first_visit(job, places, pattern) || survey_matches(job, places, pattern));
}

static const char *key_in_tree(xr_job *job, const xr_places *tree, const char *identity)
{
    return xr_sprintf(job->arena, "%s in %p", identity ? identity : "nothing", (const void *)tree);
}

/* Whether the job's file is among the assets of a tree, at any depth. */
static bool holds_input(xr_job *job, xr_places *tree, const char *identity)
{
    static const char *const patterns[] = {"textures\\*", "meshes\\*", "sounds\\*", "anims\\*",
                                           "levels\\*"};
    deps *const run = job->context;
    const bool is_first = is_first_visit(job, tree, "holdings");
    for (size_t i = 0; is_first && i < XR_COUNT(patterns); i++) {
        xr_assets found = {0};
        xr_match_assets(tree, patterns[i], &found, &job->error);
        for (size_t n = 0; n < found.count; n++)
            if (xr_has_extension(found.items[n]->path, JUDGED))
                is_new(&run->met,
                       key_in_tree(job, tree, identity_of(job->arena, found.items[n]->path)));
    }
    return xr_names_find(&run->met, key_in_tree(job, tree, identity)) != NULL;
}

/* A folder such as meshes/gun/textures makes meshes/gun look like a tree of its own, so the trees
 * around the nearest one are read too, if they hold the input. */
static bool survey_trees(xr_job *job, const char *identity)
{
    deps *const run = job->context;
    xr_places *tree = xr_job_tree(job, &run->gamedata);
    if (!tree || !is_first_visit(job, tree, "nest"))
        return tree != NULL;
    bool done = survey_once(job, tree, "*");
    while (done && !xr_places_are_empty(tree)) {
        tree = xr_outer_tree(job, &run->gamedata, tree);
        done = tree && (!holds_input(job, tree, identity) || survey_once(job, tree, "*"));
    }
    return done && !xr_failed(&job->error);
}

static bool survey_archive(xr_job *job)
{
    const char *path = job->path;
    xr_archive archive;
    xr_error cause = {0};
    if (!xr_archive_open(&archive, job->arena, path, &cause))
        return archive.is_foreign || xr_fail(&job->error, "%s", cause.text);
    xr_archive_close(&archive);
    xr_places *const places = xr_places_open((xr_strings){&path, 1}, &job->error);
    const bool done = survey_matches(job, places, "*");
    xr_places_close(places);
    return done;
}

static bool survey_surroundings(xr_job *job, const char *identity)
{
    deps *const run = job->context;
    return survey_trees(job, identity) &&
           survey_once(job, xr_job_places(job, &run->gamedata), "*") &&
           survey_once(job, xr_job_library(job, &run->gamedata), "*.object");
}

/* The file that --why asks about is the first input, and need not exist. */
static bool survey_for_why(xr_job *job, const char *identity)
{
    deps *const run = job->context;
    xr_places *const tree = xr_job_tree(job, &run->gamedata);
    xr_places *const game = xr_job_places(job, &run->gamedata);
    if (!tree || !game)
        return false;
    if (xr_places_are_empty(game))
        return xr_fail(&job->error, "it lies in no gamedata folder; name the mod's with -G");
    const xr_asset_file *const given = xr_find_asset(game, run->why, &job->error);
    const char *const path = identity || !given ? job->path : given->path;
    const xr_asset_file *const replaced = xr_find_other_copy(game, run->why, path, &job->error);
    run->why_places = given ? game : tree;
    run->why_replaces = replaced && replaced->path != path ? replaced->path : NULL;
    return survey_surroundings(job, identity);
}

static bool survey_input(xr_job *job)
{
    deps *const run = job->context;
    const char *const identity = identity_of(&run->arena, job->path);
    if (run->why && job->index == 0)
        return survey_for_why(job, identity);
    if (!identity)
        return xr_fail_errno(&job->error, "cannot be read");
    if (xr_has_archive_extension(job->path))
        return survey_archive(job);
    if (xr_has_extension(job->path, JUDGED)) {
        XR_APPEND(&run->arena, run->candidates, job->path);
        XR_APPEND(&run->arena, run->identities, identity);
        if (!survey_surroundings(job, identity))
            return false;
    }
    return !is_new(&run->met, identity) || read_names(job, &(xr_asset_file){.path = job->path});
}

bool survey_file(xr_job *job)
{
    deps *const run = job->context;
    const bool done = survey_input(job);
    run->surveyed += done;
    return done;
}

void say_what_was_not_seen(xr_job *job)
{
    const deps *const run = job->context;
    for (size_t i = 0; i < run->unclear.count; i++)
        xr_say(job, "%s is damaged, compiled or encrypted, so not all its names could be read",
               run->unclear.items[i]);
    if (!run->saw_sounds || !run->saw_rain)
        xr_say(job, "this does not look like a whole game: name the game with -G, or %s",
               run->why ? "its uses are missed" : "files that only it uses are listed too");
}

bool finish_why(xr_job *job)
{
    deps *const run = job->context;
    if (xr_is_built_in(run->why))
        print_use(job, "engine", xr_text_of("built_in"), run->why, "-");
    if (run->why_replaces)
        print_use(job, run->why_replaces, xr_text_of("replaced"), run->why, "-");
    say_what_was_not_seen(job);
    return run->use_count > 0 || xr_fail(&job->error, "nothing that was read uses %s",
                                         xr_name_for_disk(job->arena, run->why));
}
