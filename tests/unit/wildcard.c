#include "unit.h"

#include "base/text.h"

#include <fnmatch.h>
#include <stdlib.h>

enum { TRIALS = 300000, ROOM = 256 };

static const char *const letters[] = {"a", "b", "c", "B", "1", "/", "\\", "]", "-", "[", "\xe0"};
/* POSIX leaves a broken class or range undefined, so classes come only inside whole sets. */
static const char *const tokens[] = {"a",
                                     "b",
                                     "c",
                                     "B",
                                     "/",
                                     "\\",
                                     "\xe0",
                                     "*",
                                     "*",
                                     "*",
                                     "?",
                                     "[",
                                     "[",
                                     "]",
                                     "]",
                                     "!",
                                     "^",
                                     "-c",
                                     "a-",
                                     "[a-c]",
                                     "[!a]",
                                     "[^/]",
                                     "[]a]",
                                     "[a-]",
                                     "[c-a]",
                                     "[\xc0-\xff]",
                                     "[[.a.]-b]",
                                     "[[=b=]1]",
                                     "[[:digit:]a]",
                                     "[![:upper:][:punct:]]"};

static void generate(char *out, const char *const *choices, size_t count, uint64_t *state)
{
    *out = '\0';
    for (uint32_t left = next_random(state) % 6; left > 0; left--)
        out = stpcpy(out, choices[next_random(state) % count]);
}

static bool has_broken_range(const char *pattern)
{
    const size_t size = strlen(pattern);
    return size > 0 && pattern[size - 1] == '-' && strchr(pattern, '[');
}

START_TEST(sets_and_folders_match_as_in_fnmatch)
{
    uint64_t state = 1;
    size_t matched = 0;
    for (size_t i = 0; i < TRIALS; i++) {
        char pattern[ROOM], name[ROOM];
        generate(pattern, tokens, XR_COUNT(tokens), &state);
        for (size_t j = 0; j < 8 && !has_broken_range(pattern); j++) {
            generate(name, letters, XR_COUNT(letters), &state);
            const bool by_folder = j % 2;
            const bool expected =
                fnmatch(pattern, name, FNM_NOESCAPE | (by_folder ? FNM_LEADING_DIR : 0)) == 0;
            if (expected !=
                xr_match_pattern(pattern, name,
                                 XR_MATCH_SETS | (by_folder ? XR_MATCH_LEADING_FOLDER : 0)))
                ck_abort_msg("`%s` on `%s` should give %d", pattern, name, expected);
            matched += expected;
        }
    }
    ck_assert_uint_gt(matched, TRIALS / 10);
}
END_TEST

/* fnmatch takes a character as it is after a backslash. */
static void fold_and_escape(char *out, const char *text, bool is_pattern)
{
    for (; *text; text++) {
        if (is_pattern && *text != '*' && *text != '?')
            *out++ = '\\';
        *out++ = (char)xr_fold((uint8_t)*text);
    }
    *out = '\0';
}

START_TEST(the_engines_wildcards_have_no_sets_and_ignore_case)
{
    static const char *const few[] = {"b", "B", "/", "\\", "\xe0", "\xc0", "[b]", "*", "?"};
    uint64_t state = 2;
    size_t matched = 0;
    for (size_t i = 0; i < TRIALS; i++) {
        char pattern[ROOM], name[ROOM], escaped[ROOM], folded[ROOM];
        generate(pattern, few, XR_COUNT(few), &state);
        generate(name, few, XR_COUNT(few) - 2, &state);
        fold_and_escape(escaped, pattern, true);
        fold_and_escape(folded, name, false);
        const bool expected = fnmatch(escaped, folded, 0) == 0;
        if (expected != xr_matches_wildcard(pattern, name))
            ck_abort_msg("`%s` on `%s` should give %d", pattern, name, expected);
        matched += expected;
    }
    ck_assert_uint_gt(matched, TRIALS / 20);
}
END_TEST

START_TEST(a_glob_ignores_case_slashes_and_the_encoding)
{
    ck_assert(xr_glob("Меши\\?[А-Я]*", "меши/ёж.ogf"));
    ck_assert(xr_glob("ЁЖ", "\xb8\xe6"));
    ck_assert(!xr_glob("[!Ж]", "ж"));
    ck_assert(xr_glob("日*", "日本"));
    ck_assert(!xr_glob("é", "É"));
}
END_TEST

/* A matcher that tried every way of dividing the name among the stars would never finish. */
START_TEST(hostile_patterns_finish)
{
    static const char *const repeated[] = {"*[", "[[", "*?"};
    static char pattern[4000], name[8000];
    memset(name, '[', sizeof name - 1);
    for (size_t i = 0; i < XR_COUNT(repeated); i++) {
        char *end = stpcpy(pattern, "*");
        while (end < pattern + sizeof pattern - 4)
            end = stpcpy(end, repeated[i]);
        ck_assert(xr_match_pattern(pattern, name, XR_MATCH_SETS));
        stpcpy(end, "b");
        ck_assert(!xr_match_pattern(pattern, name, XR_MATCH_SETS));
    }
}
END_TEST

SUITE("wildcard", sets_and_folders_match_as_in_fnmatch,
      the_engines_wildcards_have_no_sets_and_ignore_case,
      a_glob_ignores_case_slashes_and_the_encoding, hostile_patterns_finish)
