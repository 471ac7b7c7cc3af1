#include "cli/run.h"

#include "base/memory.h"
#include "cli/guard.h"
#include "cli/inputs.h"
#include "cli/message.h"

#include <stdatomic.h>
#include <stdio.h>

typedef struct {
    xr_run run;
    const xr_work *work;
    bool (*each_file)(xr_job *job, xr_file_action *on_file); /* NULL in xr_run_on_paths */
    bool holds_signals;
    xr_held_signals held;
    atomic_size_t next; /* the first input that no thread has taken */
    atomic_bool stopped, failed, lacked_memory;
} loop;

/* One thread's job, and the memory that it reuses from input to input. */
typedef struct {
    loop *loop;
    xr_job job;
    xr_arena arena;
    xr_input input;
    xr_buffer out;
    xr_encoder encoder, input_encoder;
} worker;

static bool must_skip_finish(const loop *all)
{
    return all->lacked_memory && all->work->finish && !all->work->always_finishes;
}

/* Every job starts afresh, since one that ran out of memory may have left any member changed. */
static void start_job(worker *self, size_t index)
{
    xr_run *const run = &self->loop->run;
    self->job = (xr_job){.tool = run->tool,
                         .context = self->loop->work->context,
                         .index = index,
                         .arena = &self->arena,
                         .out = &self->out,
                         .encoder = &self->encoder,
                         .input = &self->input,
                         .run = run,
                         .input_encoder = &self->input_encoder};
    self->out.drain = xr_drain_job_output;
    self->out.owner = self->encoder.warn_context = self->input_encoder.warn_context = &self->job;
    self->encoder.warn = self->input_encoder.warn = xr_say_warning;
}

static void free_working_memory(worker *self)
{
    xr_end_file(&self->job);
    xr_encoder_free(&self->encoder);
    xr_encoder_free(&self->input_encoder);
    self->encoder = self->input_encoder = (xr_encoder){0};
    xr_input_free(&self->input);
    xr_arena_free(&self->arena);
}

static void drop_unfinished_line(xr_buffer *text)
{
    while (text->size > 0 && text->data[text->size - 1] != '\n')
        text->size--;
}

/* This allocates nothing. Whole lines are still printed, as they may list replaced files. */
static void report_lack_of_memory(worker *self)
{
    xr_job *const job = &self->job;
    char name[XR_PATH_SIZE] = ""; /* a copy, since the name may be in the arena */
    if (job->name)
        snprintf(name, sizeof name, "%s: ", job->name);
    free_working_memory(self);
    drop_unfinished_line(job->out);
    drop_unfinished_line(&job->messages);
    job->failed = true;
    self->loop->lacked_memory = true;
    xr_flush_job(job, true);
    xr_output_flush(&job->run->printer.output);
    xr_print_message(job->tool, "%sout of memory%s", name,
                     job->from_records ? "; the rest of the records are not read" : "");
}

static void end_job(worker *self, bool had_memory)
{
    xr_job *const job = &self->job;
    if (!had_memory)
        report_lack_of_memory(self);
    xr_input_close(job->input);
    if (job->failed)
        self->loop->failed = true;
    if (!xr_end_turn(&job->run->printer, job->index, job->out, &job->messages) ||
        must_skip_finish(self->loop))
        self->loop->stopped = true;
    xr_buffer_free(&job->messages);
    xr_end_file(job);
}

static void work_on_input(void *context)
{
    worker *const self = context;
    xr_job *const job = &self->job;
    const xr_work *const work = self->loop->work;
    const char *const failure = job->run->tasks.items[job->index].failure;
    const bool done = failure         ? xr_fail(&job->error, "%s", failure)
                      : work->on_file ? self->loop->each_file(job, work->on_file)
                                      : work->on_path(job);
    if (!done)
        xr_report_failure(job);
}

static void do_task(worker *self, size_t index)
{
    start_job(self, index);
    xr_job *const job = &self->job;
    const xr_task *const task = &job->run->tasks.items[index];
    job->path = task->archived ? task->archived->path : task->path;
    job->name = strcmp(job->path, "-") == 0 ? NULL : job->path;
    job->archive = task->archive;
    job->found = task->found;
    job->several = job->run->tasks.several;
    /* No other program's edit may come between reading a file and replacing it. */
    const xr_tool *const tool = job->tool;
    const bool may_replace = (tool->in_place || (tool->edits && tool->directory)) &&
                             !tool->dry_run && job->name && !job->archive &&
                             self->loop->work->on_file;
    const int lock = may_replace ? xr_lock_file(job->path) : XR_NO_LOCK;
    const bool had_memory = xr_run_within_memory(work_on_input, self);
    xr_release_lock(lock);
    end_job(self, had_memory);
}

static void do_tasks(void *context)
{
    loop *const all = context;
    worker self = {.loop = all, .job.arena = &self.arena};
    while (!all->stopped && !(all->holds_signals && xr_is_asked_to_end(&all->held))) {
        const size_t index = all->next++;
        if (index >= all->run.tasks.count)
            break;
        do_task(&self, index);
    }
    free_working_memory(&self);
    xr_buffer_free(&self.out);
}

static void call_finish(void *context)
{
    worker *const self = context;
    if (!self->loop->work->finish(&self->job))
        xr_report_failure(&self->job);
}

static void do_finish(loop *all)
{
    worker self = {.loop = all};
    start_job(&self, all->run.printer.turn);
    end_job(&self, xr_run_within_memory(call_finish, &self));
    free_working_memory(&self);
    xr_buffer_free(&self.out);
}

/* With -i, Ctrl-C waits until the files that are begun have been replaced and listed. A pipe may
 * never end, so with such an input there is one thread. For that and for other serial work, whose
 * one input may be a whole game, it waits only for each replacement. */
static void run_threads(loop *all)
{
    xr_run *const run = &all->run;
    const bool is_serial = all->work->serial || run->tasks.has_streams;
    size_t count = is_serial ? 1 : run->tasks.count;
    if (count > 1)
        count = xr_min(count, xr_thread_count(run->tool));
    all->holds_signals = run->tool->in_place && !is_serial;
    if (all->holds_signals)
        all->held = xr_hold_signals();
    xr_run_on_threads(count, do_tasks, all);
    if (all->holds_signals)
        xr_release_signals(&all->held);
}

static bool check_output(loop *all, xr_error *error)
{
    const xr_tool *const tool = all->run.tool;
    if (!xr_check_not_an_input(&all->run, NULL, tool->output, error))
        return false;
    if (!all->work->gathers)
        return true; /* the jobs check their own results */
    return xr_check_not_an_option_file(tool, tool->output, error) &&
           (all->work->passes_files_on ||
            xr_check_not_another_asset(tool, tool->output, "", error));
}

static bool run_all(loop *all, xr_tool *tool, xr_error *error)
{
    const xr_work *const work = all->work;
    const xr_tasks *const tasks = &all->run.tasks;
    xr_printer *const printer = &all->run.printer;
    const bool to_file = work->gathers && tool->output;
    if (tasks->count == 0 && !work->accepts_empty_folder)
        return xr_fail(error,
                       "%s: there are no files in it that this tool reads; a folder is searched by "
                       "file name, so name any other file itself",
                       tool->operands.items[0]);
    if ((tool->output && !check_output(all, error)) ||
        !xr_open_printer(printer, tool, tasks->count, to_file ? tool->output : "-", error))
        return false;
    if (work->heading)
        xr_puts(&printer->output.buffer, work->heading);
    /* An edit may be written over its input with -o too. */
    const int lock = tool->edits && tool->output ? xr_lock_file(tool->output) : XR_NO_LOCK;
    run_threads(all);
    if (work->finish && !must_skip_finish(all))
        do_finish(all);
    xr_release_lock(lock);
    const bool is_cut_short = all->lacked_memory && xr_output_is_file(&printer->output);
    if (is_cut_short)
        xr_fail(error, "%s is not written, since it would be incomplete", tool->output);
    if (is_cut_short || (to_file && all->failed && !printer->has_printed)) {
        xr_output_abandon(&printer->output);
        return false;
    }
    return xr_output_commit(&printer->output, error) && !all->failed;
}

static int run_loop(xr_tool *tool, loop *all)
{
    if (tool->operands.count == 0 && xr_is_terminal(XR_STDIN))
        xr_usage_error(tool, "no input: name a file, or `-` to read the terminal");
    xr_set_up_signals();
    xr_arena guard_memory = {0};
    all->run = (xr_run){.tool = tool,
                        .lock = XR_NEW_MUTEX,
                        .result_paths = {&guard_memory, .is_exact = true},
                        .input_files.identities.arena = &guard_memory};
    const xr_work *const work = all->work;
    const bool reads_archived = work->on_file || work->reads_archived;
    all->run.tasks =
        xr_list_inputs(tool, (xr_input_rules){work->wants, reads_archived,
                                              reads_archived && !work->takes_archive_whole});
    if (tool->in_place || (tool->edits && tool->dry_run && !work->finish))
        xr_drop_repeated_inputs(&all->run.tasks, &tool->arena);
    xr_error error = {0};
    const bool done = run_all(all, tool, &error);
    if (xr_failed(&error))
        xr_print_message(tool, "%s", error.text);
    xr_buffer_free(&all->run.printer.parked_bytes);
    xr_close_inputs(&all->run.tasks);
    xr_arena_free(&guard_memory);
    xr_arena_free(&tool->arena);
    return done ? XR_EXIT_OK : XR_EXIT_BAD_INPUT;
}

int xr_run_tool(xr_tool *tool, const xr_work *work)
{
    return run_loop(tool, &(loop){.work = work, .each_file = xr_each_file});
}

int xr_run_on_paths(xr_tool *tool, const xr_work *work)
{
    return run_loop(tool, &(loop){.work = work});
}
