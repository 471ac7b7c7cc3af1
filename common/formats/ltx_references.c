/* Lists the references of a config, and those of LTX text that is part of another file. */
#include "base/path.h"
#include "config/config.h"
#include "formats/ltx.h"
#include "formats/ltx_assets.h"

/* `configs` has folders such as `scripts`, and a mod may lie under any name, so the last `configs`
 * counts, or else the first other folder. Neither does if `gamedata` comes after it. */
const char *xr_path_in_gamedata(const char *path)
{
    const char *start = NULL;
    for (const char *at = path; at[strcspn(at, "/:")]; at += strcspn(at, "/:") + 1) {
        const xr_text folder = {at, strcspn(at, "/:")};
        if (xr_is_any_case(folder, "gamedata") || at[folder.size] == ':')
            start = NULL;
        else if (xr_word_index("config,configs", folder) >= 0 ||
                 (!start &&
                  xr_word_index("textures,levels,meshes,sounds,scripts,shaders,anims,spawns",
                                folder) >= 0))
            start = at;
    }
    return start;
}

/* Returns the name of a file from the config folder, which is where references start. */
static const char *name_in_configs(xr_arena *arena, const char *path)
{
    char real[XR_PATH_SIZE];
    const char *rest = path ? xr_path_in_gamedata(path) : "";
    if (!rest && xr_os_real_path(path, real)) /* the working folder may be inside gamedata */
        rest = xr_path_in_gamedata(real);
    if (!rest || !rest[0])
        return "";
    const char *const converted = xr_to_cp1251(arena, rest);
    const char *const name = xr_with_backslashes(arena, xr_text_of(converted ? converted : rest));
    return xr_name_starts_with(name, "config") ? strchr(name, '\\') + 1
                                               : xr_sprintf(arena, "..\\%s", name);
}

static void refer_to_include(const xr_reference_visitor *visitor, const char *from, xr_text spelled,
                             const xr_node *node, uint32_t line)
{
    const char *const name = xr_included_name(visitor->arena, from, spelled);
    if (spelled.size > 0)
        visitor->visit(visitor->context,
                       &(xr_reference){XR_REF_INCLUDE,
                                       strchr(name, '*') ? XR_OPTIONAL : XR_REQUIRED, name, node,
                                       line, .spelled = spelled});
}

static void refer_by_record(const xr_reference_visitor *visitor, const xr_node *node)
{
    const char *const key =
        strchr(node->key, '%') ? xr_name_of_ltx_key(visitor->arena, node->key) : node->key;
    xr_refer_by_ltx_key(visitor, &(xr_ltx_entry){xr_text_of(node->parent->key), xr_text_of(key),
                                                 xr_text_of(node->text), node, xr_line_of(node)});
}

void xr_refer_as_config(const xr_reference_visitor *visitor, const xr_node *root)
{
    const char *const from = name_in_configs(visitor->arena, visitor->path);
    XR_DESCENDANTS(node, root)
    {
        if (xr_is_string_record(node, "include"))
            refer_to_include(visitor, from, xr_text_of(node->text), node, xr_line_of(node));
        else if (node->kind >= XR_STRING && node->parent != root &&
                 xr_is_ltx_key(xr_text_of(node->key)))
            refer_by_record(visitor, node);
    }
}

/* Such text has sections of its own, so a section that it names is not one of system.ltx. */
static void pass_on_unless_section(void *visitor, const xr_reference *reference)
{
    const xr_reference_visitor *const outer = visitor;
    if (reference->kind != XR_REF_SECTION)
        outer->visit(outer->context, reference);
}

/* `entry` carries the open section and the number of the line from one record to the next. */
static void refer_in_lines(const xr_reference_visitor *visitor, const xr_node *record,
                           xr_ltx_entry *entry)
{
    xr_reference_visitor outer = *visitor;
    const xr_reference_visitor filter = {visitor->arena, pass_on_unless_section, .context = &outer};
    xr_ltx_text text = {XR_DIALECT_OF_RECORDS, xr_skip_bom(xr_text_of(record->text)), entry->line};
    for (xr_ltx_line line; xr_next_ltx_line(&text, &line);) {
        *entry = (xr_ltx_entry){line.kind == XR_LTX_HEADER ? line.name : entry->section, line.name,
                                line.value, record, line.number};
        if (line.kind == XR_LTX_INCLUDE)
            refer_to_include(visitor, "", line.name, record, line.number);
        else if (line.kind == XR_LTX_KEY && entry->section.data)
            xr_refer_by_ltx_key(&filter, entry);
    }
    entry->line = text.lines_passed + 1;
}

void xr_refer_in_ltx_text(const xr_reference_visitor *visitor, const xr_node *node)
{
    xr_ltx_entry entry = {0};
    if (node && node->kind >= XR_STRING)
        refer_in_lines(visitor, node, &entry);
    else if (node && node->kind == XR_BRANCH)
        XR_RECORDS (record, node, "text")
            refer_in_lines(visitor, record, &entry);
}
