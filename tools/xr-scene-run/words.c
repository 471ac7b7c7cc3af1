/* Reading and assigning to words: variables, definitions, and the paths that start at them. */
#include "machine.h"

/* What the first segment of a word stands for. */
typedef struct {
    symbol *name;
    binding *definition; /* to be run */
    value *variable;
} head;

static head head_of(machine *vm, const node *word)
{
    symbol *const name = word->path->symbol;
    binding *const local = name->binding ? visible_binding(vm, name) : NULL;
    if (!local)
        return (head){name, NULL, name->is_global ? &name->global : NULL};
    if (local->kind == DEFINITION)
        return (head){name, local, NULL};
    if (local->kind == PENDING && word->has_list)
        return (head){name, local->definition, NULL};
    return (head){name, NULL, &local->value};
}

static bool read_head(machine *vm, const node *word, head start, value *out)
{
    if (start.definition)
        return read_definition(vm, start.definition, word->first, out);
    item *const named = start.variable ? NULL : item_named(vm, word->path->spelling, XR_SCENE_ROOT);
    *out = named ? reference_to(named)
                 : xr_scene_hold(start.variable ? start.variable : &word->constant);
    return true;
}

static bool write_head(machine *vm, const node *word, head start, const value *assigned)
{
    symbol *const name = start.name;
    double limit = 0;
    if (start.definition)
        return write_definition(vm, start.definition, word->first, assigned);
    if (start.variable == &name->global && name->limit) {
        if (!need_number(vm, assigned, &limit))
            return false;
        name->global.number = *name->limit = limit;
        return true;
    }
    name->is_global |= !start.variable;
    replace(start.variable ? start.variable : &name->global, assigned);
    return true;
}

/* A path may start at a variable that holds a name. */
static void follow_name(machine *vm, value *start)
{
    xr_scene_digits digits;
    if (start->type == XR_SCENE_REFERENCE || start->type == XR_SCENE_VECTOR)
        return;
    item *const named = item_named(vm, xr_scene_spell(start, &digits), XR_SCENE_ROOT);
    if (named) {
        xr_scene_drop(start);
        *start = reference_to(named);
    }
}

static double *component(value *vector, const segment *name)
{
    if (vector->type != XR_SCENE_VECTOR)
        return NULL;
    const int32_t index = xr_word_index(vector->length == 3 ? "x,y,z" : "r,g,b,a", name->spelling);
    return index >= 0 ? &vector->vector[index] : NULL;
}

/* Replaces `here` with one of its members. */
static bool step(machine *vm, value *here, const segment *name)
{
    const double *const number = component(here, name);
    value next = number ? number_value(*number) : empty_text();
    const bool done = !target_of(here) || read_member(vm, here->item, name, &next);
    xr_scene_drop(here);
    if (done)
        *here = next;
    return done;
}

static bool run_script(machine *vm, const node *word, value *out)
{
    const xr_text name = xr_scene_view(word->constant.text);
    value ignored;
    if (!xr_scene_find(&vm->scene->root, XR_SCENE_SCRIPT, name))
        return xr_fail(&vm->error,
                       "`%.*s` is no builtin, definition or script; check the spelling, or define "
                       "it before this line",
                       XR_SHOW(name));
    if (!join_all(vm, word->first, &ignored))
        return false;
    xr_scene_drop(&ignored);
    const item *const script = xr_scene_find(&vm->scene->root, XR_SCENE_SCRIPT, name);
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

bool read_word(machine *vm, const node *word, value *out)
{
    if (word->length == 1 && word->path->symbol->builtin)
        return call_builtin(vm, word, out);
    const head start = head_of(vm, word);
    if (word->has_list && (!start.definition || word->length > 1))
        return run_script(vm, word, out);
    if (!read_head(vm, word, start, out))
        return false;
    const bool is_variable = start.definition || start.variable;
    if (word->length == 1 || (!is_variable && out->type == XR_SCENE_WORD))
        return true;
    follow_name(vm, out);
    for (size_t i = 1; i < word->length; i++)
        if (!step(vm, out, &word->path[i]))
            return false;
    return true;
}

static bool leads_nowhere(machine *vm, const node *word, const value *end)
{
    const segment *const last = &word->path[word->length - 1];
    const xr_text path = xr_between(word->at, last->spelling.data - 1);
    if (end->type == XR_SCENE_VECTOR)
        return xr_fail(
            &vm->error,
            "the vector `%.*s` has no `%.*s`; its parts are X, Y and Z, or R, G, B and A",
            XR_SHOW(path), XR_SHOW(last->spelling));
    return xr_fail(&vm->error, "cannot assign: `%.*s` %s", XR_SHOW(path),
                   end->type == XR_SCENE_REFERENCE
                       ? "has been deleted; test it against NIL first"
                       : "is no item or vector; check the spelling, or create it first");
}

/* A vector is a copy, so after a change it is assigned to where it came from: a member of `owner`,
 * or else the variable. */
static bool write_last(machine *vm, const node *word, head start, item *owner, value *here,
                       const value *assigned)
{
    const segment *const last = &word->path[word->length - 1];
    double *const number = component(here, last);
    if (target_of(here))
        return write_member(vm, here->item, last, assigned);
    if (!number)
        return leads_nowhere(vm, word, here);
    return need_number(vm, assigned, number) &&
           (owner ? write_member(vm, owner, last - 1, here) : write_head(vm, word, start, here));
}

static bool write_path(machine *vm, const node *word, head start, const value *assigned)
{
    item *owner = NULL;
    value here;
    bool done = true;
    if (!read_head(vm, word, start, &here))
        return false;
    if (start.definition || start.variable)
        follow_name(vm, &here);
    for (size_t i = 1; done && i + 1 < word->length; i++) {
        owner = target_of(&here);
        done = step(vm, &here, &word->path[i]);
    }
    done = done && write_last(vm, word, start, owner, &here, assigned);
    xr_scene_drop(&here);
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
            "`%.*s` is no definition, so it takes no arguments here; leave out the parentheses",
            XR_SHOW(xr_scene_view(word->constant.text)));
    return word->length == 1 ? write_head(vm, word, start, assigned)
                             : write_path(vm, word, start, assigned);
}
