#include "float_proof.h"
#include "unit.h"

#include <inttypes.h>

static void check_printed(uint32_t bits, const char *expected)
{
    char text[XR_NUMBER_ROOM];
    *xr_print_float_bits(text, bits) = '\0';
    ck_assert_str_eq(text, expected);
}

static uint32_t bits_of(float value)
{
    return xr_u32(&value);
}

START_TEST(floats_are_spelled_as_the_manual_says)
{
    check_printed(bits_of(0.1F), "0.1");
    check_printed(bits_of(-0.0F), "-0");
    check_printed(bits_of(0.00001F), "0.00001");
    check_printed(bits_of(0.000001F), "1e-6");
    check_printed(bits_of(16777216.0F), "16777216");
    check_printed(bits_of(3.4028235e38F), "3.4028235e38");
    check_printed(1, "1e-45");
    check_printed(0xff800000, "-inf");
    check_printed(0x7fc00001, "nan(0x7fc00001)");
}
END_TEST

START_TEST(a_sample_of_floats_is_shortest_and_reads_back)
{
    uint64_t state = 1;
    const judge by = new_judge();
    uint32_t bits[PROVED_AT_ONCE];
    for (uint32_t i = 0; i < 512000; i++) {
        const uint32_t edge = (i / 3 << 23) + i % 3 - 1; /* around each power of two */
        bits[i % PROVED_AT_ONCE] = i < 3 * 512 ? edge : next_random(&state);
        if ((i + 1) % PROVED_AT_ONCE == 0 && floats_fault(&by, bits))
            ck_abort_msg("0x%08x or one after it: %s", bits[0], floats_fault(&by, bits));
    }
}
END_TEST

/* The hard cases lie just beside the midpoint of two floats. */
START_TEST(parsing_rounds_as_strtof_does)
{
    uint64_t state = 2;
    for (int32_t i = 0; i < 200000; i++) {
        const uint32_t low = 0x33000000 + next_random(&state) % 0x1c000000, high = low + 1;
        const double middle = ((double)xr_f32(&low) + (double)xr_f32(&high)) / 2;
        char text[64 + XR_SCAN_PADDING] = {0};
        snprintf(text, 64, i % 2 ? "%.*f" : "%.*g", 6 + i % 19, middle);
        uint32_t parsed = 0, scanned = 0;
        const bool read = xr_parse_float_bits(xr_text_of(text), &parsed) == XR_PARSED;
        const char *const end = xr_scan_float(text, &scanned);
        if (!read || !reads_as(text, parsed) || (end && !*end && scanned != parsed))
            ck_abort_msg("%s", text);
    }
}
END_TEST

START_TEST(floats_are_taken_as_people_type_them)
{
    static const char *const halves[] = {"0.5", "+0.5", ".5", "0,5", "5e-1", "5E-01", "0.50"};
    uint32_t bits = 0;
    for (size_t i = 0; i < XR_COUNT(halves); i++) {
        ck_assert_int_eq(xr_parse_float_bits(xr_text_of(halves[i]), &bits), XR_PARSED);
        ck_assert_uint_eq(bits, bits_of(0.5F));
    }
    ck_assert_int_eq(xr_parse_float_bits(xr_text_of("1e39"), &bits), XR_OUT_OF_RANGE);
    ck_assert_int_eq(xr_parse_float_bits(xr_text_of("1.5x"), &bits), XR_NOT_A_NUMBER);
    ck_assert_int_eq(xr_parse_float_bits(xr_text_of(""), &bits), XR_NOT_A_NUMBER);
}
END_TEST

START_TEST(integers_print_as_printf_does)
{
    uint64_t state = 3;
    for (uint32_t i = 0; i < 100000; i++) {
        const uint64_t high = next_random(&state);
        const int64_t value = (int64_t)(high << 32 | next_random(&state)) >> i % 64;
        char text[XR_NUMBER_ROOM + 1], expected[XR_NUMBER_ROOM];
        *xr_print_signed(text, value) = '\0';
        snprintf(expected, sizeof expected, "%" PRId64, value);
        if (strcmp(text, expected) != 0)
            ck_abort_msg("%s is printed as %s", expected, text);
    }
}
END_TEST

START_TEST(integers_refuse_what_awk_has_rounded)
{
    int64_t value = 0;
    ck_assert_int_eq(xr_parse_integer(xr_text_of("+2.0"), 0, 255, &value), XR_PARSED);
    ck_assert_int_eq(value, 2);
    ck_assert_int_eq(xr_parse_integer(xr_text_of("256"), 0, 255, &value), XR_OUT_OF_RANGE);
    ck_assert_int_eq(xr_parse_integer(xr_text_of("-1"), 0, 255, &value), XR_OUT_OF_RANGE);
    ck_assert_int_eq(xr_parse_integer(xr_text_of("2.5"), 0, 255, &value), XR_FRACTION);
    ck_assert_int_eq(xr_parse_integer(xr_text_of("4.29e+09"), 0, UINT32_MAX, &value), XR_EXPONENT);
}
END_TEST

SUITE("numbers", floats_are_spelled_as_the_manual_says,
      a_sample_of_floats_is_shortest_and_reads_back, parsing_rounds_as_strtof_does,
      floats_are_taken_as_people_type_them, integers_print_as_printf_does,
      integers_refuse_what_awk_has_rounded)
