#include "evaluate.h"

bool too_deep(machine *vm)
{
    xr_fail(&vm->error,
            "calls, blocks and expressions are together nested deeper than the limit of %d; look "
            "for a definition that calls itself without end",
            DEEPEST_EVALUATION);
    return stop(vm);
}

static bool join_next(machine *vm, value *text, const node *expression)
{
    value more;
    if (!evaluate(vm, expression, &more))
        return false;
    const bool done = join(vm, text, &more);
    xr_scene_drop(&more);
    return done;
}

bool join_all(machine *vm, const node *first, value *out)
{
    *out = empty_text();
    for (const node *each = first; each; each = each->next) {
        if (!join_next(vm, out, each)) {
            xr_scene_drop(out);
            return false;
        }
    }
    return true;
}

/* Three or four items: a vector if all are numbers. */
static bool vector_or_text(machine *vm, const node *list, value *out)
{
    value items[4];
    size_t count = 0, numbers = 0;
    for (const node *each = list->first; each && evaluate(vm, each, &items[count]);
         each = each->next)
        numbers += items[count++].type == XR_SCENE_NUMBER;
    bool done = count == list->count;
    *out =
        numbers == count ? (value){.type = XR_SCENE_VECTOR, .length = list->count} : empty_text();
    for (size_t i = 0; i < count; i++) {
        if (numbers == count)
            out->vector[i] = items[i].number;
        else
            done = done && join(vm, out, &items[i]);
        xr_scene_drop(&items[i]);
    }
    if (!done)
        xr_scene_drop(out);
    return done;
}

static bool combine(machine *vm, value *left, const node *operand)
{
    value right;
    if (!evaluate(vm, operand, &right))
        return false;
    if (left->type == XR_SCENE_NUMBER && right.type == XR_SCENE_NUMBER) {
        const double result = calculate(operand->sign, left->number, right.number);
        if (isfinite(result)) {
            left->number = result;
            return true;
        }
    }
    const bool done = operate(vm, operand->sign, left, &right);
    xr_scene_drop(&right);
    return done || fail_at(vm, operand->sign_at);
}

/* Both signs and chains start with an operand. */
static bool operation(machine *vm, const node *expression, value *out)
{
    if (!evaluate(vm, expression->first, out))
        return false;
    bool done = expression->kind != N_SIGN || apply_sign(vm, out, expression->negates);
    for (const node *operand = expression->first->next; done && operand; operand = operand->next)
        done = combine(vm, out, operand);
    if (!done)
        xr_scene_drop(out);
    return done;
}

static bool compute(machine *vm, const node *expression, value *out)
{
    switch (expression->kind) {
    case N_CONSTANT:
        *out = xr_scene_hold(&expression->constant);
        return true;
    case N_WORD:
        return read_word(vm, expression, out);
    case N_LIST:
        if (expression->count == 1)
            return evaluate(vm, expression->first, out);
        return expression->count == 3 || expression->count == 4
                   ? vector_or_text(vm, expression, out)
                   : join_all(vm, expression->first, out);
    default:
        return operation(vm, expression, out);
    }
}

/* The steps are checked here too, since one statement can ask for any amount of work. */
bool evaluate_slowly(machine *vm, const node *expression, value *out)
{
    const bool done = (++vm->depth <= DEEPEST_EVALUATION || too_deep(vm)) && spend(vm, 0) &&
                      compute(vm, expression, out);
    vm->depth--;
    return done || fail_at(vm, expression->at);
}
