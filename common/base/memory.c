#include "base/memory.h"

#include "os/process.h"
#include "os/thread.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CLEANUPS = 32 };

typedef struct {
    void (*release)(void *object);
    void *object;
} cleanup;

/* One call of xr_run_within_memory, and what its thread held when it began. */
typedef struct {
    jmp_buf start;
    int32_t locks_held;
    size_t cleanup_count;
} attempt;

static _Thread_local attempt *current;
static _Thread_local cleanup cleanups[MOST_CLEANUPS];
static _Thread_local size_t cleanup_count;

void xr_push_cleanup(void (*release)(void *object), void *object)
{
    if (cleanup_count == MOST_CLEANUPS)
        abort(); /* a call of xr_pop_cleanup is missing somewhere */
    cleanups[cleanup_count++] = (cleanup){release, object};
}

void xr_pop_cleanup(void)
{
    const cleanup last = cleanups[--cleanup_count];
    last.release(last.object);
}

bool xr_run_within_memory(void (*work)(void *context), void *context)
{
    attempt *const outer = current;
    attempt inner = {.locks_held = xr_locks_held, .cleanup_count = cleanup_count};
    if (setjmp(inner.start) != 0) {
        current = outer;
        return false;
    }
    current = &inner;
    work(context);
    current = outer;
    return true;
}

const char *xr_program_name = "xr";

void xr_out_of_memory(void)
{
    while (cleanup_count > (current ? current->cleanup_count : 0))
        xr_pop_cleanup();
    if (current && current->locks_held == xr_locks_held)
        longjmp(current->start, 1);
    fprintf(stderr, "%s: out of memory\n", xr_program_name);
    _Exit(EXIT_FAILURE);
}
