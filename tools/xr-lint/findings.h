/* Findings are gathered from all files, and printed at the end of the run as rows of
 * `file:path: error: message [rule]`. */
#ifndef XR_LINT_FINDINGS_H
#define XR_LINT_FINDINGS_H

#include "lint.h"

#include <inttypes.h>

/* A row that stands for several findings starts its message with their count, and ends it with the
 * sum of their checksums. */
#define FOLDED_START "and %zu more of this kind"
#define FOLDED_END "(checksum %08" PRIx32 ")"

typedef struct {
    const rule *rule;
    bool is_error;
    bool is_known; /* to the baseline */
    size_t input, order;
    const char *file, *message, *row;
    const char *identity; /* see identity_of */
} finding;

/* Findings of one kind have the same rule and severity. */
enum { KINDS = 2 * MOST_RULES };

static inline size_t kind_of(const finding *found)
{
    return 2 * (size_t)(found->rule - rules) + found->is_error;
}

/* Never NULL. */
const char *row_of(xr_arena *arena, const finding *found, const char *path);
/* The `finish` of the run. */
bool print_findings(xr_job *job);

bool read_baseline(settings *run, const char *path, xr_error *error);
/* What stays the same of a row when numbers in the file change. NULL if the text is no row. */
const char *identity_of(xr_arena *arena, xr_text line);
uint32_t checksum_of(const finding *found);
/* Sets `is_known` in the findings that the baseline has. */
void apply_baseline(xr_job *job, finding *findings, size_t count);

#endif
