/* Writes the header of a new archive, which is LTX text, from --set and the defaults, and checks
 * that the chosen game will mount the archive and find the files in it. */
#include "db.h"

#include <strings.h>

#define GAME_ROOT "$fs_root$\\"
#define GAMEDATA GAME_ROOT "gamedata\\"

typedef struct {
    xr_text key, value;
} setting;

/* The engine stops if entry_point or any of these is missing. */
static const char *const default_settings[] = {"auto_load=true", "level_name=single",
                                               "level_ver=1.0"};

/* The engine keeps the path of a file, from the drive letter on, in 256 bytes. The shortest folder
 * for a game is `C:\`, and that of a Steam installation has about 75 bytes. */
enum { LONGEST_PATH = 255, SHORTEST_GAME_FOLDER = 3, USUAL_GAME_FOLDER = 80 };

static bool is_asset_folder(xr_text name)
{
    return xr_word_index(XR_ASSET_FOLDERS ",levels,ai", name) >= 0;
}

/* Whether a name starts with a folder of gamedata, such as `meshes\`. */
static bool starts_with_asset_folder(const char *name)
{
    xr_text rest = xr_text_of(name);
    return is_asset_folder(xr_next_piece(&rest, '\\')) && rest.data;
}

static setting parse_setting(const char *text)
{
    xr_text rest = xr_text_of(text);
    const xr_text key = xr_trim(xr_next_piece(&rest, '='));
    return (setting){key, xr_trim(rest)};
}

/* The word `gamedata` is the one entry point that starts with no alias. */
static bool starts_with_gamedata(xr_text path)
{
    return path.size >= 8 && xr_is_any_case((xr_text){path.data, 8}, "gamedata") &&
           (path.size == 8 || xr_fold((uint8_t)path.data[8]) == '\\');
}

static bool has_comment(const char *value)
{
    bool is_quoted = false;
    for (; *value && (is_quoted || (*value != ';' && strncmp(value, "//", 2) != 0)); value++)
        is_quoted ^= *value == '"';
    return *value != '\0';
}

const char *setting_fault(const char *text)
{
    if (!xr_glob("[A-Za-z_]*=*", text) || strpbrk(text, "\r\n") ||
        strcspn(text, ";/\"") < strcspn(text, "="))
        return "it takes KEY=VALUE on one line, such as creator=Me";
    const setting given = parse_setting(text);
    size_t quotes = 0;
    for (const char *at = text; *at; at++)
        quotes += *at == '"';
    if (quotes % 2 != 0)
        return "the game would read on past a quote that is not closed; close it or take it out";
    if (quotes > 0 && has_comment(text))
        return "the game takes ; and // for the start of a comment; put the whole value in quotes";
    if (xr_is_any_case(given.key, "entry_point") && !starts_with_gamedata(given.value) &&
        !xr_glob("$?*$*", given.value.data))
        return "the game stops unless that starts with an alias; write it as 'entry_point=" GAMEDATA
               "', in single quotes so that the shell keeps the $";
    return NULL;
}

/* The engine splits an entry point at its first `\`, and puts each name straight after it. */
static const char *corrected_entry_point(xr_job *job, xr_text given)
{
    if (xr_is_any_case(given, "gamedata"))
        return "gamedata";
    const bool is_closed = xr_fold((uint8_t)given.data[given.size - 1]) == '\\';
    char *const path =
        xr_sprintf(job->arena, "%s%.*s%s", starts_with_gamedata(given) ? GAME_ROOT : "",
                   (int)given.size, given.data, is_closed ? "" : "\\");
    for (char *slash = path; (slash = strchr(slash, '/'));)
        *slash = '\\';
    if (!xr_is(given, path))
        xr_say(job, "entry_point is written as %s, the form that the game reads",
               xr_to_utf8(job->arena, path));
    return path;
}

static void put_setting(xr_job *job, xr_buffer *header, setting line)
{
    if (xr_is_any_case(line.key, "entry_point"))
        line.value = xr_text_of(corrected_entry_point(job, line.value));
    if (xr_is_any_case(line.key, "auto_load") &&
        xr_word_index("true,on,yes,1,false,off,no,0", line.value) < 0)
        xr_say(job,
               "the game takes auto_load=%s for false and will not mount the archive at the "
               "start; write true or false",
               xr_to_utf8(job->arena, line.value.data));
    const char *const quote = has_comment(line.value.data) ? "\"" : "";
    xr_putf(header, "%.*s = %s%.*s%s\r\n", (int)line.key.size, line.key.data, quote,
            (int)line.value.size, line.value.data, quote);
}

static bool is_set_in(const char *text, xr_strings settings)
{
    const xr_text key = parse_setting(text).key;
    for (size_t i = 0; i < settings.count; i++) {
        const xr_text other = parse_setting(settings.items[i]).key;
        if (other.size == key.size && strncasecmp(other.data, key.data, key.size) == 0)
            return true;
    }
    return false;
}

/* A mod is usually handed out as a folder that holds `gamedata`, and perhaps a read-me. */
static const char *default_entry_point(xr_job *job, members all)
{
    bool has_gamedata = false;
    for (size_t i = 0; i < all.count; i++) {
        if (starts_with_asset_folder(all.items[i].entry.name))
            return "entry_point=" GAMEDATA;
        has_gamedata |= xr_matches_wildcard("gamedata\\*", all.items[i].entry.name);
    }
    if (!has_gamedata)
        return "entry_point=" GAMEDATA;
    xr_say(job,
           "the names start with gamedata\\, so entry_point is set to the game's root, " GAME_ROOT
           "; for the usual names, such as meshes\\a.ogf, try -C gamedata");
    return "entry_point=" GAME_ROOT;
}

bool make_header(xr_job *job, members all, xr_buffer *header)
{
    const xr_strings given = ((const db_options *)job->context)->settings;
    xr_puts(header, "[header]\r\n");
    for (size_t i = 0; i < XR_COUNT(default_settings); i++)
        if (!is_set_in(default_settings[i], given))
            put_setting(job, header, parse_setting(default_settings[i]));
    if (!is_set_in("entry_point=", given))
        put_setting(job, header, parse_setting(default_entry_point(job, all)));
    for (size_t i = 0; i < given.count; i++) {
        const char *const text = xr_to_cp1251(job->arena, given.items[i]);
        if (!text)
            return xr_fail(&job->error,
                           "--set %s has a letter that Windows-1251 lacks; use Latin or Cyrillic",
                           given.items[i]);
        if (!is_set_in(given.items[i], (xr_strings){given.items + i + 1, given.count - i - 1}))
            put_setting(job, header, parse_setting(text));
    }
    return true;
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
    return xr_has_extension(name, ".ogf,.omf,.dds");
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
