/* Evaluates the expressions that the fast path in interpret.h leaves: lists, text and chains of
 * operators. */
#include "interpret.h"

bool join_all(machine *vm, const node *first, value *out)
{
    bool done = true;
    *out = empty_text();
    for (const node *each = first; done && each; each = each->next) {
        value more;
        if ((done = evaluate(vm, each, &more))) {
            done = join(vm, out, &more);
            xr_scene_drop_value(&more);
        }
    }
    if (!done)
        xr_scene_drop_value(out);
    return done;
}

/* A list of three or four values is a vector if all are numbers, and else their joined text. */
static bool vector_or_text(machine *vm, const node *list, value *out)
{
    value members[4];
    size_t count = 0, numbers = 0;
    for (const node *each = list->first; each && evaluate(vm, each, &members[count]);
         each = each->next)
        numbers += members[count++].type == XR_SCENE_NUMBER;
    bool done = count == list->count;
    *out =
        numbers == count ? (value){.type = XR_SCENE_VECTOR, .length = list->count} : empty_text();
    for (size_t i = 0; i < count; i++) {
        if (numbers == count)
            out->vector[i] = members[i].number;
        else
            done = done && join(vm, out, &members[i]);
        xr_scene_drop_value(&members[i]);
    }
    if (!done)
        xr_scene_drop_value(out);
    return done;
}

static bool apply_next_operator(machine *vm, value *left, const node *operand)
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
    xr_scene_drop_value(&right);
    return done || fail_at(vm, operand->sign_at);
}

/* Evaluates an N_SIGN or N_CHAIN node. */
static bool evaluate_operators(machine *vm, const node *expression, value *out)
{
    if (!evaluate(vm, expression->first, out))
        return false;
    bool done = expression->kind != N_SIGN || operate(vm, T_TIMES, out, &expression->constant);
    for (const node *operand = expression->first->next; done && operand; operand = operand->next)
        done = apply_next_operator(vm, out, operand);
    if (!done)
        xr_scene_drop_value(out);
    return done;
}

static bool evaluate_by_kind(machine *vm, const node *expression, value *out)
{
    switch (expression->kind) {
    case N_CONSTANT:
        *out = xr_scene_copy_value(&expression->constant);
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
        return evaluate_operators(vm, expression, out);
    }
}

/* The step limit is checked here too, since one statement can ask for any amount of work. */
bool evaluate_slowly(machine *vm, const node *expression, value *out)
{
    const bool done = go_deeper(vm) && spend(vm, 0) && evaluate_by_kind(vm, expression, out);
    vm->depth--;
    return done || fail_at(vm, expression->at);
}
