/* From a reference to files, in the order in which the engine looks. */
#include "game/references.h"

typedef struct {
    const xr_surroundings *around;
    xr_arena *arena;
    xr_error *error;
    bool is_wildcard;
    xr_assets found;
} lookup;

static void append(lookup *look, xr_assets more)
{
    const size_t count = look->found.count + more.count;
    const xr_asset_file **const items = XR_NEW(look->arena, const xr_asset_file *, count);
    for (size_t i = 0; items && i < count; i++)
        items[i] = i < look->found.count ? look->found.items[i] : more.items[i - look->found.count];
    if (items)
        look->found = (xr_assets){items, count};
}

/* Does nothing once the lookup has its answer. */
static void try_in(lookup *look, xr_places *places, const char *folder, const char *name,
                   const char *extension)
{
    if (!places || !folder || xr_failed(look->error) || (look->found.count && !look->is_wildcard))
        return;
    const char *const whole = xr_sprintf(look->arena, "%s\\%s%s", folder, name, extension);
    xr_assets matches = {0};
    const xr_asset_file *one = NULL;
    if (whole && look->is_wildcard)
        xr_match_assets(places, whole, look->arena, &matches, look->error);
    else if (whole && (one = xr_find_asset(places, whole, look->error)))
        matches = (xr_assets){&one, 1};
    if (matches.count > 0)
        append(look, matches);
}

static void try_level(lookup *look, const char *name, const char *extension)
{
    const size_t before = look->found.count;
    try_in(look, look->around->level, "", name, extension);
    if (look->found.count == before)
        try_in(look, look->around->game, look->around->level_name, name, extension);
}

static void try_level_then(lookup *look, const char *folder, const char *name,
                           const char *extension)
{
    try_level(look, name, extension);
    try_in(look, look->around->game, folder, name, extension);
}

static const char *without(xr_arena *arena, const char *name, const char *extensions)
{
    const char *const dot = strrchr(name, '.');
    if (!dot || xr_word_index(extensions, xr_text_of(dot)) < 0)
        return name;
    const char *const stem = xr_copy(arena, name, (size_t)(dot - name));
    return stem ? stem : "";
}

const char *xr_texture_stem(xr_arena *arena, const char *name)
{
    const char *const first = xr_copy(arena, name, strcspn(name, ","));
    return first ? without(arena, first, ".dds,.tga,.bmp,.ogm") : "";
}

static void try_texture(lookup *look, const xr_reference *reference)
{
    static const char *const moving[] = {".ogm", ".avi", ".seq"};
    const char *const stem = xr_texture_stem(look->arena, reference->name);
    for (size_t i = 0; reference->kind != XR_REF_FRAME && i < XR_COUNT(moving); i++)
        try_in(look, look->around->game, "textures", stem, moving[i]);
    try_level_then(look, "textures", stem, ".dds");
}

static void try_object(lookup *look, const char *name)
{
    try_in(look, look->around->library, "", without(look->arena, name, ".object"), ".object");
}

static void try_model(lookup *look, const xr_reference *reference)
{
    if (reference->kind == XR_REF_SOURCE_LOD)
        try_object(look, reference->name);
    const char *const dot = strrchr(reference->name, '.');
    try_level_then(look, "meshes", reference->name, dot && !strchr(dot, '\\') ? "" : ".ogf");
}

static void try_motions(lookup *look, const char *name)
{
    if (look->around->is_lenient) {
        look->is_wildcard = strpbrk(name, "*?") != NULL;
        try_level_then(look, "meshes", without(look->arena, name, ".omf"), ".omf");
    } else {
        try_level_then(look, "meshes", name, look->is_wildcard ? "" : ".omf");
    }
}

void xr_each_include(xr_text ltx, const char *folder, const xr_reference_visitor *visitor)
{
    for (ltx = xr_skip_bom(ltx); ltx.data;)
        xr_refer_if_include(visitor, xr_next_piece(&ltx, '\n'), folder, NULL);
}

void xr_each_frame(xr_text sequence, const xr_reference_visitor *visitor)
{
    bool has_rate = false;
    for (sequence = xr_skip_bom(sequence); sequence.data;) {
        xr_text line = xr_next_piece(&sequence, '\n');
        line = xr_trim(xr_next_piece(&line, '\r'));
        if (has_rate)
            xr_refer(visitor, XR_REF_FRAME, XR_REQUIRED, line, NULL);
        has_rate |= line.size > 0 && !xr_is_any_case(line, "cycled");
    }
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
    lookup look = {around, arena, &cause, xr_is_wildcard(reference), {0}};
    const char *const name = reference->name;
    switch (reference->kind) {
    case XR_REF_THM:
        try_level_then(&look, "textures", xr_texture_stem(arena, name), ".thm");
        break;
    case XR_REF_MOTIONS:
        try_motions(&look, name);
        break;
    case XR_REF_LOD:
    case XR_REF_SOURCE_LOD:
        try_model(&look, reference);
        break;
    case XR_REF_INCLUDE:
        try_in(&look, around->game, "configs", name, "");
        try_in(&look, around->game, "config", name, "");
        break;
    case XR_REF_GEOMETRY:
        try_level(&look, name, "");
        break;
    case XR_REF_SOUND:
        try_level_then(&look, "sounds", without(arena, name, ".ogg,.wav"), ".ogg");
        break;
    case XR_REF_OBJECT:
        try_object(&look, name);
        break;
    default:
        try_texture(&look, reference);
    }
    *found = look.found;
    if (arena->failed)
        xr_fail(&cause, "out of memory");
    return !xr_failed(&cause) || xr_fail(error, "%s", cause.text);
}

bool xr_load_asset(const xr_asset_file *asset, const char *formats, xr_arena *arena, xr_file *file,
                   xr_error *error)
{
    *file = (xr_file){.name = asset->path};
    if (!xr_read_asset(asset, arena, &file->bytes, error))
        return false;
    file->format = xr_recognise(file->bytes, file->name);
    if (!xr_has_format(file, formats))
        return xr_fail(error, "%s: the format is %s; expected %s", file->name, file->format->name,
                       formats);
    return xr_decode_file(file, arena, error) &&
           (!xr_failed(&file->problem) || xr_fail(error, "%s: %s", file->name, file->problem.text));
}
