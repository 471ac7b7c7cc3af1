#include "formats/ltx_assets.h"

#include "base/parse_number.h"
#include "config/line.h"

#include <strings.h>

enum {
    LIST = 1,       /* each item is a name, and not only the first */
    HAS_FOLDER = 2, /* without a backslash it is something else, such as a section or a bone */
    OPTIONAL = 4,
};

typedef struct {
    const char *pattern; /* of keys, sections or values; `*` may start or end it */
    xr_reference_kind kind;
    uint32_t flags;
} habit;

/* The first row that fits counts. Digits at the end of a key, as in snd_shoot1, are left off. */
static const habit by_key[] = {
    {"visual", XR_REF_MODEL, 0},
    {"item_visual", XR_REF_MODEL, 0},
    {"*_visual", XR_REF_MODEL, HAS_FOLDER},
    {"destroyed_vis_name", XR_REF_MODEL, 0},
    {"lightning_model", XR_REF_MODEL, 0},

    {"hud", XR_REF_SECTION, 0},
    {"player_hud_section", XR_REF_SECTION, 0},
    {"ammo_class", XR_REF_SECTION, LIST},
    {"grenade_class", XR_REF_SECTION, LIST},
    {"scopes_sect", XR_REF_SECTION, LIST},
    {"*_sect", XR_REF_SECTION, 0},

    {"snd_*", XR_REF_SOUND, HAS_FOLDER},
    {"*_sound", XR_REF_SOUND, HAS_FOLDER},
    {"*_snd", XR_REF_SOUND, HAS_FOLDER},
    {"sound", XR_REF_SOUND, HAS_FOLDER},
    {"sounds", XR_REF_SOUND, HAS_FOLDER | LIST},
    /* A creature's are stems, to which the game also tries adding numbers. */
    {"sound_*", XR_REF_SOUND, HAS_FOLDER | LIST | OPTIONAL},
    {"snd", XR_REF_SOUND, HAS_FOLDER | OPTIONAL},

    {"*particles", XR_REF_PARTICLES, HAS_FOLDER | LIST},
    {"*particle", XR_REF_PARTICLES, HAS_FOLDER},
    {"particle_*", XR_REF_PARTICLES, HAS_FOLDER},
    {"particles_*", XR_REF_PARTICLES, HAS_FOLDER},
    {"tele_particles_*", XR_REF_PARTICLES, HAS_FOLDER},
    {"flame_particles_*", XR_REF_PARTICLES, HAS_FOLDER},

    /* Without a folder, a texture is mostly an id from the XML files. */
    {"*texture", XR_REF_TEXTURE, HAS_FOLDER},
    {"flare_textures", XR_REF_TEXTURE, HAS_FOLDER | LIST},
    {"wallmarks", XR_REF_TEXTURE, HAS_FOLDER | LIST},
    {"blood_drops", XR_REF_TEXTURE, HAS_FOLDER | LIST},

    {"pp_eff_name", XR_REF_POST_PROCESS, 0},
    {"cam_eff_name", XR_REF_ANIMATION, 0},
    {"cfg", XR_REF_CONFIG, 0},
    {"trade", XR_REF_CONFIG, HAS_FOLDER},
    {"custom_data", XR_REF_CONFIG, HAS_FOLDER},

    {"color_anim", XR_REF_LIGHT_ANIMATION, 0},
    {"color_animator", XR_REF_LIGHT_ANIMATION, 0},
    {"idle_light_anim", XR_REF_LIGHT_ANIMATION, 0},
    {"light_animation", XR_REF_LIGHT_ANIMATION, 0},
    {"material", XR_REF_GAME_MATERIAL, HAS_FOLDER},
    {"flare_shader", XR_REF_SHADER, 0},
    {"sun_shader", XR_REF_SHADER, 0},
    {"source_shader", XR_REF_SHADER, 0},
    {"tracer_shader", XR_REF_SHADER, 0},
    {"gradient_shader", XR_REF_SHADER, 0},
    {"gradient_top_shader", XR_REF_SHADER, 0},
    {"gradient_center_shader", XR_REF_SHADER, 0},
    {"shader", XR_REF_SHADER, 0},
    {0},
};

/* Scripts read other keys, and may put a folder before their values. */
static const habit by_value[] = {
    {"*.ltx", XR_REF_CONFIG, OPTIONAL},
    {"*.ogf", XR_REF_MODEL, OPTIONAL},
    {"*.anm", XR_REF_ANIMATION, OPTIONAL},
    {"*.ppe", XR_REF_POST_PROCESS, OPTIONAL},
    {0},
};

/* In these sections the keys themselves are names. */
static const habit by_section[] = {
    {"prefetch_visuals_*", XR_REF_MODEL, HAS_FOLDER},
    {"destroyed", XR_REF_MODEL, HAS_FOLDER},
    {"sounds_random", XR_REF_SOUND, HAS_FOLDER},
    {"association", XR_REF_TEXTURE, 0},
    {"specification", XR_REF_TEXTURE, 0},
    {0},
};

static const habit *find_habit(const habit *row, xr_text text)
{
    for (; row->pattern && text.size > 0; row++) {
        const char *const word = row->pattern + (row->pattern[0] == '*');
        if (word == row->pattern && (word[0] | 0x20) != (text.data[0] | 0x20))
            continue;
        const size_t length = strlen(word), size = length - (word[length - 1] == '*');
        if (size > text.size || (size < text.size && word == row->pattern && size == length))
            continue;
        const char *const start = word == row->pattern ? text.data : xr_end_of(text) - size;
        if ((start[0] | 0x20) == (word[0] | 0x20) && strncasecmp(start, word, size) == 0)
            return row;
    }
    return NULL;
}

static const habit *habit_of_key(xr_text key)
{
    while (key.size > 0 && key.data[key.size - 1] >= '0' && key.data[key.size - 1] <= '9')
        key.size--;
    const bool has_mark = key.size > 0 && (key.data[0] == '>' || key.data[0] == '<');
    return find_habit(by_key, (xr_text){key.data + has_mark, key.size - has_mark});
}

bool xr_is_key_of_asset(xr_text key)
{
    const habit *const row = habit_of_key(key);
    return row && row->kind != XR_REF_SECTION;
}

static bool has_any(xr_text text, const char *characters)
{
    for (; *characters; characters++)
        if (text.size > 0 && memchr(text.data, *characters, text.size))
            return true;
    return false;
}

/* The game takes the blanks out of a value, and most of its readers take off the quotes. */
static void refer(const xr_reference_visitor *visitor, const xr_ltx_entry *entry,
                  xr_reference reference, const char *suffix)
{
    xr_text *const spelled = &reference.spelled;
    const bool is_quoted =
        spelled->size > 1 && spelled->data[0] == '"' && spelled->data[spelled->size - 1] == '"';
    if (is_quoted)
        *spelled = (xr_text){spelled->data + 1, spelled->size - 2};
    const char *const name = is_quoted || reference.is_in_key
                                 ? xr_copy(visitor->arena, spelled->data, spelled->size)
                                 : xr_ltx_value(visitor->arena, &(xr_ltx_line){.value = *spelled});
    if (!name[0] || name[0] == '$')
        return;
    reference.name = xr_with_backslashes(
        visitor->arena, xr_text_of(xr_sprintf(visitor->arena, "%s%s", name, suffix)));
    reference.node = entry->node;
    reference.line = entry->line;
    visitor->visit(visitor->context, &reference);
}

static bool is_name(const habit *row, xr_text item)
{
    double number = 0;
    if (row->flags & HAS_FOLDER)
        return has_any(item, "\\/");
    return xr_parse_double(item, &number) != XR_PARSED &&
           xr_word_index("nil,none,empty,true,false,on,off", item) < 0;
}

/* A font gets the suffix of a language, and a name that ends in `_` gets a number. */
static bool is_stem(const habit *row, xr_text item)
{
    return (row->kind == XR_REF_TEXTURE && memmem(item.data, item.size, "font", strlen("font"))) ||
           (row->kind == XR_REF_SOUND && item.data[item.size - 1] == '_');
}

static void refer_by_value(const xr_reference_visitor *visitor, const xr_ltx_entry *entry)
{
    const habit *const known = habit_of_key(entry->key);
    xr_text list = entry->value;
    if (has_any(list, "{}%=|\r\n")) /* the conditions of a script */
        return;
    for (xr_text item; xr_next_ltx_item(&list, &item);) {
        const habit *const row = known ? known : find_habit(by_value, item);
        if (row && item.size > 0 && is_name(row, item)) {
            const xr_need need = entry->key.data[0] == '<'                     ? XR_DORMANT
                                 : row->flags & OPTIONAL || is_stem(row, item) ? XR_OPTIONAL
                                                                               : XR_REQUIRED;
            refer(visitor, entry, (xr_reference){row->kind, need, .spelled = item}, "");
        }
        if (known && !(known->flags & LIST))
            return;
    }
}

/* A key of textures.ltx describes a texture without using it. Its value is either `DETAIL, SCALE,
 * usage[...]` or `bump_mode[use:BUMP], material[...]`. */
static void refer_by_description(const xr_reference_visitor *visitor, const xr_ltx_entry *entry)
{
    xr_text rest = entry->value, first;
    if (!xr_next_ltx_item(&rest, &first))
        return;
    if (xr_is_any_case(entry->section, "association")) {
        refer(visitor, entry, (xr_reference){XR_REF_DETAIL, XR_REQUIRED, .spelled = first}, "");
        return;
    }
    xr_next_piece(&first, '[');
    if (!first.data || !xr_is(xr_trim(xr_next_piece(&first, ':')), "use") || !first.data)
        return;
    const xr_reference bump = {XR_REF_BUMP, XR_REQUIRED,
                               .spelled = xr_trim(xr_next_piece(&first, ']'))};
    refer(visitor, entry, bump, "");
    refer(visitor, entry, bump, "#");
}

void xr_refer_by_ltx_key(const xr_reference_visitor *visitor, const xr_ltx_entry *entry)
{
    const habit *const row = find_habit(by_section, entry->section);
    if (entry->key.size == 0 || entry->key.data[0] == '!')
        return;
    if (row && is_name(row, entry->key))
        refer(visitor, entry,
              (xr_reference){row->kind, row->kind == XR_REF_TEXTURE ? XR_DORMANT : XR_REQUIRED,
                             .is_in_key = true, .spelled = entry->key},
              "");
    if (row && row->kind == XR_REF_TEXTURE)
        refer_by_description(visitor, entry);
    else
        refer_by_value(visitor, entry);
}
