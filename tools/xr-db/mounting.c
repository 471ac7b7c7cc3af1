/* Checks that the chosen game will mount a new archive, and will find the files in it. */
#include "db.h"
#include "game/engine_limits.h"

/* The engine keeps the path of a file, from the drive letter on, in 256 bytes. The shortest folder
 * for a game is `C:\`, and that of a Steam installation has about 75 bytes. */
enum { LONGEST_PATH = 255, SHORTEST_GAME_FOLDER = 3, USUAL_GAME_FOLDER = 80 };

static bool is_asset_folder(xr_text name)
{
    return xr_word_index(XR_ASSET_FOLDERS ",levels,ai", name) >= 0;
}

bool starts_with_asset_folder(const char *name)
{
    xr_text rest = xr_text_of(name);
    return is_asset_folder(xr_next_piece(&rest, '\\')) && rest.data;
}

static bool reads_header(const db_options *options)
{
    return options->game ? xr_game_named(options->game)->reads_archive_header
                         : options->variant->has_header;
}

/* Shadow of Chernobyl mounts X.db* as the folder X, and mods\*.xdb* as gamedata. */
static void check_soc_name(xr_job *job, const char *path)
{
    const db_options *const options = job->context;
    const char *const extension = xr_extension(path);
    const bool is_mod_map = xr_glob(".xdb*", extension);
    if (is_mod_map && options->variant->key != XR_NO_KEY)
        xr_say(job,
               "the game does not unscramble an .xdb, and will crash on %s; use --game soc, "
               "or name the archive gamedata.db and a letter",
               path);
    const bool stands_for_gamedata =
        xr_glob(".db*", extension) &&
        (xr_is_any_case(xr_between(xr_base_name(path), extension), "gamedata") ||
         xr_glob("gamedata/*", path) || xr_glob("*/gamedata/*", path));
    if (!is_mod_map && !stands_for_gamedata)
        xr_say(job,
               "Shadow of Chernobyl will not mount %s as its gamedata; name it gamedata.db and "
               "a letter that sorts last, such as gamedata.dbx, or put it in mods as NAME.xdb0",
               path);
}

static void check_file_name(xr_job *job)
{
    const db_options *const options = job->context;
    const char *const path =
        xr_sprintf(job->arena, "%s%s", options->target, options->volume_mib ? "0" : "");
    if (strcmp(path, "-") == 0 || xr_is_special(path))
        return;
    if (!reads_header(options))
        check_soc_name(job, path);
    else if (!xr_glob(".db*", xr_extension(path)) && !xr_glob(".xdb*", xr_extension(path)))
        xr_say(job,
               "the game will not mount %s; give it an extension that starts with .db or .xdb, "
               "as in mod.db0",
               path);
}

/* The stock fsgame.ltx defines every other alias only after the archives are mounted. */
static void check_alias(xr_job *job, xr_text header)
{
    xr_text path = xr_header_value(header, "entry_point");
    const xr_text alias = xr_next_piece(&path, '\\');
    if (path.data && xr_word_index("$fs_root$,$arch_dir$", alias) < 0)
        xr_say(job,
               "the game may not know the alias %.*s yet when it mounts the archive; start "
               "entry_point with $fs_root$\\gamedata\\",
               XR_SHOW(alias));
}

/* Whether a file that is in none of the game's folders looks as if it belonged in one. */
static bool looks_misplaced(const char *name)
{
    for (xr_text rest = xr_text_of(name); rest.data;) {
        const xr_text part = xr_next_piece(&rest, '\\');
        if (rest.data && (is_asset_folder(part) || xr_is_any_case(part, "gamedata")))
            return true;
    }
    return xr_word_index(".ogf,.omf,.dds", xr_text_of(xr_extension(name))) >= 0;
}

/* As in `xr-db -c mod.db0 gamedata/scripts`, which stores the names without `scripts`. */
static bool is_rooted_too_deep(xr_job *job, const char *entry_point)
{
    const char *const root = root_operand(job->context);
    if (!root)
        return false;
    const char *const name = xr_join_path(job->arena, root, "");
    const char *const folder = xr_copy(job->arena, name, strlen(name) - 1);
    return xr_same_name(entry_point, "gamedata\\") &&
           (is_asset_folder(xr_text_of(xr_base_name(folder))) ||
            (xr_glob("*gamedata/?*", name) && !xr_glob("*gamedata/", name)));
}

static void check_root(xr_job *job, const char *entry_point, members all)
{
    const bool is_too_deep = is_rooted_too_deep(job, entry_point);
    const char *misplaced = NULL;
    for (size_t i = 0; i < all.count; i++) {
        const xr_archive_entry *const entry = &all.items[i].entry;
        if (entry->is_folder)
            continue;
        const char *const whole = xr_sprintf(job->arena, "%s%s", entry_point, entry->name);
        const char *const name =
            xr_matches_wildcard("gamedata\\*", whole) ? strchr(whole, '\\') + 1 : whole;
        if (name != whole && starts_with_asset_folder(name))
            return;
        if (!misplaced && (is_too_deep || looks_misplaced(name)))
            misplaced = whole;
    }
    if (misplaced)
        xr_say(job,
               "the game looks for names such as gamedata\\meshes\\a.ogf, but would mount these "
               "as %s; pack the folder that holds meshes and textures, or try -C gamedata",
               xr_to_utf8(job->arena, misplaced));
}

static bool check_name_lengths(xr_job *job, const char *entry_point, members all)
{
    const size_t room = LONGEST_PATH - xr_min(strlen(entry_point), LONGEST_PATH);
    const member *longest = NULL;
    for (size_t i = 0; i < all.count; i++) {
        const size_t length = strlen(all.items[i].entry.name);
        if (length + SHORTEST_GAME_FOLDER > room)
            xr_complain(job,
                        "%s: its name has %zu bytes, and the game crashes on one of more than "
                        "%zu; shorten it, or leave it out with --exclude",
                        all.items[i].path, length, room - xr_min(room, SHORTEST_GAME_FOLDER));
        if (!longest || length > strlen(longest->entry.name))
            longest = &all.items[i];
    }
    const size_t length = longest ? strlen(longest->entry.name) : 0;
    if (longest && !job->failed && length + USUAL_GAME_FOLDER > room)
        xr_say(job,
               "%s: its name has %zu bytes, so the game crashes if the path of its own folder "
               "has more than %zu; shorten the name",
               longest->path, length, room - length);
    return !job->failed || xr_fail(&job->error, "no archive was written");
}

bool check_mounting(xr_job *job, xr_text header, members all)
{
    const db_options *const options = job->context;
    if (options->variant->layout != XR_TABLE_SIZED)
        return true; /* what the early builds mount is not known */
    if (reads_header(options) && !options->variant->has_header)
        xr_say(job,
               "Call of Pripyat stops on the variant %s, which has no header; leave out --variant",
               options->variant->name);
    check_file_name(job);
    /* Shadow of Chernobyl ignores the header. */
    header = reads_header(options) ? header : xr_text_of("");
    check_alias(job, header);
    const char *const entry_point = xr_entry_point(header, job->arena);
    check_root(job, entry_point, all);
    return check_name_lengths(job, entry_point, all);
}
