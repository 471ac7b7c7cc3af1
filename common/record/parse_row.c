#include "record/parse_row.h"

#include "base/parse_number.h"

#include <inttypes.h>

static bool explain(const xr_column *column, xr_text word, xr_parsed parsed, xr_error *error)
{
    const char *const name = column->name;
    const char *const gap = name[0] ? " for " : "";
    if (parsed == XR_EXPONENT)
        return xr_fail(
            error,
            "expected an integer%s%s, found `%.*s`, which awk may have rounded; print it with %%d",
            gap, name, XR_SHOW(word));
    if (parsed == XR_OUT_OF_RANGE && column->type == XR_F32)
        return xr_fail(error, "`%.*s` is out of the range of a 32-bit float", XR_SHOW(word));
    if (parsed == XR_OUT_OF_RANGE)
        return xr_fail(error, "`%.*s` is out of range%s%s: expected %" PRId64 " to %" PRIu64,
                       XR_SHOW(word), gap, name, column->least, column->most);
    if (column->words)
        return xr_fail(error, "expected a number or one of %s, found `%.*s`", column->words,
                       XR_SHOW(word));
    return xr_fail(error, "expected %s%s%s, found `%.*s`",
                   column->type == XR_F32 ? "a number" : "an integer", gap, name, XR_SHOW(word));
}

static bool parse_value(const xr_column *column, xr_text word, int64_t *value, xr_error *error)
{
    const int32_t index = column->words ? xr_word_index(column->words, word) : -1;
    xr_parsed parsed = XR_PARSED;
    if (index >= 0) {
        *value = column->flags ? (int64_t)1 << index : index;
    } else if (column->type == XR_F32) {
        uint32_t bits = 0;
        parsed = xr_parse_float_bits(word, &bits);
        *value = bits;
    } else {
        parsed = xr_parse_integer(word, column->least, column->most, value);
    }
    return parsed == XR_PARSED || explain(column, word, parsed, error);
}

static bool parse_cell(const xr_column *column, xr_text *values, uint8_t *row, xr_error *error)
{
    int64_t sum = 0;
    for (xr_text word = xr_next_word(values); word.size > 0; word = xr_next_word(values)) {
        int64_t value = 0;
        if (!parse_value(column, word, &value, error))
            return false;
        sum |= value;
        if (!column->flags)
            break;
    }
    xr_store_cell(column, row, sum);
    return true;
}

static bool parse_group(const xr_shape *shape, xr_text *values, uint8_t *row, xr_error *error)
{
    for (uint32_t i = 0; i < shape->width && !(i == shape->short_width && xr_is_short(shape, row));
         i++) {
        const xr_column *const column = &shape->columns[i];
        if (xr_trim(*values).size == 0 && !column->flags)
            return xr_fail(error, "too few values: expected %u, found %u",
                           shape->width + (shape->grid ? 2 : 0), i + (shape->grid ? 2 : 0));
        if (!parse_cell(column, values, row, error))
            return false;
    }
    return true;
}

bool xr_parse_row(const xr_shape *shape, xr_text values, uint8_t *row, xr_error *error)
{
    for (size_t i = 0; shape->grid && i < 2; i++) {
        static const xr_column place = {.name = "the place in the grid", .most = UINT32_MAX};
        int64_t ignored = 0;
        if (!parse_value(&place, xr_next_word(&values), &ignored, error))
            return false;
    }
    if (shape->counted) {
        for (row[0] = 0; xr_trim(values).size > 0 && row[0] < UINT8_MAX; row[0]++)
            if (!parse_group(shape, &values, row + 1 + (size_t)row[0] * shape->size, error))
                return false;
    } else if (!parse_group(shape, &values, row, error)) {
        return false;
    }
    values = xr_trim(values);
    return values.size == 0 ||
           xr_fail(error, "surplus values: `%.*s`; delete them", XR_SHOW(values));
}

bool xr_convert_row(const xr_shape *shape, uint8_t *row, const xr_shape *from,
                    const uint8_t *source, xr_error *error)
{
    if (from->width != shape->width || from->counted || shape->counted)
        return xr_fail(error, "expected %u values, found %u", shape->width, from->width);
    const size_t given = xr_is_short(from, source) ? from->short_width : from->width;
    for (size_t i = 0; i < shape->width; i++) {
        const xr_column *const column = &shape->columns[i];
        const xr_column *const other = &from->columns[i];
        int64_t value = i < given ? xr_load_cell(other, source) : 0;
        if (column->type == XR_F32 && other->type != XR_F32) {
            const float real = (float)value;
            value = xr_u32(&real);
        } else if (column->type != XR_F32 && other->type == XR_F32) {
            return xr_fail(error, "expected an integer, found a float");
        } else if (value < column->least || (value > 0 && (uint64_t)value > column->most)) {
            return xr_fail(error, "%" PRId64 " is out of range: expected %" PRId64 " to %" PRIu64,
                           value, column->least, column->most);
        }
        xr_store_cell(column, row, value);
    }
    return true;
}

bool xr_parse_hex(xr_text values, xr_buffer *out, xr_error *error)
{
    for (xr_text word = xr_next_word(&values); word.size > 0; word = xr_next_word(&values)) {
        uint8_t *at = xr_room(out, word.size / 2);
        int32_t invalid = word.size % 2 ? -1 : 0;
        for (size_t i = 0; i + 1 < word.size; i += 2) {
            const int32_t high = xr_hex_digit(word.data[i]), low = xr_hex_digit(word.data[i + 1]);
            invalid |= high | low;
            *at++ = (uint8_t)(high * 16 + low);
        }
        if (invalid < 0)
            return xr_fail(error, "expected pairs of hex digits, found `%.*s`", XR_SHOW(word));
        xr_filled(out, at);
    }
    return true;
}
