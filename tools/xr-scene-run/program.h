/* A script, parsed. */
#ifndef XR_SCENE_RUN_PROGRAM_H
#define XR_SCENE_RUN_PROGRAM_H

#include "scene/value.h"

enum { DEEPEST_NESTING = 256 };

typedef xr_scene_value value;
typedef xr_scene_item item;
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
    T_OVER,
    T_EQUAL,
    T_UNEQUAL,
    T_LESS,
    T_GREATER,
    T_AT_MOST,
    T_AT_LEAST,
    T_COMMA,
    T_CLOSE,
    T_BEGIN,
    T_FINISH,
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

/* The token that follows `at`. */
token token_after(const char *at, const char *end);

/* One for each name that the scripts of a run use, with all that it may stand for. */
typedef struct {
    xr_scene_entry entry;
    const builtin *builtin;
    const field *field;
    binding *binding; /* the newest parameter or definition */
    bool is_global;
    value global;
    double *limit;    /* kept equal to the global */
    program *program; /* the stored script of this name, as last parsed */
} symbol;

typedef struct {
    symbol *symbol;
    xr_text spelling;
} segment;

/* The comments name the members that a kind uses. */
typedef enum {
    N_CONSTANT,   /* constant */
    N_WORD,       /* path; constant: itself as a bare word; first...: the arguments */
    N_LIST,       /* first... */
    N_SIGN,       /* first; negates */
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
    bool has_list, negates, defines;
    uint32_t steps;         /* what it costs as a statement */
    uint32_t count, length; /* of first... and of the path */
    node *first, *next, *body, *other;
    const char *at, *sign_at;
    value constant;
    node *older; /* all of a program's nodes are chained, to be freed */
    segment path[];
};

struct program {
    size_t holders;
    xr_scene_text text, file;
    xr_scene_place start;
    node *root, *newest;
};

symbol *symbol_named(xr_heap *heap, xr_scene_index *symbols, xr_text name, xr_error *error);
/* NULL after an error, which has its place. The text has no CR. */
program *parse_program(xr_heap *heap, xr_scene_index *symbols, xr_scene_text text,
                       xr_scene_place start, xr_error *error);
void release_program(program *script);

#endif
