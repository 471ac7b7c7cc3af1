/* This converts values to numbers, truth and text, and applies the operators to them. */
#include "machine.h"

#include <math.h>

value text_value(xr_scene_text text)
{
    return (value){.type = XR_SCENE_TEXT, .text = xr_scene_share(text)};
}

value reference_to(entity *target)
{
    target->references++;
    return (value){.type = XR_SCENE_REFERENCE, .entity = target};
}

entity *target_of(const value *reference)
{
    return reference->type == XR_SCENE_REFERENCE && !reference->entity->deleted ? reference->entity
                                                                                : NULL;
}

bool is_empty_text(const value *any)
{
    return any->type == XR_SCENE_TEXT && any->text.size == 0;
}

static bool is_absent(const value *any)
{
    return any->type == XR_SCENE_NIL || any->type == XR_SCENE_WORD || is_empty_text(any) ||
           (any->type == XR_SCENE_REFERENCE && any->entity->deleted);
}

/* Numbers count as numeric, and so do empty text and text such as -12.5. */
static bool is_numeric(machine *vm, const value *any, double *number)
{
    if (any->type == XR_SCENE_NUMBER)
        *number = any->number;
    if (any->type != XR_SCENE_TEXT)
        return any->type == XR_SCENE_NUMBER;
    const xr_text text = xr_scene_view(any->text);
    const size_t sign = text.size > 0 && *text.data == '-';
    size_t size = sign + count_digits(text, sign);
    if (size > sign && size + 1 < text.size && text.data[size] == '.')
        size += 1 + count_digits(text, size + 1);
    vm->host.heap.work += 4 * size;
    return size == text.size && (size > sign || size == 0) && xr_scene_parse_number(text, number);
}

bool is_true(machine *vm, const value *any)
{
    double number = 0;
    return !is_absent(any) && (!is_numeric(vm, any, &number) || number != 0);
}

xr_text as_text(machine *vm, const value *any)
{
    const xr_text text = xr_scene_as_text(any, &vm->digits);
    vm->host.heap.work += text.size;
    return text;
}

bool need_number(machine *vm, const value *any, double *number)
{
    double found = 0;
    if (is_numeric(vm, any, &found)) {
        if (!isfinite(found))
            return xr_fail(&vm->error, "the number is too large; numbers reach to about 1e308");
        *number = found;
        return true;
    }
    const xr_text text = xr_scene_as_text(any, &vm->digits);
    return xr_fail(&vm->error, "expected a number, found `%.*s`%s", XR_SHOW(text),
                   any->type == XR_SCENE_WORD ? ", which names nothing" : "");
}

static bool append(machine *vm, xr_scene_text *text, const value *more)
{
    if (text->size > 0 || more->type < XR_SCENE_TEXT)
        return xr_scene_append(&vm->host.heap, text, as_text(vm, more), &vm->error);
    xr_scene_drop_text(text);
    *text = xr_scene_share(more->text);
    return true;
}

bool join(machine *vm, value *left, const value *right)
{
    value joined = empty_text();
    const bool done = append(vm, &joined.text, left) && append(vm, &joined.text, right);
    xr_scene_drop_value(left);
    *left = joined;
    return done;
}

static bool arithmetic(machine *vm, token_kind sign, double *left, double right)
{
    if (sign == T_DIVIDE && right == 0)
        return xr_fail(&vm->error, "division by zero; test the divisor with IF first");
    *left = calculate(sign, *left, right);
    return isfinite(*left) ||
           xr_fail(&vm->error, "the result is too large; numbers reach to about 1e308");
}

static bool scale(machine *vm, token_kind sign, value *vector, const value *factor)
{
    double number = 0;
    bool done = need_number(vm, factor, &number);
    for (size_t i = 0; done && i < vector->length; i++)
        done = arithmetic(vm, sign, &vector->vector[i], number);
    return done;
}

static bool add_vectors(machine *vm, token_kind sign, value *left, const value *right)
{
    if (left->length != right->length)
        return xr_fail(
            &vm->error,
            "one vector has three numbers and the other four; give both the same length");
    for (size_t i = 0; i < left->length; i++)
        if (!arithmetic(vm, sign, &left->vector[i], right->vector[i]))
            return false;
    return true;
}

static int compare_text(machine *vm, const value *left, const value *right)
{
    xr_scene_digits first, second;
    const xr_text a = xr_scene_as_text(left, &first), b = xr_scene_as_text(right, &second);
    const int order = memcmp(a.data, b.data, xr_min(a.size, b.size));
    vm->host.heap.work += xr_min(a.size, b.size);
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static double compare(machine *vm, token_kind sign, const value *left, const value *right)
{
    const bool tests_identity = sign == T_EQUAL || sign == T_UNEQUAL;
    double a = 0, b = 0;
    if (tests_identity && (left->type == XR_SCENE_NIL || right->type == XR_SCENE_NIL))
        return calculate(sign, is_absent(left), is_absent(right));
    if (tests_identity && left->type == XR_SCENE_REFERENCE && right->type == XR_SCENE_REFERENCE)
        return calculate(sign, left->entity != right->entity, 0);
    if (is_numeric(vm, left, &a) && is_numeric(vm, right, &b))
        return calculate(sign, a, b);
    return calculate(sign, compare_text(vm, left, right), 0);
}

bool operate(machine *vm, token_kind sign, value *left, const value *right)
{
    const bool left_vector = left->type == XR_SCENE_VECTOR,
               right_vector = right->type == XR_SCENE_VECTOR;
    double a = 0, b = 0;
    if (sign >= T_EQUAL) {
        replace(left, &(value){.number = compare(vm, sign, left, right)});
        return true;
    }
    if (left_vector && right_vector &&
        (sign == T_MINUS || (sign == T_PLUS && left->length == right->length)))
        return add_vectors(vm, sign, left, right);
    if (left_vector && sign >= T_TIMES)
        return scale(vm, sign, left, right);
    if (right_vector && sign == T_TIMES) {
        value product = *right;
        const bool done = scale(vm, sign, &product, left);
        replace(left, &product);
        return done;
    }
    if (sign == T_PLUS && !(is_numeric(vm, right, &b) && is_numeric(vm, left, &a)))
        return join(vm, left, right);
    if (!need_number(vm, left, &a) || !need_number(vm, right, &b))
        return false;
    replace(left, &(value){.number = a});
    return arithmetic(vm, sign, &left->number, b);
}
