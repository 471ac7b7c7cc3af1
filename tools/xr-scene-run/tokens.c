/* This splits a script into tokens: words, numbers, strings and signs. */
#include "program.h"

#include <ctype.h>

static bool is_letter(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80);
}

size_t count_digits(xr_text text, size_t from)
{
    size_t at = from;
    while (at < text.size && isdigit((uint8_t)text.data[at]))
        at++;
    return at - from;
}

static token word_at(const char *start, const char *end)
{
    const char *at = start;
    while (at < end && (is_letter(*at) || isdigit((uint8_t)*at) || *at == '.'))
        at++;
    const xr_text word = xr_between(start, at);
    const int32_t keyword = xr_word_index("if,then,else,while,do,for,to,step,print", word);
    if (keyword >= 0)
        return (token){.kind = (token_kind)(T_IF + keyword), .text = word};
    return (token){.kind = xr_is_any_case(word, "nil") ? T_NIL : T_WORD, .text = word};
}

static token sign_at(const char *at, const char *end)
{
    static const struct {
        char text[3];
        token_kind kind;
    } signs[] = {
        {":=", T_ASSIGN},     {"<>", T_UNEQUAL},  {"!=", T_UNEQUAL}, {"<=", T_AT_MOST},
        {">=", T_AT_LEAST},   {"+", T_PLUS},      {"-", T_MINUS},    {"*", T_TIMES},
        {"/", T_DIVIDE},      {"(", T_OPEN},      {")", T_CLOSE},    {"{", T_OPEN_BRACE},
        {"}", T_CLOSE_BRACE}, {"<", T_LESS},      {">", T_GREATER},  {"=", T_EQUAL},
        {",", T_COMMA},       {";", T_SEMICOLON},
    };
    for (size_t i = 0; i < XR_COUNT(signs); i++) {
        const char *const text = signs[i].text;
        if (text[0] == *at && (!text[1] || (end - at > 1 && text[1] == at[1])))
            return (token){.kind = signs[i].kind, .text = {at, strlen(text)}};
    }
    return (token){.kind = T_UNKNOWN, .text = {at, 1}};
}

static token token_at(const char *at, const char *end)
{
    if (at == end)
        return (token){.kind = T_END, .text = {at, 0}};
    if (is_letter(*at))
        return word_at(at, end);
    if (isdigit((uint8_t)*at)) {
        const xr_text rest = xr_between(at, end);
        size_t size = count_digits(rest, 0);
        if (size + 1 < rest.size && at[size] == '.' && isdigit((uint8_t)at[size + 1]))
            size += 1 + count_digits(rest, size + 1);
        return (token){.kind = T_NUMBER, .text = {at, size}};
    }
    if (*at != '"' && *at != '\'')
        return sign_at(at, end);
    const char *const close = memchr(at + 1, *at, (size_t)(end - at - 1));
    return (token){.kind = close ? T_STRING : T_UNCLOSED,
                   .text = xr_between(at, close ? close + 1 : end)};
}

token token_after(const char *at, const char *end)
{
    bool starts_line = false, in_comment = false;
    for (; at < end; at++) {
        in_comment = *at != '\n' && (in_comment || (*at == '/' && end - at > 1 && at[1] == '/'));
        starts_line |= *at == '\n';
        if (!in_comment && !xr_scene_is_blank(*at))
            break;
    }
    token found = token_at(at, end);
    found.starts_line = starts_line;
    return found;
}
