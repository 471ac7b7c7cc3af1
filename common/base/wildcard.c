/* The one wildcard matcher, and the functions of text.h that choose its rules. */
#include "base/text.h"

#include <ctype.h>

static const struct {
    const char *name;
    int (*has)(int letter);
} classes[] = {{"[:alnum:]", isalnum}, {"[:alpha:]", isalpha}, {"[:blank:]", isblank},
               {"[:cntrl:]", iscntrl}, {"[:digit:]", isdigit}, {"[:graph:]", isgraph},
               {"[:lower:]", islower}, {"[:print:]", isprint}, {"[:punct:]", ispunct},
               {"[:space:]", isspace}, {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit}};

/* Takes one letter of a set, which may also be spelled `[.a.]` or `[=a=]`. */
static uint8_t take_letter(const char **rest)
{
    const char *const at = *rest;
    const bool is_wrapped =
        at[0] == '[' && (at[1] == '.' || at[1] == '=') && at[2] && at[3] == at[1] && at[4] == ']';
    *rest += is_wrapped ? 5 : 1;
    return (uint8_t)at[is_wrapped ? 2 : 0];
}

/* Takes a class, a range or a single letter, and returns whether it includes `letter`. */
static bool take_member(const char **rest, uint8_t letter)
{
    for (size_t i = 0; **rest == '[' && i < XR_COUNT(classes); i++) {
        const size_t size = strlen(classes[i].name);
        if (strncmp(*rest, classes[i].name, size) == 0) {
            *rest += size;
            return classes[i].has(letter) != 0;
        }
    }
    const uint8_t first = take_letter(rest);
    if ((*rest)[0] != '-' || (*rest)[1] == ']' || (*rest)[1] == '\0')
        return letter == first;
    ++*rest;
    return take_letter(rest) >= letter && letter >= first;
}

/* Tests a letter against the set that opens at `at`. Returns its end, or NULL if it has no `]`. */
static const char *test_set(const char *at, uint8_t letter, bool *matches)
{
    const bool is_negated = at[1] == '!' || at[1] == '^';
    bool is_member = false;
    at += is_negated ? 2 : 1;
    for (const char *const first = at; *at != ']' || at == first;) {
        if (*at == '\0')
            return NULL;
        is_member |= take_member(&at, letter);
    }
    *matches = is_member != is_negated;
    return at + 1;
}

/* After a mismatch, only the latest `*` takes one more letter, since an earlier one could gain
 * nothing by it. So the time is at most the length of the pattern times that of the name. */
bool xr_match_pattern(const char *pattern, const char *name, uint32_t rules)
{
    const char *after_star = NULL, *retry = NULL;
    const char *unclosed = NULL; /* from this `[` on, brackets are ordinary letters */
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
            continue;
        }
        if (*pattern == '\0' && *name == '/' && rules & XR_MATCH_LEADING_FOLDER)
            return true;
        const uint8_t wanted = (uint8_t)*pattern, letter = (uint8_t)*name;
        bool matches = wanted == '?' || wanted == letter ||
                       (rules & XR_MATCH_ANY_CASE && xr_fold(wanted) == xr_fold(letter));
        const char *next = pattern + 1;
        if (wanted == '[' && rules & XR_MATCH_SETS && (!unclosed || pattern < unclosed)) {
            const char *const end = test_set(pattern, letter, &matches);
            next = end ? end : next;
            unclosed = end ? unclosed : pattern;
        }
        if (!matches && !after_star)
            return false;
        pattern = matches ? next : after_star;
        name = matches ? name + 1 : ++retry;
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool xr_matches_wildcard(const char *pattern, const char *name)
{
    return xr_match_pattern(pattern, name, XR_MATCH_ANY_CASE);
}

bool xr_glob(const char *pattern, const char *text)
{
    xr_buffer both = {0};
    xr_put_caseless(&both, (xr_text){pattern, strlen(pattern) + 1});
    const size_t pattern_size = both.size;
    xr_put_caseless(&both, (xr_text){text, strlen(text) + 1});
    const char *const copy = (const char *)both.data;
    const bool matches = xr_match_pattern(copy, copy + pattern_size, XR_MATCH_SETS);
    xr_buffer_free(&both);
    return matches;
}
