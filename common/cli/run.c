#include "base/memory.h"
#include "base/output.h"
#include "cli/guard.h"
#include "cli/message.h"
#include "cli/order.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

void xr_forget_file(xr_job *job)
{
    if (job->result)
        xr_output_abandon(job->result);
    job->result = NULL;
    xr_arena_reset(job->arena);
}

static void end_job(xr_job *job, bool had_memory)
{
    if (!had_memory) {
        xr_forget_file(job); /* which frees the memory that the message needs */
        job->name = job->path && strcmp(job->path, "-") != 0 ? job->path : NULL;
        xr_forget(&job->error);
        xr_complain(job, "out of memory");
    }
    xr_input_close(job->input);
    xr_end_turn(job);
    job->failed = false;
    xr_forget_file(job);
}

static bool take_task(xr_job *job)
{
    xr_run *const run = job->run;
    const bool must_end = run->held && xr_is_asked_to_end(run->held);
    xr_lock(&run->lock);
    if (must_end)
        run->next = run->count;
    job->index = run->next;
    run->next += run->next < run->count;
    xr_unlock(&run->lock);
    return job->index < run->count;
}

static void work_on_input(void *context)
{
    xr_job *const job = context;
    const xr_work *const work = job->run->work;
    const char *const failure = job->run->tasks[job->index].failure;
    if (failure ? !xr_fail(&job->error, "%s", failure) : !work->on_path(job))
        xr_say_error(job);
}

static void do_task(xr_job *job)
{
    const xr_work *const work = job->run->work;
    const xr_task *const task = &job->run->tasks[job->index];
    job->path = task->path;
    job->name = strcmp(task->path, "-") == 0 ? NULL : task->path;
    job->found = task->found;
    job->several = job->run->several;
    job->from_records = false;
    /* From reading a file to replacing it, no other edit may come between. */
    const xr_tool *const tool = job->tool;
    const bool edits = (tool->in_place || (tool->edits && tool->directory)) && !tool->dry_run &&
                       job->name && work->on_file;
    const int lock = edits ? xr_lock_file(job->path) : XR_NO_LOCK;
    const bool had_memory = xr_run_within_memory(work_on_input, job);
    xr_unlock_file(lock);
    end_job(job, had_memory);
}

static void with_job(xr_run *run, void (*act)(xr_job *job))
{
    xr_arena arena = {0};
    xr_input input = {0};
    xr_job job = {.tool = run->tool,
                  .context = run->work->context,
                  .arena = &arena,
                  .input = &input,
                  .run = run};
    xr_buffer out = {.drain = xr_drain_in_turn, .owner = &job};
    xr_encoder encoder = {.warn = xr_say_warning, .warn_context = &job}, input_encoder = encoder;
    job.out = &out;
    job.encoder = &encoder;
    job.input_encoder = &input_encoder;
    act(&job);
    xr_encoder_free(&encoder);
    xr_encoder_free(&input_encoder);
    xr_buffer_free(&out);
    xr_buffer_free(&job.messages);
    xr_input_free(&input);
    xr_arena_free(&arena);
}

static void do_tasks(xr_job *job)
{
    while (take_task(job))
        do_task(job);
}

static void finish_work(void *context)
{
    xr_job *const job = context;
    if (!job->run->work->finish(job))
        xr_say_error(job);
}

static void do_finish(xr_job *job)
{
    job->index = job->run->turn;
    end_job(job, xr_run_within_memory(finish_work, job));
}

static void thread_main(void *run)
{
    with_job(run, do_tasks);
}

static void run_threads(xr_run *run)
{
    size_t count = run->work->serial || run->has_streams ? 1 : run->count;
    if (count > 1)
        count = xr_min(count, run->tool->jobs ? (size_t)run->tool->jobs : xr_processor_count());
    xr_run_on_threads(count, thread_main, run);
}

static bool may_write_output(xr_run *run, xr_error *error)
{
    const xr_tool *const tool = run->tool;
    if (!tool->output)
        return true;
    if (!xr_spares_inputs(run, NULL, tool->output, error))
        return false;
    if (run->work->gathers && xr_is_read_by_option(tool, tool->output))
        return xr_fail_to_replace_option_file(error, tool->output);
    return !run->work->gathers || run->work->passes_files_on ||
           xr_spares_assets(tool, tool->output, "", error);
}

/* A signal waits until the files that are begun have been replaced and listed. With an input that
 * may never end, such as a pipe, there is one thread and it waits only during each replacement. */
static void run_edits(xr_run *run)
{
    const xr_held_signals held = xr_hold_signals();
    run->held = &held;
    run_threads(run);
    run->held = NULL;
    xr_output_flush(&run->output);
    xr_release_signals(&held);
}

static bool run_all(xr_run *run, xr_error *error)
{
    const xr_tool *const tool = run->tool;
    const bool to_file = run->work->gathers && tool->output;
    if (!xr_list_tasks(run))
        return xr_fail(error, "out of memory");
    if (run->count == 0 && !run->work->allows_nothing)
        return xr_fail(error,
                       "%s: there are no files in it that this tool reads; a folder is searched by "
                       "extension, so name any other file itself",
                       tool->operands.items[0]);
    if (!may_write_output(run, error))
        return false;
    if (!xr_output_open(&run->output, to_file ? run->tool->output : "-", error))
        return false;
    run->shows_progress =
        run->count > 1 && xr_is_terminal(STDERR_FILENO) && !xr_is_terminal(run->output.descriptor);
    run->last_progress = time(NULL) + 1;
    if (run->work->heading)
        xr_puts(&run->output.buffer, run->work->heading);
    /* An edit may be written over its input with -o too. */
    const int lock = tool->edits && tool->output ? xr_lock_file(tool->output) : XR_NO_LOCK;
    (tool->in_place && !run->has_streams ? run_edits : run_threads)(run);
    if (run->work->finish)
        with_job(run, do_finish);
    xr_unlock_file(lock);
    if (to_file && run->failed && !run->has_printed) {
        xr_output_abandon(&run->output);
        return false;
    }
    return xr_output_commit(&run->output, error) && !run->failed;
}

int xr_run_on_paths(xr_tool *tool, const xr_work *work)
{
    xr_arena results = {0};
    xr_run run = {.tool = tool,
                  .results = {&results, .is_exact = true},
                  .inputs.identities.arena = &results,
                  .work = work,
                  .lock = XR_NEW_MUTEX,
                  .turn_passed = XR_NEW_CONDITION};
    if (tool->operands.count == 0 && xr_is_terminal(STDIN_FILENO))
        xr_usage_error(tool, "no input: name a file, or `-` to read the terminal");
    signal(SIGPIPE, SIG_DFL); /* a parent may have left it ignored */
    signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an error, and the temporary file goes */
    xr_error error = {0};
    const bool done = run_all(&run, &error);
    if (xr_failed(&error))
        xr_print_message(tool, "%s", error.text);
    free(run.tasks);
    xr_arena_free(&results);
    xr_arena_free(&tool->arena);
    return done ? XR_EXIT_OK : XR_EXIT_BAD_INPUT;
}
