#include "game/references.h"

typedef struct {
    const xr_surroundings *around;
    xr_arena *arena;
    xr_error *error;
    bool is_wildcard;
    xr_assets found;
    bool stays_in_folder; /* the wildcard does not reach into subfolders */
} lookup;

/* Looks for FOLDER\NAME.EXTENSION, unless a file has been found already. So the try_ functions list
 * the candidates in the order in which the engine tries them. */
static void try_in(lookup *look, xr_places *places, const char *folder, const char *name,
                   const char *extension)
{
    if (!places || !folder || xr_failed(look->error) || (look->found.count && !look->is_wildcard))
        return;
    const char *const whole = xr_sprintf(look->arena, "%s\\%s%s", folder, name, extension);
    xr_assets matches = {0};
    const xr_asset_file *one = NULL;
    if (look->is_wildcard && look->stays_in_folder)
        xr_match_in_folder(places, whole, &matches, look->error);
    else if (look->is_wildcard)
        xr_match_assets(places, whole, &matches, look->error);
    else if ((one = xr_find_asset(places, whole, look->error)))
        matches = (xr_assets){&one, 1};
    for (size_t i = 0; i < matches.count; i++)
        XR_APPEND(look->arena, look->found, matches.items[i]);
}

static void try_level(lookup *look, const char *name, const char *extension)
{
    const size_t before = look->found.count;
    try_in(look, look->around->level, "", name, extension);
    if (look->found.count == before)
        try_in(look, look->around->game, look->around->level_name, name, extension);
}

static void try_level_then_game(lookup *look, const char *folder, const char *name,
                                const char *extension)
{
    try_level(look, name, extension);
    try_in(look, look->around->game, folder, name, extension);
}

static const char *without_extension(xr_arena *arena, const char *name, const char *extensions)
{
    const char *const dot = strrchr(name, '.');
    if (!dot || xr_word_index(extensions, xr_text_of(dot)) < 0)
        return name;
    return xr_copy(arena, name, (size_t)(dot - name));
}

static bool has_extension(const char *name)
{
    const char *const dot = strrchr(name, '.');
    return dot && !strchr(dot, '\\');
}

const char *xr_texture_stem(xr_arena *arena, const char *name)
{
    const char *const first = xr_copy(arena, name, strcspn(name, ","));
    return without_extension(arena, first, ".dds,.tga,.bmp,.ogm");
}

static void try_texture(lookup *look, const xr_reference *reference)
{
    static const char *const animated[] = {".ogm", ".avi", ".seq"};
    const char *const stem = xr_texture_stem(look->arena, reference->name);
    for (size_t i = 0; reference->kind != XR_REF_FRAME && i < XR_COUNT(animated); i++)
        try_in(look, look->around->game, "textures", stem, animated[i]);
    try_level_then_game(look, "textures", stem, ".dds");
}

static void try_library(lookup *look, const char *name)
{
    try_in(look, look->around->library, "", without_extension(look->arena, name, ".object"),
           ".object");
}

static void try_lod_model(lookup *look, const xr_reference *reference)
{
    if (reference->kind == XR_REF_SOURCE_LOD)
        try_library(look, reference->name);
    try_level_then_game(look, "meshes", reference->name,
                        has_extension(reference->name) ? "" : ".ogf");
}

static void try_motions(lookup *look, const char *name)
{
    if (look->around->is_lenient) {
        look->is_wildcard = strpbrk(name, "*?") != NULL;
        try_level_then_game(look, "meshes", without_extension(look->arena, name, ".omf"), ".omf");
    } else {
        try_level_then_game(look, "meshes", name, look->is_wildcard ? "" : ".omf");
    }
}

/* Music may be a pair of files, one for each ear. */
static void try_sound(lookup *look, const char *name)
{
    const char *const stem = has_extension(name)
                                 ? xr_copy(look->arena, name, (size_t)(strrchr(name, '.') - name))
                                 : name;
    try_level_then_game(look, "sounds", stem, ".ogg");
    if (look->found.count > 0)
        return;
    try_level_then_game(look, "sounds", stem, "_l.ogg");
    lookup right = {look->around, look->arena, .error = look->error};
    try_level_then_game(&right, "sounds", stem, "_r.ogg");
    if (look->found.count > 0 && right.found.count > 0)
        XR_APPEND(look->arena, look->found, right.found.items[0]);
    else
        look->found = (xr_assets){0};
}

bool xr_is_wildcard(const xr_reference *reference)
{
    return reference->kind == XR_REF_MOTIONS
               ? strstr(reference->name, "\\*.omf") != NULL
               : reference->kind == XR_REF_INCLUDE && strchr(reference->name, '*');
}

bool xr_resolve(const xr_surroundings *around, const xr_reference *reference, xr_arena *arena,
                xr_assets *found, xr_error *error)
{
    xr_error cause = {0};
    lookup look = {around, arena, &cause, .is_wildcard = xr_is_wildcard(reference)};
    const char *const name = reference->name;
    switch (reference->kind) {
    case XR_REF_THM:
        try_level_then_game(&look, "textures", xr_texture_stem(arena, name), ".thm");
        break;
    case XR_REF_MOTIONS:
        try_motions(&look, name);
        break;
    case XR_REF_LOD:
    case XR_REF_SOURCE_LOD:
        try_lod_model(&look, reference);
        break;
    case XR_REF_MODEL:
        try_level_then_game(&look, "meshes", name, has_extension(name) ? "" : ".ogf");
        break;
    case XR_REF_ANIMATION:
        try_level_then_game(&look, "anims", without_extension(arena, name, ".anm"), ".anm");
        break;
    case XR_REF_POST_PROCESS:
        try_level_then_game(&look, "anims", without_extension(arena, name, ".ppe"), ".ppe");
        break;
    case XR_REF_CONFIG:
    case XR_REF_INCLUDE:
        look.stays_in_folder = true;
        try_in(&look, around->game, "configs", name, "");
        try_in(&look, around->game, "config", name, "");
        break;
    case XR_REF_GEOMETRY:
        try_level(&look, name, "");
        break;
    case XR_REF_SOUND:
        try_sound(&look, name);
        break;
    case XR_REF_OBJECT:
        try_library(&look, name);
        break;
    default:
        if (xr_names_a_file(reference)) /* all the kinds of texture */
            try_texture(&look, reference);
    }
    *found = look.found;
    return !xr_failed(&cause) || xr_fail(error, "%s", cause.text);
}

bool xr_load_asset(const xr_asset_file *asset, const xr_formats *formats, xr_arena *arena,
                   xr_file *file, xr_error *error)
{
    *file = (xr_file){.name = asset->path};
    if (!xr_read_asset(asset, arena, &file->bytes, error))
        return false;
    xr_error cause = {0};
    file->format = xr_recognise(file->bytes, file->name, formats, &cause);
    if (!file->format)
        return xr_fail(error, "%s: %s", file->name, cause.text);
    xr_decode_file(file, arena);
    return !xr_failed(&file->problem) || xr_fail(error, "%s: %s", file->name, file->problem.text);
}
