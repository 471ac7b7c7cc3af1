#include "cli/order.h"

#include "cli/message.h"

#include <stdio.h>

enum { MOST_HELD = 4 << 20, MOST_WAITING = 8 << 20, MOST_MESSAGES = 64 << 10 };

static void erase_progress(xr_run *run)
{
    if (run->progress_shown)
        fputs("\r\033[K", stderr);
    run->progress_shown = false;
}

static void show_progress(xr_run *run, size_t done)
{
    if (done >= run->count) {
        erase_progress(run);
    } else if (run->shows_progress && time(NULL) > run->last_progress) {
        run->last_progress = time(NULL);
        run->progress_shown = true;
        fprintf(stderr, "\r%s: %zu of %zu files", run->tool->name, done, run->count);
    }
}

static void print(xr_run *run, xr_bytes out, xr_bytes messages)
{
    xr_output_write(&run->output, out);
    run->has_printed |= out.size > 0;
    /* The list of files that have been replaced must not be lost with a run that is killed. */
    if (messages.size > 0 || (out.size > 0 && run->tool->in_place))
        xr_output_flush(&run->output);
    if (messages.size > 0) {
        erase_progress(run);
        fwrite(messages.data, 1, messages.size, stderr);
    }
}

static void print_job(xr_job *job)
{
    print(job->run, xr_contents(job->out), xr_contents(&job->messages));
    job->out->size = job->messages.size = 0;
}

static bool has_turn(xr_job *job, bool wait)
{
    xr_run *const run = job->run;
    xr_lock(&run->lock);
    while (wait && run->turn != job->index)
        xr_wait(&run->turn_passed, &run->lock);
    const bool has = run->turn == job->index;
    xr_unlock(&run->lock);
    return has;
}

void xr_flush_job(xr_job *job)
{
    if (has_turn(job, false))
        print_job(job);
}

void xr_drain_in_turn(xr_buffer *out)
{
    xr_job *const job = out->owner;
    if (!has_turn(job, out->size >= MOST_HELD))
        return;
    print(job->run, xr_contents(out), (xr_bytes){0});
    out->size = 0;
    job->cannot_print = job->run->output.error_number != 0;
}

/* Called with the lock held. */
static bool leave_waiting(xr_job *job)
{
    xr_run *const run = job->run;
    xr_task *const task = &run->tasks[job->index];
    const size_t size = job->out->size + job->messages.size;
    if (run->left.size + size > MOST_WAITING || !xr_room(&run->left, size))
        return false;
    task->done = true;
    task->start = run->left.size;
    task->out_size = job->out->size;
    task->message_size = job->messages.size;
    xr_put(&run->left, job->out->data, job->out->size);
    xr_put(&run->left, job->messages.data, job->messages.size);
    job->out->size = job->messages.size = 0;
    run->waiting++;
    return true;
}

void xr_end_turn(xr_job *job)
{
    xr_run *const run = job->run;
    xr_lock(&run->lock);
    run->failed |= job->failed;
    if (run->turn != job->index && leave_waiting(job)) {
        xr_unlock(&run->lock);
        return;
    }
    while (run->turn != job->index)
        xr_wait(&run->turn_passed, &run->lock);
    print_job(job);
    for (run->turn++; run->turn < run->count && run->tasks[run->turn].done; run->turn++) {
        const xr_task *const task = &run->tasks[run->turn];
        const uint8_t *const out = run->left.data + task->start;
        print(run, (xr_bytes){out, task->out_size},
              (xr_bytes){out + task->out_size, task->message_size});
        run->waiting--;
    }
    show_progress(run, run->turn);
    if (run->output.error_number != 0)
        run->next = run->count;
    if (run->waiting == 0)
        run->left.size = 0;
    if (run->waiting == 0 && run->next == run->count)
        xr_buffer_free(&run->left);
    xr_wake_all(&run->turn_passed);
    xr_unlock(&run->lock);
}

static void say(xr_job *job, const char *format, va_list arguments) XR_PRINTF(2, 0);
static void say(xr_job *job, const char *format, va_list arguments)
{
    xr_put_message(&job->messages, job->tool, job->name, format, arguments);
    if (has_turn(job, job->messages.size > MOST_MESSAGES))
        print_job(job);
}

void xr_say(xr_job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(job, format, arguments);
    va_end(arguments);
}

void xr_say_warning(void *job, const char *message)
{
    xr_say(job, "%s", message);
}

void xr_complain(xr_job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(job, format, arguments);
    va_end(arguments);
    job->failed = true;
}

void xr_say_error(xr_job *job)
{
    if (xr_failed(&job->error))
        xr_complain(job, "%s", job->error.text);
    job->failed = true;
    xr_forget(&job->error);
}
