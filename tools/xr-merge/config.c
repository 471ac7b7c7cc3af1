/* In the records of a config, the spacing of a line depends on the lines before it, so they cannot
 * be mixed. Here each line is a branch that holds all its own bytes, cut into parts that merge
 * apart: one side may change a value while the other changes the comment after it. */
#include "formats/ltx.h"
#include "merge.h"

enum { INDENT, KEY, SEPARATOR, VALUE, GAP, REMARK, TAIL, LINE_END, PARTS };

/* A spread config is told from other records by the addresses of these keys. */
static const char *const part_keys[PARTS] = {"stored_indent", "name",           "stored_separator",
                                             "value",         "stored_gap",     "remark",
                                             "stored_tail",   "stored_line_end"};
static const char section_key[] = "name";
static const char byte_order_mark[] = "stored_bom";
static const char usual_line_end[] = "stored_usual_line_end";
static const char unended[] = "stored_unended";

bool is_spread_config(const xr_node *node)
{
    return node->kind == XR_BRANCH && node->first && node->first->key == byte_order_mark;
}

bool is_config_section(const xr_node *node)
{
    return node->kind == XR_BRANCH && node->first && node->first->key == section_key;
}

bool is_config_line(const xr_node *node)
{
    return node->kind == XR_BRANCH && node->first && node->first->key == part_keys[INDENT];
}

/* The label of a line is a sign for its kind, then its name. */
const char *name_of_line(const xr_node *line)
{
    return line->key + 1;
}

bool is_config_key(const xr_node *node)
{
    return is_config_line(node) && node->key[0] == '=';
}

bool is_config_comment(const xr_node *node)
{
    return is_config_line(node) && node->key[0] == ';';
}

bool is_config_header(const xr_node *node)
{
    return is_config_line(node) && node->key[0] == '[';
}

bool is_config_include(const xr_node *node)
{
    return is_config_line(node) && node->key[0] == '#';
}

const char *statement_of(const xr_node *line)
{
    return xr_get_string(line, part_keys[VALUE]);
}

const char *parents_of(const xr_node *header)
{
    const char *const list = strstr(statement_of(header), "]:");
    return list ? list + strlen("]:") : "";
}

bool is_blank_line(const xr_node *node)
{
    return is_config_comment(node) && !name_of_line(node)[0];
}

static void add_text(xr_tree *tree, xr_node *parent, const char *key, xr_text text)
{
    xr_add_string(tree, parent, key, XR_STRING,
                  text.size ? xr_copy(tree->arena, text.data, text.size) : "");
}

static bool is_comment(const xr_ltx_line *line)
{
    return line->kind == XR_LTX_BLANK || (line->kind == XR_LTX_KEY && line->name.size == 0);
}

static const char *past_blanks(const char *at, const char *end)
{
    while (at < end && xr_is_blank(*at))
        at++;
    return at;
}

/* Finds where each part of a line starts. All of a header or an include is its value. */
static void cut_line(const xr_ltx_line *line, const char *starts[PARTS])
{
    const char *const end = xr_end_of(line->whole);
    starts[INDENT] = line->whole.data;
    starts[KEY] = starts[SEPARATOR] = starts[VALUE] = starts[GAP] =
        past_blanks(line->whole.data, end);
    if (line->kind == XR_LTX_HEADER || line->kind == XR_LTX_INCLUDE) {
        starts[GAP] = xr_end_of(line->statement);
    } else if (!is_comment(line)) {
        starts[SEPARATOR] = xr_end_of(line->name);
        starts[GAP] = xr_end_of_key(line);
        starts[VALUE] = starts[GAP] - line->value.size;
    }
    starts[REMARK] = past_blanks(starts[GAP], end);
    starts[TAIL] = xr_end_of(xr_trim(xr_between(starts[REMARK], end)));
    starts[LINE_END] = end;
}

static const char *label_of(xr_arena *arena, const xr_ltx_line *line)
{
    if (line->kind == XR_LTX_HEADER)
        return "[header";
    const xr_text name = is_comment(line) ? xr_trim(line->whole) : line->name;
    const char *const start = is_comment(line)           ? ";"
                              : line->kind == XR_LTX_KEY ? "="
                                                         : "##include ";
    return xr_sprintf(arena, "%s%.*s", start, (int)name.size, name.data);
}

static void add_line(xr_tree *tree, xr_node *parent, const xr_ltx_line *line, const char *usual)
{
    const char *starts[PARTS];
    cut_line(line, starts);
    xr_node *const branch = xr_add_branch(tree, parent, label_of(tree->arena, line));
    for (size_t i = 0; i < LINE_END; i++)
        add_text(tree, branch, part_keys[i], xr_between(starts[i], starts[i + 1]));
    add_text(tree, branch, part_keys[LINE_END],
             xr_is(line->line_end, usual) ? xr_text_of("") : line->line_end);
}

/* Adds the next `count` lines of the text. */
static void add_lines(xr_tree *tree, xr_node *parent, xr_ltx_text *text, size_t count,
                      const char *usual)
{
    for (xr_ltx_line line; count-- > 0 && xr_next_ltx_line(text, &line);)
        add_line(tree, parent, &line, usual);
}

void note_inner_includes(xr_names *inner, xr_text text)
{
    xr_ltx_text lines = {XR_DIALECT_OF_RECORDS, xr_skip_bom(text), 0};
    xr_strings waiting = {0};
    for (xr_ltx_line line; xr_next_ltx_line(&lines, &line);) {
        if (line.kind == XR_LTX_INCLUDE)
            XR_APPEND(inner->arena, waiting, label_of(inner->arena, &line));
        for (size_t i = 0; line.kind == XR_LTX_KEY && !is_comment(&line) && i < waiting.count; i++)
            xr_names_add(inner, waiting.items[i]);
        if (line.kind != XR_LTX_INCLUDE && !is_comment(&line))
            waiting = (xr_strings){0};
    }
}

/* Comments that are set off by a blank line belong to the section that follows them. An include
 * that is not `inner` belongs to no section, and so stays when the one above it goes or moves. */
void spread_config(xr_tree *tree, xr_node *parent, xr_text text, const xr_names *inner)
{
    const xr_text body = xr_skip_bom(text);
    xr_ltx_text ahead = {XR_DIALECT_OF_RECORDS, body, 0}, behind = ahead;
    xr_ltx_line line = {0};
    xr_next_ltx_line(&(xr_ltx_text){XR_DIALECT_OF_RECORDS, body, 0}, &line);
    const char *const usual = line.line_end.size > 0
                                  ? xr_copy(tree->arena, line.line_end.data, line.line_end.size)
                              : parent->parent ? "\n"
                                               : "\r\n";
    const bool is_ended = body.size > 0 && strchr("\r\n", body.data[body.size - 1]);
    add_text(tree, parent, byte_order_mark, (xr_text){text.data, text.size - body.size});
    add_text(tree, parent, usual_line_end, xr_text_of(usual));
    add_text(tree, parent, unended, xr_text_of(is_ended || body.size == 0 ? "" : "yes"));
    xr_node *section = parent;
    size_t waiting = 0;
    while (xr_next_ltx_line(&ahead, &line)) {
        if (line.kind == XR_LTX_INCLUDE && inner &&
            !xr_names_find(inner, label_of(tree->arena, &line)))
            section = parent;
        if (line.kind == XR_LTX_HEADER) {
            section =
                xr_add_branch(tree, parent, xr_copy(tree->arena, line.name.data, line.name.size));
            add_text(tree, section, section_key, line.name);
        }
        if (++waiting > 1 ? !is_comment(&line) : xr_trim(line.whole).size > 0) {
            add_lines(tree, section, &behind, waiting, usual);
            waiting = 0;
        }
    }
    add_lines(tree, parent, &behind, waiting, usual);
}

static void list_parts(const xr_node *line, const char *parts[PARTS])
{
    const xr_node *part = line->first;
    for (size_t i = 0; i < PARTS; i++, part = part->next)
        parts[i] = part->text;
}

/* A quote that one side leaves open can swallow a line that the other side adds. */
static bool reads_back(xr_arena *arena, const xr_node *parent, xr_text whole, xr_error *error)
{
    xr_ltx_text text = {XR_DIALECT_OF_RECORDS, xr_skip_bom(whole), 0};
    XR_DESCENDANTS(node, parent)
    {
        if (!is_config_line(node))
            continue;
        const char *parts[PARTS], *starts[PARTS];
        list_parts(node, parts);
        xr_ltx_line line = {.whole = xr_text_of("")};
        xr_next_ltx_line(&text, &line);
        cut_line(&line, starts);
        if (!xr_is(xr_between(starts[KEY], starts[SEPARATOR]), parts[KEY]) ||
            !xr_is(xr_between(starts[VALUE], starts[GAP]), parts[VALUE]))
            return xr_fail(error, "the line of `%s` would be read otherwise than on either side",
                           xr_escaped(arena, name_of_line(node), XR_AS_TEXT));
    }
    return true;
}

const char *gather_config(xr_arena *arena, const xr_node *parent, xr_error *error)
{
    xr_buffer out = {0};
    size_t last_line_end = 0;
    xr_puts(&out, xr_get_string(parent, byte_order_mark));
    const char *const usual = xr_get_string(parent, usual_line_end);
    XR_DESCENDANTS(node, parent)
    {
        if (!is_config_line(node))
            continue;
        const char *parts[PARTS];
        list_parts(node, parts);
        /* The spacing may come from a side on which the key has no value. */
        if (parts[KEY][0] && parts[VALUE][0] && !strchr(parts[SEPARATOR], '='))
            parts[SEPARATOR] = " = ";
        parts[LINE_END] = parts[LINE_END][0] ? parts[LINE_END] : usual;
        for (size_t i = 0; i < PARTS; i++)
            xr_puts(&out, parts[i]);
        last_line_end = strlen(parts[LINE_END]);
    }
    out.size -= xr_get_string(parent, unended)[0] ? last_line_end : 0;
    const char *const text = xr_keep_string(arena, &out);
    return reads_back(arena, parent, xr_text_of(text), error) ? text : NULL;
}

static bool is_long_text(const xr_node *node)
{
    return node && node->kind == XR_TEXT && strcmp(node->key, "text") == 0;
}

/* The `text` records of a branch give way to one branch of that name, which holds the config. */
void spread_inner_configs(xr_tree *tree)
{
    XR_DESCENDANTS(branch, tree->root)
    {
        if (branch->kind != XR_BRANCH ||
            xr_word_index("userdata,custom_data", xr_text_of(branch->key)) < 0)
            continue;
        xr_node *const first = xr_record(branch, "text");
        if (!is_long_text(first))
            continue;
        xr_buffer text = {0};
        xr_puts(&text, first->text);
        for (; is_long_text(first->next); first->next = first->next->next)
            xr_putf(&text, "\n%s", first->next->text);
        branch->last = first->next ? branch->last : first;
        *first = (xr_node){branch, first->next, first->key, .kind = XR_BRANCH};
        spread_config(tree, first, xr_text_of(xr_keep_string(tree->arena, &text)), NULL);
    }
}

bool gather_inner_configs(xr_tree *tree, xr_error *error)
{
    XR_DESCENDANTS(node, tree->root)
    {
        if (!is_spread_config(node))
            continue;
        const char *const text = gather_config(tree->arena, node, error);
        if (!text)
            return false;
        const xr_node config = *node;
        for (xr_text rest = xr_text_of(text); rest.data;) {
            const xr_text line = xr_next_piece(&rest, '\n');
            *node = (xr_node){config.parent,
                              rest.data ? XR_NEW(tree->arena, xr_node, 1) : config.next, config.key,
                              .text = xr_copy(tree->arena, line.data, line.size), .kind = XR_TEXT};
            node = rest.data ? node->next : node;
        }
        config.parent->last = config.next ? config.parent->last : node;
    }
    return true;
}
