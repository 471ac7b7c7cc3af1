/* This keeps the state of a run: its errors, its count of steps, and its local names. */
#include "machine.h"

#include "cli/message.h"

#include <inttypes.h>
#include <stdarg.h>

symbol *predefined(machine *vm, const char *name)
{
    return symbol_named(&vm->host.heap, &vm->symbols, xr_text_of(name), &vm->error);
}

void say(void *vm, const char *message)
{
    fflush(((machine *)vm)->printed);
    /* A message that ends in ^ has several lines, and its control characters are already
     * replaced. */
    if (message[0] && message[strlen(message) - 1] == '^') {
        const char *const pieces[] = {"xr-scene-run: ", message, "\n"};
        for (size_t i = 0; i < XR_COUNT(pieces); i++)
            xr_os_write(XR_STDERR, pieces[i], strlen(pieces[i]));
    } else {
        xr_print_message(&(xr_tool){.name = "xr-scene-run"}, "%s", message);
    }
}

void report(machine *vm, const char *at)
{
    vm->stopped |= vm->host.heap.failed || !at;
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
    xr_clear_error(&vm->error);
    xr_clear_error(&vm->detail);
    vm->error_at = NULL;
}

bool stop(machine *vm, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!xr_failed(&vm->error))
        vsnprintf(vm->error.text, sizeof vm->error.text, format, arguments);
    va_end(arguments);
    vm->stopped = true;
    return false;
}

bool out_of_steps(machine *vm)
{
    return stop(vm,
                "the script takes more steps than the limit of %" PRIu64 "; --max-steps changes it",
                vm->most_steps);
}

bool spend(machine *vm, uint64_t work)
{
    vm->host.heap.work += work;
    return vm->steps + vm->host.heap.work / WORK_PER_STEP <= vm->most_steps || out_of_steps(vm);
}

/* A local name is a definition or a parameter. None outlives its block, so each symbol has a stack
 * of bindings. */

void enter_scope(machine *vm, scope *inner, scope *outer)
{
    *inner = (scope){.outer = outer, .level = vm->scopes++};
    vm->scope = inner;
}

binding *free_binding(binding *old)
{
    binding *const older = old->older;
    xr_scene_drop_value(&old->value);
    xr_heap_free(old);
    return older;
}

void leave_scope(machine *vm, scope *resumed)
{
    for (binding *each = vm->scope->newest; each; each = free_binding(each))
        each->symbol->binding = each->shadowed;
    vm->scope = resumed;
    vm->scopes--;
}

/* The stack also holds the callers' bindings, which are not visible and are skipped. */
binding *visible_binding(machine *vm, const symbol *name)
{
    const scope *around = vm->scope;
    for (binding *each = name->binding; each; each = each->shadowed) {
        for (; around && around->level > each->scope->level; around = around->outer)
            vm->host.heap.work += LINK_WORK;
        if (around == each->scope)
            return each;
        vm->host.heap.work += LINK_WORK;
    }
    return NULL;
}

binding *new_binding(machine *vm, const node *name)
{
    binding *const made = xr_heap_alloc(&vm->host.heap, sizeof *made, &vm->error);
    if (made) {
        made->symbol = name->path->symbol;
        made->value = xr_scene_copy_value(&name->constant);
    }
    return made;
}

void add_to_scope(machine *vm, binding *made)
{
    made->scope = vm->scope;
    made->older = vm->scope->newest;
    made->shadowed = made->symbol->binding;
    made->symbol->binding = vm->scope->newest = made;
}

bool define(machine *vm, const node *definition)
{
    binding *made = definition->path->symbol->binding;
    if (made && made->scope == vm->scope)
        replace(&made->value, &definition->constant);
    else if ((made = new_binding(vm, definition)))
        add_to_scope(vm, made);
    else
        return false;
    made->kind = DEFINITION;
    made->node = definition;
    made->has_code = definition->body->first || (definition->other && definition->other->first);
    return true;
}
