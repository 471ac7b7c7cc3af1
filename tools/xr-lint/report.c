/* Turns a fault that a check has found into a finding, and adds it to those of the run. */
#include "findings.h"

#include "record/escape.h"

#include <stdarg.h>
#include <stdio.h>

const char *escaped(const lint *file, const char *name)
{
    return xr_escaped(file->arena, xr_copy(file->arena, name, strnlen(name, 100)), XR_AS_TEXT);
}

/* Scripts open the file that a row names, so its spaces and percent signs stay as they are. */
const char *escaped_path(const lint *file, const char *path)
{
    xr_buffer cell = {0}, plain = {0};
    xr_put_file_cell(&cell, path);
    for (const char *at = xr_buffer_string(&cell); *at; at++) {
        const bool is_space = plain.size > 0 && strncmp(at, "%20", 3) == 0;
        xr_put_byte(&plain, is_space ? ' ' : (uint8_t)*at);
        at += is_space || strncmp(at, "%25", 3) == 0 ? 2 : 0;
    }

    xr_buffer_free(&cell);
    return xr_keep_string(file->arena, &plain);
}

const char *format_row(xr_arena *arena, const finding *found, const char *path)
{
    char *const row =
        xr_sprintf(arena, "%s:%s: %s: %s [%s]", found->file, path,
                   found->is_error ? "error" : "warning", found->message, found->rule->name);
    for (char *at = row; *at; at++)
        if ((uint8_t)*at < ' ' || *at == 0x7f)
            *at = '?';
    return row;
}

static void add_finding(lint *file, const char *rule_name, bool is_severe, const char *path,
                        const char *message)
{
    lint_run *const run = file->run;
    finding found = {.rule = rule_named(xr_text_of(rule_name)), .input = file->job->index};
    found.is_error = is_severe && is_error(run, found.rule);
    if (run->disabled[found.rule - rules] || (run->errors_only && !found.is_error))
        return;
    const char *const name = escaped_path(file, file->job->name);
    xr_lock(&run->lock);
    found.order = run->findings.size;
    found.file = copy_string(&run->arena, name);
    found.message = copy_string(&run->arena, message);
    found.row = format_row(&run->arena, &found, path);
    found.identity = identity_of(&run->arena, xr_text_of(found.row));
    xr_put(&run->findings, &found, sizeof found);
    xr_unlock(&run->lock);
}

bool report(lint *file, const char *rule_name, bool is_severe, const xr_node *node,
            const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    add_finding(file, rule_name, is_severe, xr_path_of(file->arena, node ? node : file->root),
                message);
    return false;
}

void report_damage(lint *file, const char *rule_name, bool is_severe, const char *advice)
{
    const xr_error *const problem = &file->decoded->problem;
    const size_t size = problem->path_size;
    add_finding(file, rule_name, is_severe,
                size > 0 ? xr_copy(file->arena, problem->text, size) : ".",
                xr_sprintf(file->arena, "%s; %s", problem->text + size + (size > 0), advice));
}
