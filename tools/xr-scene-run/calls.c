/* Calls the three things that take arguments: definitions, builtins and stored scripts. */
#include "interpret.h"

static bool enter_call(machine *vm)
{
    if (vm->calls == DEEPEST_CALLS)
        return stop(vm,
                    "calls are nested deeper than the limit of %d; look for a definition or "
                    "script that calls itself without end",
                    DEEPEST_CALLS);
    vm->calls++;
    return true;
}

/* Chains a binding for each parameter onto `last`. Surplus arguments are evaluated and dropped. */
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
        xr_scene_drop_value(&given);
        parameter = parameter ? parameter->next : NULL;
    }
    return true;
}

bool run_call(machine *vm, binding *definition, const node *arguments, const value *assigned,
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
        add_to_scope(vm, each);
    }
    if (block && block->first)
        execute(vm, block);
    if (!vm->stopped)
        replace(out, &pending->value);
    leave_scope(vm, resumed);
    vm->calls--;
    return !vm->stopped;
}

bool call_builtin(machine *vm, const node *word, value *out)
{
    const builtin *const which = word->path->symbol->builtin;
    call with = {.kind = which->kind, .result = empty_text()};
    if (word->count > XR_COUNT(with.arguments) || !strchr(which->counts, '0' + (int)word->count))
        return xr_fail(&vm->error, "%s takes %s argument%s, not %u", which->name, which->counts,
                       strcmp(which->counts, "1") == 0 ? "" : "s", word->count);
    for (const node *each = word->first; each && evaluate(vm, each, &with.arguments[with.count]);
         each = each->next)
        with.count++;
    const bool done = with.count == word->count && which->run(vm, &with);
    while (with.count > 0)
        xr_scene_drop_value(&with.arguments[--with.count]);
    *out = with.result;
    if (!done)
        xr_scene_drop_value(out);
    return done;
}

bool call_script(machine *vm, const node *word, value *out)
{
    const xr_text name = xr_scene_view(word->constant.text);
    value ignored;
    if (!xr_scene_find(&vm->scene->root, XR_SCENE_SCRIPT, name))
        return xr_fail(
            &vm->error,
            "`%.*s` is not a builtin, definition or script; check the spelling, or define "
            "it before this line",
            XR_SHOW(name));
    if (!join_all(vm, word->first, &ignored))
        return false;
    xr_scene_drop_value(&ignored);
    const entity *const script = xr_scene_find(&vm->scene->root, XR_SCENE_SCRIPT, name);
    if (!script)
        return xr_fail(&vm->error, "the arguments have removed the script, so it cannot be run; "
                                   "delete it afterwards instead");
    if (!enter_call(vm))
        return false;
    run_stored(vm, script);
    vm->calls--;
    *out = empty_text();
    return !vm->stopped;
}
