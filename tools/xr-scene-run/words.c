/* Reads and assigns words: variables, definitions, and dotted paths such as door.knob.X. */
#include "interpret.h"

/* What the first segment of a word stands for. If it has no `variable`, it may name an entity. */
typedef struct {
    symbol *name;
    binding *definition; /* NULL unless it is a definition, which may have code to run */
    value *variable;     /* for a definition, the value that it holds */
} head;

static head head_of(machine *vm, const node *word)
{
    symbol *const name = word->path->symbol;
    binding *const local = name->binding ? visible_binding(vm, name) : NULL;
    if (!local)
        return (head){name, NULL, name->is_global ? &name->global : NULL};
    if (local->kind == DEFINITION)
        return (head){name, local, &local->value};
    if (local->kind == PENDING && word->has_list)
        return (head){name, local->definition, &local->definition->value};
    return (head){name, NULL, &local->value};
}

static bool read_head(machine *vm, const node *word, head start, value *out)
{
    if (start.definition && (word->first || start.definition->node->body->first)) {
        *out = number_value(0);
        return run_call(vm, start.definition, word->first, NULL, out);
    }
    entity *const named =
        start.variable ? NULL : entity_named(vm, word->path->spelling, XR_SCENE_ROOT);
    *out = named ? reference_to(named)
                 : xr_scene_copy_value(start.variable ? start.variable : &word->constant);
    return true;
}

static bool write_head(machine *vm, const node *word, head start, const value *assigned)
{
    symbol *const name = start.name;
    if (start.definition && (word->first || start.definition->node->other))
        return run_call(vm, start.definition, word->first, assigned, start.variable);
    if (start.variable == &name->global && name->limit) {
        const bool done = need_number(vm, assigned, name->limit);
        name->global.number = *name->limit;
        return done;
    }
    name->is_global |= !start.variable;
    replace(start.variable ? start.variable : &name->global, assigned);
    return true;
}

bool read_word(machine *vm, const node *word, value *out)
{
    if (word->length == 1 && word->path->symbol->builtin)
        return call_builtin(vm, word, out);
    const head start = head_of(vm, word);
    if (word->has_list && (!start.definition || word->length > 1))
        return call_script(vm, word, out);
    if (!read_head(vm, word, start, out))
        return false;
    if (word->length == 1 || (!start.variable && out->type == XR_SCENE_WORD))
        return true;
    follow_name(vm, out);
    for (size_t i = 1; i < word->length; i++)
        if (!step_to_member(vm, out, &word->path[i]))
            return false;
    return true;
}

/* Assigns to the last segment of a path. A vector in `here` is a copy, so after changing one of its
 * components this assigns it back: to a member of `owner`, or else to the variable. */
static bool write_last(machine *vm, const node *word, head start, entity *owner, value *here,
                       const value *assigned)
{
    const segment *const last = &word->path[word->length - 1];
    double *const number = vector_component(here, last);
    if (target_of(here))
        return write_member(vm, here->entity, last, assigned);
    if (!number)
        return fail_to_assign(vm, word, here);
    return need_number(vm, assigned, number) &&
           (owner ? write_member(vm, owner, last - 1, here) : write_head(vm, word, start, here));
}

static bool write_path(machine *vm, const node *word, head start, const value *assigned)
{
    entity *owner = NULL;
    value here;
    bool done = true;
    if (!read_head(vm, word, start, &here))
        return false;
    if (start.variable)
        follow_name(vm, &here);
    for (size_t i = 1; done && i + 1 < word->length; i++) {
        owner = target_of(&here);
        done = step_to_member(vm, &here, &word->path[i]);
    }
    done = done && write_last(vm, word, start, owner, &here, assigned);
    xr_scene_drop_value(&here);
    return done;
}

bool write_word(machine *vm, const node *word, const value *assigned)
{
    const head start = head_of(vm, word);
    if (word->length == 1 && start.name->builtin)
        return xr_fail(&vm->error,
                       "cannot assign to the builtin `%.*s`; choose another name for the variable",
                       XR_SHOW(word->path->spelling));
    if (word->has_list && (!start.definition || word->length > 1))
        return xr_fail(
            &vm->error,
            "`%.*s` is not a definition, so it takes no arguments here; leave out the parentheses",
            XR_SHOW(xr_scene_view(word->constant.text)));
    return word->length == 1 ? write_head(vm, word, start, assigned)
                             : write_path(vm, word, start, assigned);
}
