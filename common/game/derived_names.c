#include "game/derived_names.h"

#include <ctype.h>

static const char *const built_in[] = {
    "textures\\$*",
    "textures\\detail\\detail_grnd_*",
    "textures\\ed\\*",
    "textures\\editor\\*",
    "textures\\fx\\fx_*",
    "textures\\fx\\hud_rain*",
    "textures\\fx\\puddles_*",
    "textures\\fx\\water_*",
    "textures\\internal\\*",
    "textures\\intro\\intro_*",
    "textures\\lights\\lights_*",
    "textures\\lod\\*",
    "textures\\map\\map_*",
    "textures\\shaders\\*",
    "textures\\ui\\cursor*",
    "textures\\ui\\hud*",
    "textures\\ui\\ui_*",
    "textures\\water\\water_*",
    "meshes\\actors\\stalker_neutral\\stalker_neutral_1.*",
    "meshes\\dm\\rain.dm",
    "meshes\\editor\\*",
    "sounds\\$*",
    "sounds\\affects\\tinnitus*",
    "sounds\\ambient\\rain*",
    "sounds\\anomaly\\galantine*",
    "sounds\\car\\test_car_*",
    "sounds\\characters_voice\\dialogs\\*",
    "sounds\\characters_voice\\multiplayer\\*",
    "sounds\\monsters\\controller\\controller_*",
    "sounds\\monsters\\crow\\*",
    "anims\\camera_effects\\actor_move\\*",
};

bool xr_is_built_in(const char *name)
{
    for (size_t i = 0; i < XR_COUNT(built_in); i++)
        if (xr_matches_wildcard(built_in[i], name))
            return true;
    return false;
}

size_t xr_length_of_sound_stem(const char *name)
{
    size_t size = strlen(name);
    if (size > 2 && xr_word_index("_l,_r", xr_text_of(name + size - 2)) >= 0)
        return size - 2;
    while (size > 0 && isdigit((uint8_t)name[size - 1]))
        size--;
    return size;
}

size_t xr_length_of_texture_stem(const char *name)
{
    static const char endings[] = "#,#small,_bump,_nm,_nmap,_mask,_lm,_hemi,_det," /* maps */
                                  "_back,_l,_r,_t,_b,_e,_lt,_rt,_lb,_rb,"          /* a UI frame */
                                  "_bk,_dn,_fr,_lf,_up,"                           /* a cubemap */
                                  "_west,_cent";                                   /* a font */
    const size_t size = strlen(name);
    size_t start = size;
    while (start > 0 && name[start] != '_' && name[start] != '#')
        start--;
    const bool has_ending = start > 0 && name[start - 1] != '\\' &&
                            xr_word_index(endings, xr_text_of(name + start)) >= 0;
    return has_ending ? start : size;
}

/* Returns the position of the first file that does not sort before `start`. */
static size_t first_from(xr_assets sorted, const char *start)
{
    size_t low = 0;
    for (size_t high = sorted.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const uint8_t *a = (const uint8_t *)sorted.items[middle]->name, *b = (const uint8_t *)start;
        for (; *b && xr_fold(*a) == xr_fold(*b); b++)
            a++;
        if (xr_fold(*a) < xr_fold(*b))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool xr_resolve_with_numbers(const xr_surroundings *around, const xr_reference *reference,
                             xr_arena *arena, xr_assets *found, xr_error *error)
{
    if (!xr_resolve(around, reference, arena, found, error))
        return false;
    if (reference->kind != XR_REF_SOUND || reference->need != XR_OPTIONAL ||
        strpbrk(reference->name, "*?"))
        return true;
    /* The list of a whole folder is made only once, however many stems lie in it. */
    const char *const start = xr_sprintf(arena, "sounds\\%s", reference->name);
    const char *const pattern =
        xr_sprintf(arena, "%.*s\\*.ogg", (int)(strrchr(start, '\\') - start), start);
    xr_assets sounds = {0};
    if (!xr_match_in_folder(around->game, pattern, &sounds, error))
        return false;
    for (size_t i = first_from(sounds, xr_sprintf(arena, "%s0", start)); i < sounds.count; i++) {
        const char *const name = sounds.items[i]->name;
        const char *const rest = xr_name_starts_with(name, start) ? name + strlen(start) : "";
        if (!isdigit((uint8_t)*rest))
            break;
        if (xr_same_name(rest + strspn(rest, "0123456789"), ".ogg"))
            XR_APPEND(arena, *found, sounds.items[i]);
    }
    return true;
}

size_t xr_find_meanings(const xr_surroundings *around, const char *word, xr_arena *arena,
                        xr_meaning meanings[XR_KINDS_OF_WORD], xr_error *error)
{
    static const struct {
        xr_reference_kind kind;
        const char *extensions; /* that the word may have; an empty one means none */
    } kinds[XR_KINDS_OF_WORD] = {
        {XR_REF_TEXTURE, ",.dds,.tga"}, {XR_REF_MODEL, ",.ogf,.dm"}, {XR_REF_MOTIONS, ",.omf"},
        {XR_REF_SOUND, ",.ogg"},        {XR_REF_ANIMATION, ",.anm"}, {XR_REF_POST_PROCESS, ",.ppe"},
        {XR_REF_CONFIG, ".ltx,.xml"},
    };
    const char *const dot = strrchr(word, '.');
    const xr_text extension = xr_text_of(dot && !strchr(dot, '\\') ? dot : "");
    size_t count = 0;
    for (size_t i = 0; i < XR_KINDS_OF_WORD; i++) {
        /* Motions are the only kind whose references never have the extension. */
        const size_t size = strlen(word) - (kinds[i].kind == XR_REF_MOTIONS ? extension.size : 0);
        const xr_reference guess = {kinds[i].kind, XR_OPTIONAL, .name = xr_copy(arena, word, size)};
        const bool may_be = extension.size == 0
                                ? kinds[i].extensions[0] == ','
                                : xr_word_index(kinds[i].extensions, extension) >= 0;
        meanings[count] = (xr_meaning){.kind = kinds[i].kind, .name = guess.name};
        if (may_be && xr_resolve_with_numbers(around, &guess, arena, &meanings[count].files, error))
            count += meanings[count].files.count > 0;
    }
    return count;
}
