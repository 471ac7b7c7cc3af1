#include "formats/reference.h"

const char *xr_with_backslashes(xr_arena *arena, xr_text name)
{
    char *const copy = xr_copy(arena, name.data, name.size);
    for (char *at = copy; (at = strchr(at, '/'));)
        *at = '\\';
    return copy;
}

void xr_refer(const xr_reference_visitor *visitor, xr_reference_kind kind, xr_need need,
              xr_text name, const xr_node *node)
{
    const bool is_texture = kind <= XR_REF_FRAME;
    if (name.size == 0 || (is_texture && name.data[0] == '$'))
        return;
    visitor->visit(
        visitor->context,
        &(xr_reference){kind, need, xr_with_backslashes(visitor->arena, name), .node = node});
}

void xr_refer_by_record(const xr_reference_visitor *visitor, xr_reference_kind kind, xr_need need,
                        const xr_node *record, const char *suffix)
{
    if (record && record->kind >= XR_STRING && record->text[0])
        xr_refer(visitor, kind, need,
                 xr_text_of(xr_sprintf(visitor->arena, "%s%s", record->text, suffix)), record);
}

void xr_refer_if_texture(const xr_reference_visitor *visitor, const xr_node *node)
{
    if (xr_is_string_record(node, "texture"))
        for (xr_text rest = xr_text_of(node->text); rest.data;)
            xr_refer(visitor, XR_REF_TEXTURE, XR_REQUIRED, xr_next_piece(&rest, ','), node);
}

void xr_refer_to_textures(const xr_reference_visitor *visitor, const xr_node *root)
{
    XR_DESCENDANTS(node, root)
    xr_refer_if_texture(visitor, node);
}

void xr_refer_by_keys(const xr_reference_visitor *visitor, const xr_node *root)
{
    static const struct {
        const char *key;
        xr_reference_kind kind;
    } keys[] = {
        {"shader", XR_REF_SHADER},
        {"compiler_shader", XR_REF_COMPILER_SHADER},
        {"game_material", XR_REF_GAME_MATERIAL},
        {"particles", XR_REF_PARTICLES},
        {"sound", XR_REF_SOUND},
        {"model", XR_REF_MODEL},
        {"config", XR_REF_CONFIG},
        {"animation", XR_REF_ANIMATION},
        {"level", XR_REF_LEVEL},
        {"section", XR_REF_SECTION},
        {"light_animation", XR_REF_LIGHT_ANIMATION},
        {"sound_environment", XR_REF_SOUND_ENVIRONMENT},
    };
    XR_DESCENDANTS(node, root)
    {
        xr_refer_if_texture(visitor, node);
        for (size_t i = 0; i < XR_COUNT(keys); i++)
            if (xr_is_string_record(node, keys[i].key))
                xr_refer_by_record(visitor, keys[i].kind, XR_REQUIRED, node, "");
    }
}
