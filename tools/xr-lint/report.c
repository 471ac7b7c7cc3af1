/* Findings, as lines of `file:path: error: message [rule]`. */
#include "lint.h"

#include "record/escape.h"

enum { MOST_OF_A_KIND = 5 };

const char *shown(const lint *file, const char *name)
{
    const char *const start = xr_copy(file->job->arena, name, strnlen(name, 100));
    return xr_escaped(file->job->arena, start ? start : "", XR_AS_TEXT);
}

static void print_line(lint *file, const rule *row, xr_text path, const char *message,
                       const char *rule_name)
{
    xr_job *const job = file->job;
    const char *const line = xr_sprintf(
        job->arena, "%s:%.*s: %s: %s [%s]", job->name ? job->name : "-", (int)path.size, path.data,
        is_error(file->run, row) ? "error" : "warning", message ? message : "", rule_name);
    for (const char *at = line; at && *at; at++)
        xr_put_byte(job->out, (uint8_t)*at < ' ' ? '?' : (uint8_t)*at);
    xr_put_byte(job->out, '\n');
}

/* Counts a finding, and says whether it is to be printed. */
static bool count(lint *file, const rule *row)
{
    const bool fails = is_error(file->run, row);
    if (file->run->disabled[row - rules] || (file->run->errors_only && !fails))
        return false;
    file->job->failed |= fails;
    return ++file->counts[row - rules] <= MOST_OF_A_KIND;
}

void print_fault(void *context, const xr_fault *fault)
{
    lint *const file = context;
    const rule *const row = rule_named(xr_text_of(fault->rule));
    if (!count(file, row))
        return;
    xr_arena *const arena = file->job->arena;
    const xr_node *const node = fault->node ? fault->node : file->root;
    print_line(file, row, xr_text_of(xr_path_of(arena, node)),
               fault->row > 0
                   ? xr_sprintf(arena, "%s %zu: %s", node->key, fault->row, fault->message)
                   : fault->message,
               fault->rule);
}

/* A decoder's problem starts with its path. */
void print_unreadable(lint *file, const char *rule_name)
{
    const rule *const row = rule_named(xr_text_of(rule_name));
    const char *const problem = file->file->problem.text;
    const char *const place = strstr(problem, " at byte ");
    if (count(file, row))
        print_line(file, row, place ? xr_between(problem, place) : xr_text_of("."),
                   place ? place + 1 : problem, rule_name);
}

void print_omitted(lint *file)
{
    for (const rule *row = rules; row->name; row++)
        if (file->counts[row - rules] > MOST_OF_A_KIND)
            print_line(file, row, xr_text_of("."),
                       xr_sprintf(file->job->arena, "and %zu more of this kind",
                                  file->counts[row - rules] - MOST_OF_A_KIND),
                       row->name);
}
