/* Writes the header of a new archive, which is LTX text, from --set and the defaults. */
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
