/* Reads the statements of one material in an MTL file: its pictures with their options, and its
 * numbers. Programs disagree on what these mean, so the comments say whom each rule is for. */
#include "exchange/obj_read_lists.h"

#include "base/parse_number.h"
#include "formats/edit.h"

/* map_Ka is not among these, since programs repeat the picture of map_Kd in it. */
#define OTHER_MAPS                                                                                 \
    "bump,map_bump,norm,disp,map_disp,decal,refl,map_refl,map_Ks,map_Ns,map_Ke,map_Pr,map_Pm,"     \
    "map_Ps"

#define NUMBERS "d,Tr,Ns,Pr,Pm,Ka,Ke,illum"
enum { OPACITY, TRANSPARENCY, EXPONENT, ROUGHNESS, METAL, AMBIENT, GLOW, MODEL, NUMBER_KINDS };

/* The options that may come with a picture's path. The first five take numbers, the rest a word. */
#define MAP_OPTIONS                                                                                \
    "-s,-o,-t,-mm,-bm,-clamp,-imfchan,-blendu,-blendv,-boost,-cc,-colorspace,-texres,-type"
enum { SCALE, OFFSET, TURBULENCE, BRIGHTNESS, STRENGTH, CLAMP, CHANNEL };

enum { ALPHA = 3 };

typedef struct {
    const char *keyword, *path; /* NULL if the material has no such map */
    float scale[2], offset[2], strength;
    uint8_t channel;
    size_t other_options;
} map_statement;

typedef struct {
    xr_mtl_library *library;
    xr_obj_material *material;
    map_statement maps[XR_MAP_KINDS];
    float numbers[NUMBER_KINDS]; /* negative if absent */
} reader;

/* Takes the option's values off `rest`. */
static void take_option(map_statement *map, int32_t option, xr_text *rest)
{
    if (option >= CLAMP) {
        const xr_text word = xr_next_word(rest);
        map->other_options += option == CLAMP && xr_is_any_case(word, "on");
        if (option == CHANNEL && xr_word_index("r,g,b,m", word) >= 0)
            map->channel = (uint8_t)xr_word_index("r,g,b,m", word);
        return;
    }
    static const float defaults[CLAMP][3] = {
        [SCALE] = {1, 1, 1}, [BRIGHTNESS] = {0, 1}, [STRENGTH] = {1}};
    const float *const usual = defaults[option];
    const size_t most = option == STRENGTH ? 1 : option == BRIGHTNESS ? 2 : 3;
    float values[] = {usual[0], usual[1], usual[2]};
    double number = 0;
    xr_text ahead = *rest;
    for (size_t i = 0; i < most && xr_parse_double(xr_next_word(&ahead), &number) == XR_PARSED;
         i++) {
        map->other_options += !(fabs(number) < 1e9);
        if (fabs(number) < 1e9)
            values[i] = (float)number;
        *rest = ahead;
    }
    /* A scale of 0 would draw the whole surface in the colour of one pixel. */
    if (option == SCALE && values[0] != 0 && values[1] != 0)
        memcpy(map->scale, values, sizeof map->scale);
    else if (option == OFFSET)
        memcpy(map->offset, values, sizeof map->offset);
    else if (option == STRENGTH)
        map->strength = values[0];
    else
        map->other_options += values[0] != usual[0] || values[1] != usual[1];
}

/* Options come before the picture's path, or after it as Maya writes some. */
static void take_map(reader *in, xr_map_kind kind)
{
    xr_mtl_library *const library = in->library;
    xr_arena *const arena = library->import->arena;
    map_statement *const map = &in->maps[kind];
    xr_text rest = xr_without_comment(library->text.values, true), path = {rest.data, 0};
    bool is_quoted = false;
    for (xr_text word; (word = xr_next_word(&rest)).size > 0;) {
        const int32_t option = is_quoted ? -1 : xr_word_index(MAP_OPTIONS, word);
        if (option >= 0) {
            take_option(map, option, &rest);
            continue;
        }
        path = xr_between(path.size > 0 ? path.data : word.data, rest.data);
        is_quoted = path.data[0] == '"' && (path.size == 1 || path.data[path.size - 1] != '"');
    }
    if (kind == XR_MAP_COLOUR && path.size > 0 && path.data[0] == '-' &&
        memchr(path.data, ' ', path.size)) {
        library->odd_line = library->text.line;
        library->odd_path = xr_sprintf(arena, "%.*s", XR_SHOW(path));
    }
    path = xr_without_quotes(path);
    if (path.size == 0 || strchr("/\\", path.data[path.size - 1]) || xr_is(path, "."))
        return;
    map->keyword = xr_copy(arena, library->text.keyword.data, library->text.keyword.size);
    map->path = xr_copy(arena, path.data, path.size);
}

/* Returns XR_MAP_KINDS for any other statement. Blender writes its metallic map as map_refl. */
static xr_map_kind kind_of_map(const xr_mtl_library *library)
{
    static const char *const keywords[XR_MAP_KINDS] = {
        [XR_MAP_COLOUR] = "map_Kd",      [XR_MAP_OPACITY] = "map_d",
        [XR_MAP_OCCLUSION] = "map_ao",   [XR_MAP_NORMALS] = "norm,map_Kn",
        [XR_MAP_BUMP] = "bump,map_bump", [XR_MAP_ROUGHNESS] = "map_Pr,map_Ns",
        [XR_MAP_METAL] = "map_Pm"};
    const xr_text keyword = library->text.keyword;
    if (library->is_from_blender && xr_word_index("refl,map_refl", keyword) >= 0)
        return XR_MAP_METAL;
    xr_map_kind kind = 0;
    while (kind < XR_MAP_KINDS && xr_word_index(keywords[kind], keyword) < 0)
        kind++;
    return kind;
}

static float take_number(xr_text *values, float otherwise)
{
    double number = 0;
    return xr_parse_double(xr_next_word(values), &number) == XR_PARSED && number >= 0 &&
                   number < 1e9
               ? (float)number
               : otherwise;
}

static void take_statement(reader *in)
{
    const xr_import *const import = in->library->import;
    xr_material *const look = &in->material->look;
    const xr_text keyword = in->library->text.keyword;
    xr_text values = in->library->text.values;
    const xr_map_kind kind = kind_of_map(in->library);
    const int32_t number = xr_word_index(NUMBERS, keyword);
    const bool is_other_map = xr_word_index(OTHER_MAPS, keyword) >= 0;
    in->material->other_maps += is_other_map;
    if (kind < XR_MAP_KINDS) {
        if (!in->maps[kind].path || !xr_is_any_case(keyword, "map_Ns")) /* map_Pr is better */
            take_map(in, kind);
    } else if (is_other_map) {
        XR_APPEND(import->arena, look->left_out,
                  xr_is_any_case(keyword, "map_Ke")
                      ? "emissive light (map_Ke)"
                      : xr_copy(import->arena, keyword.data, keyword.size));
    } else if (number >= 0) {
        for (size_t i = 0; i < (number == GLOW ? 3 : 1); i++)
            in->numbers[number] = fmaxf(take_number(&values, -1), i > 0 ? in->numbers[number] : -1);
    } else if (xr_is_any_case(keyword, "Kd")) {
        for (size_t i = 0; i < 3; i++)
            look->colour[i] = fminf(take_number(&values, look->colour[0]), 1);
    } else if (xr_is(keyword, "#") && xr_is(xr_next_word(&values), "shader")) {
        look->shader =
            xr_with_backslashes(import->arena, xr_text_of(xr_game_name(import, xr_trim(values))));
        look->is_from_game = true;
    }
}

/* A picture's path starts at the library's folder, unless it is absolute. */
static xr_picture_file *picture_at(const xr_mtl_library *library, const char *path)
{
    xr_picture_file *const picture = XR_NEW(library->import->arena, xr_picture_file, 1);
    const bool is_absolute = strchr("/\\", path[0]) || path[1] == ':';
    const int folder = is_absolute ? 0 : (int)(xr_without_folders(library->path) - library->path);
    picture->label = picture->path =
        xr_sprintf(library->import->arena, "%.*s%s", folder, library->path, path);
    return picture;
}

static void settle_maps(const reader *in)
{
    const xr_import *const import = in->library->import;
    xr_material *const look = &in->material->look;
    const map_statement *const colour = &in->maps[XR_MAP_COLOUR];
    memcpy(in->material->scale, colour->scale, sizeof colour->scale);
    memcpy(in->material->offset, colour->offset, sizeof colour->offset);
    in->material->other_options = colour->other_options;
    look->texture = colour->path ? xr_texture_of_path(import, xr_text_of(colour->path)) : "";
    for (size_t kind = 0; kind < XR_MAP_KINDS; kind++) {
        const map_statement *const map = &in->maps[kind];
        if (!map->path)
            continue;
        /* Programs repeat the colour's picture in map_d, and mean its alpha. */
        const bool is_alpha =
            kind == XR_MAP_OPACITY && colour->path && xr_same_name(map->path, colour->path);
        bool fits = true;
        for (size_t i = 0; i < 2; i++)
            fits &= map->scale[i] == colour->scale[i] && map->offset[i] == colour->offset[i];
        if (is_alpha)
            look->maps[kind] = (xr_material_map){look->maps[XR_MAP_COLOUR].picture, ALPHA, 1};
        else if (fits)
            look->maps[kind] = (xr_material_map){
                picture_at(in->library, map->path), map->channel,
                kind == XR_MAP_NORMALS || kind == XR_MAP_BUMP ? map->strength : 1};
        else
            XR_APPEND(import->arena, look->left_out,
                      xr_sprintf(import->arena, "%s (its UVs are not the colour's)", map->keyword));
    }
    look->is_texture_given = look->is_from_game || xr_is_dds(look->maps[XR_MAP_COLOUR].picture);
}

/* Beside a map_Kd, programs write the colour that the map has replaced, or some grey. */
static void settle_colour(const reader *in)
{
    xr_material *const look = &in->material->look;
    float *const colour = look->colour;
    look->is_colour_srgb = !in->library->is_from_blender;
    if (look->maps[XR_MAP_COLOUR].picture && (colour[0] != colour[1] || colour[1] != colour[2]))
        XR_APPEND(in->library->import->arena, look->left_out, "Kd (map_Kd takes its place)");
    if (look->maps[XR_MAP_COLOUR].picture)
        colour[0] = colour[1] = colour[2] = 1;
    if (in->numbers[GLOW] > 0)
        XR_APPEND(in->library->import->arena, look->left_out, "emissive light (Ke)");
}

/* Some programs mix up d and Tr, so a surface that could not be seen at all is taken as opaque. */
static void settle_alpha(const reader *in)
{
    xr_material *const look = &in->material->look;
    xr_material_map *const map = &look->maps[XR_MAP_OPACITY];
    const float opacity =
        in->numbers[OPACITY] >= 0 ? in->numbers[OPACITY] : 1 - in->numbers[TRANSPARENCY];
    map->factor = opacity > 0 && opacity < 1 ? opacity : 1;
    if (!map->picture)
        *map = (xr_material_map){look->maps[XR_MAP_COLOUR].picture, ALPHA, map->factor};
    look->transparency = map->factor < 1                 ? XR_BLENDED
                         : in->maps[XR_MAP_OPACITY].path ? XR_ALPHA_TESTED
                                                         : XR_OPAQUE;
    if (look->is_from_game)
        look->transparency = xr_transparency_of(&(xr_mesh){.shader = look->shader});
    else
        look->shader = xr_shader_for(look->transparency, false);
}

/* Blender writes Ns as 1000 * (1 - roughness)^2, but its roughness map as map_Ns. It writes the
 * metallic value as Ka, under an illumination model with reflection. */
static void settle_shine(const reader *in)
{
    xr_material *const look = &in->material->look;
    const float *const numbers = in->numbers;
    const bool is_blender = in->library->is_from_blender;
    xr_material_map *const rough = &look->maps[XR_MAP_ROUGHNESS], *const metal =
                                                                      &look->maps[XR_MAP_METAL];
    if (rough->picture)
        look->is_glossiness =
            !is_blender && xr_same_name(in->maps[XR_MAP_ROUGHNESS].keyword, "map_Ns");
    else if (numbers[ROUGHNESS] >= 0)
        rough->factor = numbers[ROUGHNESS];
    else if (numbers[EXPONENT] >= 0)
        rough->factor = 1 - sqrtf(numbers[EXPONENT] / 1000);
    if (!metal->picture && numbers[METAL] >= 0)
        metal->factor = numbers[METAL];
    else if (!metal->picture && is_blender && (numbers[MODEL] == 3 || numbers[MODEL] == 6))
        metal->factor = fmaxf(numbers[AMBIENT], 0);
}

bool xr_read_obj_maps(xr_mtl_library *library, xr_obj_material *material)
{
    reader in = {library, .material = material};
    for (size_t kind = 0; kind < XR_MAP_KINDS; kind++)
        in.maps[kind] = (map_statement){.scale = {1, 1}, .strength = 1};
    for (size_t i = 0; i < NUMBER_KINDS; i++)
        in.numbers[i] = -1;
    bool has_more = false;
    while ((has_more = xr_next_statement(&library->text)) &&
           !xr_is_any_case(library->text.keyword, "newmtl"))
        take_statement(&in);
    settle_maps(&in);
    settle_colour(&in);
    settle_alpha(&in);
    settle_shine(&in);
    return has_more;
}
