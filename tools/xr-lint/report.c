/* From a fault in a file to a finding of the run. */
#include "findings.h"

#include "record/escape.h"

#include <stdarg.h>
#include <stdio.h>

const char *shown(const lint *file, const char *name)
{
    const char *const start = xr_copy(file->job->arena, name, strnlen(name, 100));
    return xr_escaped(file->job->arena, start ? start : "", XR_AS_TEXT);
}

/* Scripts open the file that a row names, so its spaces and percent signs stay as they are. */
const char *shown_path(const lint *file, const char *path)
{
    xr_buffer cell = {0}, plain = {0};
    xr_put_file_cell(&cell, path);
    for (const char *at = xr_buffer_string(&cell); *at; at++) {
        const bool is_space = plain.size > 0 && strncmp(at, "%20", 3) == 0;
        xr_put_byte(&plain, is_space ? ' ' : (uint8_t)*at);
        at += is_space || strncmp(at, "%25", 3) == 0 ? 2 : 0;
    }
    plain.failed |= cell.failed;
    xr_buffer_free(&cell);
    return xr_keep_string(file->job->arena, &plain);
}

const char *row_of(xr_arena *arena, const finding *found, const char *path)
{
    char *const row =
        xr_sprintf(arena, "%s:%s: %s: %s [%s]", found->file, path,
                   found->is_error ? "error" : "warning", found->message, found->rule->name);
    for (char *at = row; at && *at; at++)
        if ((uint8_t)*at < ' ' || *at == 0x7f)
            *at = '?';
    return row ? row : "";
}

static void add_finding(lint *file, const char *rule_name, bool is_severe, const char *path,
                        const char *message)
{
    settings *const run = file->run;
    finding found = {.rule = rule_named(xr_text_of(rule_name)), .input = file->job->index};
    found.is_error = is_severe && is_error(run, found.rule);
    if (run->disabled[found.rule - rules] || (run->errors_only && !found.is_error))
        return;
    const char *const name = shown_path(file, file->job->name);
    xr_lock(&run->lock);
    found.order = run->findings.size;
    found.file = kept(&run->arena, name);
    found.message = kept(&run->arena, message);
    found.row = row_of(&run->arena, &found, path);
    found.identity = identity_of(&run->arena, xr_text_of(found.row));
    xr_put(&run->findings, &found, sizeof found);
    xr_unlock(&run->lock);
}

void report(lint *file, const char *rule_name, bool is_severe, const xr_node *node,
            const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    add_finding(file, rule_name, is_severe, xr_path_of(file->job->arena, node ? node : file->root),
                message);
}

void report_unreadable(lint *file, const char *rule_name, bool is_severe, const char *advice)
{
    xr_arena *const arena = file->job->arena;
    const xr_error *const problem = &file->file->problem;
    add_finding(file, rule_name, is_severe, xr_copy(arena, problem->text, problem->path_size),
                xr_sprintf(arena, "%s; %s", problem->text + problem->path_size + 1, advice));
}
