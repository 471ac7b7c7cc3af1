#include "exchange/json.h"
#include "unit.h"

static xr_arena arena;
static xr_error error;

/* The text is taken to start at byte 100 of its file. */
static const xr_json *parse(const char *text)
{
    xr_clear_error(&error);
    return xr_parse_json(&arena, xr_text_of(text), 100, &error);
}

/* The bytes are those that RFC 3629 gives for the first and last character of each length. */
START_TEST(escapes_become_utf8)
{
    static const char *const cases[][2] = {
        {"\"a\\\"\\\\\\/\\b\\f\\n\\r\\t z\"", "a\"\\/\b\f\n\r\t z"},
        {"\"\\u0001\\u007F\\u0080\"", "\x01\x7f\xc2\x80"},
        {"\"\\u07ff\\u0800\"", "\xdf\xbf\xe0\xa0\x80"},
        {"\"\\ud7ff\\ue000\\uffff\"", "\xed\x9f\xbf\xee\x80\x80\xef\xbf\xbf"},
        {"\"\\ud800\\udc00z\"", "\xf0\x90\x80\x80z"},
        {"\"\\ud83d\\ude42\\udbff\\udfff\"", "\xf0\x9f\x99\x82\xf4\x8f\xbf\xbf"},
        {"\"\\u0000\\udc00\\ud800\\u0041\"", "\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd\x41"},
        {"\"\\u0041\\udc00\"", "A\xef\xbf\xbd"}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        const xr_json *const value = parse(cases[i][0]);
        ck_assert_msg(value, "%s", error.text);
        ck_assert_str_eq(value->text, cases[i][1]);
    }
}
END_TEST

START_TEST(values_have_their_kind_place_and_path)
{
    const xr_json *const root =
        parse(" {\"z\":[true,false,-1.5e+2,{\"k\":[]}],\r\n\t\"a\" : null,\"m\":\"s\",\"b\":{}} ");
    ck_assert_ptr_nonnull(root);
    const xr_json *const list = xr_json_get(root, "z");
    ck_assert_uint_eq(xr_json_size(list), 4);
    static const double numbers[] = {1, 0, -150};
    static const uint32_t offsets[] = {107, 112, 118};
    for (size_t i = 0; i < XR_COUNT(numbers); i++) {
        ck_assert_int_eq(list->items[i].kind, i < 2 ? XR_JSON_BOOLEAN : XR_JSON_NUMBER);
        ck_assert_double_eq(list->items[i].number, numbers[i]);
        ck_assert_uint_eq(list->items[i].offset, offsets[i]);
    }
    ck_assert_ptr_null(xr_json_get(root, "a"));
    ck_assert_ptr_null(xr_json_get(list, "a"));
    ck_assert_str_eq(xr_json_text(root, "m"), "s");
    ck_assert_str_eq(xr_json_text(root, "z"), "");
    ck_assert_str_eq(xr_json_path(&arena, root, xr_json_get(&list->items[3], "k")), "z/3/k");
    ck_assert_str_eq(xr_json_path(&arena, root, xr_json_get(root, "m")), "m");
    ck_assert_str_eq(xr_json_path(&arena, root, root), ".");
}
END_TEST

START_TEST(errors_name_the_line_the_byte_and_what_is_missing)
{
    static const char *const cases[][3] = {{"[1,\n\n x]", "line 3, at byte 106:", "a value"},
                                           {"{\"a\":1 2}", "line 1, at byte 107:", "`}`"},
                                           {"[1 2]", "line 1, at byte 103:", "`]`"},
                                           {"{\"a\" 1}", "line 1, at byte 105:", "`:`"},
                                           {"{1}", "line 1, at byte 101:", "a key"},
                                           {"\"a\x1f\"", "line 1, at byte 102:", "closes"},
                                           {"\"a\\x0041\"", "line 1, at byte 102:", "backslash"},
                                           {"\"\\u004g\"", "line 1, at byte 101:", "backslash"},
                                           {"\"\\ug041\"", "line 1, at byte 101:", "backslash"},
                                           {"\"\\u004", "line 1, at byte 101:", "backslash"},
                                           {"\"\\u0041", "line 1, at byte 107:", "the text ends"},
                                           {"\"\\n", "line 1, at byte 103:", "the text ends"},
                                           {"1 2", "line 1, at byte 102:", "the end"}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        ck_assert_ptr_null(parse(cases[i][0]));
        ck_assert_msg(strstr(error.text, cases[i][1]) && strstr(error.text, cases[i][2]), "%s: %s",
                      cases[i][0], error.text);
    }
}
END_TEST

START_TEST(arrays_nest_128_deep)
{
    for (size_t depth = 128; depth <= 129; depth++) {
        char text[300] = {0};
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        ck_assert_int_eq(parse(text) != NULL, depth == 128);
    }
}
END_TEST

START_TEST(written_values_get_commas_and_escapes)
{
    xr_buffer out = {0};
    xr_put_json(&out, NULL, "{");
    xr_put_json_string(&out, "s", xr_text_of("\x0f\x10\x1f \t\n\r\"\\/\xd1\x8f"));
    xr_put_json_count(&out, "n", 4000000000U);
    xr_put_json_floats(&out, "f", (const float[]){-0.0F, 1.5F, -2}, 3);
    ck_assert_str_eq(xr_keep_string(&arena, &out),
                     "{\"s\":\"\\u000f\\u0010\\u001f \\t\\n\\u000d\\\"\\\\/\xd1\x8f\","
                     "\"n\":4000000000,\"f\":[0,1.5,-2]");
    xr_put_json_count(&out, NULL, 1);
    xr_put_json_count(&out, NULL, 2);
    ck_assert_str_eq(xr_keep_string(&arena, &out), "1,2");
}
END_TEST

SUITE("json", escapes_become_utf8, values_have_their_kind_place_and_path,
      errors_name_the_line_the_byte_and_what_is_missing, arrays_nest_128_deep,
      written_values_get_commas_and_escapes)
