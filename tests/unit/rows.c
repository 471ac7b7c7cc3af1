/* The quick ways of printing and reading tables, against the plain ones. */
#include "record/parse_row.h"
#include "record/print_row.h"
#include "unit.h"

enum { MOST_ROWS = 300, ROUNDS = 100 };

static const char *const specs[] = {
    "f32",
    "s8 x y z",
    "s16 x y z w",
    "u8 a u16 b u32 c s32 d u64 e s64 f",
    "@4 f32 x y z nx ny nz tx ty tz bx by bz @56 u v @0 u16 bone0 bone1 @52 f32 weight",
    "u32 low:12 middle:19 top:1 u8 kind=box,sphere,,cone flags|fx,,idle",
    "f32 value time u8 shape=tcb,line,,,step ?4 u16 a b c",
    "@4 f32 time @0 value @8 u8 kind ?0 s16 a",
    "u64 a:12 b:8 c:6 d:6 e:6 f:4 g:22 u16 h",
    "u32 left:23 @2.7 forward:23 @5.6 right:23 @8.5 back:23 spare:4 u16 low:4 high:12",
    "* u32 map index",
    "* u8 index",
};

/* Numbers of every length, and floats that mostly need no exponent. */
static void put_group(xr_buffer *rows, const xr_shape *shape, uint64_t *state)
{
    uint8_t group[64] = {0};
    for (size_t i = 0; i < shape->width; i++) {
        const xr_column *const column = &shape->columns[i];
        const uint64_t high = next_random(state), choice = next_random(state);
        int64_t value = (int64_t)(high << 32 | next_random(state)) >> choice % 64;
        if (column->type == XR_F32 && choice % 16 > 0)
            value = (int64_t)((high & 0x807fffff) >> choice % 23 << choice % 23 |
                              (105 + choice % 49) << 23);
        xr_store_cell(column, group,
                      column->bits    ? value & (int64_t)column->most
                      : column->words ? value & 7
                                      : value);
    }
    if (shape->short_width && rows->size / 512 % 2 == 0) /* so that there are runs of short rows */
        xr_store_cell(&shape->columns[shape->short_width - 1], group, shape->short_value);
    xr_put(rows, group, shape->counted ? shape->size : xr_row_size(shape, group));
}

static xr_node random_table(xr_buffer *rows, const xr_shape *shape, uint64_t *state)
{
    const uint32_t count = 1 + next_random(state) % MOST_ROWS;
    for (size_t i = 0; i < count; i++) {
        const uint32_t choice = next_random(state);
        const uint8_t groups = shape->counted ? (uint8_t)(choice % 97 ? choice % 4 : 255) : 1;
        if (shape->counted)
            xr_put_byte(rows, groups);
        for (size_t group = 0; group < groups; group++)
            put_group(rows, shape, state);
    }
    return (xr_node){.kind = XR_TABLE, .data = rows->data, .shape = shape, .count = count};
}

static void check_printing(xr_buffer *text, xr_node table, const char *head)
{
    xr_buffer start = {0}, plain = {0};
    xr_puts(&start, head);
    xr_print_rows(text, &start, (xr_rows){table.shape, table.data, 0, table.count});
    for (size_t i = 0; i < table.count; i++, table.data += xr_row_size(table.shape, table.data)) {
        xr_puts(&plain, head);
        xr_print_first_row(&plain, &table);
        xr_put_byte(&plain, '\n');
    }
    ck_assert_msg(strcmp(xr_buffer_string(text), xr_buffer_string(&plain)) == 0, "%s",
                  table.shape->spec);
    xr_buffer_free(&start);
    xr_buffer_free(&plain);
}

/* Appends the rows before the first bad line, and returns its number or 0. No shape means hex. */
static size_t read_lines(const xr_buffer *text, const xr_shape *shape, bool quick, xr_buffer *rows)
{
    xr_input input = {.ended = true};
    xr_put(&input.buffer, text->data, text->size);
    xr_reader reader;
    xr_error error = {0};
    for (xr_reader_start(&reader, &input); reader.has_line; xr_reader_advance(&reader)) {
        uint8_t *const row = shape ? xr_room(rows, xr_most_row_size(shape)) : NULL;
        if (!shape && !xr_parse_hex(reader.line.values, rows, &error))
            break;
        if (shape && !(quick && xr_scan_row(&reader, shape, row)) &&
            !xr_parse_row(shape, reader.line.values, row, &error))
            break;
        rows->size += shape ? xr_row_size(shape, row) : 0;
        if (quick && shape)
            xr_scan_rows(&reader, shape, rows);
        else if (quick)
            xr_scan_hex_rows(&reader, rows);
    }
    xr_buffer_free(&input.buffer);
    return reader.has_line ? reader.number : 0;
}

static void check_reading(xr_buffer *text, const xr_shape *shape, xr_bytes source, uint64_t *state)
{
    static const char slips[] = "0123456789--..\t\t \r\n+,eEgx/:\x80\x01";
    xr_buffer quick = {0}, plain = {0};
    ck_assert_uint_eq(read_lines(text, shape, true, &quick), 0);
    ck_assert(xr_same_bytes(xr_contents(&quick), source));
    for (size_t i = 0; i < 20; i++) {
        uint8_t *const at = text->data + next_random(state) % text->size;
        const uint8_t was = *at;
        *at = (uint8_t)slips[next_random(state) % sizeof slips];
        quick.size = plain.size = 0;
        const size_t bad_line = read_lines(text, shape, false, &plain);
        if (read_lines(text, shape, true, &quick) != bad_line ||
            !xr_same_bytes(xr_contents(&quick), xr_contents(&plain)))
            ck_abort_msg("%s: byte %d in place of %d", shape ? shape->spec : "hex", *at, was);
        *at = bad_line ? was : *at;
    }
    xr_buffer_free(&quick);
    xr_buffer_free(&plain);
}

START_TEST(tables_print_and_read_as_single_rows_do)
{
    uint64_t state = 1;
    xr_arena arena = {0};
    xr_shapes shapes = {0};
    for (size_t i = 0; i < ROUNDS; i++) {
        const xr_shape *const shape = xr_shape_of(&shapes, &arena, specs[i % XR_COUNT(specs)]);
        xr_buffer rows = {0}, text = {0};
        const char *const head = xr_sprintf(&arena, "%0*d\tkey", 1 + 3 * (int)i, 0);
        check_printing(&text, random_table(&rows, shape, &state), head);
        check_reading(&text, shape, xr_contents(&rows), &state);
        xr_buffer_free(&rows);
        xr_buffer_free(&text);
    }
    xr_arena_free(&arena);
}
END_TEST

START_TEST(hex_rows_read_as_single_rows_do)
{
    uint64_t state = 2;
    xr_buffer head = {0}, bytes = {0}, text = {0};
    xr_puts(&head, ".\traw");
    for (size_t i = 0; i < ROUNDS; i++) {
        xr_put_u32(&bytes, next_random(&state));
        text.size = 0;
        xr_print_hex(&text, &head, xr_contents(&bytes));
        check_reading(&text, NULL, xr_contents(&bytes), &state);
    }
    xr_buffer_free(&head);
    xr_buffer_free(&bytes);
    xr_buffer_free(&text);
}
END_TEST

static bool is_same_text(xr_text a, xr_text b)
{
    return a.size == b.size && (a.size == 0 || a.data == b.data);
}

/* The words are long enough for a line to span several of the windows that the quick way looks at.
 */
START_TEST(a_reader_splits_lines_as_the_plain_way_does)
{
    static const char *const pieces[] = {
        "\t", "\t",           "\t",   ":",       " ",   "\r",
        "#",  "\xef\xbb\xbf", "\x01", "columns", "a/b", "a_word_of_thirty_seven_letters_or_so."};
    uint64_t state = 3;
    for (size_t round = 0; round < 5000; round++) {
        xr_input input = {.ended = true};
        for (size_t i = next_random(&state) % 12; i > 0; i--)
            xr_puts(&input.buffer, pieces[xr_min(next_random(&state) % 18, XR_COUNT(pieces) - 1)]);
        const size_t size = input.buffer.size;
        xr_put_byte(&input.buffer, '\n');
        xr_room(&input.buffer, 1 << 10); /* so that the reader's padding does not move the text */
        xr_line plain;
        const bool has_record =
            xr_split_line((xr_text){(const char *)input.buffer.data, size}, &plain);
        xr_reader reader;
        xr_reader_resume(&reader, &input, 0);
        const xr_line *const quick = &reader.line;
        if (reader.has_line != has_record ||
            (has_record &&
             !(is_same_text(quick->head, plain.head) && is_same_text(quick->file, plain.file) &&
               is_same_text(quick->path, plain.path) && is_same_text(quick->key, plain.key) &&
               is_same_text(quick->values, plain.values) && quick->tabbed == plain.tabbed)))
            ck_abort_msg("round %zu", round);
        xr_buffer_free(&input.buffer);
    }
}
END_TEST

/* A spec that is built at run time may lie where that of an earlier file lay. */
START_TEST(a_shape_is_not_taken_for_an_earlier_one_at_its_address)
{
    static char spec[16];
    static const char *const texts[] = {"u8 a b", "u32 a b c", "u8 a b"};
    static const uint32_t sizes[] = {2, 12, 2};
    for (size_t i = 0; i < XR_COUNT(texts); i++) {
        xr_arena arena = {0};
        memcpy(spec, texts[i], strlen(texts[i]) + 1);
        ck_assert_uint_eq(xr_shape_of(&(xr_shapes){0}, &arena, spec)->size, sizes[i]);
        xr_arena_free(&arena);
    }
}
END_TEST

SUITE("rows", a_shape_is_not_taken_for_an_earlier_one_at_its_address,
      a_reader_splits_lines_as_the_plain_way_does, tables_print_and_read_as_single_rows_do,
      hex_rows_read_as_single_rows_do)
