/* A mod is laid over a game, and most of the files that it names are the game's. If that game is
 * not among the places, a name that is not found is seldom a fault. Such findings become warnings
 * of the rule base_game, which findings.c sums up in one row. */
#include "findings.h"

#include "base/path.h"

/* A mod that leans on a game lacks hundreds of files. If -G names it and no more than these are
 * absent, it is taken to be whole, and they to be faults. */
enum { MOST_ABSENT_FROM_WHOLE_MOD = 20, NAMED_IN_SUMMARY = 8 };

/* Every game has these files, and few mods replace them all. */
static bool is_whole_game(xr_places *places)
{
    static const char *const names[] = {"meshes\\dm\\rain.dm", "textures\\fx\\fx_rain.dds",
                                        "sounds\\ambient\\rain.ogg", "sounds\\heart\\8.ogg"};
    for (size_t i = 0; i < XR_COUNT(names); i++)
        if (!places || !xr_find_asset(places, names[i], &(xr_error){0}))
            return false;
    return true;
}

static bool lies_in(xr_arena *arena, const char *path, const char *place)
{
    char real[XR_PATH_SIZE], outer[XR_PATH_SIZE];
    if (strncmp(path, place, strlen(place)) == 0 && path[strlen(place)] == ':')
        return true;
    if (!xr_os_real_path(path, real) || !xr_os_real_path(place, outer))
        return false;
    const char *const start = xr_join_path(arena, outer, "");
    return strncmp(real, start, strlen(start)) == 0;
}

base_game find_base_game(lint *file, xr_places *own, const char *path)
{
    const xr_gamedata *const gamedata = &file->run->gamedata;
    if (!gamedata->given)
        return is_whole_game(own) ? HAS_GAME : HAS_NO_PLACES;
    return gamedata->paths.count > 1 || !path || is_whole_game(gamedata->given) ||
                   !lies_in(file->arena, path, gamedata->paths.items[0])
               ? HAS_GAME
               : HAS_ONLY_MOD;
}

base_game base_of(lint *file)
{
    if (file->base == BASE_NOT_KNOWN)
        file->base =
            find_base_game(file, xr_job_tree(file->job, &file->run->gamedata), file->job->name);
    return file->base;
}

void excuse_absences(xr_job *job, finding *findings, size_t count)
{
    const lint_run *const run = job->context;
    const rule *const excuse = rule_named(xr_text_of("base_game"));
    xr_names absent = {.arena = job->arena};
    for (size_t i = 0; i < count; i++)
        if (findings[i].base == HAS_ONLY_MOD)
            xr_names_add(&absent, findings[i].absent);
    for (finding *found = findings; found < findings + count; found++) {
        if (found->base == HAS_GAME ||
            (found->base == HAS_ONLY_MOD && absent.count <= MOST_ABSENT_FROM_WHOLE_MOD))
            continue;
        found->is_excused = true;
        found->is_error = false;
        found->is_hidden =
            run->errors_only || run->disabled[found->rule - rules] || run->disabled[excuse - rules];
        found->rule = excuse;
        found->message =
            xr_sprintf(job->arena, "if the base game lacks it too: %s", found->message);
    }
}

finding summary_of_absences(xr_job *job, const finding *findings, size_t count)
{
    finding summary = {0};
    xr_names absent = {.arena = job->arena};
    xr_buffer names = {0};
    for (const finding *found = findings; found < findings + count; found++) {
        if (!found->is_excused || found->is_hidden || xr_names_add(&absent, found->absent)->value++)
            continue;
        if (absent.count == 1)
            summary = *found;
        if (absent.count <= NAMED_IN_SUMMARY)
            xr_putf(&names, "%s`%s`", names.size ? ", " : "", found->absent);
    }
    summary.message =
        xr_sprintf(job->arena,
                   "names that are not found, but that the base game may supply: %zu (%s%s); name "
                   "the game with another -G to check them, or list them with --all",
                   absent.count, xr_keep_string(job->arena, &names),
                   absent.count > NAMED_IN_SUMMARY ? " and others" : "");
    return summary;
}
