/* --unused lists the inputs that none of the surveyed files names. */
#include "deps.h"

/* A file may have several names, through symlinks or nested trees. */
static usage usage_of_file(xr_job *job, const char *path, xr_strings names)
{
    deps *const run = job->context;
    xr_places *const game = run->gamedata.given;
    usage most = UNUSED;
    for (size_t i = 0; i < names.count; i++) {
        const char *const name = names.items[i];
        /* The game uses the file that this one replaces, perhaps in ways that cannot be seen. */
        if (xr_word_index("textures,meshes,sounds,anims", (xr_text){name, strcspn(name, "\\")}) <
                0 ||
            xr_is_built_in(name) || (game && xr_find_other_copy(game, name, path, &job->error)))
            return USED;
        most = (usage)xr_max(most, usage_of(&run->named, name));
    }
    return most;
}

bool print_unused(xr_job *job)
{
    const deps *const run = job->context;
    /* A folder that could not be listed counts as an input, but is never surveyed. */
    if (run->surveyed < job->index)
        return xr_fail(&job->error, "nothing is listed, because a file that could not be read may "
                                    "use any of the others; mend or move the files reported above");
    size_t counts[USED + 1] = {0}, strays = 0;
    for (size_t i = 0; i < run->candidates.count; i++) {
        const char *const path = run->candidates.items[i];
        const xr_named *const entry = xr_names_find(&run->on_disk, run->identities.items[i]);
        const usage found = entry ? usage_of_file(job, path, run->files.items[entry->value]) : USED;
        strays += !entry;
        counts[found]++;
        if (found == UNUSED)
            print_path(job, path);
    }
    xr_say_count(job, strays,
                 "files that have no name in a gamedata tree are not judged; put them under its "
                 "meshes or textures");
    xr_say_count(
        job, counts[PERHAPS_USED],
        "files are perhaps used, and not listed: a script or config has the start of their "
        "name (--why shows where)");
    if (counts[UNUSED] > 0)
        say_what_was_not_seen(job);
    return !xr_failed(&job->error);
}
