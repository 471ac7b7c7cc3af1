#include "convert/texture_settings.h"

#include "formats/edit.h"
#include "game/references.h"

enum { THM_VERSION = 18 };
enum { MIPMAPS = 1 << 0, HAS_ALPHA = 1 << 25 };

/* The SDK has no number for the newer formats, and the game reads the real one from the DDS. Shadow
 * of Chernobyl skips the .thm unless it says dxt1 or dxt5, so those stand in for them. */
static const char *format_word(const xr_texture_settings *settings)
{
    static const char *const uncompressed[][2] = {{"A8R8G8B8", "rgba"},
                                                  {"R8G8B8", "rgb"},
                                                  {"A4R4G4B4", "argb4444"},
                                                  {"A1R5G5B5", "argb1555"},
                                                  {"R5G6B5", "rgb565"},
                                                  {"A8", "a8"},
                                                  {"L8", "l8"},
                                                  {"A8L8", "a8l8"}};
    const xr_pixel_format *const format = &settings->dds->format;
    for (size_t i = 0; i < XR_COUNT(uncompressed); i++)
        if (strcmp(format->name, uncompressed[i][0]) == 0)
            return uncompressed[i][1];
    if (format->coding == XR_BC1)
        return settings->has_alpha ? "dxt1_alpha" : "dxt1";
    if (format->coding == XR_BC2)
        return "dxt3";
    return format->coding == XR_BC3 || settings->has_alpha ? "dxt5" : "dxt1";
}

void xr_update_thm(xr_arena *arena, xr_node *root, const xr_texture_settings *settings)
{
    const xr_dds *const dds = settings->dds;
    const int64_t flags = (xr_get_integer(root, "texture_flags") & ~(MIPMAPS | HAS_ALPHA)) |
                          (dds->mips > 1 ? MIPMAPS : 0) | (settings->has_alpha ? HAS_ALPHA : 0);
    xr_set_words(xr_record(root, "texture_format"), format_word(settings));
    xr_set_words(xr_record(root, "texture_flags"), xr_sprintf(arena, "%u", (uint32_t)flags));
    xr_set_words(xr_record(root, "width"), xr_sprintf(arena, "%u", dds->width));
    xr_set_words(xr_record(root, "height"), xr_sprintf(arena, "%u", dds->height));
    if (settings->is_cutout)
        xr_set_words(xr_record(root, "mip_filter"), "advanced");
    if (settings->type != XR_PLAIN_TEXTURE)
        xr_set_words(xr_record(root, "texture_type"),
                     settings->type == XR_CUBE_TEXTURE ? "cube_map" : "bump_map");
}

const char *xr_bump_of_thm(xr_arena *arena, const xr_node *root)
{
    const xr_node *const bump = xr_branch(root, "bump");
    const char *const name = xr_texture_stem(arena, xr_get_string(bump, "texture"));
    return name[0] && xr_get_integer(bump, "bump_mode") >= XR_BUMP_USE ? name : NULL;
}

void xr_set_thm_bump(xr_tree *tree, const char *name)
{
    xr_node *bump = xr_branch(tree->root, "bump");
    if (!bump) {
        bump = xr_add_chunk(tree, "bump", "normal_map,fade_delay");
        xr_add_floats(tree, bump, "virtual_height", &(float){XR_VIRTUAL_HEIGHT}, 1);
        xr_add_integer(tree, bump, "bump_mode", XR_BUMP_USE);
        xr_add_string(tree, bump, "texture", XR_ASSET, name);
    }
    if (xr_get_integer(bump, "bump_mode") < XR_BUMP_USE) /* parallax stays */
        xr_set_words(xr_record(bump, "bump_mode"), "use");
    xr_record(bump, "texture")->text = name;
}

xr_node *xr_thm_records(xr_arena *arena, const xr_texture_settings *settings)
{
    static const char *const zeroes[] = {"texture_format", "texture_flags", "border_color",
                                         "fade_color",     "fade_amount",   "mip_filter",
                                         "width",          "height",        "texture_type"};
    xr_tree *const tree = XR_NEW(arena, xr_tree, 1);
    xr_node *const root = xr_start_records(tree, arena, &xr_thm_format);
    xr_add_integer(tree, root, "version", THM_VERSION);
    xr_add_string(tree, root, "type", XR_WORDS, "texture");
    for (size_t i = 0; i < XR_COUNT(zeroes); i++)
        xr_add_integer(tree, root, zeroes[i], 0);
    xr_node *const detail = xr_add_branch(tree, root, "detail");
    xr_add_string(tree, detail, "texture", XR_ASSET, "");
    xr_add_integer(tree, detail, "detail_scale", 1);
    const int64_t lighting = (int64_t)settings->material;
    xr_add_integer(tree, root, "lighting", lighting);
    xr_add_floats(tree, root, "lighting_weight", &(float){settings->material - (float)lighting}, 1);
    xr_node *const bump = xr_add_branch(tree, root, "bump");
    xr_add_floats(tree, bump, "virtual_height", &(float){XR_VIRTUAL_HEIGHT}, 1);
    xr_add_integer(tree, bump, "bump_mode", settings->bump ? XR_BUMP_USE : XR_BUMP_NONE);
    xr_add_string(tree, bump, "texture", XR_ASSET, settings->bump ? settings->bump : "");
    xr_add_string(tree, xr_add_branch(tree, root, "normal_map"), "texture", XR_ASSET, "");
    xr_add_integer(tree, root, "fade_delay", 0);
    xr_update_thm(arena, root, settings);
    return root;
}
