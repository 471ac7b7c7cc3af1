#include "cli/job.h"

#include "cli/message.h"

/* A job that holds more bytes than this waits for its turn to print. */
enum { MOST_HELD_OUTPUT = 4 << 20, MOST_HELD_MESSAGES = 64 << 10 };

void xr_flush_job(xr_job *job, bool wait)
{
    xr_print_in_turn(&job->run->printer, job->index, wait, job->out, &job->messages);
}

void xr_print_directly(xr_job *job, xr_buffer *text)
{
    xr_printer *const printer = &job->run->printer;
    xr_flush_job(job, true);
    xr_print_in_turn(printer, job->index, true, text, &job->messages);
    job->cannot_print = printer->output.error_number != 0;
}

size_t xr_thread_count(const xr_tool *tool)
{
    return xr_min(tool->jobs ? (size_t)tool->jobs : xr_processor_count(), XR_MOST_THREADS);
}

void xr_drain_job_output(xr_buffer *out)
{
    xr_job *const job = out->owner;
    xr_printer *const printer = &job->run->printer;
    if (xr_print_in_turn(printer, job->index, out->size >= MOST_HELD_OUTPUT, out, &(xr_buffer){0}))
        job->cannot_print = printer->output.error_number != 0;
}

XR_PRINTF(2, 0) static void say(xr_job *job, const char *format, va_list arguments)
{
    xr_put_message(&job->messages, job->tool, job->name, format, arguments);
    xr_flush_job(job, job->messages.size > MOST_HELD_MESSAGES);
}

void xr_say(xr_job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(job, format, arguments);
    va_end(arguments);
}

void xr_complain(xr_job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(job, format, arguments);
    va_end(arguments);
    job->failed = true;
}

void xr_say_warning(void *job, const char *message)
{
    xr_say(job, "%s", message);
}

void xr_say_count(xr_job *job, size_t count, const char *what)
{
    if (count > 0)
        xr_say(job, "%s: %zu", what, count);
}

void xr_report_failure(xr_job *job)
{
    if (xr_failed(&job->error))
        xr_say(job, "%s", job->error.text);
    job->failed = true;
    xr_clear_error(&job->error);
}

void xr_end_file(xr_job *job)
{
    if (job->result)
        xr_output_abandon(job->result);
    job->result = NULL;
    xr_arena_reset(job->arena);
}
