/* Evaluation, with short cuts for the bulk of any loop: arithmetic on constants and variables. */
#ifndef XR_SCENE_RUN_EVALUATE_H
#define XR_SCENE_RUN_EVALUATE_H

#include "machine.h"

#include <math.h>

/* On two numbers. The result is not finite after an overflow or a division by zero. */
static inline double calculate(token_kind sign, double left, double right)
{
    switch (sign) {
    case T_PLUS:
        return left + right;
    case T_MINUS:
        return left - right;
    case T_TIMES:
        return left * right;
    case T_OVER:
        return left / right;
    case T_EQUAL:
        return -(left == right);
    case T_UNEQUAL:
        return -(left != right);
    case T_LESS:
        return -(left < right);
    case T_GREATER:
        return -(left > right);
    case T_AT_MOST:
        return -(left <= right);
    default:
        return -(left >= right);
    }
}

/* Where a word keeps its number, if it is a variable that runs no block and is no limit. */
static inline double *numeric_variable(machine *vm, const node *word)
{
    if (word->length != 1 || word->has_list)
        return NULL;
    symbol *const name = word->path->symbol;
    binding *const local = name->binding ? visible_binding(vm, name) : NULL;
    value *const held = local ? &local->value : &name->global;
    const bool is_plain = local ? !local->has_code : name->is_global && !name->limit;
    return is_plain && held->type == XR_SCENE_NUMBER ? &held->number : NULL;
}

/* NaN, which no value is, unless the operand is a plain number. */
static inline double plain_number(machine *vm, const node *operand)
{
    if (operand->kind == N_CONSTANT)
        return operand->constant.type == XR_SCENE_NUMBER ? operand->constant.number : (double)NAN;
    const double *const number = operand->kind == N_WORD ? numeric_variable(vm, operand) : NULL;
    return number ? *number : (double)NAN;
}

/* Not finite unless the expression is one operator on two plain numbers, or one such number. */
static inline double quick_number(machine *vm, const node *expression)
{
    if (expression->kind != N_CHAIN || expression->count != 2)
        return plain_number(vm, expression);
    const node *const second = expression->first->next;
    const double left = plain_number(vm, expression->first), right = plain_number(vm, second);
    return isunordered(left, right) ? (double)NAN : calculate(second->sign, left, right);
}

static inline bool evaluate(machine *vm, const node *expression, value *out)
{
    out->type = XR_SCENE_NUMBER;
    out->number = quick_number(vm, expression);
    return isfinite(out->number) || evaluate_slowly(vm, expression, out);
}

static inline bool assign(machine *vm, const node *word, const value *assigned)
{
    double *const number = assigned->type == XR_SCENE_NUMBER ? numeric_variable(vm, word) : NULL;
    if (!number)
        return write_word(vm, word, assigned);
    *number = assigned->number;
    return true;
}

#endif
