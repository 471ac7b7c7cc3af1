#include "record/print.h"

#include "record/escape.h"
#include "record/print_row.h"
#include "record/source.h"

enum { WIDE = 5 };
/* A part's cost counts the bytes of its tables, and some more for each line. */
enum { PART_COST = 48 * 1024, LINE_COST = 8 };

typedef struct {
    const xr_node *branch;
    size_t end; /* of its label in the printer's head */
} step;

typedef struct {
    xr_buffer *out;
    const xr_record_filter *view;
    xr_buffer head; /* FILE:, then the path of `branch` and a TAB, then a key */
    size_t file_size, path_end;
    xr_buffer steps; /* an array of the steps of that path */
    const xr_node *branch;
    bool shows_all, branch_shown;
    uint64_t
        first_letters; /* a bit for that of each key that is shown, which rules out most others */
    xr_named_tables named;
    size_t printed;
} printer;

/* Makes the head end in the path of `branch`, keeping the steps that it has in common with the
 * last. */
static void spell_path(printer *print, const xr_node *branch)
{
    const step *const steps = (const void *)print->steps.data;
    for (size_t count = print->steps.size / sizeof(step); count > 0; count--) {
        if (steps[count - 1].branch == branch) {
            print->steps.size = count * sizeof(step);
            print->head.size = steps[count - 1].end;
            return;
        }
    }
    if (branch->parent && branch->parent->parent) {
        spell_path(print, branch->parent);
        xr_put_byte(&print->head, '/');
    } else {
        print->steps.size = 0;
        print->head.size = print->file_size;
    }
    xr_put_label(&print->head, branch);
    xr_put(&print->steps, &(step){branch, print->head.size}, sizeof(step));
}

static void set_branch(printer *print, const xr_node *branch)
{
    xr_buffer *const head = &print->head;
    print->branch = branch;
    spell_path(print, branch);
    print->branch_shown = print->view->paths.count == 0 ||
                          xr_shows_path(print->view, xr_buffer_string(head) + print->file_size);
    xr_put_byte(head, '\t');
    print->path_end = head->size;
}

/* A path is spelled only when one of its records is printed, since -k skips most of the tree. */
static inline bool is_branch_shown(printer *print, const xr_node *branch)
{
    if (branch != print->branch)
        set_branch(print, branch);
    print->head.size = print->path_end;
    return print->branch_shown;
}

static inline bool start_line(printer *print, const xr_node *branch, const char *key)
{
    if (!is_branch_shown(print, branch))
        return false;
    xr_start_line(print->out, &print->head, key);
    print->printed++;
    return true;
}

static bool needs_column_names(xr_named_tables *named, const xr_node *table)
{
    for (size_t i = 0; i < named->count; i++)
        if (xr_same_shape(named->items[i]->shape, table->shape))
            return false;
    if (named->count < XR_COUNT(named->items))
        named->items[named->count++] = table;
    return true;
}

static inline bool is_wide_table(const xr_node *node)
{
    return node->kind == XR_TABLE && node->shape->width >= WIDE;
}

static inline bool shows_key(const printer *print, const char *key)
{
    return print->view->keys.count == 0 ||
           (print->first_letters >> (uint8_t)key[0] % 64 & 1 && xr_shows_key(print->view, key));
}

static void print_columns(printer *print, const xr_node *table)
{
    const xr_shape *const shape = table->shape;
    if (!shows_key(print, "columns") || !is_branch_shown(print, table->parent) ||
        !needs_column_names(&print->named, table))
        return;
    start_line(print, table->parent, shape->grid ? "columns\tcolumn\trow" : "columns");
    for (size_t i = 0; i < shape->width; i++) {
        xr_put_byte(print->out, '\t');
        xr_puts(print->out, shape->columns[i].name);
    }
    xr_put_byte(print->out, '\n');
}

void xr_print_values(xr_buffer *out, const xr_node *node)
{
    if (node->kind == XR_FIELD || node->kind == XR_TABLE) {
        xr_print_first_row(out, node);
    } else if (node->kind >= XR_STRING && node->text[0]) {
        xr_put_byte(out, '\t');
        if (node->kind == XR_WORDS)
            xr_puts(out, node->text);
        else
            xr_escape(out, xr_text_of(node->text), xr_spelling_of(node->kind));
    }
}

static inline bool has_rows(const xr_node *node)
{
    return node->kind == XR_TABLE || node->kind == XR_RAW;
}

/* Prints the rows from `start` up to row `end`. */
static void print_rows(printer *print, xr_tree_place start, uint32_t end)
{
    const xr_node *const node = start.node;
    if (start.row == 0 && is_wide_table(node))
        print_columns(print, node);
    if (print->view->fold) {
        if ((shows_key(print, node->key) || shows_key(print, "rows")) &&
            start_line(print, node->parent, "rows"))
            xr_putf(print->out, "\t%s\t%u\n", node->key,
                    node->kind == XR_RAW ? (node->count + 31) / 32 : node->count);
    } else if (shows_key(print, node->key) && is_branch_shown(print, node->parent)) {
        print->printed++;
        xr_puts(&print->head, node->key);
        if (node->kind == XR_RAW)
            xr_print_hex(print->out, &print->head,
                         (xr_bytes){node->data + start.row, end - start.row});
        else
            xr_print_rows(print->out, &print->head,
                          (xr_rows){node->shape, node->data + start.offset, start.row, end});
    }
}

static inline void print_line(printer *print, const xr_node *node)
{
    if (node->kind == XR_BRANCH) {
        if (!node->first && shows_key(print, "empty") && start_line(print, node, "empty"))
            xr_put_byte(print->out, '\n');
        return;
    }
    if (!print->shows_all && node->kind == XR_WORDS && strcmp(node->key, XR_DUMPED_INDEX) == 0)
        return; /* like `end`, it is only for packing */
    if (shows_key(print, node->key) && start_line(print, node->parent, node->key)) {
        xr_print_values(print->out, node);
        xr_put_byte(print->out, '\n');
    }
}

static size_t print_part(xr_buffer *out, const xr_tree_part *part, const char *file,
                         const xr_record_filter *view)
{
    printer print = {
        .out = out, .view = view, .shows_all = xr_shows_all(view), .named = part->named_before};
    for (size_t i = 0; i < view->keys.count; i++)
        for (xr_text rest = xr_text_of(view->keys.items[i]); rest.data; xr_next_piece(&rest, ','))
            print.first_letters |= (uint64_t)1 << (uint8_t)rest.data[0] % 64;
    if (file) {
        xr_escape(&print.head, xr_text_of(file), XR_AS_FILE);
        xr_put_byte(&print.head, ':');
        print.file_size = print.head.size;
    }
    xr_tree_place at = part->start;
    for (; at.node != part->end.node;
         at = (xr_tree_place){.node = xr_next_in_tree(at.node, part->root)}) {
        if (has_rows(at.node))
            print_rows(&print, at, at.node->count);
        else
            print_line(&print, at.node);
    }
    if (at.row < part->end.row)
        print_rows(&print, at, part->end.row);
    if (!at.node && print.shows_all && start_line(&print, part->root, "end"))
        xr_put_byte(out, '\n');
    xr_buffer_free(&print.head);
    xr_buffer_free(&print.steps);
    return print.printed;
}

size_t xr_print_tree(xr_buffer *out, const xr_node *root, const char *file,
                     const xr_record_filter *view)
{
    return print_part(out, &(xr_tree_part){.root = root, .start.node = xr_first(root)}, file, view);
}

void xr_print_part(xr_buffer *out, const xr_tree_part *part, const char *file)
{
    print_part(out, part, file, &(xr_record_filter){0});
}

/* Moves on by about as many rows as `budget` pays for, and returns their cost. */
static size_t pass_rows(xr_tree_place *at, size_t budget)
{
    const xr_node *const node = at->node;
    const bool is_raw = node->kind == XR_RAW;
    const size_t row_cost = is_raw ? 1 : node->shape->size + LINE_COST;
    const uint32_t rows = (uint32_t)xr_min(
        node->count - at->row, (budget / row_cost / XR_BYTES_A_LINE + 1) * XR_BYTES_A_LINE);
    at->row += rows;
    at->offset += is_raw ? rows : xr_size_of_rows(node->shape, node->data + at->offset, rows);
    return rows * row_cost;
}

bool xr_find_next_part(xr_tree_part *part)
{
    xr_tree_place at = part->start.node ? part->end : (xr_tree_place){.node = xr_first(part->root)};
    if (!at.node)
        return false;
    part->start = at;
    part->named_before = part->named_after;
    for (size_t cost = 0; at.node && cost < PART_COST;) {
        if (at.row == 0 && is_wide_table(at.node))
            needs_column_names(&part->named_after, at.node);
        cost += has_rows(at.node) ? pass_rows(&at, PART_COST - cost) : LINE_COST;
        if (!has_rows(at.node) || at.row == at.node->count)
            at = (xr_tree_place){.node = xr_next_in_tree(at.node, part->root)};
    }
    part->end = at;
    return true;
}
