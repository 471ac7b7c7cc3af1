/* This parses a script by recursive descent. After an error, the parser acts as if the script ended
 * there and carries on, so no function has to check for failure. The tree is then thrown away. */
#include "program.h"

#include <math.h>

/* A long statement costs an extra step for each WEIGHT_PER_STEP of its nodes and bytes of names. */
enum { WEIGHT_PER_STEP = 1024, NODE_WEIGHT = 16 };

typedef enum { COMPARISON, SUM, PRODUCT, OPERAND } precedence;

typedef struct {
    xr_heap *heap;
    xr_scene_index *symbols;
    program *script;
    token next;
    const char *end, *last_end; /* of the text, and of the token before the next */
    node *block;                /* the innermost */
    node *dummy;                /* stands in for a node that could not be made */
    size_t depth, weight;
    xr_error cause;
    const char *failed_at; /* NULL until there is an error */
} parser;

static node *statement(parser *in);
static node *expression(parser *in, precedence level, node *start);

static void advance(parser *in)
{
    in->last_end = in->next.text.data + in->next.text.size;
    in->next = token_after(in->last_end, in->end);
}

static bool accept(parser *in, token_kind kind)
{
    if (in->next.kind != kind)
        return false;
    advance(in);
    return true;
}

/* Call this after putting a message in `cause`. If `at` is NULL, the error is at the next token. */
static node *give_up(parser *in, const char *at)
{
    if (!at)
        at = in->next.kind == T_END && in->last_end ? in->last_end : in->next.text.data;
    in->failed_at = in->failed_at ? in->failed_at : at;
    in->next = token_after(in->end, in->end);
    return in->dummy;
}

static node *expected(parser *in, const char *what)
{
    const token next = in->next;
    if (next.kind == T_UNCLOSED)
        xr_fail(&in->cause,
                "this string is never closed; end it with the quote that it starts with");
    else if (next.kind == T_END)
        xr_fail(&in->cause, "expected %s, but the script ends", what);
    else
        xr_fail(&in->cause, "expected %s, found `%.*s`%s", what, XR_SHOW(next.text),
                next.kind == T_COMMA && next.text.data + 1 < in->end && next.text.data[1] >= '0' &&
                        next.text.data[1] <= '9'
                    ? "; the decimal mark in scripts is a point"
                    : "");
    return give_up(in, NULL);
}

static node *unclosed(parser *in, char bracket, const char *open)
{
    xr_fail(&in->cause, "this `%c` is never closed; add the bracket that closes it", bracket);
    return give_up(in, open);
}

static void descend(parser *in)
{
    if (++in->depth <= DEEPEST_NESTING)
        return;
    xr_fail(&in->cause,
            "brackets and statements are nested deeper than the limit of %d; move the inner "
            "ones into a definition",
            DEEPEST_NESTING);
    give_up(in, NULL);
}

static node *new_node(parser *in, node_kind kind, size_t segments)
{
    node *const made =
        xr_heap_alloc(in->heap, sizeof *made + segments * sizeof(segment), &in->cause);
    if (!made)
        return give_up(in, NULL);
    made->kind = kind;
    made->at = in->next.text.data;
    made->older = in->script->newest;
    in->script->newest = made;
    in->weight += NODE_WEIGHT;
    return made;
}

/* Notes something that is allowed, but was hardly meant. Only the first is kept. */
static void note_slip(parser *in, const char *at, const char *advice)
{
    if (!in->script->slip_at) {
        in->script->slip_at = at;
        in->script->slip = advice;
    }
}

/* `last` keeps track of the child that was added before. */
static void add_child(node *parent, node **last, node *child)
{
    *(*last ? &(*last)->next : &parent->first) = child;
    *last = child;
    parent->count++;
}

symbol *symbol_named(xr_heap *heap, xr_scene_index *symbols, xr_text name, xr_error *error)
{
    return xr_scene_find_or_insert(heap, symbols, 0, name, sizeof(symbol), error);
}

static node *word(parser *in)
{
    size_t most = 1;
    for (size_t i = 0; i < in->next.text.size; i++)
        most += in->next.text.data[i] == '.';
    node *const made = new_node(in, N_WORD, most);
    made->constant.type = XR_SCENE_WORD;
    for (xr_text rest = in->next.text; rest.data && !in->failed_at;) {
        const xr_text name = xr_next_piece(&rest, '.');
        if (name.size == 0)
            continue;
        const size_t dot = made->length > 0;
        segment *const step = &made->path[made->length++];
        *step = (segment){symbol_named(in->heap, in->symbols, name, &in->cause), name};
        if (!step->symbol ||
            !xr_scene_append(in->heap, &made->constant.text,
                             (xr_text){name.data - dot, name.size + dot}, &in->cause))
            return give_up(in, NULL);
    }
    in->weight += in->next.text.size;
    advance(in);
    return made;
}

static bool starts_expression(token next)
{
    return next.kind >= T_NUMBER && next.kind <= T_MINUS;
}

static node *list_into(parser *in, node *parent)
{
    const char *const open = in->next.text.data;
    node *last = NULL;
    parent->has_list = true;
    for (advance(in); !accept(in, T_CLOSE);) {
        if (accept(in, T_COMMA))
            continue;
        if (!starts_expression(in->next))
            return in->next.kind == T_END ? unclosed(in, '(', open)
                                          : expected(in, "a value or `)`");
        add_child(parent, &last, expression(in, COMPARISON, NULL));
    }
    return parent;
}

static node *word_and_list(parser *in)
{
    node *const made = word(in);
    return in->next.kind == T_OPEN ? list_into(in, made) : made;
}

static node *constant(parser *in)
{
    const xr_text text = in->next.text;
    node *const made = new_node(in, N_CONSTANT, 0);
    value *const held = &made->constant;
    if (in->next.kind == T_NIL) {
        held->type = XR_SCENE_NIL;
    } else if (in->next.kind == T_STRING) {
        held->type = XR_SCENE_TEXT;
        xr_scene_append(in->heap, &held->text, (xr_text){text.data + 1, text.size - 2}, &in->cause);
    } else if (!xr_scene_parse_number(text, &held->number) || !isfinite(held->number)) {
        xr_fail(&in->cause, "the number is too large; numbers reach to about 1e308");
    }
    if (xr_failed(&in->cause))
        return give_up(in, NULL);
    const bool is_number = in->next.kind == T_NUMBER;
    advance(in);
    const xr_text next = in->next.text;
    if (is_number && in->next.kind == T_WORD && next.data == in->last_end &&
        (next.data[0] | 0x20) == 'e' && count_digits(next, 1) == next.size - 1)
        note_slip(in, next.data, "warning: numbers have no exponent, so this is a word of its own");
    return made;
}

static node *operand(parser *in)
{
    if (!starts_expression(in->next))
        return expected(in, "a value");
    descend(in);
    const token_kind kind = in->next.kind;
    node *made = in->dummy;
    if (kind == T_WORD) {
        made = word_and_list(in);
    } else if (kind == T_OPEN) {
        made = list_into(in, new_node(in, N_LIST, 0));
    } else if (kind == T_PLUS || kind == T_MINUS) {
        made = new_node(in, N_SIGN, 0);
        advance(in);
        made->constant.number = kind == T_MINUS ? -1 : 1;
        made->first = operand(in);
    } else if (kind != T_END) {
        made = constant(in);
    }
    in->depth--;
    return made;
}

static precedence precedence_of(token_kind kind)
{
    if (kind < T_PLUS || kind > T_AT_LEAST)
        return OPERAND;
    return kind <= T_MINUS ? SUM : kind <= T_DIVIDE ? PRODUCT : COMPARISON;
}

/* `start` is the first operand, if that has been parsed already. */
static node *expression(parser *in, precedence level, node *start)
{
    if (level == OPERAND)
        return start ? start : operand(in);
    node *const first = expression(in, level + 1, start), *last = NULL;
    if (precedence_of(in->next.kind) != level)
        return first;
    node *const chain = new_node(in, N_CHAIN, 0);
    chain->at = first->at;
    add_child(chain, &last, first);
    while (precedence_of(in->next.kind) == level) {
        const token sign = in->next;
        advance(in);
        add_child(chain, &last, expression(in, level + 1, NULL));
        last->sign = sign.kind;
        last->sign_at = sign.text.data;
    }
    return chain;
}

/* Parses statements up to `closer`. A block costs a step only if it is empty, so that even an empty
 * loop reaches the step limit. */
static node *statements(parser *in, token_kind closer)
{
    node *const made = new_node(in, N_BLOCK, 0), *last = NULL;
    if (closer == T_CLOSE_BRACE)
        advance(in);
    node *const outer = in->block;
    in->block = made;
    while (!accept(in, closer)) {
        if (in->next.kind == T_END)
            return unclosed(in, '{', made->at);
        if (!accept(in, T_SEMICOLON))
            add_child(made, &last, statement(in));
    }
    in->block = outer;
    made->steps = !made->first;
    return made;
}

static bool accept_else(parser *in)
{
    if (in->next.kind == T_SEMICOLON && token_after(in->next.text.data + 1, in->end).kind == T_ELSE)
        advance(in);
    return accept(in, T_ELSE);
}

/* Parses IF or WHILE, a condition, an optional THEN or DO, and a statement. */
static node *conditional(parser *in, node_kind kind, token_kind optional)
{
    node *const made = new_node(in, kind, 0);
    advance(in);
    made->first = expression(in, COMPARISON, NULL);
    accept(in, optional);
    made->body = statement(in);
    return made;
}

/* A chain of ELSE IF is parsed in a loop, so that it does not count as nesting. */
static node *if_statement(parser *in)
{
    node *const first = conditional(in, N_IF, T_THEN);
    for (node *last = first; accept_else(in); last = last->other) {
        const bool goes_on = in->next.kind == T_IF;
        last->other = goes_on ? conditional(in, N_IF, T_THEN) : statement(in);
        if (!goes_on)
            break;
    }
    return first;
}

static node *for_statement(parser *in)
{
    node *const made = new_node(in, N_FOR, 0), *last = NULL;
    advance(in);
    if (in->next.kind != T_WORD)
        return expected(in, "a variable");
    made->other = word(in);
    if (!accept(in, T_ASSIGN) && !accept(in, T_EQUAL))
        return expected(in, "`:=`");
    add_child(made, &last, expression(in, COMPARISON, NULL));
    if (!accept(in, T_TO))
        return expected(in, "TO");
    add_child(made, &last, expression(in, COMPARISON, NULL));
    if (accept(in, T_STEP))
        add_child(made, &last, expression(in, COMPARISON, NULL));
    accept(in, T_DO);
    made->body = statement(in);
    return made;
}

static node *print_statement(parser *in)
{
    node *const made = new_node(in, N_PRINT, 0), *last = NULL, *start = NULL;
    advance(in);
    if (in->next.kind == T_OPEN) {
        start = operand(in);
        /* If an operator or comma follows, the parentheses only began the first value. */
        if (in->next.kind < T_TIMES || in->next.kind > T_COMMA) {
            made->first = start->first;
            return made;
        }
    } else if (in->next.starts_line || !starts_expression(in->next)) {
        return made;
    }
    do
        add_child(made, &last, expression(in, COMPARISON, last ? NULL : start));
    while (accept(in, T_COMMA));
    return made;
}

static bool is_name(const node *candidate)
{
    return candidate->kind == N_WORD && candidate->length == 1 && !candidate->path->symbol->builtin;
}

static bool heads_definition(const node *head)
{
    for (const node *parameter = head->first; parameter; parameter = parameter->next)
        if (!is_name(parameter) || parameter->has_list)
            return false;
    return is_name(head);
}

static node *word_statement(parser *in)
{
    node *const head = word_and_list(in);
    if (in->next.kind == T_OPEN_BRACE && heads_definition(head)) {
        head->kind = N_DEFINITION;
        in->block->defines = true;
        head->body = statements(in, T_CLOSE_BRACE);
        if (in->next.kind == T_OPEN_BRACE)
            head->other = statements(in, T_CLOSE_BRACE);
        return head;
    }
    if (!accept(in, T_ASSIGN) && !accept(in, T_EQUAL)) {
        if (is_name(head) && !head->has_list &&
            xr_word_index("begin,and,or", head->path->spelling) >= 0)
            note_slip(in, head->at,
                      "warning: this is no keyword; group statements with { }, and join conditions "
                      "with * for `and` and + for `or`");
        return expression(in, COMPARISON, head);
    }
    const bool has_value = starts_expression(in->next) && !in->next.starts_line;
    node *const made = new_node(in, has_value ? N_ASSIGNMENT : N_BLOCK, 0);
    made->at = head->at;
    made->other = head;
    made->first = has_value ? expression(in, COMPARISON, NULL) : NULL;
    return made;
}

static node *any_statement(parser *in)
{
    switch (in->next.kind) {
    case T_SEMICOLON:
        advance(in);
        return new_node(in, N_BLOCK, 0);
    case T_OPEN_BRACE:
        return statements(in, T_CLOSE_BRACE);
    case T_IF:
        return if_statement(in);
    case T_WHILE:
        return conditional(in, N_WHILE, T_DO);
    case T_FOR:
        return for_statement(in);
    case T_PRINT:
        return print_statement(in);
    case T_WORD:
        return word_statement(in);
    default:
        return starts_expression(in->next) ? expression(in, COMPARISON, NULL)
                                           : expected(in, "a statement");
    }
}

static node *statement(parser *in)
{
    const size_t outer_weight = in->weight;
    in->weight = 0;
    descend(in);
    node *const made = any_statement(in);
    if (made->kind != N_BLOCK || !made->first)
        made->steps = (uint32_t)(1 + in->weight / WEIGHT_PER_STEP);
    in->weight = outer_weight;
    in->depth--;
    return made;
}

program *parse_program(xr_heap *heap, xr_scene_index *symbols, xr_scene_text text,
                       xr_scene_location start, xr_error *error)
{
    const xr_text source = xr_scene_view(text);
    program *const script = xr_heap_alloc(heap, sizeof *script, error);
    if (!script)
        return NULL;
    *script = (program){.references = 1, .text = xr_scene_share(text), .start = start};
    parser in = {.heap = heap,
                 .symbols = symbols,
                 .script = script,
                 .dummy = &(node){0},
                 .end = source.data + source.size};
    in.next = token_after(source.data, in.end);
    heap->work += source.size;
    if (!xr_scene_append(heap, &script->file, start.file, &in.cause))
        give_up(&in, NULL);
    script->root = statements(&in, T_END);
    script->start.file = xr_scene_view(script->file);
    if (!in.failed_at)
        return script;
    xr_scene_fail_at(error, start, source, in.failed_at, in.cause.text);
    release_program(script);
    return NULL;
}

void release_program(program *script)
{
    if (!script || --script->references > 0)
        return;
    for (node *each = script->newest, *older; each; each = older) {
        older = each->older;
        xr_scene_drop_value(&each->constant);
        xr_heap_free(each);
    }
    xr_scene_drop_text(&script->text);
    xr_scene_drop_text(&script->file);
    xr_heap_free(script);
}
