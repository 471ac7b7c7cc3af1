#include "cli/order.h"
#include "formats/scene.h"

#include "base/path.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_THREADS = 64, THREAD_STACK = 1 << 20 };

typedef struct {
    xr_run *run;
    xr_buffer tasks;
} listing;

static bool has_usable_extension(const xr_tool *tool, const char *path)
{
    if (tool->format)
        return !tool->format->extensions[0] || xr_has_extension_of(tool->format, path);
    for (size_t i = 0; xr_format_at(i); i++)
        if (xr_has_extension_of(xr_format_at(i), path) &&
            (!tool->formats ||
             xr_word_index(tool->formats, xr_text_of(xr_format_at(i)->name)) >= 0))
            return true;
    return !tool->formats && xr_is_scene_file(path);
}

static void add_found(void *context, const char *path, const char *failure)
{
    listing *const list = context;
    const xr_work *const work = list->run->work;
    if (failure || (work->wants ? work->wants : has_usable_extension)(list->run->tool, path))
        xr_put(&list->tasks, &(xr_task){.path = path, .failure = failure, .found = true},
               sizeof(xr_task));
}

static bool list_tasks(xr_run *run)
{
    const xr_strings operands = run->tool->operands;
    listing list = {.run = run};
    run->several = operands.count > 1;
    for (size_t i = 0; i < xr_max(operands.count, 1); i++) {
        const char *const path = operands.count ? operands.items[i] : "-";
        if (strcmp(path, "-") != 0 && xr_is_folder(path)) {
            run->several = true;
            xr_walk(&run->tool->arena, path, add_found, &list);
        } else {
            xr_put(&list.tasks, &(xr_task){.path = path}, sizeof(xr_task));
        }
    }
    run->tasks = (void *)list.tasks.data;
    run->count = list.tasks.size / sizeof(xr_task);
    return !list.tasks.failed;
}

void xr_forget_file(xr_job *job)
{
    if (job->result)
        xr_output_abandon(job->result);
    job->result = NULL;
    xr_arena_reset(job->arena);
}

static void end_job(xr_job *job, bool done)
{
    if (job->out->failed && job->run->output.error_number == 0)
        done = xr_fail(&job->error, "out of memory");
    if (!done)
        xr_say_error(job);
    xr_input_close(job->input);
    xr_end_turn(job);
    job->out->failed = job->failed = false;
    xr_forget_file(job);
}

static bool take_task(xr_job *job)
{
    xr_run *const run = job->run;
    pthread_mutex_lock(&run->lock);
    job->index = run->next;
    run->next += run->next < run->count;
    pthread_mutex_unlock(&run->lock);
    return job->index < run->count;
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
    if (task->failure)
        end_job(job, xr_fail(&job->error, "%s", task->failure));
    else
        end_job(job, work->on_path ? work->on_path(job) : xr_each_file(job, work->on_file));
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

static void do_finish(xr_job *job)
{
    job->index = job->run->turn;
    end_job(job, job->run->work->finish(job));
}

static void *thread_main(void *run)
{
    with_job(run, do_tasks);
    return NULL;
}

static void run_threads(xr_run *run)
{
    size_t wanted = run->work->serial ? 1 : xr_min(run->count, MOST_THREADS);
    if (wanted > 1)
        wanted = xr_min(
            wanted, (size_t)(run->tool->jobs ? run->tool->jobs : sysconf(_SC_NPROCESSORS_ONLN)));
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    size_t started = 0;
    while (started + 1 < wanted &&
           pthread_create(&threads[started], &attributes, thread_main, run) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    thread_main(run);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

static bool would_replace_input(const xr_run *run)
{
    const char *const output = run->tool->output;
    if (!output || run->tool->edits || strcmp(output, "-") == 0 || xr_is_special(output) ||
        !xr_path_exists(output))
        return false;
    for (size_t i = 0; i < run->count; i++)
        if (xr_is_same_file(output, strcmp(run->tasks[i].path, "-") == 0 ? "/dev/stdin"
                                                                         : run->tasks[i].path))
            return true;
    return false;
}

static bool run_all(xr_run *run, xr_error *error)
{
    const bool to_file = run->work->gathers && run->tool->output;
    if (!list_tasks(run))
        return xr_fail(error, "out of memory");
    if (run->count == 0 && !run->work->allows_nothing)
        return xr_fail(error, "%s: no files that this tool reads", run->tool->operands.items[0]);
    if (would_replace_input(run))
        return xr_fail(error, "%s: the result would replace this input", run->tool->output);
    if (!xr_output_open(&run->output, to_file ? run->tool->output : "-", error))
        return false;
    run->shows_progress =
        run->count > 1 && xr_is_terminal(STDERR_FILENO) && !xr_is_terminal(run->output.descriptor);
    run->last_progress = time(NULL) + 1;
    if (run->work->heading)
        xr_puts(&run->output.buffer, run->work->heading);
    run_threads(run);
    if (run->work->finish)
        with_job(run, do_finish);
    if (to_file && run->failed && !run->has_printed) {
        xr_output_abandon(&run->output);
        return false;
    }
    return xr_output_commit(&run->output, error) && !run->failed;
}

int xr_run_tool(xr_tool *tool, const xr_work *work)
{
    xr_arena results = {0};
    xr_run run = {.tool = tool,
                  .results.arena = &results,
                  .work = work,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .turn_passed = PTHREAD_COND_INITIALIZER};
    if (tool->operands.count == 0 && xr_is_terminal(STDIN_FILENO))
        xr_usage_error(tool, "no input: name a file, or `-` to read the terminal");
    signal(SIGPIPE, SIG_DFL); /* a parent may have left it ignored */
    signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an error, and the temporary file goes */
    xr_error error = {0};
    const bool done = run_all(&run, &error);
    if (xr_failed(&error))
        fprintf(stderr, "%s: %s\n", tool->name, error.text);
    free(run.tasks);
    xr_arena_free(&results);
    xr_arena_free(&tool->arena);
    return done ? XR_EXIT_OK : XR_EXIT_BAD_INPUT;
}
