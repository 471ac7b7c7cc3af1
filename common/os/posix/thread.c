#include "os/thread.h"

#include <unistd.h>

enum { STACK_SIZE = 1 << 20 };

_Thread_local int32_t xr_locks_held;

void xr_lock(xr_mutex *mutex)
{
    pthread_mutex_lock(mutex);
    xr_locks_held++;
}

void xr_unlock(xr_mutex *mutex)
{
    xr_locks_held--;
    pthread_mutex_unlock(mutex);
}

void xr_wait(xr_condition *condition, xr_mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

void xr_wake_all(xr_condition *condition)
{
    pthread_cond_broadcast(condition);
}

size_t xr_processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}

typedef struct {
    void (*work)(void *context);
    void *context;
} task;

static void *run_task(void *argument)
{
    const task *const mine = argument;
    mine->work(mine->context);
    return NULL;
}

void xr_run_on_threads(size_t count, void (*work)(void *context), void *context)
{
    task shared = {work, context};
    pthread_t threads[XR_MOST_THREADS - 1];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    size_t started = 0;
    while (started + 1 < count && started + 1 < XR_MOST_THREADS &&
           pthread_create(&threads[started], &attributes, run_task, &shared) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(context);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
