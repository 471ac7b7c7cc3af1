#include "scene/tokens.h"

#include <ctype.h>

static const char stray_text[] = "stray text is skipped; start a comment with //";

/* Every other letter is a command. */
static bool is_unknown(char letter)
{
    return letter == 'D' || letter == 'F' || letter == 'I' || letter == 'T' || letter == 'W' ||
           letter == 'g' || (letter >= 'm' && letter <= 'w');
}

static const char *past_blanks(const char *at, const char *end)
{
    while (at < end && xr_scene_is_blank(*at))
        at++;
    return at;
}

static bool starts_comment(const char *at, const char *end)
{
    return end - at >= 2 && at[0] == '/' && at[1] == '/';
}

/* Each of the following fills in `token`, and returns where the token ends. */

static const char *not_a_command(xr_scene_token *token, char letter, const char *end,
                                 const char *complaint)
{
    token->letter = letter;
    token->complaint = complaint;
    return end;
}

static const char *scan_quoted(xr_scene_token *token, const char *open, const char *end)
{
    for (const char *at = open + 1; (at = memchr(at, '"', (size_t)(end - at))); at += 2) {
        if (at + 1 == end || at[1] != '"') {
            token->quoted = xr_between(open + 1, at);
            return at + 1;
        }
    }
    return not_a_command(
        token, XR_SCENE_BROKEN, open,
        "this quote is never closed; end the text with a quote, and double any inside it");
}

static const char *scan_command(xr_scene_token *token, const char *at, const char *end)
{
    const char *const open = *at == '(' ? at : past_blanks(at + 1, end);
    if (open == end || *open != '(')
        return is_unknown(*at) ? not_a_command(token, XR_SCENE_JUNK, at + 1, stray_text)
                               : not_a_command(token, XR_SCENE_BROKEN, at,
                                               "expected `(` after the command's letter");
    const char *close = open;
    while (close < end && *close != ')')
        close++;
    if (close == end)
        return not_a_command(token, XR_SCENE_BROKEN, open, "this `(` is never closed; add a `)`");
    token->argument = xr_scene_trim(xr_between(open + 1, close));
    if (*at == '(' || is_unknown(*at))
        return not_a_command(
            token, XR_SCENE_JUNK, close + 1,
            *at == '(' ? NULL : "an unknown command is skipped; xr-scene(5) lists the letters");
    if (*at != 'K' && *at != 'S')
        return close + 1;
    const char *const quote = past_blanks(close + 1, end);
    if (quote == end || *quote != '"')
        return not_a_command(token, XR_SCENE_BROKEN, at, "expected quoted text after the name");
    return scan_quoted(token, quote, end);
}

static void scan(xr_scene_tokens *tokens, xr_scene_token *token)
{
    const char *const end = tokens->end, *const start = past_blanks(tokens->at, end);
    const char *at = start;
    *token = (xr_scene_token){.letter = (char)(at < end ? *at : XR_SCENE_END)};
    if (isalpha((uint8_t)token->letter) || token->letter == '(') {
        at = scan_command(token, at, end);
    } else if (token->letter == XR_SCENE_REMARK) {
        at = scan_quoted(token, at, end);
    } else if (starts_comment(at, end)) {
        while (at < end && *at != '\n' && *at != '\r')
            at++;
    } else if (at < end) {
        while (at < end && !xr_scene_is_blank(*at) && !isalpha((uint8_t)*at) && *at != '(' &&
               *at != '"' && !starts_comment(at, end))
            at++;
        not_a_command(token, XR_SCENE_JUNK, at, stray_text);
    }
    const bool is_broken = token->letter == XR_SCENE_BROKEN;
    token->all = xr_between(is_broken ? at : start, at);
    tokens->at = is_broken ? end : at;
}

static bool leaves_line(const xr_scene_token *token)
{
    return token->letter == 'L' || token->letter == 'P' ||
           (token->letter == 'O' && !xr_is(token->argument, "self"));
}

/* A line's ends are written either e and f, or d and e. Only a `d` tells which, and it may come
 * after the `e`. */
static bool d_follows(xr_scene_tokens tokens)
{
    xr_scene_token token;
    do
        scan(&tokens, &token);
    while (token.letter != 'd' && token.letter != XR_SCENE_END && !leaves_line(&token));
    return token.letter == 'd';
}

xr_scene_tokens xr_scene_tokens_of(xr_text text)
{
    return (xr_scene_tokens){.at = text.data, .end = text.data + text.size};
}

void xr_scene_next_token(xr_scene_tokens *tokens, xr_scene_token *token)
{
    scan(tokens, token);
    if (leaves_line(token))
        tokens->on_line = token->letter == 'L';
    if (token->letter == 'L')
        tokens->line_has_d = d_follows(*tokens);
    else if (token->letter == 'k')
        token->letter = 'j';
    else if (token->letter == 'e' && tokens->line_has_d)
        token->letter = 'f';
    else if (token->letter == 'd' && tokens->on_line)
        token->letter = 'e';
}

xr_scene_kind xr_scene_kind_of(char letter)
{
    static const uint8_t kinds[128] = {
        ['V'] = XR_SCENE_VERTEX,  ['P'] = XR_SCENE_PLANE,  ['L'] = XR_SCENE_LINE,
        ['E'] = XR_SCENE_ELEMENT, ['O'] = XR_SCENE_OBJECT, ['K'] = XR_SCENE_ANIMATION,
        ['S'] = XR_SCENE_SCRIPT};
    return kinds[letter & 0x7f];
}
