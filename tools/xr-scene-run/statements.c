/* Runs statements, counts their steps, and reports the error of one that fails. */
#include "interpret.h"

#include "cli/message.h"

#include <errno.h>

/* Reporting an error takes about as long as this many simple statements. */
enum { ERROR_STEPS = 8 };

static bool test_condition(machine *vm, const node *condition, bool *result)
{
    value found;
    if (!evaluate(vm, condition, &found))
        return false;
    *result = found.type == XR_SCENE_NUMBER ? found.number != 0 : is_true(vm, &found);
    xr_scene_drop_value(&found);
    return true;
}

static void run_block(machine *vm, const node *block)
{
    const bool needs_scope = block->defines;
    scope inner;
    if (needs_scope)
        enter_scope(vm, &inner, vm->scope);
    for (const node *each = block->first; each && !vm->stopped; each = each->next)
        execute(vm, each);
    if (needs_scope)
        leave_scope(vm, inner.outer);
}

static bool run_if(machine *vm, const node *branch)
{
    for (; branch && branch->kind == N_IF; branch = branch->other) {
        bool chosen = false;
        if (!test_condition(vm, branch->first, &chosen))
            return false;
        if (chosen) {
            branch = branch->body;
            break;
        }
    }
    if (branch)
        execute(vm, branch);
    return true;
}

static bool run_while(machine *vm, const node *loop)
{
    for (bool again = false; !vm->stopped; vm->steps += loop->steps - 1) {
        if (!test_condition(vm, loop->first, &again))
            return false;
        if (!again)
            break;
        execute(vm, loop->body);
    }
    return true;
}

static bool run_for(machine *vm, const node *loop)
{
    double bounds[3] = {0, 0, 1}, *next = bounds;
    for (const node *bound = loop->first; bound; bound = bound->next) {
        value found;
        if (!evaluate(vm, bound, &found))
            return false;
        const bool is_number = need_number(vm, &found, next++);
        xr_scene_drop_value(&found);
        if (bounds[2] == 0)
            xr_fail(&vm->error,
                    "the step is 0, so the loop would never end; give STEP another value");
        if (!is_number || bounds[2] == 0)
            return fail_at(vm, bound->at);
    }
    for (int64_t n = 0; !vm->stopped; n++, vm->steps += loop->steps - 1) {
        const value counter = number_value(bounds[0] + (double)n * bounds[2]);
        if (bounds[2] > 0 ? counter.number > bounds[1] : counter.number < bounds[1])
            break;
        if (!assign(vm, loop->other, &counter))
            return fail_at(vm, loop->other->at);
        execute(vm, loop->body);
    }
    return true;
}

/* Escapes control characters, since a downloaded scene's scripts must not drive the terminal. */
static void print_escaped(xr_descriptor terminal, xr_text text)
{
    xr_buffer line = {0};
    do {
        line.size = 0;
        xr_put_printable(&line, xr_next_piece(&text, '\n'));
        xr_put_byte(&line, '\n');
        xr_os_write(terminal, line.data, line.size);
    } while (text.data);
    xr_buffer_free(&line);
}

static bool run_print(machine *vm, const node *print)
{
    value line;
    if (!join_all(vm, print->first, &line))
        return false;
    if (vm->prints_to_terminal) {
        print_escaped(vm->printed == stderr ? XR_STDERR : XR_STDOUT, xr_scene_view(line.text));
    } else {
        fwrite(xr_scene_view(line.text).data, 1, line.text.size, vm->printed);
        fputc('\n', vm->printed);
    }
    vm->host.heap.work += line.text.size;
    xr_scene_drop_value(&line);
    return !ferror(vm->printed) || stop(vm, "PRINT: %s", xr_os_error_text(errno));
}

/* Evaluates an expression, and assigns it to `target` unless that is NULL. */
static bool run_expression(machine *vm, const node *expression, const node *target)
{
    value found;
    if (!evaluate(vm, expression, &found))
        return false;
    const bool done = !target || assign(vm, target, &found);
    xr_scene_drop_value(&found);
    return done;
}

static bool run_by_kind(machine *vm, const node *statement)
{
    switch (statement->kind) {
    case N_BLOCK:
        run_block(vm, statement);
        return true;
    case N_IF:
        return run_if(vm, statement);
    case N_WHILE:
        return run_while(vm, statement);
    case N_FOR:
        return run_for(vm, statement);
    case N_PRINT:
        return run_print(vm, statement);
    case N_DEFINITION:
        return define(vm, statement);
    case N_ASSIGNMENT:
        return run_expression(vm, statement->first, statement->other);
    default:
        return run_expression(vm, statement, NULL);
    }
}

static bool count_steps(machine *vm, const node *statement)
{
    vm->steps += statement->steps + vm->host.heap.work / WORK_PER_STEP;
    vm->host.heap.work = 0;
    return vm->steps <= vm->most_steps || out_of_steps(vm);
}

void execute(machine *vm, const node *statement)
{
    const bool done = go_deeper(vm) && count_steps(vm, statement) && run_by_kind(vm, statement);
    vm->depth--;
    /* There is no message if an inner statement has stopped the run and reported why. */
    if (!done && xr_failed(&vm->error)) {
        report(vm, statement->at);
        vm->steps += ERROR_STEPS;
    }
}
