/* Starting and ending a run, its scripts and its messages. */
#include "machine.h"

#include "cli/message.h"

#include <inttypes.h>

symbol *predefined(machine *vm, const char *name)
{
    return symbol_named(&vm->host.heap, &vm->symbols, xr_text_of(name), &vm->error);
}

bool start_machine(machine *vm)
{
    vm->host.limits = vm->limits;
    vm->host.warn = say;
    vm->host.context = vm;
    for (size_t i = 0; i < XR_SCENE_LIMITS; i++) {
        symbol *const name = predefined(vm, xr_scene_limits[i].name);
        if (!name)
            return false;
        name->is_global = true;
        name->global = number_value(vm->limits[i]);
        name->limit = &vm->limits[i];
    }
    return name_builtins(vm) && name_fields(vm);
}

static void free_symbol(void *entry)
{
    symbol *const name = entry;
    xr_scene_drop(&name->global);
    release_program(name->program);
}

void free_machine(machine *vm)
{
    xr_scene_clear_index(&vm->symbols, free_symbol);
    xr_scene_free(vm->scene);
    xr_confined_close(&vm->files);
}

void say(void *vm, const char *message)
{
    fflush(((machine *)vm)->printed);
    /* A message that ends in a mark under its place has several lines, and is harmless already. */
    if (message[0] && message[strlen(message) - 1] == '^')
        fprintf(stderr, "xr-scene-run: %s\n", message);
    else
        xr_print_message(&(xr_tool){.name = "xr-scene-run"}, "%s", message);
}

void report(machine *vm, const char *at)
{
    vm->stopped |= vm->host.heap.failed;
    if (++vm->errors <= MOST_MESSAGES || vm->stopped) {
        xr_error placed = {0};
        if (xr_failed(&vm->detail))
            say(vm, vm->detail.text);
        if (at)
            xr_scene_fail_at(&placed, vm->script->start, xr_scene_view(vm->script->text),
                             vm->error_at ? vm->error_at : at, vm->error.text);
        say(vm, at ? placed.text : vm->error.text);
    } else if (vm->errors == MOST_MESSAGES + 1) {
        say(vm, "more errors are not shown");
    }
    xr_forget(&vm->error);
    xr_forget(&vm->detail);
    vm->error_at = NULL;
}

bool stop(machine *vm)
{
    vm->stopped = true;
    return false;
}

bool out_of_steps(machine *vm)
{
    xr_fail(&vm->error, "more steps than the limit of %" PRIu64 "; --max-steps changes it",
            vm->most_steps);
    return stop(vm);
}

bool spend(machine *vm, uint64_t work)
{
    vm->host.heap.work += work;
    return vm->steps + vm->host.heap.work / WORK_PER_STEP <= vm->most_steps || out_of_steps(vm);
}

/* A script sees the globals, but no definition of the one that runs it. */
static void run_program(machine *vm, program *script)
{
    program *const caller = vm->script;
    scope *const resumed = vm->scope;
    script->holders++;
    vm->script = script;
    vm->scope = NULL;
    if (!caller)
        vm->host.heap.work = 0; /* loading what the user named takes no steps */
    execute(vm, script->root);
    vm->scope = resumed;
    vm->script = caller;
    release_program(script);
}

static void reject_script(machine *vm)
{
    stop(vm);
    report(vm, NULL);
}

void run_text(machine *vm, xr_text text, const char *file)
{
    const xr_scene_place start = {.file = xr_text_of(file)};
    xr_scene_text lines = {0};
    program *script = NULL;
    if (xr_scene_is_utf16(text))
        xr_fail(&vm->error, "%s: the text is UTF-16; save it as UTF-8", file);
    else if (xr_scene_append_lines(&vm->host.heap, &lines, xr_skip_bom(text), false, &vm->error))
        script = parse_program(&vm->host.heap, &vm->symbols, lines, start, &vm->error);
    if (!xr_scene_is_utf16(text))
        xr_scene_check_encoding(&vm->host, xr_skip_bom(text), file);
    if (script)
        run_program(vm, script);
    else
        reject_script(vm);
    release_program(script);
    xr_scene_drop_text(&lines);
}

void run_stored(machine *vm, const item *script)
{
    xr_heap *const heap = &vm->host.heap;
    symbol *const name = symbol_named(heap, &vm->symbols, xr_scene_name(script), &vm->error);
    if (name && (!name->program || name->program->text.chars != script->text.chars ||
                 name->program->text.size != script->text.size)) {
        release_program(name->program);
        name->program =
            parse_program(heap, &vm->symbols, script->text, xr_scene_place_of(script), &vm->error);
    }
    if (name && name->program)
        run_program(vm, name->program);
    else
        reject_script(vm);
}
