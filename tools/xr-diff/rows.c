#include "rows.h"

#include "base/print_number.h"
#include "record/escape.h"
#include "record/pairing.h"
#include "record/print.h"

#include <float.h>
#include <math.h>

enum { RAW_ROW = 32 };

/* Starts a row at the path of `node`, or of the file if that is NULL. */
static void start_row(report *rows, const xr_node *node, const char *key)
{
    if (rows->file) {
        xr_escape(rows->out, xr_text_of(rows->file), XR_AS_FILE);
        xr_put_byte(rows->out, ':');
    }
    xr_putf(rows->out, "%s\t%s", node ? xr_path_of(rows->arena, node) : ".", key);
    rows->count++;
}

static void report_event(report *rows, const xr_node *branch, const char *event)
{
    start_row(rows, branch, event);
    xr_put_byte(rows->out, '\n');
}

void report_whole_file(report *rows, const char *event)
{
    report_event(rows, NULL, event);
}

/* Writes all values of a record as one column, which is never empty and has no blank. */
static void put_values(report *rows, const xr_node *record)
{
    xr_buffer values = {0};
    if (record)
        xr_print_values(&values, record);
    const char *text = xr_keep_string(rows->arena, &values);
    text += text[0] == '\t';
    text = !record                     ? "-"
           : !text[0]                  ? "\"\""
           : strcmp(text, "-") == 0    ? "%2D"
           : strcmp(text, "\"\"") == 0 ? "%22%22"
                                       : text;
    xr_put_byte(rows->out, '\t');
    for (; *text; text++) {
        if (*text == ' ')
            xr_puts(rows->out, "%20");
        else
            xr_put_byte(rows->out, *text == '\t' ? ',' : (uint8_t)*text);
    }
}

static bool is_table(const xr_node *record)
{
    return record && (record->kind == XR_TABLE || record->kind == XR_RAW);
}

static size_t count_rows(const xr_node *record)
{
    if (!record || record->kind >= XR_STRING)
        return record != NULL;
    return record->kind == XR_RAW ? ((size_t)record->count + RAW_ROW - 1) / RAW_ROW : record->count;
}

static xr_bytes take_row(const xr_node *table, xr_bytes *rest)
{
    const size_t size =
        table->kind == XR_RAW ? xr_min(rest->size, RAW_ROW) : xr_row_size(table->shape, rest->data);
    *rest = (xr_bytes){rest->data + size, rest->size - size};
    return (xr_bytes){rest->data - size, size};
}

/* Returns the largest difference between the numbers that both rows have. */
static double distance(const xr_shape *shape, xr_bytes a, xr_bytes b)
{
    const size_t size = xr_min(a.size, b.size);
    const size_t width = xr_is_short(shape, a.data) || xr_is_short(shape, b.data)
                             ? shape->short_width
                             : shape->width;
    double most = 0;
    for (size_t at = shape->counted; at < size; at += shape->size) {
        for (const xr_column *column = shape->columns; column < shape->columns + width; column++) {
            if (xr_load_cell(column, a.data + at) == xr_load_cell(column, b.data + at))
                continue;
            const double gap =
                fabs(xr_load_real(column, a.data + at) - xr_load_real(column, b.data + at));
            most = fmax(most, gap <= (double)FLT_MAX ? gap : (double)INFINITY);
        }
    }
    return most;
}

static bool have_same_columns(const xr_node *a, const xr_node *b)
{
    if (!a || !b || a->kind >= XR_STRING || b->kind >= XR_STRING)
        return false;
    if (a->kind == XR_RAW || b->kind == XR_RAW)
        return a->kind == b->kind;
    return xr_same_shape(a->shape, b->shape);
}

static void report_table(report *rows, const xr_node *old, const xr_node *new)
{
    const size_t old_count = count_rows(old), new_count = count_rows(new);
    const size_t shared = have_same_columns(old, new) ? xr_min(old_count, new_count) : 0;
    size_t changed = xr_max(old_count, new_count) - shared;
    double most = 0;
    xr_bytes old_rest = {0}, new_rest = {0};
    if (shared > 0) {
        old_rest = xr_value_bytes(old);
        new_rest = xr_value_bytes(new);
    }
    for (size_t i = 0; i < shared; i++) {
        const xr_bytes a = take_row(old, &old_rest), b = take_row(new, &new_rest);
        const bool differs = !xr_same_bytes(a, b);
        changed += differs;
        if (differs && old->kind != XR_RAW)
            most = fmax(most, distance(old->shape, a, b));
    }
    const xr_node *const named = new ? new : old;
    start_row(rows, named, "rows");
    xr_putf(rows->out, "\t%s\t%zu\t%zu\t%zu\t", named->key, old_count, new_count, changed);
    if (shared > 0 && old->kind != XR_RAW)
        xr_filled(rows->out, xr_print_float(xr_room(rows->out, XR_NUMBER_ROOM), (float)most));
    else
        xr_put_byte(rows->out, '-');
    xr_put_byte(rows->out, '\n');
}

static void report_record(report *rows, const xr_node *old, const xr_node *new)
{
    if (is_table(old) || is_table(new)) {
        report_table(rows, old, new);
        return;
    }
    const xr_node *const named = new ? new : old;
    start_row(rows, named, named->key);
    put_values(rows, old);
    put_values(rows, new);
    xr_put_byte(rows->out, '\n');
}

static void report_item(report *rows, const xr_item *old, const xr_item *new);

/* A deleted child is reported where it stood. */
static void report_children(report *rows, const xr_item *old, const xr_item *new)
{
    const xr_pairing pairs = xr_pair_children(rows->arena, old, new);
    const xr_item *latest = NULL;
    bool is_reordered = false;
    size_t passed = 0;
    for (size_t i = 0; i <= new->count; i++) {
        const xr_item *const partner = i < new->count ? pairs.of_new[i].item : NULL;
        const size_t end = partner           ? (size_t)(partner - old->children)
                           : i == new->count ? old->count
                                             : 0;
        for (; passed < end; passed++)
            if (!pairs.of_old[passed].item)
                report_item(rows, &old->children[passed], NULL);
        if (i < new->count)
            report_item(rows, partner, &new->children[i]);
        is_reordered |= partner && latest && partner < latest;
        latest = partner ? partner : latest;
    }
    if (is_reordered)
        report_event(rows, new->node, "reordered");
}

static void report_item(report *rows, const xr_item *old, const xr_item *new)
{
    const xr_item *const either = new ? new : old;
    if (!either || xr_same_item(old, new))
        return;
    if (!xr_is_branch_item(either)) {
        report_record(rows, old ? old->node : NULL, new ? new->node : NULL);
    } else if (!old || !new) {
        report_event(rows, either->node, new ? "added" : "deleted");
    } else {
        if (strcmp(old->name, new->name) != 0 && !xr_record(new->node, "name")) {
            start_row(rows, new->node, "name");
            xr_putf(rows->out, "\t%s\t%s\n", xr_escaped(rows->arena, old->name, XR_AS_STRING),
                    xr_escaped(rows->arena, new->name, XR_AS_STRING));
        }
        report_children(rows, old, new);
    }
}

void report_differences(report *rows, const xr_file *old, const xr_file *new)
{
    const bool is_config = xr_is_of_kind(new, XR_KIND_CONFIG);
    report_item(rows, xr_outline(rows->arena, old->tree.root, is_config),
                xr_outline(rows->arena, new->tree.root, is_config));
    if (rows->count > 0)
        return;
    xr_tree tree;
    xr_node *const root = xr_start_tree(&tree, rows->arena);
    report_table(rows, xr_add_raw(&tree, root, "raw", old->bytes),
                 xr_add_raw(&tree, root, "raw", new->bytes));
}
