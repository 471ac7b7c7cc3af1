#include "os/thread.h"

#include "native.h"

enum { STACK_SIZE = 1 << 21 };

_Static_assert(sizeof(xr_mutex) == sizeof(SRWLOCK), "an xr_mutex holds an SRWLOCK");

_Thread_local int32_t xr_locks_held;

void xr_lock(xr_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
    xr_locks_held++;
}

void xr_unlock(xr_mutex *mutex)
{
    xr_locks_held--;
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void xr_wait(xr_condition *condition, xr_mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void xr_wake_all(xr_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

size_t xr_processor_count(void)
{
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return machine.dwNumberOfProcessors;
}

typedef struct {
    void (*work)(void *context);
    void *context;
} task;

static DWORD WINAPI run_task(void *argument)
{
    const task *const mine = argument;
    mine->work(mine->context);
    return 0;
}

void xr_run_on_threads(size_t count, void (*work)(void *context), void *context)
{
    task shared = {work, context};
    HANDLE threads[XR_MOST_THREADS - 1];
    size_t started = 0;
    while (started + 1 < count && started + 1 < XR_MOST_THREADS &&
           (threads[started] = CreateThread(NULL, STACK_SIZE, run_task, &shared,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL)))
        started++;
    work(context);
    while (started > 0) {
        WaitForSingleObject(threads[--started], INFINITE);
        CloseHandle(threads[started]);
    }
}
