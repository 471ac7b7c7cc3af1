#include "record/print.h"

#include "record/escape.h"
#include "record/print_row.h"
#include "record/source.h"

enum { WIDE = 5, REMEMBERED_LAYOUTS = 64 };

typedef struct {
    xr_buffer *out;
    const xr_record_filter *view;
    xr_buffer head; /* FILE:, then the path of `branch` and a TAB, then a key */
    size_t file_size, label_start, path_end;
    const xr_node *branch;
    bool branch_shown;
    const xr_node *layouts[REMEMBERED_LAYOUTS]; /* tables whose columns were named */
    size_t layout_count, printed;
} printer;

static bool is_listed(const char *list, const char *key)
{
    for (const char *at = list;; at++) {
        const char *letter = key;
        for (; *letter && *at == *letter; letter++)
            at++;
        if (!*letter && (*at == ',' || !*at))
            return true;
        while (*at != ',')
            if (!*at++)
                return false;
    }
}

bool xr_shows_key(const xr_record_filter *view, const char *key)
{
    for (size_t i = 0; i < view->keys.count; i++)
        if (is_listed(view->keys.items[i], key))
            return true;
    return view->keys.count == 0;
}

bool xr_shows_path(const xr_record_filter *view, const char *path)
{
    if (view->paths.count == 0)
        return true;
    xr_buffer part = {0};
    bool shown = false;
    for (const char *end = path; !shown && *end;) {
        end += 1 + strcspn(end + 1, "/");
        part.size = 0;
        xr_put(&part, path, (size_t)(end - path));
        for (size_t i = 0; i < view->paths.count; i++)
            shown |= xr_glob(view->paths.items[i], xr_buffer_string(&part));
    }
    xr_buffer_free(&part);
    return shown;
}

/* If the branch is a sibling of the previous one, only the last step of the path is written anew.
 */
static void set_branch(printer *print, const xr_node *branch)
{
    xr_buffer *const head = &print->head;
    if (!print->branch || print->branch->parent != branch->parent) {
        head->size = print->file_size;
        if (branch->parent && branch->parent->parent) {
            xr_put_path(head, branch->parent);
            xr_put_byte(head, '/');
        }
        print->label_start = head->size;
    }
    print->branch = branch;
    head->size = print->label_start;
    xr_put_label(head, branch);
    const char *const column = xr_buffer_string(head);
    print->branch_shown = xr_shows_path(print->view, column + print->file_size);
    xr_put_byte(head, '\t');
    print->path_end = head->size;
}

/* A path is spelled only when one of its records is printed, since -k skips most of the tree. */
static bool set_head(printer *print, const xr_node *branch, const char *key)
{
    if (branch != print->branch)
        set_branch(print, branch);
    print->head.size = print->path_end;
    xr_puts(&print->head, key);
    return print->branch_shown;
}

static bool start_line(printer *print, const xr_node *branch, const char *key)
{
    if (!set_head(print, branch, key))
        return false;
    xr_put(print->out, print->head.data, print->head.size);
    print->printed++;
    return true;
}

static bool is_new_layout(printer *print, const xr_node *table)
{
    for (size_t i = 0; i < print->layout_count; i++)
        if (strcmp(print->layouts[i]->shape->spec, table->shape->spec) == 0)
            return false;
    if (print->layout_count < REMEMBERED_LAYOUTS)
        print->layouts[print->layout_count++] = table;
    return true;
}

static void print_columns(printer *print, const xr_node *table)
{
    const xr_shape *const shape = table->shape;
    if (shape->width < WIDE || !xr_shows_key(print->view, "columns") ||
        !set_head(print, table->parent, "") || !is_new_layout(print, table))
        return;
    start_line(print, table->parent, shape->grid ? "columns\tcolumn\trow" : "columns");
    for (size_t i = 0; i < shape->width; i++)
        xr_putf(print->out, "\t%s", shape->columns[i].name);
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

static void print_record(printer *print, const xr_node *node)
{
    const bool has_rows = node->kind == XR_TABLE || node->kind == XR_RAW;
    const bool folded = has_rows && print->view->fold;
    if (node->kind == XR_WORDS && !xr_shows_all(print->view) &&
        strcmp(node->key, XR_DUMPED_INDEX) == 0)
        return; /* like `end`, it is only for packing */
    if (node->kind == XR_TABLE)
        print_columns(print, node);
    if (!xr_shows_key(print->view, node->key) && !(folded && xr_shows_key(print->view, "rows")))
        return;
    if (folded) {
        if (start_line(print, node->parent, "rows"))
            xr_putf(print->out, "\t%s\t%u\n", node->key,
                    node->kind == XR_RAW ? (node->count + 31) / 32 : node->count);
    } else if (!has_rows) {
        if (start_line(print, node->parent, node->key)) {
            xr_print_values(print->out, node);
            xr_put_byte(print->out, '\n');
        }
    } else if (set_head(print, node->parent, node->key)) {
        print->printed++;
        if (node->kind == XR_RAW)
            xr_print_hex(print->out, &print->head, (xr_bytes){node->data, node->count});
        else
            xr_print_rows(print->out, &print->head, node);
    }
}

size_t xr_print_tree(xr_buffer *out, const xr_node *root, const char *file,
                     const xr_record_filter *view)
{
    printer print = {.out = out, .view = view};
    if (file) {
        xr_escape(&print.head, xr_text_of(file), XR_AS_FILE);
        xr_put_byte(&print.head, ':');
        print.file_size = print.head.size;
    }
    XR_DESCENDANTS(node, root)
    {
        if (node->kind != XR_BRANCH)
            print_record(&print, node);
        else if (!node->first && xr_shows_key(view, "empty") && start_line(&print, node, "empty"))
            xr_put_byte(out, '\n');
    }
    if (xr_shows_all(view) && start_line(&print, root, "end"))
        xr_put_byte(out, '\n');
    xr_buffer_free(&print.head);
    return print.printed;
}
