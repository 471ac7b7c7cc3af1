#include "cli/editing.h"
#include "formats/edit.h"
#include "record/print.h"

typedef struct {
    const char *spelled, *stored; /* as typed, and in Windows-1251; that is NULL if it cannot be */
} operand;

typedef struct {
    xr_editing editing;
    xr_view keys;
    operand old, new;
    bool prefix, part;
} substitution;

static bool is_ascii(const char *text)
{
    while (*text && (uint8_t)*text < 0x80)
        text++;
    return *text == '\0';
}

/* In UTF-8 too, a Cyrillic letter has the same size in both cases. */
static bool starts_with(xr_arena *arena, const char *text, const char *start, bool is_cp1251)
{
    if (is_cp1251 || is_ascii(start))
        return xr_name_starts_with(text, start);
    const xr_text head = {text, strnlen(text, strlen(start))};
    return head.size == strlen(start) && xr_is_utf8(head) &&
           strcmp(xr_caseless(arena, head), xr_caseless(arena, xr_text_of(start))) == 0;
}

/* NULL if nothing matches. */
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

/* Strings are compared as stored, other values as printed. */
static const char *new_value(xr_job *job, const xr_node *node)
{
    const substitution *const sub = job->context;
    if (node->kind == XR_BRANCH || node->kind == XR_TABLE || node->kind == XR_RAW ||
        !xr_shows_key(&sub->keys, node->key) || !xr_is_in_scope(job, &sub->editing, node))
        return NULL;
    if (node->kind == XR_FIELD || node->kind == XR_WORDS)
        return replaced(job->arena, sub, xr_words_of(job->arena, node), sub->old.spelled,
                        sub->new.spelled, false);
    const char *const new = sub->new.stored ? sub->new.stored : "";
    const char *const value =
        sub->old.stored
            ? replaced(job->arena, sub, node->text, sub->old.stored,
                       node->kind == XR_ASSET ? xr_with_backslashes(job->arena, xr_text_of(new))
                                              : new,
                       true)
            : NULL;
    if (value && !sub->new.stored)
        xr_fail(&job->error, "`%s` is not UTF-8, or has a letter that Windows-1251 lacks",
                sub->new.spelled);
    return value;
}

static bool has_match(xr_job *job, const xr_node *root)
{
    for (const xr_node *node = root->first; node; node = xr_following(node, root))
        if (new_value(job, node))
            return true;
    return false;
}

static bool substitute(xr_job *job, xr_file *file)
{
    substitution *const sub = job->context;
    xr_buffer changes = {0};
    if (!xr_load(job, file))
        return false;
    if (!has_match(job, file->tree.root))
        return xr_finish_edit(job, file, &changes);
    if (!xr_decode_exactly(file, job->arena, job->encoder, &job->error))
        return false;
    for (xr_node *node = file->tree.root->first; node; node = xr_following(node, file->tree.root)) {
        const char *const value = new_value(job, node);
        if (!value)
            continue;
        const char *const before = xr_words_of(job->arena, node);
        if (node->kind == XR_FIELD)
            node->kind = XR_WORDS;
        node->text = value;
        const char *const after = xr_words_of(job->arena, node);
        if (strcmp(before, after) != 0)
            xr_list_change(job, &changes, node, before, after);
        sub->editing.matched = true;
    }
    return xr_finish_edit(job, file, &changes);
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
        .usage = "[-i | -o FILE | -C DIR] [-n] [--overwrite] [-p GLOB] [--prefix | --part] [-f "
                 "FORMAT] [-j N] "
                 "KEY,... OLD NEW [FILE|DIR...]",
        .summary = "Replace a value in game assets, and change no other byte.",
        .example = "xr-sub -i --prefix texture wpn/old wpn/new gamedata",
        .formats = xr_all_formats(),
        .edits = true,
    };
    substitution sub = {0};
    const xr_option table[] = {
        XR_OPTION_IN_PLACE(tool),
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        XR_OPTION_PATHS(sub.editing.paths),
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
    if (sub.part && (sub.prefix || !sub.old.spelled[0]))
        xr_usage_error(&tool, "--part excludes --prefix, and needs an OLD that is not empty");
    return xr_run_editor(&tool, substitute, &sub.editing, "no value matches");
}
