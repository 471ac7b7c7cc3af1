#include "exchange/import.h"
#include "unit.h"

static xr_arena arena;
static xr_warnings warnings;
static const xr_import import = {.arena = &arena, .warnings = &warnings};

START_TEST(text_loses_its_marks)
{
    static const char *const cases[][2] = {
        {"\xef\xbb\xbfxy\x1a", "xy"}, {"\x1a", ""},       {"x\x1ay", "x\x1ay"}, {"", ""},
        {"\xff\xfe", NULL},           {"\xfe\xff", NULL}, {"\xff", "\xff"}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        const xr_bytes bytes = {(const uint8_t *)cases[i][0], strlen(cases[i][0])};
        xr_text text;
        ck_assert_int_eq(xr_plain_text(bytes, &text, &(xr_error){0}), cases[i][1] != NULL);
        ck_assert(!cases[i][1] || xr_is(text, cases[i][1]));
    }
}
END_TEST

START_TEST(long_names_are_cut_between_letters)
{
    static const struct {
        size_t letters;
        const char *tail;
        size_t length, warnings;
    } cases[] = {{1023, "", 1023, 0},         {1024, "", 1023, 1},
                 {1500, "", 1023, 1},         {1021, "\xd1\x8fz", 1022, 1},
                 {1022, "\xd1\x8f", 1022, 1}, {1021, "\xe2\x84\x96", 1021, 1}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        const char *const name =
            xr_sprintf(&arena, "%*s%s", (int)cases[i].letters, "", cases[i].tail);
        warnings.count = 0;
        ck_assert_uint_eq(strlen(xr_game_name(&import, xr_text_of(name))), cases[i].length);
        ck_assert_uint_eq(warnings.count, cases[i].warnings);
    }
}
END_TEST

START_TEST(paths_become_texture_names)
{
    static const char *const cases[][2] = {{"a/b.c/d.txt", "a\\b.c\\d.txt"},
                                           {"FILE:a", "a"},
                                           {"file:", "file:"},
                                           {"files/a", "files\\a"},
                                           {"/a", "a"},
                                           {"c:/x/y/a.png", "a"},
                                           {"\\x\\Textures\\y\\z\\a", "y\\z\\a"},
                                           {"x/textures/y/textures/z/a", "z\\a"},
                                           {"x/../y/a", "y\\a"},
                                           {".//y//a", "y\\a"},
                                           {"x/y/a", "x\\y\\a"}};
    for (size_t i = 0; i < XR_COUNT(cases); i++)
        ck_assert_str_eq(xr_texture_of_path(&import, xr_text_of(cases[i][0])), cases[i][1]);
    static const char *const extensions[] = {"dds", "PNG",  "jpg",  "jpeg", "tga",  "bmp",
                                             "tif", "tiff", "webp", "psd",  "ktx2", "exr"};
    for (size_t i = 0; i < XR_COUNT(extensions); i++) {
        const char *const path = xr_sprintf(&arena, "a.b.%s", extensions[i]);
        ck_assert_str_eq(xr_texture_of_path(&import, xr_text_of(path)), "a.b");
    }
}
END_TEST

START_TEST(copies_lose_their_number)
{
    static const char *const cases[][2] = {{"a.001", "a"},
                                           {"a.01", "a.01"},
                                           {"a.0001", "a.0001"},
                                           {".001", ".001"},
                                           {"a~2", "a"},
                                           {"ab~1234", "ab"},
                                           {"a~", "a~"},
                                           {"~2", "~2"},
                                           {"a_001", "a_001"},
                                           {"123", "123"},
                                           {"x/a.png.002", "x\\a"},
                                           {"", ""}};
    for (size_t i = 0; i < XR_COUNT(cases); i++)
        ck_assert_str_eq(xr_asset_of_name(&import, xr_text_of(cases[i][0])), cases[i][1]);
}
END_TEST

START_TEST(repeated_names_get_the_next_free_number)
{
    static const char *const cases[][2] = {
        {"a", "a"}, {"a_3", "a_3"}, {"a", "a_2"}, {"a", "a_4"}, {"a_2", "a_2_2"}};
    xr_names taken = {.arena = &arena};
    for (size_t i = 0; i < XR_COUNT(cases); i++)
        ck_assert_str_eq(xr_unique_name(&taken, cases[i][0]), cases[i][1]);
}
END_TEST

SUITE("import", text_loses_its_marks, long_names_are_cut_between_letters,
      paths_become_texture_names, copies_lose_their_number, repeated_names_get_the_next_free_number)
