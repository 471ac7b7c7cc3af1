/* These are the parts that run a parsed script. They call each other: a statement evaluates
 * expressions, and a word in an expression may run a definition or a stored script, which consists
 * of statements. */
#ifndef XR_SCENE_RUN_INTERPRET_H
#define XR_SCENE_RUN_INTERPRET_H

#include "machine.h"

#include <math.h>

/* statements.c */

void execute(machine *vm, const node *statement);

/* expressions.c */

bool evaluate_slowly(machine *vm, const node *expression, value *out);
/* Evaluates `first` and the nodes after it, and joins them into one text. */
bool join_all(machine *vm, const node *first, value *out);

/* words.c */

bool read_word(machine *vm, const node *word, value *out);
bool write_word(machine *vm, const node *word, const value *assigned);

/* calls.c */

/* Runs the definition's write block if there is an `assigned` value, and else its read block.
 * Inside the block, the definition's name is a variable, whose final value goes to `out`. */
bool run_call(machine *vm, binding *definition, const node *arguments, const value *assigned,
              value *out);
bool call_builtin(machine *vm, const node *word, value *out);
bool call_script(machine *vm, const node *word, value *out);

/* Counts one more level of nesting, which the caller takes off again even if this fails. */
static inline bool go_deeper(machine *vm)
{
    return ++vm->depth <= DEEPEST_EVALUATION ||
           stop(vm,
                "calls, blocks and expressions are together nested deeper than the limit of %d; "
                "look for a definition that calls itself without end",
                DEEPEST_EVALUATION);
}

/* The fast path, for the bulk of any loop: arithmetic on constants and variables. */

/* Returns where a word's number is stored, or NULL unless the word is a plain numeric variable: not
 * a definition with code, nor one of the editor's limits. */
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

/* Returns NaN, which no value ever is, unless the operand is a plain number. */
static inline double plain_number(machine *vm, const node *operand)
{
    if (operand->kind == N_CONSTANT)
        return operand->constant.type == XR_SCENE_NUMBER ? operand->constant.number : (double)NAN;
    const double *const number = operand->kind == N_WORD ? numeric_variable(vm, operand) : NULL;
    return number ? *number : (double)NAN;
}

/* The result is finite only for a plain number, or for one operator between two of them. */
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
