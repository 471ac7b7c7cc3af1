/* A script is parsed into a tree of nodes, which interpret.c then runs. tokens.c and parse.c build
 * the tree. xr-scene(5) describes the language. */
#ifndef XR_SCENE_RUN_PROGRAM_H
#define XR_SCENE_RUN_PROGRAM_H

#include "scene/scene.h"
#include "scene/value.h"

enum { DEEPEST_NESTING = 256 };

typedef xr_scene_value value;
typedef xr_scene_entity entity;
typedef struct binding binding;
typedef struct builtin builtin;
typedef struct field field;
typedef struct program program;

typedef enum {
    T_END,
    T_NUMBER,
    T_STRING,
    T_WORD,
    T_NIL,
    T_OPEN,
    T_PLUS,
    T_MINUS, /* an expression starts with one of the above */
    T_TIMES,
    T_DIVIDE,
    T_EQUAL,
    T_UNEQUAL,
    T_LESS,
    T_GREATER,
    T_AT_MOST,
    T_AT_LEAST,
    T_COMMA,
    T_CLOSE,
    T_OPEN_BRACE,
    T_CLOSE_BRACE,
    T_SEMICOLON,
    T_ASSIGN,
    T_IF,
    T_THEN,
    T_ELSE,
    T_WHILE,
    T_DO,
    T_FOR,
    T_TO,
    T_STEP,
    T_PRINT,
    T_UNCLOSED,
    T_UNKNOWN
} token_kind;

typedef struct {
    token_kind kind;
    xr_text text;
    bool starts_line;
} token;

/* Returns the first token from `at` on, skipping blanks and comments. */
token token_after(const char *at, const char *end);
size_t count_digits(xr_text text, size_t from);

/* Each name that any script of a run uses has one symbol, which holds all that it may stand for. */
typedef struct {
    xr_scene_entry entry;
    const builtin *builtin;
    const field *field;
    binding *binding; /* the newest parameter or definition */
    bool is_global;
    value global;
    double *limit;    /* the editor's limit that this global sets, or NULL */
    program *program; /* the stored script of this name, as last parsed */
} symbol;

/* One name of a dotted path such as door.knob.X. */
typedef struct {
    symbol *symbol;
    xr_text spelling;
} segment;

/* Each comment lists the members of `node` that the kind uses. "first..." means `first` and the
 * nodes that follow it through `next`. */
typedef enum {
    N_CONSTANT,   /* constant */
    N_WORD,       /* path; constant: itself as a bare word; first...: the arguments */
    N_LIST,       /* first... */
    N_SIGN,       /* first; constant: the factor, 1 or -1 */
    N_CHAIN,      /* first...: operands of one precedence, each after its operator */
    N_BLOCK,      /* first...; defines */
    N_IF,         /* first: the condition; body; other */
    N_WHILE,      /* first: the condition; body */
    N_FOR,        /* other: the variable; first...: start, end, step; body */
    N_PRINT,      /* first... */
    N_DEFINITION, /* a word whose arguments are parameters; body reads, other writes */
    N_ASSIGNMENT, /* other: the target; first */
} node_kind;

typedef struct node node;
struct node {
    node_kind kind;
    token_kind sign;
    bool has_list, defines; /* `defines`: the block has a definition in it */
    uint32_t steps;         /* what it costs as a statement */
    uint32_t count, length; /* of first... and of the path */
    node *first, *next, *body, *other;
    const char *at, *sign_at;
    value constant;
    node *older; /* all of a program's nodes are chained, to be freed */
    segment path[];
};

struct program {
    size_t references;
    xr_scene_text text, file;
    xr_scene_location start;
    node *root, *newest;
    const char *slip, *slip_at; /* a warning and its place, or NULL */
};

symbol *symbol_named(xr_heap *heap, xr_scene_index *symbols, xr_text name, xr_error *error);
/* Returns NULL after an error, whose message has the line and column. Lines must end in LF. */
program *parse_program(xr_heap *heap, xr_scene_index *symbols, xr_scene_text text,
                       xr_scene_location start, xr_error *error);
void release_program(program *script);

#endif
