#include "base/in_order.h"

#include "base/memory.h"
#include "os/process.h"
#include "os/thread.h"

/* Its address tells the threads apart. */
static _Thread_local const char thread_mark;

typedef struct {
    const xr_stages *stages;
    void *context;
    size_t slots;
    const char *caller; /* its thread_mark */
    xr_held_signals held;

    xr_mutex lock; /* for the rest */
    xr_condition changed;
    size_t begun, finished; /* counts of pieces */
    size_t threads;         /* that have started */
    bool is_beginning, has_no_more, is_given_up, lacked_memory;
    enum { UNDER_WAY, READY, FAILED } states[XR_MOST_SLOTS]; /* by slot */
} workshop;

typedef struct {
    workshop *shared;
    xr_piece piece;
    bool result;
} call;

static void call_begin(void *context)
{
    call *const own = context;
    own->result = own->shared->stages->begin(own->shared->context, own->piece);
}

static void call_work(void *context)
{
    call *const own = context;
    own->shared->stages->work(own->shared->context, own->piece);
    own->result = true;
}

static void call_finish(void *context)
{
    call *const own = context;
    own->result = own->shared->stages->finish(own->shared->context, own->piece.slot);
}

/* Runs a stage without the lock, and returns its result. That is false if memory runs out. */
static bool run_stage(workshop *shared, void (*stage)(void *context), xr_piece piece)
{
    call own = {shared, piece, false};
    xr_unlock(&shared->lock);
    const bool had_memory = xr_run_within_memory(stage, &own);
    xr_lock(&shared->lock);
    shared->lacked_memory |= !had_memory;
    return own.result;
}

static void make_piece(workshop *shared, size_t thread)
{
    const xr_piece piece = {shared->begun % shared->slots, thread};
    shared->is_beginning = true;
    shared->has_no_more = !run_stage(shared, call_begin, piece);
    shared->is_beginning = false;
    if (shared->has_no_more)
        return;
    shared->begun++;
    xr_wake_all(&shared->changed);
    const bool is_made = run_stage(shared, call_work, piece);
    shared->states[piece.slot] = is_made ? READY : FAILED;
}

static void finish_piece(workshop *shared)
{
    const xr_piece piece = {.slot = shared->finished % shared->slots};
    shared->is_given_up =
        shared->states[piece.slot] == FAILED || !run_stage(shared, call_finish, piece);
    shared->states[piece.slot] = UNDER_WAY;
    shared->finished++;
}

static bool may_begin(const workshop *shared, bool is_caller)
{
    const xr_stages *const stages = shared->stages;
    const size_t unfinished = shared->begun - shared->finished;
    if (shared->is_beginning || shared->has_no_more || unfinished == shared->slots)
        return false;
    if (is_caller && stages->may_wait)
        return unfinished == 0;
    return unfinished < shared->slots / stages->slots_per_thread || !stages->has_memory_to_spare ||
           stages->has_memory_to_spare(shared->context);
}

static void take_turns(void *context)
{
    workshop *const shared = context;
    const bool is_caller = shared->caller == &thread_mark;
    if (is_caller)
        xr_release_signals(&shared->held);
    xr_lock(&shared->lock);
    const size_t thread = shared->threads++;
    while (!shared->is_given_up && !(shared->has_no_more && shared->finished == shared->begun)) {
        if (is_caller && shared->states[shared->finished % shared->slots] != UNDER_WAY) {
            finish_piece(shared);
        } else if (may_begin(shared, is_caller)) {
            make_piece(shared, thread);
        } else {
            xr_wait(&shared->changed, &shared->lock);
            continue;
        }
        xr_wake_all(&shared->changed);
    }
    xr_unlock(&shared->lock);
}

bool xr_work_in_order(size_t threads, const xr_stages *stages, void *context)
{
    workshop shared = {stages,           context,           threads * stages->slots_per_thread,
                       &thread_mark,     xr_hold_signals(), XR_NEW_MUTEX,
                       XR_NEW_CONDITION, .begun = 0};
    xr_run_on_threads(threads + stages->may_wait, take_turns, &shared);
    return !shared.lacked_memory;
}
