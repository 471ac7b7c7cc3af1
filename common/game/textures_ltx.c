#include "game/textures_ltx.h"

#include "base/cleanup.h"
#include "formats/ltx_assets.h"
#include "game/config_files.h"

static const xr_config *config_of(xr_textures_ltx *read, xr_places *places, const char *name,
                                  xr_error *error)
{
    const xr_asset_file *const asset = places ? xr_find_asset(places, name, error) : NULL;
    if (!asset)
        return NULL;
    xr_arena *const arena = read->paths.arena = &read->arena;
    if (!xr_names_find(&read->paths, asset->path)) {
        xr_config_places in = {{places}, arena, error};
        xr_config *const config = XR_NEW(arena, xr_config, 1);
        *config = (xr_config){arena, &xr_any_early_dialect, .source = xr_source_of_places(&in)};
        xr_read_config_asset(config, asset);
        xr_inherit_keys(config);
        xr_names_add(&read->paths, asset->path)->value = (uint32_t)read->count;
        XR_APPEND(arena, *read, config);
    }
    return read->items[xr_names_find(&read->paths, asset->path)->value];
}

/* The game looks a texture up in lower case, and keys keep their case. */
static const char *in_lower_case(xr_arena *arena, const char *name)
{
    char *const copy = xr_copy(arena, name, strlen(name));
    for (char *at = copy; *at; at++)
        *at = (char)((uint8_t)*at < 0x80 ? xr_fold((uint8_t)*at) : (uint8_t)*at);
    return copy;
}

static void pass_on_if_loaded(void *visitor, const xr_reference *reference)
{
    const xr_reference_visitor *const outer = visitor;
    if (reference->need != XR_DORMANT)
        outer->visit(outer->context, reference);
}

bool xr_refer_by_textures_ltx(xr_textures_ltx *read, const xr_surroundings *around,
                              const char *texture, const xr_reference_visitor *visitor,
                              xr_error *error)
{
    static const char *const sections[] = {"association", "specification"};
    xr_error cause = {0};
    xr_lock(&read->lock);
    xr_push_cleanup(xr_release_mutex, &read->lock);
    const xr_config *const level = config_of(read, around->level, "textures.ltx", &cause);
    const xr_config *const game = config_of(read, around->game, "textures\\textures.ltx", &cause);
    xr_pop_cleanup();
    xr_reference_visitor outer = *visitor;
    const xr_reference_visitor filter = {visitor->arena, pass_on_if_loaded, .context = &outer};
    const char *const name =
        in_lower_case(visitor->arena, xr_texture_stem(visitor->arena, texture));
    for (size_t i = 0; i < XR_COUNT(sections); i++) {
        const xr_config_key *key =
            level ? xr_find_key(xr_find_section(level, sections[i]), name) : NULL;
        if (!key && game)
            key = xr_find_key(xr_find_section(game, sections[i]), name);
        if (key)
            xr_refer_by_ltx_key(&filter,
                                &(xr_ltx_entry){xr_text_of(sections[i]), xr_text_of(name),
                                                xr_text_of(key->value), .line = key->place.line});
    }
    return !xr_failed(&cause) || xr_pass_on(error, &cause);
}
