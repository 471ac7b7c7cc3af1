/* The interpreter. A function that returns false has left a message in `error`, and no value to
 * drop; the statement that it was called for reports it. */
#ifndef XR_SCENE_RUN_MACHINE_H
#define XR_SCENE_RUN_MACHINE_H

#include "base/confined.h"
#include "cli/options.h"
#include "program.h"
#include "scene/limits.h"

#include <stdio.h>

/* The evaluations under way are bounded as well, since calls and nesting multiply. */
enum { DEEPEST_CALLS = 256, DEEPEST_EVALUATION = 6000, MOST_MESSAGES = 100 };
/* So much of the heap's `work` counts as a step, and following one pointer as so much work. */
enum { WORK_PER_STEP = 1024, LINK_WORK = 8 };

/* A block that is being run. */
typedef struct scope scope;
struct scope {
    scope *outer; /* as the script is written */
    size_t level; /* how many others are being run */
    binding *newest;
};

struct binding {
    enum { PARAMETER, DEFINITION, PENDING } kind;
    bool has_code; /* a definition with a statement in either block */
    value value;
    const node *node;    /* of a definition */
    binding *definition; /* of a pending value */
    symbol *symbol;
    scope *scope;
    binding *shadowed, *older; /* of the same symbol, and in the same scope */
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

    xr_error error;
    const char *error_at;
    xr_error detail; /* an error in another text, with its own place */
    size_t errors;
    bool stopped;
} machine;

/* machine.c */

symbol *predefined(machine *vm, const char *name);
bool start_machine(machine *vm);
void free_machine(machine *vm);
/* A line on standard error, after all that has been printed. */
void say(void *vm, const char *message);
/* Says the error, and forgets it. */
void report(machine *vm, const char *at);
/* Ends the run once the error has been reported. */
bool stop(machine *vm);
/* Counts effort that the heap does not see, in bytes or their like. */
bool spend(machine *vm, uint64_t work);
bool out_of_steps(machine *vm);
void run_text(machine *vm, xr_text text, const char *file);
void run_stored(machine *vm, const item *script);

/* Notes where an error is, unless something further in has. */
static inline bool fail_at(machine *vm, const char *at)
{
    vm->error_at = vm->error_at ? vm->error_at : at;
    return false;
}

/* statements.c and expressions.c */

void execute(machine *vm, const node *statement);
/* See evaluate.h. */
bool evaluate_slowly(machine *vm, const node *expression, value *out);
/* `first` and those after it, as one text. */
bool join_all(machine *vm, const node *first, value *out);
bool too_deep(machine *vm);

/* scopes.c */

void enter_scope(machine *vm, scope *inner, scope *outer);
void leave_scope(machine *vm, scope *resumed);
binding *visible_binding(machine *vm, const symbol *name);
bool define(machine *vm, const node *definition);
bool enter_call(machine *vm);
bool read_definition(machine *vm, binding *definition, const node *arguments, value *out);
bool write_definition(machine *vm, binding *definition, const node *arguments,
                      const value *assigned);

/* words.c */

bool read_word(machine *vm, const node *word, value *out);
bool write_word(machine *vm, const node *word, const value *assigned);

/* lookup.c. All return NULL if there is none. */

/* An object, animation, script or element, with the `preferred` kind before the rest. */
item *item_named(machine *vm, xr_text name, xr_scene_kind preferred);
item *descendant(machine *vm, item *ancestor, xr_text name);
bool is_under(machine *vm, const item *part, const item *ancestor);

/* fields.c: fields, descendants and properties. */

bool name_fields(machine *vm);
bool read_member(machine *vm, item *owner, const segment *name, value *out);
bool write_member(machine *vm, item *owner, const segment *name, const value *assigned);
bool write_text(machine *vm, item *stored, const value *assigned);

/* builtins.c and files.c */

typedef struct {
    value arguments[3];
    size_t count;
    xr_scene_kind kind; /* what the builtin deals with */
} call;

bool name_builtins(machine *vm);
bool call_builtin(machine *vm, const node *word, value *out);
/* The root as `kind` asks for an object or element. */
item *item_argument(machine *vm, const value *argument, xr_scene_kind kind);
bool save(machine *vm, const call *with, value *out);
bool load(machine *vm, const call *with, value *out);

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
    const value held = xr_scene_hold(assigned);
    xr_scene_drop(old);
    *old = held;
}

value text_value(xr_scene_text text);
value reference_to(item *target);
/* NULL unless it is a reference to an item that is still there. */
item *target_of(const value *reference);
bool is_empty_text(const value *any);
bool is_true(machine *vm, const value *any);
bool need_number(machine *vm, const value *any, double *number);
/* The value as text; the time to go through it is counted. */
xr_text spell(machine *vm, const value *any, xr_scene_digits *digits);
/* These leave their result in `left`, which the caller drops in any case. */
bool join(machine *vm, value *left, const value *right);
bool operate(machine *vm, token_kind sign, value *left, const value *right);
bool apply_sign(machine *vm, value *operand, bool negates);

#endif
