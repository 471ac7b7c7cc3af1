/* Definitions and parameters. No definition outlives its block, so each symbol has a stack of them.
 */
#include "evaluate.h"

void enter_scope(machine *vm, scope *inner, scope *outer)
{
    *inner = (scope){.outer = outer, .level = vm->scopes++};
    vm->scope = inner;
}

static binding *free_binding(binding *old)
{
    binding *const older = old->older;
    xr_scene_drop(&old->value);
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

/* The stack also has the bindings of the callers, which are passed over. */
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

/* A parameter that holds its own name, not yet in any scope. */
static binding *new_binding(machine *vm, const node *name)
{
    binding *const made = xr_heap_alloc(&vm->host.heap, sizeof *made, &vm->error);
    if (made) {
        made->symbol = name->path->symbol;
        made->value = xr_scene_hold(&name->constant);
    }
    return made;
}

static void bind(machine *vm, binding *made)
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
        bind(vm, made);
    else
        return false;
    made->kind = DEFINITION;
    made->node = definition;
    made->has_code = definition->body->first || (definition->other && definition->other->first);
    return true;
}

bool enter_call(machine *vm)
{
    if (vm->calls == DEEPEST_CALLS) {
        xr_fail(&vm->error,
                "calls are nested deeper than the limit of %d; look for a definition or script "
                "that calls itself without end",
                DEEPEST_CALLS);
        return stop(vm);
    }
    vm->calls++;
    return true;
}

/* Chains a binding for each parameter to `last`. Surplus arguments are evaluated all the same. */
static bool take_arguments(machine *vm, binding *last, const node *parameter, const node *argument)
{
    for (; parameter || argument; argument = argument ? argument->next : NULL) {
        value given = {0};
        if (parameter && !(last = last->older = new_binding(vm, parameter)))
            return false;
        if (argument && !evaluate(vm, argument, &given))
            return false;
        if (parameter && argument)
            replace(&last->value, &given);
        xr_scene_drop(&given);
        parameter = parameter ? parameter->next : NULL;
    }
    return true;
}

/* Runs one of the two blocks. A write stores `assigned` first; `out` gets the pending value. */
static bool run_call(machine *vm, binding *definition, const node *arguments, const value *assigned,
                     value *out)
{
    const node *const block = assigned ? definition->node->other : definition->node->body;
    binding *const pending = new_binding(vm, definition->node), *next = pending;
    if (!pending)
        return false;
    if (!take_arguments(vm, pending, definition->node->first, arguments) || !enter_call(vm)) {
        while (next)
            next = free_binding(next);
        return false;
    }
    if (assigned)
        replace(&definition->value, assigned);
    replace(&pending->value, &definition->value);
    pending->kind = PENDING;
    pending->definition = definition;

    scope *const resumed = vm->scope, inner;
    enter_scope(vm, &inner, definition->scope);
    for (binding *each = pending; each; each = next) {
        next = each->older;
        bind(vm, each);
    }
    if (block && block->first)
        execute(vm, block);
    if (!vm->stopped)
        replace(out, &pending->value);
    leave_scope(vm, resumed);
    vm->calls--;
    return !vm->stopped;
}

bool read_definition(machine *vm, binding *definition, const node *arguments, value *out)
{
    if (!arguments && !definition->node->body->first) {
        *out = xr_scene_hold(&definition->value);
        return true;
    }
    *out = number_value(0);
    return run_call(vm, definition, arguments, NULL, out);
}

bool write_definition(machine *vm, binding *definition, const node *arguments,
                      const value *assigned)
{
    if (arguments || definition->node->other)
        return run_call(vm, definition, arguments, assigned, &definition->value);
    replace(&definition->value, assigned);
    return true;
}
