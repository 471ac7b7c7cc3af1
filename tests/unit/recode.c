#include "unit.h"

#include "base/text.h"

/* Windows-1251 has the letter Ж as 0xc6, and the sign № as 0xb9. */
static void put_letters(xr_buffer *utf8, xr_buffer *cp1251, size_t count)
{
    static const char *const pairs[][2] = {
        {"\xd0\x96", "\xc6"}, {" ", " "}, {"\xe2\x84\x96", "\xb9"}};
    for (size_t i = 0; i < count; i++) {
        xr_puts(utf8, pairs[i % XR_COUNT(pairs)][0]);
        xr_puts(cp1251, pairs[i % XR_COUNT(pairs)][1]);
    }
}

static void check_stops_at(size_t (*convert)(xr_buffer *, xr_text), const char *obstacle)
{
    for (size_t count = 0; count < 600; count++) {
        xr_buffer utf8 = {0}, cp1251 = {0}, result = {0};
        put_letters(&utf8, &cp1251, count);
        xr_buffer *const given = convert == xr_put_as_utf8 ? &cp1251 : &utf8;
        xr_buffer *const expected = given == &utf8 ? &cp1251 : &utf8;
        const size_t size = given->size;
        xr_puts(given, obstacle);
        ck_assert_uint_eq(convert(&result, xr_text_of(xr_buffer_string(given))), size);
        ck_assert_str_eq(xr_buffer_string(&result), xr_buffer_string(expected));
        xr_buffer_free(&utf8);
        xr_buffer_free(&cp1251);
        xr_buffer_free(&result);
    }
}

START_TEST(text_of_any_length_is_converted_whole)
{
    check_stops_at(xr_put_as_utf8, "");
    check_stops_at(xr_put_as_cp1251, "");
}
END_TEST

/* A byte that is no letter; then é, an invisible tag, a stray byte and half a letter. */
START_TEST(conversion_stops_exactly_at_what_the_other_encoding_lacks)
{
    check_stops_at(xr_put_as_utf8, "\x98 more");
    check_stops_at(xr_put_as_cp1251, "\xc3\xa9 more");
    check_stops_at(xr_put_as_cp1251, "\xf3\xa0\x81\xa7 more");
    check_stops_at(xr_put_as_cp1251, "\x80 more");
    check_stops_at(xr_put_as_cp1251, "\xd0");
}
END_TEST

SUITE("recode", text_of_any_length_is_converted_whole,
      conversion_stops_exactly_at_what_the_other_encoding_lacks)
