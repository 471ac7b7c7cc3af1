/* Turns the faults that checks report into findings, and prints those at the end of the run in the
 * order of the files. Unless --all is given, only the first few of each rule get a row, and the
 * others are folded into one row that counts them. */
#include "findings.h"

#include "record/escape.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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

static const char *format_row(xr_arena *arena, const finding *found, const char *path)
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
    found.order = run->findings.count;
    found.file = copy_string(&run->arena, name);
    found.message = copy_string(&run->arena, message);
    found.row = format_row(&run->arena, &found, path);
    found.identity = identity_of(&run->arena, xr_text_of(found.row));
    XR_APPEND(&run->arena, run->findings, found);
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

enum { MOST_IN_A_FILE = 5, MOST_IN_A_RUN = 10 };

/* What has been printed and folded of the findings of one kind. */
typedef struct {
    size_t count, listed, listed_in_file;
    const finding *last_listed, *first_folded, *last_folded;
    size_t folded, folded_files;
    uint32_t checksum;
    xr_names messages; /* for each listed message, how many rows were listed before it */
} tally;

static int by_input(const void *left, const void *right)
{
    const finding *const a = left, *const b = right;
    if (a->input != b->input)
        return a->input < b->input ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool is_in_same_file(const finding *a, const finding *b)
{
    return a && strcmp(a->file, b->file) == 0;
}

/* When there are too many findings to list, different messages are preferred, so that one missing
 * texture does not fill all the rows. */
static bool earns_row(tally *kind, const finding *found)
{
    const size_t in_file = is_in_same_file(kind->last_listed, found) ? kind->listed_in_file : 0;
    const xr_named *const same = xr_names_find(&kind->messages, found->message);
    const bool repeats_other_file = same && same->value < kind->listed - in_file;
    if (kind->listed == MOST_IN_A_RUN || in_file == MOST_IN_A_FILE ||
        (repeats_other_file && kind->count > MOST_IN_A_RUN))
        return false;
    xr_names_add(&kind->messages, found->message)->value = (uint32_t)kind->listed++;
    kind->listed_in_file = in_file + 1;
    kind->last_listed = found;
    return true;
}

static void fold(tally *kind, const finding *found)
{
    if (kind->folded++ == 0)
        kind->first_folded = found;
    kind->folded_files += !is_in_same_file(kind->last_folded, found);
    kind->last_folded = found;
    kind->checksum += checksum_of(found);
}

static void print_count(xr_job *job, const tally *kind)
{
    finding count = *kind->first_folded;
    const char *const files =
        kind->folded_files > 1 ? xr_sprintf(job->arena, " in %zu files", kind->folded_files) : "";
    count.message = xr_sprintf(job->arena, FOLDED_START "%s; --all lists them " FOLDED_END,
                               kind->folded, files, kind->checksum);
    xr_putf(job->out, "%s\n", format_row(job->arena, &count, "."));
}

bool print_findings(xr_job *job)
{
    const lint_run *const run = job->context;
    finding *const findings = run->findings.items;
    const size_t count = run->findings.count;
    tally *const kinds = XR_NEW(job->arena, tally, KINDS);
    if (count > 0)
        qsort(findings, count, sizeof(finding), by_input);
    if (run->baseline.data)
        apply_baseline(job, findings, count);
    for (size_t i = 0; i < count; i++)
        kinds[kind_of(&findings[i])].count += !findings[i].is_known;
    for (size_t i = 0; i < count; i++) {
        tally *const kind = &kinds[kind_of(&findings[i])];
        if (findings[i].is_known)
            continue;
        kind->messages.arena = job->arena;
        job->failed |= findings[i].is_error;
        if (run->lists_all || earns_row(kind, &findings[i]))
            xr_putf(job->out, "%s\n", findings[i].row);
        else
            fold(kind, &findings[i]);
    }
    for (size_t i = 0; i < KINDS; i++)
        if (kinds[i].folded > 0)
            print_count(job, &kinds[i]);
    return true;
}
