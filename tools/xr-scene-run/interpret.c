/* This runs a parsed script. It is one file because its parts call each other: a statement
 * evaluates expressions, and a word in an expression may run a definition or a stored script, which
 * consists of statements. The sections below follow that chain from its far end. */
#include "machine.h"

#include "cli/message.h"

#include <errno.h>
#include <math.h>

/* Reporting an error takes about as long as this many simple statements. */
enum { ERROR_STEPS = 8 };

static void execute(machine *vm, const node *statement);
/* If this were inlined into `evaluate`, the fast path would pay for its large stack frame. */
__attribute__((noinline)) static bool evaluate_slowly(machine *vm, const node *expression,
                                                      value *out);
static bool join_all(machine *vm, const node *first, value *out);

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

/* Calls of definitions and builtins. */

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

/* Runs the definition's write block if there is an `assigned` value, and else its read block.
 * Inside the block, the definition's name is a variable, whose final value goes to `out`. */
static bool run_call(machine *vm, binding *definition, const node *arguments, const value *assigned,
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

static bool call_builtin(machine *vm, const node *word, value *out)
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

/* Words: variables, definitions, and dotted paths such as door.knob.X. */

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

static bool call_script(machine *vm, const node *word, value *out)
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

static bool read_word(machine *vm, const node *word, value *out)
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

static bool write_word(machine *vm, const node *word, const value *assigned)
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

static inline bool assign(machine *vm, const node *word, const value *assigned)
{
    double *const number = assigned->type == XR_SCENE_NUMBER ? numeric_variable(vm, word) : NULL;
    if (!number)
        return write_word(vm, word, assigned);
    *number = assigned->number;
    return true;
}

/* Expressions. */

static inline bool go_deeper(machine *vm)
{
    return ++vm->depth <= DEEPEST_EVALUATION ||
           stop(vm,
                "calls, blocks and expressions are together nested deeper than the limit of %d; "
                "look for a definition that calls itself without end",
                DEEPEST_EVALUATION);
}

/* Evaluates `first` and the nodes after it, and joins them into one text. */
static bool join_all(machine *vm, const node *first, value *out)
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
static bool evaluate_slowly(machine *vm, const node *expression, value *out)
{
    const bool done = go_deeper(vm) && spend(vm, 0) && evaluate_by_kind(vm, expression, out);
    vm->depth--;
    return done || fail_at(vm, expression->at);
}

/* Statements. */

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

static void execute(machine *vm, const node *statement)
{
    const bool done = go_deeper(vm) && count_steps(vm, statement) && run_by_kind(vm, statement);
    vm->depth--;
    /* There is no message if an inner statement has stopped the run and reported why. */
    if (!done && xr_failed(&vm->error)) {
        report(vm, statement->at);
        vm->steps += ERROR_STEPS;
    }
}

/* Whole scripts. */

/* A script sees the global variables, but not the definitions of the script that calls it. */
static void run_program(machine *vm, program *script)
{
    program *const caller = vm->script;
    scope *const resumed = vm->scope;
    script->references++;
    vm->script = script;
    vm->scope = NULL;
    if (!caller)
        vm->host.heap.work = 0; /* loading the scene and the script costs no steps */
    execute(vm, script->root);
    vm->scope = resumed;
    vm->script = caller;
    release_program(script);
}

void run_text(machine *vm, xr_text text, const char *file)
{
    const xr_scene_location start = {.file = xr_text_of(file)};
    xr_scene_text lines = {0};
    program *script = NULL;
    if (xr_scene_check_encoding(&vm->host, xr_skip_bom(text), start.file, &vm->error) &&
        xr_scene_append_lines(&vm->host.heap, &lines, xr_skip_bom(text), false, &vm->error))
        script = parse_program(&vm->host.heap, &vm->symbols, lines, start, &vm->error);
    if (script)
        run_program(vm, script);
    else
        report(vm, NULL);
    release_program(script);
    xr_scene_drop_text(&lines);
}

void run_stored(machine *vm, const entity *script)
{
    xr_heap *const heap = &vm->host.heap;
    symbol *const name = symbol_named(heap, &vm->symbols, xr_scene_name(script), &vm->error);
    if (name && (!name->program || name->program->text.chars != script->text.chars ||
                 name->program->text.size != script->text.size)) {
        release_program(name->program);
        name->program = parse_program(heap, &vm->symbols, script->text,
                                      xr_scene_location_of(script), &vm->error);
    }
    if (name && name->program)
        run_program(vm, name->program);
    else
        report(vm, NULL);
}

bool start_machine(machine *vm)
{
    vm->host.limits = vm->limits;
    vm->host.warn = say;
    vm->host.context = vm;
    for (size_t i = 0; i < XR_SCENE_LIMITS; i++) {
        symbol *const name = predefined(vm, xr_scene_limits[i].name);
        if (!name)
            return false;
        name->is_global = true;
        name->global = number_value(vm->limits[i]);
        name->limit = &vm->limits[i];
    }
    return register_builtins(vm) && register_fields(vm);
}

static void free_symbol(void *entry)
{
    symbol *const name = entry;
    xr_scene_drop_value(&name->global);
    release_program(name->program);
}

void free_machine(machine *vm)
{
    xr_scene_clear_index(&vm->symbols, free_symbol);
    xr_scene_free(vm->scene);
    xr_confined_close(&vm->files);
}
