/* Prints the findings of a run in the order of the files. Unless --all is given, only the first few
 * of each rule get a row, and the others are folded into one row that counts them. */
#include "findings.h"

#include <stdlib.h>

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
    finding *const findings = (void *)run->findings.data;
    const size_t count = run->findings.size / sizeof(finding);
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
