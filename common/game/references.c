/* Which records of which formats name other files. */
#include "game/references.h"

#include "formats/edit.h"
#include "formats/ogf.h"

enum { THM_BUMP_MAP = 2, THM_CUBE_MAP = 1, THM_BUMP_USED = 2 };
enum { THM_DIFFUSE_DETAIL = 1 << 23, THM_BUMP_DETAIL = 1 << 26 };

static void refer(const xr_visitor *visitor, xr_reference_kind kind, xr_need need, xr_text name,
                  const xr_node *node)
{
    /* The engine makes the textures whose names start with a dollar. */
    if (name.size > 0 && !(kind <= XR_REF_FRAME && name.data[0] == '$'))
        visitor->visit(
            visitor->context,
            &(xr_reference){kind, need, xr_with_backslashes(visitor->arena, name), node});
}

static void refer_by(const xr_visitor *visitor, xr_reference_kind kind, xr_need need,
                     const xr_node *record, const char *suffix)
{
    if (!record || record->kind < XR_STRING || !record->text[0])
        return;
    const char *const name = xr_sprintf(visitor->arena, "%s%s", record->text, suffix);
    refer(visitor, kind, need, xr_text_of(name ? name : ""), record);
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

static void include(const xr_visitor *visitor, xr_text line, const char *folder, xr_need need,
                    const xr_node *node)
{
    xr_text own;
    if (!xr_ltx_include(xr_ltx_statement(line, true), &own) || own.size == 0)
        return;
    const char *const name = xr_sprintf(visitor->arena, "%s%.*s", folder, (int)own.size, own.data);
    if (name)
        refer(visitor, XR_REF_INCLUDE,
              need == XR_REQUIRED && strchr(name, '*') ? XR_OPTIONAL : need, xr_text_of(name),
              node);
}

void xr_each_include(xr_text ltx, const char *folder, const xr_visitor *visitor)
{
    for (ltx = xr_skip_bom(ltx); ltx.data;)
        include(visitor, xr_next_piece(&ltx, '\n'), folder, XR_REQUIRED, NULL);
}

void xr_each_frame(xr_text sequence, const xr_visitor *visitor)
{
    bool has_rate = false;
    for (sequence = xr_skip_bom(sequence); sequence.data;) {
        xr_text line = xr_next_piece(&sequence, '\n');
        line = xr_trim(xr_next_piece(&line, '\r'));
        if (has_rate)
            refer(visitor, XR_REF_FRAME, XR_REQUIRED, line, NULL);
        has_rate |= line.size > 0 && !xr_is_any_case(line, "cycled");
    }
}

static void of_settings(const xr_visitor *visitor, const xr_node *root)
{
    const int64_t type = xr_get_integer(root, "texture_type");
    const bool applies = type != THM_CUBE_MAP && type != THM_BUMP_MAP;
    const bool has_detail =
        xr_get_integer(root, "texture_flags") & (THM_DIFFUSE_DETAIL | THM_BUMP_DETAIL);
    const xr_node *const bump = xr_branch(root, "bump");
    const xr_need bump_need =
        applies && xr_get_integer(bump, "bump_mode") >= THM_BUMP_USED ? XR_REQUIRED : XR_DORMANT;
    refer_by(visitor, XR_REF_DETAIL, applies && has_detail ? XR_REQUIRED : XR_DORMANT,
             xr_record(xr_branch(root, "detail"), "texture"), "");
    refer_by(visitor, XR_REF_BUMP, bump_need, xr_record(bump, "texture"), "");
    refer_by(visitor, XR_REF_BUMP, bump_need, xr_record(bump, "texture"), "#");
    refer_by(visitor, XR_REF_NORMAL_MAP, XR_DORMANT,
             xr_record(xr_branch(root, "normal_map"), "texture"), "");
}

static void of_texture(const xr_visitor *visitor, const xr_file *file, const xr_node *record)
{
    for (xr_text rest = xr_text_of(record->text); rest.data;)
        refer(visitor, XR_REF_TEXTURE, XR_REQUIRED, xr_next_piece(&rest, ','), record);
    /* The shaders of terrain and of distant trees make these names themselves. */
    if (xr_has_format(file, "level")) {
        refer_by(visitor, XR_REF_TEXTURE, XR_OPTIONAL, record, "_mask");
        refer_by(visitor, XR_REF_TEXTURE, XR_OPTIONAL, record, "_nm");
    }
}

static bool loads_motions_from(const xr_file *file, const xr_node *list)
{
    const xr_node *const header = xr_branch(list->parent, "header");
    const bool moves = !xr_has_format(file, "ogf") || xr_get_integer(header, "version") != 4 ||
                       xr_get_integer(header, "type") == XR_OGF_SKELETON_ANIM;
    return moves && list == xr_motion_refs_of(list->parent);
}

static void of_record(const xr_visitor *visitor, const xr_file *file, const xr_node *record)
{
    const xr_text key = xr_text_of(record->key);
    if (xr_is(key, "texture"))
        of_texture(visitor, file, record);
    else if (xr_is(key, "motion_ref"))
        refer(visitor, XR_REF_MOTIONS,
              loads_motions_from(file, record->parent) ? XR_REQUIRED : XR_DORMANT,
              xr_trim(xr_text_of(record->text)), record);
    else if (xr_is(key, "lod_ref"))
        refer_by(visitor, xr_has_format(file, "object") ? XR_REF_SOURCE_LOD : XR_REF_LOD,
                 XR_REQUIRED, record, "");
    else if (xr_is(key, "sound"))
        refer_by(visitor, XR_REF_SOUND, XR_REQUIRED, record, "");
    else if (xr_is(key, "reference"))
        refer_by(visitor, XR_REF_OBJECT,
                 strcmp(record->parent->key, "append_random") == 0 ? XR_DORMANT : XR_REQUIRED,
                 record, "");
    else if (xr_is(key, "text") && strcmp(record->parent->key, "userdata") == 0)
        include(visitor, xr_text_of(record->text), "", XR_REQUIRED, record);
}

bool xr_can_refer(const xr_format *format)
{
    return xr_has_format(&(xr_file){.format = format},
                         "ogf,dm,details,level,object,thm,selection,part,group");
}

void xr_each_reference(const xr_file *file, const xr_visitor *visitor)
{
    const xr_node *const root = file->tree.root;
    if (xr_has_format(file, "thm")) {
        of_settings(visitor, root);
        return;
    }
    for (const xr_node *node = xr_can_refer(file->format) ? xr_first(root) : NULL; node;
         node = xr_following(node, root))
        if (node->kind >= XR_STRING)
            of_record(visitor, file, node);
    if (xr_has_format(file, "level")) {
        refer(visitor, XR_REF_GEOMETRY, XR_REQUIRED, xr_text_of("level.geom"), root);
        refer(visitor, XR_REF_GEOMETRY, XR_REQUIRED, xr_text_of("level.geomx"), root);
        refer(visitor, XR_REF_GEOMETRY, XR_REQUIRED, xr_text_of("level.cform"), root);
    }
}
