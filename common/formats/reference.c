#include "formats/reference.h"

#include "formats/model_records.h"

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
    visitor->visit(visitor->context,
                   &(xr_reference){kind, need, xr_with_backslashes(visitor->arena, name), node});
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
    };
    XR_DESCENDANTS(node, root)
    {
        xr_refer_if_texture(visitor, node);
        for (size_t i = 0; i < XR_COUNT(keys); i++)
            if (xr_is_string_record(node, keys[i].key))
                xr_refer_by_record(visitor, keys[i].kind, XR_REQUIRED, node, "");
    }
}

/* Where `c` first occurs from `start` on; the size of the text if it does not. */
static size_t position_of(xr_text text, char c, size_t start)
{
    while (start < text.size && text.data[start] != c)
        start++;
    return xr_min(start, text.size);
}

xr_text xr_ltx_statement(xr_text line, bool quotes_protect)
{
    line = xr_trim(xr_next_piece(&line, '\r'));
    const size_t slash = position_of(line, '/', 0), opening = position_of(line, '"', 0);
    const size_t closing = position_of(line, '"', opening + 1);
    const bool has_slashes = slash + 1 < line.size && line.data[slash + 1] == '/';
    const size_t comment = xr_min(position_of(line, ';', 0), has_slashes ? slash : line.size);
    if (!(quotes_protect && opening < comment && comment < closing && closing < line.size))
        line.size = comment;
    return line;
}

bool xr_ltx_include(xr_text statement, xr_text *name)
{
    if (statement.size == 0 || statement.data[0] != '#' ||
        !memmem(statement.data, statement.size, "#include", strlen("#include")))
        return false;
    xr_next_piece(&statement, '"');
    *name = statement.data ? xr_trim(xr_next_piece(&statement, '"')) : xr_text_of("");
    return true;
}

void xr_refer_if_include(const xr_reference_visitor *visitor, xr_text line, const char *folder,
                         const xr_node *node)
{
    xr_text included;
    if (!xr_ltx_include(xr_ltx_statement(line, true), &included) || included.size == 0)
        return;
    const char *const name =
        xr_sprintf(visitor->arena, "%s%.*s", folder, (int)included.size, included.data);
    xr_refer(visitor, XR_REF_INCLUDE, strchr(name, '*') ? XR_OPTIONAL : XR_REQUIRED,
             xr_text_of(name), node);
}

static bool is_loaded(const xr_node *motion_refs, bool (*is_animated)(const xr_node *model))
{
    const xr_node *const model = motion_refs->parent;
    return (!is_animated || is_animated(model)) && motion_refs == xr_motion_refs_of(model);
}

void xr_refer_as_model(const xr_reference_visitor *visitor, const xr_node *root,
                       xr_reference_kind lod_kind, bool (*is_animated)(const xr_node *model))
{
    XR_DESCENDANTS(node, root)
    {
        xr_refer_if_texture(visitor, node);
        if (xr_is_string_record(node, "motion_ref"))
            xr_refer(visitor, XR_REF_MOTIONS,
                     is_loaded(node->parent, is_animated) ? XR_REQUIRED : XR_DORMANT,
                     xr_trim(xr_text_of(node->text)), node);
        else if (xr_is_string_record(node, "lod_ref"))
            xr_refer_by_record(visitor, lod_kind, XR_REQUIRED, node, "");
        else if (xr_is_string_record(node, "text") && strcmp(node->parent->key, "userdata") == 0)
            xr_refer_if_include(visitor, xr_text_of(node->text), "", node);
    }
}
