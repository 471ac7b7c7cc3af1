/* A finding is one fault in one file. The findings of all files are gathered, and printed at the
 * end of the run as rows of the form `file:path: error: message [rule]`. */
#ifndef XR_LINT_FINDINGS_H
#define XR_LINT_FINDINGS_H

#include "lint.h"

#include <inttypes.h>

/* Repeats are folded into one row, whose message starts with their count and ends with the sum of
 * their checksums. Stored baselines hold these two phrases, so they must not change. */
#define FOLDED_START "and %zu more of this kind"
#define FOLDED_END "(checksum %08" PRIx32 ")"

typedef struct finding {
    const rule *rule;
    bool is_error;
    bool is_hidden;      /* by the options or the baseline */
    bool is_excused;     /* the base game may have what is absent */
    base_game base;      /* HAS_GAME unless that is possible */
    size_t input, order; /* the number of its file, and its place among the findings of that file */
    const char *file, *path, *message, *row;
    const char *absent;   /* escaped */
    const char *identity; /* see identity_of */
} finding;

/* Findings of one kind have the same rule and severity. */
enum { KINDS = 2 * MOST_RULES };

static inline size_t kind_of(const finding *found)
{
    return 2 * (size_t)(found->rule - rules) + found->is_error;
}

/* base_game.c. The first marks the findings that the lack of a base game excuses. The second makes
 * one finding of those; its `rule` is NULL if there are none. */
void excuse_absences(xr_job *job, finding *findings, size_t count);
finding summary_of_absences(xr_job *job, const finding *findings, size_t count);

/* findings.c: prints the findings once all files have been examined. */
bool print_findings(xr_job *job);

/* baseline.c */
bool read_baseline(lint_run *run, const char *path, xr_error *error);
/* Returns what stays the same in a row when numbers in the file or the wording change: the file,
 * the path without the numbers of items, the names in backquotes, the severity and the rule. */
const char *identity_of(xr_arena *arena, xr_text line);
uint32_t checksum_of(const finding *found);
/* Sets `is_hidden` in the findings that the baseline has. */
void apply_baseline(xr_job *job, finding *findings, size_t count);

#endif
