#include "parallel.h"

#include "base/in_order.h"
#include "base/memory.h"
#include "record/print.h"

/* A smaller file is printed while other threads work on the files after it. */
enum { SMALLEST_SHARED_FILE = 2 << 20 };
/* With more threads than this, writing is the limit, and their buffers would only take memory. */
enum { MOST_THREADS = 12, SLOTS_PER_THREAD = 3 };
_Static_assert(XR_MOST_SLOTS >= MOST_THREADS * SLOTS_PER_THREAD, "each thread has its slots");

typedef struct {
    xr_tree_part part;
    xr_buffer text;
} printed_part;

typedef struct {
    xr_job *job;
    const char *name;
    xr_tree_part last;
    printed_part *parts; /* by slot */
} printing;

static bool choose_part(void *context, xr_piece piece)
{
    printing *const all = context;
    const bool is_found = xr_find_next_part(&all->last);
    all->parts[piece.slot].part = all->last;
    return is_found;
}

static void make_text(void *context, xr_piece piece)
{
    const printing *const all = context;
    xr_print_part(&all->parts[piece.slot].text, &all->parts[piece.slot].part, all->name);
}

static bool print_text(void *context, size_t slot)
{
    const printing *const all = context;
    xr_print_directly(all->job, &all->parts[slot].text);
    return !all->job->cannot_print;
}

bool print_on_all_threads(xr_job *job, const xr_file *file, const char *name)
{
    static const xr_stages stages = {choose_part, make_text, print_text, SLOTS_PER_THREAD,
                                     .may_wait = false};
    const size_t threads = file->bytes.size < SMALLEST_SHARED_FILE
                               ? 1
                               : xr_min(xr_thread_count(job->tool), MOST_THREADS);
    if (threads == 1)
        return false;
    printing all = {job,
                    name,
                    {.root = file->tree.root},
                    XR_NEW(job->arena, printed_part, threads * SLOTS_PER_THREAD)};
    xr_flush_job(job, true);
    const bool had_memory = xr_work_in_order(threads, &stages, &all);
    for (size_t i = 0; i < threads * SLOTS_PER_THREAD; i++)
        xr_buffer_free(&all.parts[i].text);
    if (!had_memory)
        xr_out_of_memory();
    return true;
}
