/* xr-sub replaces one value with another in the records that have certain keys. */
#include "cli/editing.h"
#include "formats/edit.h"
#include "formats/ltx.h"
#include "record/print.h"

typedef struct {
    const char *typed;
    const char *stored; /* in Windows-1251, or NULL if it cannot be converted */
} operand;

typedef struct {
    xr_editor editor;
    xr_record_filter keys;
    operand old, new;
    bool prefix, part;
} substitution;

static bool is_ascii(const char *text)
{
    while (*text && (uint8_t)*text < 0x80)
        text++;
    return *text == '\0';
}

/* Ignores case. This relies on a Cyrillic letter having one size in both cases, also in UTF-8. */
static bool starts_with(xr_arena *arena, const char *text, const char *start, bool is_cp1251)
{
    if (is_cp1251 || is_ascii(start))
        return xr_name_starts_with(text, start);
    const xr_text head = {text, strnlen(text, strlen(start))};
    return head.size == strlen(start) && xr_is_utf8(head) &&
           strcmp(xr_caseless(arena, head), xr_caseless(arena, xr_text_of(start))) == 0;
}

/* Returns `text` with `old` replaced by `new`, or NULL if `old` does not match. */
static const char *replaced(xr_arena *arena, const substitution *sub, const char *text,
                            const char *old, const char *new, bool is_cp1251)
{
    const size_t size = strlen(old);
    if (!sub->part)
        return starts_with(arena, text, old, is_cp1251) && (sub->prefix || !text[size])
                   ? xr_sprintf(arena, "%s%s", new, text + size)
                   : NULL;
    xr_buffer result = {0};
    bool found = false;
    while (*text) {
        const bool here = starts_with(arena, text, old, is_cp1251);
        xr_put(&result, here ? new : text, here ? strlen(new) : 1);
        text += here ? size : 1;
        found |= here;
    }
    const char *const kept = xr_keep_string(arena, &result);
    return found ? kept : NULL;
}

/* The value of a config may be a list with commas, of which each item is compared. */
static const char *replaced_in_list(xr_arena *arena, const substitution *sub, const char *list,
                                    const char *new)
{
    xr_buffer result = {0};
    const char *copied = list;
    bool found = false;
    xr_text rest = xr_text_of(list);
    for (xr_text item; xr_next_ltx_item(&rest, &item);) {
        const char *const value =
            replaced(arena, sub, xr_copy(arena, item.data, item.size), sub->old.stored, new, true);
        if (value) {
            xr_putf(&result, "%.*s%s", (int)(item.data - copied), copied, value);
            copied = xr_end_of(item);
            found = true;
        }
    }
    xr_puts(&result, copied);
    const char *const kept = xr_keep_string(arena, &result);
    return found ? kept : NULL;
}

/* A key of a config, such as `source`, is also known by its own name where records escape it. */
static bool has_chosen_key(xr_job *job, const xr_node *node, bool is_config)
{
    const substitution *const sub = job->context;
    return xr_shows_key(&sub->keys, node->key) ||
           (is_config && strchr(node->key, '%') &&
            xr_shows_key(&sub->keys,
                         xr_to_utf8(job->arena, xr_name_of_ltx_key(job->arena, node->key))));
}

/* Returns the new value of a record, or NULL if it does not match. Strings are compared as they are
 * stored, and other values as xr-dump prints them. */
static const char *new_value(xr_job *job, const xr_node *node, bool is_config)
{
    const substitution *const sub = job->context;
    if (node->kind == XR_BRANCH || node->kind == XR_TABLE || node->kind == XR_RAW ||
        !has_chosen_key(job, node, is_config) || !xr_is_in_chosen_paths(job, node))
        return NULL;
    if (node->kind == XR_FIELD || node->kind == XR_WORDS)
        return replaced(job->arena, sub, xr_values_as_text(job->arena, node), sub->old.typed,
                        sub->new.typed, false);
    const char *new = sub->new.stored ? sub->new.stored : "";
    if (!sub->old.stored)
        return NULL;
    if (node->kind == XR_ASSET)
        new = xr_with_backslashes(job->arena, xr_text_of(new));
    const char *const value =
        is_config && strchr(node->text, ',') && !strchr(sub->old.stored, ',')
            ? replaced_in_list(job->arena, sub, node->text, new)
            : replaced(job->arena, sub, node->text, sub->old.stored, new, true);
    if (value && !sub->new.stored)
        xr_fail(&job->error, "`%s` is not UTF-8, or has a letter that Windows-1251 lacks",
                sub->new.typed);
    return value;
}

static bool has_match(xr_job *job, const xr_node *root, bool is_config)
{
    XR_DESCENDANTS(node, root)
    if (new_value(job, node, is_config))
        return true;
    return false;
}

static bool substitute(xr_job *job, xr_file *file, xr_buffer *changes)
{
    substitution *const sub = job->context;
    xr_load_with(job, file, xr_skimming(&sub->keys));
    const bool is_config = xr_is_of_kind(file, XR_KIND_CONFIG);
    if (!has_match(job, file->tree.root, is_config)) /* this spares most files the exact decoding */
        return true;
    if (xr_failed(&file->problem)) /* which has been said */
        xr_decode_exactly(file, job->arena, job->encoder);
    else
        xr_load_exactly(job, file);
    XR_DESCENDANTS(node, file->tree.root)
    {
        const char *const value = new_value(job, node, is_config);
        if (!value)
            continue;
        const char *const before = xr_values_as_text(job->arena, node);
        if (node->kind == XR_FIELD)
            xr_set_words(node, value);
        else
            node->text = value;
        const char *const after = xr_values_as_text(job->arena, node);
        if (strcmp(before, after) != 0)
            xr_list_change(job, changes, node, before, after);
        sub->editor.matched = true;
    }
    return true;
}

static operand take(xr_tool *tool, const char *what)
{
    const char *const text = xr_take_operand(tool, what);
    return (operand){text, xr_to_cp1251(&tool->arena, text)};
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-sub",
        .word_operands = 3,
        .usage = "[-i | -o FILE | -C DIR] [-n] [--overwrite] [-p GLOB] [--prefix | --part] "
                 "[-f FORMAT] [-j N] KEY,... OLD NEW [FILE|DIR...]",
        .summary = "Replace a value in game assets, and change no other byte.",
        .example = "xr-sub -i --prefix texture wpn/old wpn/new gamedata",
        .formats = xr_all_formats(),
        .edits = true,
    };
    substitution sub = {.editor.edit = substitute};
    const xr_option table[] = {
        XR_OPTION_IN_PLACE(tool),
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        XR_OPTION_PATHS(sub.editor.paths),
        {0, "prefix", NULL, "replace OLD at the start of a value", .flag = &sub.prefix},
        {0, "part", NULL, "replace OLD wherever it is in a value", .flag = &sub.part},
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    const char *keys = xr_take_operand(&tool, "KEY");
    sub.keys.keys = (xr_strings){&keys, 1};
    sub.old = take(&tool, "OLD");
    sub.new = take(&tool, "NEW");
    if (sub.part && (sub.prefix || !sub.old.typed[0]))
        xr_usage_error(&tool, "--part excludes --prefix, and needs an OLD that is not empty");
    return xr_run_editor(&tool, &sub.editor, "no value matches");
}
