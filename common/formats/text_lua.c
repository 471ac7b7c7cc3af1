/* Finds the string literals of a Lua script, and the function that each is given to. */
#include "formats/text_references.h"

#include "config/line.h"
#include "formats/format.h"

#include <ctype.h>

/* The functions whose argument is surely the name of an asset. Arguments count from 0. */
static const struct {
    const char *name;
    size_t argument;
    xr_reference_kind kind;
    xr_need need;
} functions[] = {
    {"sound_object", 0, XR_REF_SOUND, XR_REQUIRED},
    {"get_safe_sound_object", 0, XR_REF_SOUND, XR_REQUIRED},
    {"particles_object", 0, XR_REF_PARTICLES, XR_REQUIRED},
    {"add_cam_effector", 0, XR_REF_ANIMATION, XR_REQUIRED},
    {"add_cam_effector2", 0, XR_REF_ANIMATION, XR_REQUIRED},
    {"add_pp_effector", 0, XR_REF_POST_PROCESS, XR_REQUIRED},
    {"set_visual_name", 0, XR_REF_MODEL, XR_REQUIRED},
    {"ini_file", 0, XR_REF_CONFIG, XR_OPTIONAL}, /* one that is absent reads as empty */
    {"InitTexture", 0, XR_REF_TEXTURE, XR_REQUIRED},
    {"texture", 0, XR_REF_TEXTURE, XR_REQUIRED},
    {"dx10texture", 1, XR_REF_TEXTURE, XR_REQUIRED},
};

typedef struct {
    const xr_reference_visitor *visitor;
    const char *at, *end;
    uint32_t line;
    xr_text word;   /* the token before this one, if that is a name */
    xr_text called; /* the function whose arguments are being read, if none has had brackets */
    size_t argument;
    char before; /* the last character of the token before this one */
} script;

static const char *after_blanks(const char *at, const char *end)
{
    while (at < end && isspace((uint8_t)*at))
        at++;
    return at;
}

/* Returns the length of the `[[` or `[==[` at `at`, or 0 if there is none. */
static size_t long_bracket_at(const char *at, const char *end)
{
    const char *next = at + 1;
    if (at >= end || *at != '[')
        return 0;
    while (next < end && *next == '=')
        next++;
    return next < end && *next == '[' ? (size_t)(next + 1 - at) : 0;
}

/* Moves past a string or comment in long brackets, and returns what is between them. */
static xr_text take_long_text(script *in, size_t bracket)
{
    char *const closing = xr_copy(in->visitor->arena, in->at, bracket);
    closing[0] = closing[bracket - 1] = ']';
    const xr_text text =
        xr_between(in->at + bracket, xr_skip_to(in->at + bracket, in->end, closing));
    in->at = text.data + xr_min(text.size + bracket, (size_t)(in->end - text.data));
    return text;
}

/* Sets `has_escapes` if a backslash stands for anything but itself, as in "a\nb". */
static xr_text take_quoted_text(script *in, bool *has_escapes)
{
    const char quote = *in->at, *const start = ++in->at;
    for (; in->at < in->end && *in->at != quote && *in->at != '\n'; in->at++)
        if (*in->at == '\\' && in->at + 1 < in->end)
            *has_escapes |= *++in->at != '\\';
    const xr_text text = xr_between(start, in->at);
    in->at += in->at < in->end && *in->at == quote;
    return text;
}

static bool refer_as_argument(const script *in, xr_text literal)
{
    /* A call with one string needs no parentheses. */
    const xr_text called = in->word.size > 0 ? in->word : in->called;
    const size_t argument = in->word.size > 0 ? 0 : in->argument;
    for (size_t i = 0; i < XR_COUNT(functions); i++) {
        /* Without a folder, a texture is mostly an id from the XML files. */
        if (xr_is(called, functions[i].name) && argument == functions[i].argument &&
            (functions[i].kind != XR_REF_TEXTURE || xr_has_folder(literal))) {
            xr_refer_as_spelled(in->visitor, functions[i].kind, functions[i].need, literal,
                                in->line);
            return true;
        }
    }
    return false;
}

/* A literal, and whether `..` joins something to either end of it. */
typedef struct {
    const xr_reference_visitor *visitor;
    xr_text text;
    bool is_joined_before, is_joined_after;
} string_literal;

/* A word at an end where something is joined is only a part of a name. */
static void pass_on_word(void *context, const xr_reference *word)
{
    const string_literal *const literal = context;
    xr_reference judged = *word;
    if ((literal->is_joined_before && word->spelled.data == literal->text.data) ||
        (literal->is_joined_after && xr_end_of(word->spelled) == xr_end_of(literal->text)))
        judged.kind = XR_REF_WORD_START;
    literal->visitor->visit(literal->visitor->context, &judged);
}

/* An escape such as `\n` ends a name, as in "[logic]\ncfg = scripts\\box.ltx". */
static void refer_between_escapes(const xr_reference_visitor *visitor, xr_text text, uint32_t line)
{
    const char *start = text.data, *const end = xr_end_of(text);
    for (const char *at = start; at + 1 < end; at++) {
        if (*at == '\\' && *++at != '\\') {
            xr_refer_to_items(visitor, xr_between(start, at - 1), line);
            line += *at == '\n';
            start = at + 1;
        }
    }
    xr_refer_to_items(visitor, xr_between(start, end), line);
}

static void refer_by_literal(const script *in, xr_text text, bool has_escapes)
{
    const char *const next = after_blanks(in->at, in->end);
    string_literal literal = {in->visitor, text, in->before == '.',
                              in->end - next >= 2 && memcmp(next, "..", 2) == 0};
    xr_reference_visitor words = *in->visitor;
    words.visit = pass_on_word;
    words.context = &literal;
    uint32_t line = in->line;
    if (has_escapes)
        refer_between_escapes(&words, text, line);
    else if (literal.is_joined_before || literal.is_joined_after || !refer_as_argument(in, text))
        for (xr_text rest = text; rest.data;)
            xr_refer_to_items(&words, xr_next_piece(&rest, '\n'), line++);
}

/* Some engines also take the comments of C. */
static bool skip_comment(script *in)
{
    const xr_text sign = {in->at, xr_min(2, (size_t)(in->end - in->at))};
    const size_t bracket = xr_is(sign, "--") ? long_bracket_at(in->at + 2, in->end) : 0;
    if (!xr_is(sign, "--") && !xr_is(sign, "//") && !xr_is(sign, "/*"))
        return false;
    in->at += 2;
    if (bracket > 0) {
        take_long_text(in, bracket);
    } else {
        in->at = xr_skip_to(in->at, in->end, xr_is(sign, "/*") ? "*/" : "\n");
        in->at += in->at < in->end && *in->at == '*' ? 2 : 0;
    }
    return true;
}

static void take_token(script *in)
{
    const char *const start = in->at;
    const size_t bracket = long_bracket_at(start, in->end);
    xr_text word = {0};
    bool has_escapes = false;
    if (bracket > 0 || *start == '"' || *start == '\'') {
        const xr_text literal =
            bracket > 0 ? take_long_text(in, bracket) : take_quoted_text(in, &has_escapes);
        refer_by_literal(in, literal, has_escapes);
    } else if (isalnum((uint8_t)*start) || *start == '_') {
        while (in->at < in->end && (isalnum((uint8_t)*in->at) || *in->at == '_'))
            in->at++;
        word = xr_between(start, in->at);
    } else if (*in->at++ == ',') {
        in->argument++;
    } else if (strchr("(){}[]", *start)) {
        in->called = *start == '(' ? in->word : (xr_text){0};
        in->argument = 0;
    }
    in->word = word;
    in->before = in->at[-1];
}

void xr_refer_in_lua(const xr_reference_visitor *visitor, xr_text text)
{
    script in = {visitor, text.data, text.data + text.size, .line = 1};
    while (in.at < in.end) {
        const char *const start = in.at;
        if (isspace((uint8_t)*start))
            in.at++;
        else if (!skip_comment(&in))
            take_token(&in);
        in.line += xr_count_line_ends(xr_between(start, in.at));
    }
}

bool xr_refer_in_lua_or_xml(const xr_reference_visitor *visitor, const char *path, xr_bytes bytes)
{
    const xr_text text = xr_skip_bom((xr_text){(const char *)bytes.data, bytes.size});
    if (xr_has_extension(path, XR_LUA_EXTENSIONS))
        xr_refer_in_lua(visitor, text);
    else if (xr_has_extension(path, XR_XML_EXTENSIONS))
        xr_refer_in_xml(visitor, text);
    else
        return false;
    return true;
}
