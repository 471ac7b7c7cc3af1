#include "formats/check.h"

#include "record/escape.h"

#include <inttypes.h>

void xr_report(xr_checker *checker, const char *rule, const xr_node *node, size_t row,
               const char *format, ...)
{
    xr_error message;
    XR_FORMAT_INTO(message, format);
    checker->report(checker->context, &(xr_fault){rule, node, row, message.text});
}

/* Nearly all tables are sound, and finding the highest of `rows` numbers is the quickest proof. */
static inline uint32_t highest_of(const uint8_t *at, size_t rows, size_t row_size, xr_type type)
{
    uint32_t highest = 0;
#pragma GCC unroll 8
    for (size_t row = 0; row < rows; row++, at += row_size) {
        const uint32_t value = type == XR_U16 ? xr_u16(at) : xr_u32(at);
        highest = value > highest ? value : highest;
    }
    return highest;
}

size_t xr_first_beyond(const xr_node *table, xr_column column, size_t rows, size_t count)
{
    const size_t size = table->shape->size;
    const uint8_t *const data = table->data, *const first = data + column.offset;
    if (!column.bits && ((column.type == XR_U16 && highest_of(first, rows, size, XR_U16) < count) ||
                         (column.type == XR_U32 && highest_of(first, rows, size, XR_U32) < count)))
        return rows;
    size_t row = 0;
    while (row < rows && (uint64_t)xr_load_cell(&column, data + row * size) < count)
        row++;
    return row;
}

xr_cell_place xr_first_bad_link(const xr_node *table, const xr_column *columns, size_t width,
                                size_t count)
{
    xr_cell_place bad = {table->count, NULL};
    const size_t size = table->shape->size;
    for (const xr_column *column = columns; column < columns + width; column++) {
        const xr_bit_field field = xr_as_bit_field(table->shape, column);
        size_t row = 0;
        while (row < bad.row &&
               ((xr_load_bit_field(field, table->data + row * size) + 1) & field.mask) <= count)
            row++;
        bad = row < bad.row ? (xr_cell_place){row, column} : bad;
    }
    return bad;
}

void xr_check_indices(xr_checker *checker, const char *rule, const xr_node *table, size_t first,
                      size_t width, size_t count, const char *what)
{
    if (!table)
        return;
    size_t bad_row = table->count, bad_column = 0;
    for (size_t column = first; column < first + width; column++) {
        const size_t row = xr_first_beyond(table, table->shape->columns[column], bad_row, count);
        bad_column = row < bad_row ? column : bad_column;
        bad_row = row;
    }
    if (bad_row < table->count)
        xr_report(checker, rule, table, bad_row,
                  "index %" PRId64 " is out of range: there are %zu %s, numbered from 0; correct "
                  "the record, or export the file again from its source",
                  xr_cell(table, bad_row, bad_column), count, what);
}

void xr_check_triangles(xr_checker *checker, const xr_node *branch, size_t vertex_count)
{
    xr_check_indices(checker, "index_range", xr_record(branch, "triangle"), 0, 3, vertex_count,
                     "vertices");
    xr_check_indices(checker, "index_range", xr_record(branch, "index"), 0, 1, vertex_count,
                     "vertices");
}

void xr_check_length(xr_checker *checker, const xr_node *table, size_t needed)
{
    if (table && table->count != needed)
        xr_report(checker, "table_length", table, 0,
                  "the triangles need %zu rows, and there are %u; add or delete rows along with "
                  "the triangles",
                  needed, table->count);
}

void xr_check_partition_bones(xr_checker *checker, const xr_node *root, const xr_node *bones)
{
    const xr_names names = xr_names_of(checker->arena, bones);
    XR_BRANCHES (partition, xr_branch(root, "partitions"))
        XR_RECORDS (bone, partition, "bone")
            if (!xr_names_find(&names, bone->text))
                xr_report(
                    checker, "track_bone", bone, 0,
                    "there is no bone `%s`; rename this member along with its bone, or delete it",
                    xr_escaped(checker->arena, bone->text, XR_AS_STRING));
}

typedef struct {
    const xr_node *parent_record;
    uint32_t parent; /* counted from 1; 0 for none */
    uint32_t visit;  /* the walk that reached it first */
} link;

static void check_circles(xr_checker *checker, link *links, uint32_t count)
{
    for (uint32_t start = 1; start <= count; start++) {
        uint32_t at = start;
        for (; at && !links[at].visit; at = links[at].parent)
            links[at].visit = start;
        if (at && links[at].visit == start)
            xr_report(checker, "bone_parent", links[at].parent_record, 0,
                      "the bone is its own ancestor; give it another parent");
    }
}

void xr_check_parents(xr_checker *checker, const xr_node *bones)
{
    const xr_names numbers = xr_names_of(checker->arena, bones);
    link *const links = XR_NEW(checker->arena, link, xr_count_branches(bones) + 1);
    uint32_t count = 0;
    XR_BRANCHES (bone, bones)
        links[++count].parent_record = xr_record(bone, "parent");
    for (uint32_t i = 1; i <= count; i++) {
        const xr_node *const record = links[i].parent_record;
        if (!record || !record->text[0])
            continue;
        const xr_named *const parent = xr_names_find(&numbers, record->text);
        if (parent)
            links[i].parent = parent->value;
        else
            xr_report(
                checker, "bone_parent", record, 0,
                "there is no bone `%s`; name another parent, or rename it along with its bone",
                xr_escaped(checker->arena, record->text, XR_AS_STRING));
    }
    check_circles(checker, links, count);
}
