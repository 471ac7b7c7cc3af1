/* Turns the faults that checks report into findings, and prints those at the end of the run in the
 * order of the files. Unless --all is given, only the first few of each rule get a row, and the
 * others are folded into one row that counts them. */
#include "findings.h"

#include "base/sort.h"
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

static const char *format_row(xr_arena *arena, const finding *found)
{
    char *const row =
        xr_sprintf(arena, "%s:%s: %s: %s [%s]", found->file, found->path,
                   found->is_error ? "error" : "warning", found->message, found->rule->name);
    for (char *at = row; *at; at++)
        if ((uint8_t)*at < ' ' || *at == 0x7f)
            *at = '?';
    return row;
}

/* An absence is kept even if the options hide it, since their number tells about the base game. */
static void add_finding(lint *file, const char *rule_name, bool is_severe, site where,
                        const char *path, const char *message)
{
    lint_run *const run = file->run;
    finding found = {.rule = rule_named(xr_text_of(rule_name)),
                     .base = where.absent ? base_of(file) : HAS_GAME,
                     .input = file->input};
    found.is_error = is_severe && is_error(run, found.rule);
    found.is_hidden = run->disabled[found.rule - rules] || (run->errors_only && !found.is_error);
    if (found.is_hidden && found.base == HAS_GAME)
        return;
    const char *const name =
        escaped_path(file, where.line.file ? where.line.file->path : file->job->name);
    const char *const absent = where.absent ? escaped(file, where.absent) : "";
    xr_lock(&run->lock);
    found.order = run->findings.count;
    found.file = copy_string(&run->arena, name);
    found.path = copy_string(&run->arena, path);
    found.message = copy_string(&run->arena, message);
    found.absent = copy_string(&run->arena, absent);
    if (!where.line.file || xr_names_add(&run->rows, format_row(&run->arena, &found))->value++ == 0)
        XR_APPEND(&run->arena, run->findings, found);
    xr_unlock(&run->lock);
}

static void report_list(lint *file, const char *rule_name, bool is_severe, site where,
                        const char *format, va_list arguments) XR_PRINTF(5, 0);

static void report_list(lint *file, const char *rule_name, bool is_severe, site where,
                        const char *format, va_list arguments)
{
    char message[4096];
    vsnprintf(message, sizeof message, format, arguments);
    add_finding(file, rule_name, is_severe, where,
                where.line.file ? xr_sprintf(file->arena, "%u", where.line.line)
                                : xr_path_of(file->arena, where.node ? where.node : file->root),
                message);
}

bool report(lint *file, const char *rule_name, bool is_severe, const xr_node *node,
            const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(file, rule_name, is_severe, (site){.node = node}, format, arguments);
    va_end(arguments);
    return false;
}

void report_at(lint *file, const char *rule_name, bool is_severe, site where, const char *format,
               ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(file, rule_name, is_severe, where, format, arguments);
    va_end(arguments);
}

void report_damage(lint *file, const char *rule_name, bool is_severe, const char *advice)
{
    const xr_error *const problem = &file->decoded->problem;
    const size_t size = problem->path_size;
    add_finding(file, rule_name, is_severe, (site){0},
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
    count.path = ".";
    xr_putf(job->out, "%s\n", format_row(job->arena, &count));
}

/* Leaves the findings that may be printed, each with its row. Returns how many they are. */
static size_t settle_findings(xr_job *job, finding *findings, size_t count)
{
    const lint_run *const run = job->context;
    size_t kept = 0;
    excuse_absences(job, findings, count);
    for (size_t i = 0; i < count; i++) {
        if (findings[i].is_hidden)
            continue;
        finding *const found = &findings[kept++];
        *found = findings[i];
        found->row = format_row(job->arena, found);
        found->identity = identity_of(job->arena, xr_text_of(found->row));
    }
    xr_sort(findings, kept, sizeof(finding), by_input);
    if (run->baseline.data)
        apply_baseline(job, findings, kept);
    return kept;
}

bool print_findings(xr_job *job)
{
    const lint_run *const run = job->context;
    finding *const findings = run->findings.items;
    const size_t count = settle_findings(job, findings, run->findings.count);
    tally *const kinds = XR_NEW(job->arena, tally, KINDS);
    for (size_t i = 0; i < count; i++)
        kinds[kind_of(&findings[i])].count += !findings[i].is_hidden;
    for (size_t i = 0; i < count; i++) {
        tally *const kind = &kinds[kind_of(&findings[i])];
        if (findings[i].is_hidden || (findings[i].is_excused && !run->lists_all))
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
    const finding absences = summary_of_absences(job, findings, count);
    if (absences.rule && !run->lists_all)
        xr_putf(job->out, "%s\n", format_row(job->arena, &absences));
    return true;
}
