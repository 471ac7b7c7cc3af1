/* The machine is the state of the script interpreter. Its files are listed below, and each calls
 * only those above it. A function that returns false has left a message in `error` and no value to
 * drop. The statement that was running reports the message, and the script goes on. */
#ifndef XR_SCENE_RUN_MACHINE_H
#define XR_SCENE_RUN_MACHINE_H

#include "base/confined.h"
#include "cli/options.h"
#include "program.h"

#include <stdio.h>

/* Calls and nested expressions both use the C stack, so their total depth has a limit too. */
enum { DEEPEST_CALLS = 256, DEEPEST_EVALUATION = 6000, MOST_MESSAGES = 100 };
/* WORK_PER_STEP units of the heap's `work` count as one step. Following a pointer costs
 * LINK_WORK. */
enum { WORK_PER_STEP = 1024, LINK_WORK = 8 };

/* A block that is being run. */
typedef struct scope scope;
struct scope {
    scope *outer; /* the block around it in the text of the script */
    size_t level; /* how many scopes were open before it */
    binding *newest;
};

/* The meaning of a local name. While a definition runs, its own name is bound to a PENDING value,
 * which becomes the result of the call. */
struct binding {
    enum { PARAMETER, DEFINITION, PENDING } kind;
    bool has_code; /* a definition with a statement in either block */
    value value;
    const node *node;    /* the code of a DEFINITION */
    binding *definition; /* the definition that a PENDING value belongs to */
    symbol *symbol;
    scope *scope;
    binding *shadowed, *older; /* the next in the symbol's stack, and in the scope */
};

typedef struct {
    xr_scene_host host;
    xr_scene *scene;
    double limits[XR_SCENE_LIMITS];
    xr_confined files;
    const xr_tool *tool;
    const char *folder, *scene_file; /* as the command line names them; the second may be NULL */
    FILE *printed;
    bool prints_to_terminal;

    xr_scene_index symbols;
    program *script;
    scope *scope;
    size_t scopes, calls, depth;
    uint64_t steps, most_steps;
    xr_scene_digits digits; /* where as_text prints a number */

    xr_error error;
    const char *error_at;
    xr_error detail; /* an error inside a frame or file that the script used */
    size_t errors;
    bool stopped, has_warned;
} machine;

/* machine.c */

/* Returns the symbol for a name that the language defines, or NULL at the heap's limit. */
symbol *predefined(machine *vm, const char *name);
/* Writes a line to standard error, after flushing what the script has printed. */
void say(void *vm, const char *message);
/* Prints and clears the error of the statement at `at`. If that is NULL, the run also stops. */
void report(machine *vm, const char *at);
/* Fails like xr_fail, and ends the whole run instead of only the statement. */
bool stop(machine *vm, const char *format, ...) XR_PRINTF(2, 3);
bool out_of_steps(machine *vm);
/* Counts work that allocates nothing, in units of about a byte. Fails past the step limit. */
bool spend(machine *vm, uint64_t work);

/* Records where in the script the error is, unless an inner expression has already done so. */
static inline bool fail_at(machine *vm, const char *at)
{
    vm->error_at = vm->error_at ? vm->error_at : at;
    return false;
}

void enter_scope(machine *vm, scope *inner, scope *outer);
void leave_scope(machine *vm, scope *resumed);
binding *visible_binding(machine *vm, const symbol *name);
/* Makes a parameter whose value is its own name. It is in no scope yet. */
binding *new_binding(machine *vm, const node *name);
void add_to_scope(machine *vm, binding *made);
/* Returns the `older` binding. */
binding *free_binding(binding *old);
bool define(machine *vm, const node *definition);

/* values.c */

static inline value number_value(double number)
{
    return (value){.number = number};
}

static inline value empty_text(void)
{
    return (value){.type = XR_SCENE_TEXT, .text = {0}};
}

static inline void replace(value *old, const value *assigned)
{
    const value held = xr_scene_copy_value(assigned);
    xr_scene_drop_value(old);
    *old = held;
}

/* Applies an operator; true is -1. The result is not finite after an overflow or a division by
 * 0. */
static inline double calculate(token_kind sign, double left, double right)
{
    switch (sign) {
    case T_PLUS:
        return left + right;
    case T_MINUS:
        return left - right;
    case T_TIMES:
        return left * right;
    case T_DIVIDE:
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

value text_value(xr_scene_text text);
value reference_to(entity *target);
/* Returns NULL unless the value refers to an entity that has not been deleted. */
entity *target_of(const value *reference);
bool is_empty_text(const value *any);
bool is_true(machine *vm, const value *any);
/* Converts a value to a number, or fails and leaves `number` as it was. */
bool need_number(machine *vm, const value *any, double *number);
/* Returns the value as text, valid until the next call, and counts its length as work. */
xr_text as_text(machine *vm, const value *any);
/* These leave their result in `left`, which the caller drops even if they fail. */
bool join(machine *vm, value *left, const value *right);
bool operate(machine *vm, token_kind sign, value *left, const value *right);

/* lookup.c. These return NULL if they find nothing. */

/* Finds an object, animation, script or element, trying the `preferred` kind first. */
entity *entity_named(machine *vm, xr_text name, xr_scene_kind preferred);
entity *descendant(machine *vm, entity *ancestor, xr_text name);
bool is_under(machine *vm, const entity *part, const entity *ancestor);
/* Finds the entity that a builtin's argument means, or leaves an error. XR_SCENE_ROOT as `kind`
 * asks for an object or element. */
entity *entity_argument(machine *vm, const value *argument, xr_scene_kind kind);

/* fields.c */

bool register_fields(machine *vm);
/* If the value at the start of a path is the name of an entity, makes it a reference to that. */
void follow_name(machine *vm, value *start);
/* Replaces `here` with its member of that name. */
bool step_to_member(machine *vm, value *here, const segment *name);
/* Returns NULL unless the value is a vector that has a component of that name, such as X. */
double *vector_component(value *vector, const segment *name);
bool write_member(machine *vm, entity *owner, const segment *name, const value *assigned);
/* Replaces the text of an animation or script. */
bool write_text(machine *vm, entity *stored, xr_text text);
/* Explains why the last name of the path `word` is not a member of `end`. */
bool fail_to_assign(machine *vm, const node *word, const value *end);

/* builtins.c */

typedef struct {
    value arguments[3], result; /* the result starts as empty text */
    size_t count;
    xr_scene_kind kind; /* the kind of entity that the builtin works on */
} call;

struct builtin {
    const char *name;
    bool (*run)(machine *vm, call *with);
    xr_scene_kind kind;
    const char *counts; /* how many arguments it takes, in the words of a message */
};

bool register_builtins(machine *vm);

/* interpret.c, with the files that interpret.h lists */

bool start_machine(machine *vm);
void free_machine(machine *vm);
/* These run a script, and report its errors themselves. */
void run_text(machine *vm, xr_text text, const char *file);
void run_stored(machine *vm, const entity *script);

#endif
