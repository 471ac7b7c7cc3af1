/* This keeps track of local names: definitions and their parameters. None outlives its block, so
 * each symbol has a stack of bindings. */
#include "machine.h"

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
