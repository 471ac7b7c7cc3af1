/* LTX text as the engine's config parser reads it, and as the level editor does. */
#include "formats/editor_lines.h"
#include "game/config_check.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

static xr_arena arena;

static const char *shown(xr_text text)
{
    return xr_sprintf(&arena, "%.*s", (int)text.size, text.data);
}

/* `before`, so many letters, and `after`. */
static const char *padded(const char *before, size_t count, const char *after)
{
    const char *const letters = memset(xr_alloc(&arena, count, 1), 'x', count);
    return xr_sprintf(&arena, "%s%.*s%s", before, (int)count, letters, after);
}

static xr_config as_userdata(const char *game, const char *text)
{
    xr_tree tree;
    xr_add_string(&tree, xr_start_tree(&tree, &arena), "text", XR_TEXT, text);
    return xr_read_userdata(&arena, xr_game_named(game), (xr_config_source){0}, tree.root);
}

/* For each fault: its line, its rule, `!` if the game stops, and the first name that it quotes. */
static const char *faults(const char *game, const char *text)
{
    xr_buffer found = {0};
    const xr_config config = as_userdata(game, text);
    for (size_t i = 0; i < config.faults.count; i++) {
        const xr_config_fault *const fault = &config.faults.items[i];
        xr_putf(&found, "%u %s%s;", fault->place.line,
                fault->kind == XR_FAULT_NAME_LENGTH ? "name_length" : "userdata",
                fault->is_fatal ? "!" : "");
        const char *const quoted = strchr(fault->message, '`');
        if (quoted)
            xr_putf(&found, "%.*s;", (int)strcspn(quoted + 1, "`"), quoted + 1);
    }
    return xr_keep_string(&arena, &found);
}

START_TEST(sections_and_their_parents)
{
    ck_assert_str_eq(faults("cop", "[a]\r\n[b]:a,\n[c]: a , b\r[d]:c\n[e]:"), "");
    ck_assert_str_eq(faults("cop", "[a]\r\n\r\n[bc]:a,d\n"), "3 userdata!;bc;");
    ck_assert_str_eq(faults("cop", "[a]\n[b]\n[a]\nk\n[c]"), "3 userdata!;a;");
    ck_assert_str_eq(faults("cop", "[a]\n[b] :"), "2 userdata;b;");
    ck_assert_str_eq(faults("cop", "\n[ab\n"), "2 userdata!;ab;");
    ck_assert_str_eq(faults("cop", "["), "1 userdata!;;");
    ck_assert_str_eq(faults("cop", padded("[", 101, "")), padded("1 userdata!;", 100, ";"));
    ck_assert_str_eq(faults("cop", padded("[a]:", 255, "")), "1 userdata!;a;");
    ck_assert_str_eq(faults("cop", padded("[a]:", 256, "")), "1 name_length!;");
    ck_assert_str_eq(faults("cop", "\xef\xbb\xbf["), "1 userdata;");
    ck_assert_str_eq(faults("cop", "\xef\xbb\xbf;[\n"), "");
}
END_TEST

START_TEST(includes)
{
    ck_assert_str_eq(faults("cop", "#include \"a\"\n[b]:c"), "");
    ck_assert_str_eq(faults("cop", "#include a"), "1 userdata!;");
    ck_assert_str_eq(faults("cop", "#include \"a*\""), "1 userdata;");
    ck_assert_str_eq(faults("soc", padded("#include \"", 63, "\"")), "");
    ck_assert_str_eq(faults("soc", padded("#include \"", 64, "\"")), "1 name_length!;");
    ck_assert_str_eq(faults("cop", padded("#include \"", 519, "\"")), "");
    ck_assert_str_eq(faults("cop", padded("#include \"", 520, "\"")), "1 name_length!;");
}
END_TEST

START_TEST(long_lines_and_open_quotes)
{
    ck_assert_str_eq(faults("cop", padded("[a]\n", 4094, "\n")), "");
    ck_assert_str_eq(faults("cop", padded("[a]\n", 4095, "\n")), "2 userdata!;");
    ck_assert_str_eq(faults("cop", "[a]\nk = \"b\n]c[\nd\"\n[a]"), "5 userdata!;a;");
    ck_assert_str_eq(faults("cop", "[a]\nk =\"\n\""), "");
    ck_assert_str_eq(faults("cop", "[a]\nk = \"b\nc\n"), "2 userdata!;k;");
    ck_assert_str_eq(faults("soc", "[a]\nk = \"b\nc\n"), "");
    ck_assert_str_eq(faults("cop", "[a]\nk = \"b\n[c]\n"), "2 userdata;k;");
    /* The value has two quotes and a line end besides its letters. */
    ck_assert_str_eq(faults("cop", padded("[a]\nk=\"\n", 4091, "\"")), "");
    ck_assert_str_eq(faults("cop", padded("[a]\nk=\"\n", 4092, "\"")), "2 userdata;k;");
}
END_TEST

/* A number in a message is one that the user will act on. */
START_TEST(messages_give_the_longest_size_that_fits)
{
    const char *const texts[][2] = {{padded("#include \"", 70, "\""), " 63 "},
                                    {padded("[a]:", 300, ""), " 255 "},
                                    {padded("", 5000, ""), " 4094 "}};
    for (size_t i = 0; i < XR_COUNT(texts); i++) {
        const char *const message = as_userdata("soc", texts[i][0]).faults.items[0].message;
        ck_assert_msg(strstr(message, texts[i][1]), "%s", message);
    }
}
END_TEST

static const char *statement(const xr_dialect *dialect, const char *text)
{
    xr_ltx_line line;
    ck_assert(xr_next_ltx_line(&(xr_ltx_text){dialect, xr_text_of(text), 0}, &line));
    return shown(line.statement);
}

/* The engine looks only at the first slash and the first pair of quotes. */
START_TEST(the_engine_cuts_comments_off)
{
    static const char *const lines[][3] = {
        {"a;b", "a", "a"},
        {"a//", "a", "a"},
        {"//a", "", ""},
        {"a/", "a/", "a/"},
        {"a/b//c", "a/b//c", "a/b//c"},
        {"a//b;c", "a", "a"},
        {"\";\"", "\";\"", "\""},
        {"a\"b//\"c", "a\"b//\"c", "a\"b"},
        {"a\"b;c", "a\"b", "a\"b"},
        {"\"\";\"", "\"\"", "\"\""},
        {"a;\"b\"", "a", "a"},
    };
    for (size_t i = 0; i < XR_COUNT(lines); i++) {
        ck_assert_str_eq(statement(&xr_cop_dialect, lines[i][0]), lines[i][1]);
        ck_assert_str_eq(statement(&xr_soc_dialect, lines[i][0]), lines[i][2]);
    }
}
END_TEST

/* The text, whether it starts with a header, then the name, the value and what is left. */
START_TEST(the_editor_splits_lines)
{
    static const char *const lines[][2] = {
        {"[ a ] b\r\n; c\r\n\r\n  d", "1|a||  d"},
        {"[", "1|||"},
        {"a", "0|a||"},
        {"a\nb", "0|a||b"},
        {" a = b=c \t// d\n e", "0|a|b=c| e"},
        {"a = b/c/\nd", "0|a|b/c/|d"},
        {"a = b/", "0|a|b/|"},
        {"a = b//", "0|a|b|"},
        {"a = \"b;\n//c\" ;d\ne", "0|a|\"b;\n//c\"|e"},
        {"a = \"\";\"\nb", "0|a|\"\"|b"},
        {"a = \";\"", "0|a|\";\"|"},
        {"a = \"b;c\nd", "0|a|\"b|d"},
    };
    for (size_t i = 0; i < XR_COUNT(lines); i++) {
        xr_text rest = xr_text_of(lines[i][0]);
        const xr_editor_line line = xr_next_editor_line(&rest);
        ck_assert_str_eq(xr_sprintf(&arena, "%d|%s|%s|%s", line.is_header, shown(line.name),
                                    shown(line.value), shown(rest)),
                         lines[i][1]);
    }
    /* What follows the text in memory is not part of it. */
    ck_assert_str_eq(shown(xr_next_editor_line(&(xr_text){"a=b//", 4}).value), "b/");
    ck_assert_str_eq(shown(xr_next_editor_line(&(xr_text){"a=\"b;c\"", 6}).value), "\"b");
}
END_TEST

SUITE("config_text", sections_and_their_parents, includes, long_lines_and_open_quotes,
      messages_give_the_longest_size_that_fits, the_engine_cuts_comments_off,
      the_editor_splits_lines)
