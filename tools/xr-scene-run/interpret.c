/* Starts and ends the machine, and parses and runs whole scripts. interpret.h lists the parts that
 * run their statements. */
#include "interpret.h"

/* One warning is enough, since a loop may make and run any number of scripts. */
static void warn_of_slip(machine *vm, const program *script)
{
    if (!script->slip_at || vm->has_warned)
        return;
    xr_error placed = {0};
    xr_scene_fail_at(&placed, script->start, xr_scene_view(script->text), script->slip_at,
                     script->slip);
    say(vm, placed.text);
    vm->has_warned = true;
}

/* A script sees the global variables, but not the definitions of the script that calls it. */
static void run_program(machine *vm, program *script)
{
    program *const caller = vm->script;
    scope *const resumed = vm->scope;
    warn_of_slip(vm, script);
    script->references++;
    vm->script = script;
    vm->scope = NULL;
    if (!caller)
        vm->host.heap.work = 0; /* loading the scene and the script costs no steps */
    execute(vm, script->root);
    vm->scope = resumed;
    vm->script = caller;
    release_program(script);
}

void run_text(machine *vm, xr_text text, const char *file)
{
    const xr_scene_location start = {.file = xr_text_of(file)};
    xr_scene_text lines = {0};
    program *script = NULL;
    if (xr_scene_check_encoding(&vm->host, xr_skip_bom(text), start.file, &vm->error) &&
        xr_scene_append_lines(&vm->host.heap, &lines, xr_skip_bom(text), false, &vm->error))
        script = parse_program(&vm->host.heap, &vm->symbols, lines, start, &vm->error);
    if (script)
        run_program(vm, script);
    else
        report(vm, NULL);
    release_program(script);
    xr_scene_drop_text(&lines);
}

void run_stored(machine *vm, const entity *script)
{
    xr_heap *const heap = &vm->host.heap;
    symbol *const name = symbol_named(heap, &vm->symbols, xr_scene_name(script), &vm->error);
    if (name && (!name->program || name->program->text.chars != script->text.chars ||
                 name->program->text.size != script->text.size)) {
        release_program(name->program);
        name->program = parse_program(heap, &vm->symbols, script->text,
                                      xr_scene_location_of(script), &vm->error);
    }
    if (name && name->program)
        run_program(vm, name->program);
    else
        report(vm, NULL);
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
    return register_builtins(vm) && register_fields(vm);
}

static void free_symbol(void *entry)
{
    symbol *const name = entry;
    xr_scene_drop_value(&name->global);
    release_program(name->program);
}

void free_machine(machine *vm)
{
    xr_scene_clear_index(&vm->symbols, free_symbol);
    xr_scene_free(vm->scene);
    xr_confined_close(&vm->files);
}
