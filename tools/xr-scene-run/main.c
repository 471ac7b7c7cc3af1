/* xr-scene-run loads an AbTim scene, runs scripts on it, and can write the changed scene. This file
 * has the command line; machine.h introduces the interpreter. */
#include "base/path.h"
#include "cli/result.h"
#include "machine.h"

#include <math.h>

enum { USUAL_STEPS = 10000000 };

/* One -e, --file or --script option. They are run in the order given. */
typedef struct {
    const char *option, *text;
} request;

typedef struct {
    xr_tool tool;
    machine vm;
    request *requests;
    size_t count;
    bool empty;
} settings;

static void take_request(void *context, const char *option, const char *text)
{
    settings *const run = context;
    run->requests[run->count++] = (request){option, text};
}

static void take_limit(void *context, const char *option, const char *text)
{
    settings *const run = context;
    xr_text rest = xr_text_of(text);
    const xr_text name = xr_next_piece(&rest, '=');
    for (size_t i = 0; i < XR_SCENE_LIMITS; i++)
        if (xr_is_any_case(name, xr_scene_limits[i].name) && rest.size > 0 &&
            xr_scene_parse_number(rest, &run->vm.limits[i]) && isfinite(run->vm.limits[i]))
            return;
    xr_usage_error(
        &run->tool,
        "--%s takes a limit of xr-scene(5) and a number, such as MaxKolVerInEle=1000, not `%s`",
        option, text);
}

static void run_request(machine *vm, xr_arena *arena, request wanted)
{
    const entity *script = NULL;
    xr_bytes bytes = {0};
    if (strcmp(wanted.option, "eval") == 0) {
        run_text(vm, xr_text_of(wanted.text), "-e");
    } else if (strcmp(wanted.option, "file") == 0) {
        if (xr_read_file(arena, wanted.text, &bytes, &vm->error))
            run_text(vm, (xr_text){(const char *)bytes.data, bytes.size}, wanted.text);
    } else if ((script = xr_scene_find(&vm->scene->root, XR_SCENE_SCRIPT,
                                       xr_scene_trim(xr_text_of(wanted.text))))) {
        run_stored(vm, script);
    } else {
        xr_fail(&vm->error,
                "the scene has no script `%s`; xr-dump -k name -p scripts lists those that it has",
                wanted.text);
    }
    if (xr_failed(&vm->error))
        report(vm, NULL);
}

/* Runs the scripts that the scene has at the start, except any that an earlier one deletes. */
static void run_all_stored(machine *vm, xr_job *job)
{
    const xr_scene_list list = xr_scene_children(&vm->scene->root, XR_SCENE_SCRIPT);
    value *const scripts = XR_NEW(job->arena, value, list.count), *next = scripts;
    for (entity *each = list.first; each; each = each->next)
        *next++ = reference_to(each);
    for (size_t i = 0; i < list.count; i++) {
        if (!vm->stopped && target_of(&scripts[i]))
            run_stored(vm, scripts[i].entity);
        xr_scene_drop_value(&scripts[i]);
    }
}

static bool write_scene(machine *vm, xr_job *job)
{
    xr_buffer text = {0};
    if (vm->scene->had_comments && job->name && xr_is_same_file(job->name, job->tool->output))
        xr_say(job, "warning: its // comments are not kept; put notes in the remark, in quotes");
    xr_buffer *const out = xr_scene_write(vm->scene, NULL, &text, &job->error)
                               ? xr_open_result(job, job->tool->output, false)
                               : NULL;
    if (out)
        xr_put(out, text.data, text.size);
    xr_buffer_free(&text);
    return out && xr_close_result(job);
}

static bool run_scene(xr_job *job, xr_bytes bytes)
{
    settings *const run = job->context;
    machine *const vm = &run->vm;
    const char *const name = job->name ? job->name : "standard input";
    vm->scene_file = job->name;
    if (!xr_confined_open(&vm->files, vm->folder, &vm->error) || !start_machine(vm) ||
        !(vm->scene = xr_scene_load(&vm->host, bytes, name, &vm->error))) {
        report(vm, NULL);
        return false;
    }
    for (size_t i = 0; i < run->count && !vm->stopped; i++)
        run_request(vm, job->arena, run->requests[i]);
    if (run->count == 0)
        run_all_stored(vm, job);
    if (fflush(vm->printed) != 0 || (ferror(vm->printed) && vm->errors == 0))
        return xr_fail(&job->error, "what was printed could not be written");
    if (vm->errors > 0 && job->tool->output)
        say(vm, "the run has failed, so the scene is not written");
    return vm->errors == 0 && (!job->tool->output || write_scene(vm, job));
}

static bool run_file(xr_job *job, xr_file *file)
{
    const bool is_scene = xr_has_format(file, "scene");
    const xr_text text = {(const char *)file->bytes.data, file->bytes.size};
    if (job->several)
        return xr_fail(&job->error,
                       "the records hold more than one file; dump one scene at a time");
    if (!is_scene && text.size > 0 && memchr(text.data, '\0', text.size) &&
        !xr_scene_is_utf16(text))
        return xr_fail(
            &job->error,
            "it is not text, so it cannot be a scene; name a .txt file of the AbTim editor");
    /* Empty input most likely means that an earlier tool in the pipe has failed. */
    if (text.size == 0 && !job->name && job->tool->output)
        return xr_fail(&job->error, "the input is empty; --empty starts from an empty scene");
    return run_scene(job, file->bytes);
}

static bool run_input(xr_job *job)
{
    const settings *const run = job->context;
    return run->empty ? run_scene(job, (xr_bytes){0}) : xr_each_file(job, run_file);
}

static void check_inputs(settings *run)
{
    static const char *no_file[] = {"-"};
    xr_strings *const operands = &run->tool.operands;
    const char *const scene = operands->count ? operands->items[0] : "-";
    if (operands->count > !run->empty)
        xr_usage_error(&run->tool, run->empty ? "--empty takes no scene; leave out one of the two"
                                              : "name only one scene");
    if (strcmp(scene, "-") != 0 && xr_is_folder(scene))
        xr_usage_error(&run->tool, "%s is a folder; name one scene", scene);
    for (const request *each = run->requests; each < run->requests + run->count; each++)
        if (!run->empty && strcmp(each->option, "file") == 0 && strcmp(each->text, "-") == 0 &&
            strcmp(scene, "-") == 0)
            xr_usage_error(&run->tool, "standard input cannot be both the script and the scene; "
                                       "name a file for one of them");
    if (run->empty)
        *operands = (xr_strings){no_file, 1};
}

int main(int argc, char **argv)
{
    settings run = {
        .tool = {.name = "xr-scene-run",
                 .formats = {{&xr_scene_format, &xr_chunks_format, &xr_raw_format}},
                 .edits = true,
                 .usage = "[-e CODE]... [--file SCRIPT]... [--script NAME]... [-o FILE] [-C DIR] "
                          "[--empty | SCENE]",
                 .summary =
                     "Load an AbTim scene and run scripts on it; by default, those that it stores.",
                 .example =
                     "xr-scene-run -e 'door.X:=door.X+10 PRINT(door.LOC)' -o moved.txt room.txt"},
        .vm = {.folder = "."},
    };
    int64_t steps = USUAL_STEPS, mebibytes = XR_SCENE_MEMORY >> 20;
    const xr_option table[] = {
        {'e', "eval", "CODE", "run this script", .take = take_request, .context = &run},
        {0, "file", "SCRIPT", "run the script in this file", .take = take_request, .context = &run},
        {0, "script", "NAME", "run this stored script", .take = take_request, .context = &run},
        {0, "empty", NULL, "start from an empty scene", .flag = &run.empty},
        {'o', "output", "FILE", "write the resulting scene to FILE", .text = &run.tool.output},
        {'C', "directory", "DIR", "let scripts save and load files only under DIR",
         .text = &run.vm.folder},
        {0, "force", NULL, "let Sav_ replace existing files", .flag = &run.vm.files.force},
        {0, "max-steps", "N", "stop after N steps (default: 10000000)", .number = &steps},
        {0, "max-memory", "MIB", "stop past so many MiB (default: 512)", .number = &mebibytes},
        {0, "limit", "NAME=N", "change one of the editor's limits", .take = take_limit,
         .context = &run},
        {0},
    };
    for (size_t i = 0; i < XR_SCENE_LIMITS; i++)
        run.vm.limits[i] = xr_scene_limits[i].usual;
    run.vm.tool = &run.tool;
    run.requests = XR_NEW(&run.tool.arena, request, (size_t)argc);
    xr_parse_options(&run.tool, table, argc, argv);
    check_inputs(&run);
    run.vm.most_steps = (uint64_t)steps;
    run.vm.host.heap.limit =
        (uint64_t)mebibytes < SIZE_MAX >> 21 ? (size_t)mebibytes << 20 : SIZE_MAX / 2;
    const bool scene_takes_stdout = run.tool.output && strcmp(run.tool.output, "-") == 0;
    run.vm.printed = scene_takes_stdout ? stderr : stdout;
    run.vm.prints_to_terminal = xr_is_terminal(scene_takes_stdout ? XR_STDERR : XR_STDOUT);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    const int status = xr_run_tool(&run.tool, &(xr_work){.on_path = run_input, .context = &run});
    free_machine(&run.vm);
    return status;
}
