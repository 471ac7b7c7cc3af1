#include "base/memory.h"

#include "os/thread.h"

#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    jmp_buf start;
    int32_t locks_held;
} attempt;

static _Thread_local attempt *current;

bool xr_run_within_memory(void (*work)(void *context), void *context)
{
    attempt *const outer = current;
    attempt inner = {.locks_held = xr_locks_held()};
    if (setjmp(inner.start) != 0) {
        current = outer;
        return false;
    }
    current = &inner;
    work(context);
    current = outer;
    return true;
}

void xr_out_of_memory(void)
{
    if (current && current->locks_held == xr_locks_held())
        longjmp(current->start, 1);
    fprintf(stderr, "%s: out of memory\n", program_invocation_short_name);
    _Exit(EXIT_FAILURE);
}
