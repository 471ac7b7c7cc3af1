/* The records of one file, as a tree in memory. Decoding makes such a tree, converters and xr-lint
 * read it, and a converter writes a game file by building one. A branch is one step of a record
 * path, such as `bones`. Every other node is a record, with a key and values; a table is a single
 * node. */
#ifndef XR_RECORD_TREE_H
#define XR_RECORD_TREE_H

#include "base/buffer.h"
#include "base/names.h"
#include "record/shape.h"

typedef enum {
    XR_BRANCH,
    XR_FIELD,  /* one row of numbers */
    XR_TABLE,  /* many rows; `data` points into the file's bytes */
    XR_RAW,    /* bytes */
    XR_STRING, /* this and the next two are Windows-1251, as in the file */
    XR_ASSET,  /* a string in which `/` and `\` mean the same */
    XR_TEXT,   /* a line of long text */
    XR_WORDS,  /* values as text, just as a line of records has them */
} xr_kind;

/* Compressing is slow, so a chunk that is encoded with its old content gets its old bytes. */
typedef struct {
    xr_bytes plain, packed;
} xr_compressed;

typedef struct xr_node xr_node;
struct xr_node {
    xr_node *parent, *next;
    const char *key; /* for a branch, its label */
    union {
        xr_node *first;
        const uint8_t *data;
        const char *text;
    };
    union {
        xr_node *last;
        const xr_shape *shape;
        const void *format; /* for the `format` record that starts a file, its xr_format */
        const xr_compressed *compressed; /* for a `compression` record, or NULL */
    };
    uint32_t count; /* of rows or raw bytes; for a branch, of earlier siblings with its label */
    xr_kind kind;
};

typedef struct {
    xr_arena *arena;
    xr_node *root;
    xr_shapes shapes;
} xr_tree;

/* Building. Each function appends a node to `parent` and returns it. Keys, strings and rows are not
 * copied, so they must last as long as the tree. Nothing is added, and NULL is returned, if the
 * parent, the key or the text is NULL, or if there are no rows or bytes. */
xr_node *xr_start_tree(xr_tree *tree, xr_arena *arena);
xr_node *xr_add_branch(xr_tree *tree, xr_node *parent, const char *label);
xr_node *xr_add_string(xr_tree *tree, xr_node *parent, const char *key, xr_kind kind,
                       const char *text);
xr_node *xr_add_raw(xr_tree *tree, xr_node *parent, const char *key, xr_bytes bytes);
/* When the tree is packed, these columns are matched to those of the format's layout by position,
 * and converted if their types differ. */
xr_node *xr_add_table(xr_tree *tree, xr_node *parent, const char *key, const char *spec,
                      const void *rows, size_t count);
xr_node *xr_add_integer(xr_tree *tree, xr_node *parent, const char *key, int64_t value);
/* `count` is 1 to 4. */
xr_node *xr_add_floats(xr_tree *tree, xr_node *parent, const char *key, const float *values,
                       size_t count);
/* Copies `node` and all below it. The copies share their keys and data with the originals. */
xr_node *xr_add_copy(xr_tree *tree, xr_node *parent, const xr_node *node);
xr_node *xr_add_node(xr_tree *tree, xr_node *parent, const char *key, xr_kind kind);

/* What the others come down to. It is inline for decoding, and takes no NULL. */
static inline xr_node *xr_append_node(xr_arena *arena, xr_node *parent, const char *key,
                                      xr_kind kind)
{
    xr_node *const node = xr_alloc_unzeroed(arena, sizeof *node);
    *node = (xr_node){.parent = parent, .key = key, .kind = kind};
    *(parent->last ? &parent->last->next : &parent->first) = node;
    parent->last = node;
    return node;
}

/* Editing. If `before` is NULL, the node becomes the first child of `parent`. */
void xr_move_after(xr_node *node, xr_node *parent, xr_node *before);
void xr_remove(xr_node *node);
/* Removes the children that follow `last`, or all if it is NULL. */
void xr_cut_after(xr_node *parent, xr_node *last);
/* Numbers the branches of `parent` that share a label, so that they print as `a`, `a~2` and so on.
 */
void xr_number_repeats(xr_tree *tree, xr_node *parent);

/* Reading. `node` may always be NULL, and whatever is absent reads as NULL, "" or 0, so look-ups
 * can be chained without checks. `path` is one label, or several with `/` between them. */
xr_node *xr_branch(const xr_node *node, const char *path);
xr_node *xr_record(const xr_node *node, const char *key);
/* These return the first branch, or the first record with the key, among `node` and its later
 * siblings. */
xr_node *xr_branch_from(xr_node *node);
xr_node *xr_record_from(xr_node *node, const char *key);
size_t xr_count_branches(const xr_node *node);
size_t xr_count_records(const xr_node *node, const char *key);
size_t xr_count_rows(const xr_node *node, const char *key);
const char *xr_get_string(const xr_node *node, const char *key);
int64_t xr_get_integer(const xr_node *node, const char *key);
/* These two also read numbers that are stored as text, as in a scene saved as LTX. */
float xr_get_float(const xr_node *node, const char *key);
void xr_get_floats(const xr_node *node, const char *key, float *values, size_t count);
/* Returns the next node in file order, or NULL if there is none below `root`. */
static inline xr_node *xr_next_in_tree(const xr_node *node, const xr_node *root)
{
    if (node->kind == XR_BRANCH && node->first)
        return node->first;
    while (node != root && !node->next)
        node = node->parent;
    return node == root ? NULL : node->next;
}

typedef struct {
    xr_node **items;
    size_t count;
} xr_nodes;

/* Returns the branches of `node` as an array, for reaching them by number. */
xr_nodes xr_list_branches(xr_arena *arena, const xr_node *node);
/* Returns a table from the `name` of each branch of `node` to its number, counted from 1. */
xr_names xr_names_of(xr_arena *arena, const xr_node *node);

static inline xr_node *xr_node_at(xr_nodes nodes, size_t index)
{
    return index < nodes.count ? nodes.items[index] : NULL;
}

static inline xr_node *xr_first(const xr_node *node)
{
    return node ? node->first : NULL;
}

/* Only for tables whose rows all have one size. Walk the others with xr_row_size. */
static inline const uint8_t *xr_row(const xr_node *table, size_t row)
{
    return table->data + row * table->shape->size;
}

static inline int64_t xr_cell(const xr_node *table, size_t row, size_t column)
{
    return xr_load_cell(&table->shape->columns[column], xr_row(table, row));
}

static inline float xr_cell_float(const xr_node *table, size_t row, size_t column)
{
    return (float)xr_load_real(&table->shape->columns[column], xr_row(table, row));
}

static inline bool xr_is_string_record(const xr_node *node, const char *key)
{
    return node->kind >= XR_STRING && node->key[0] == key[0] && strcmp(node->key, key) == 0;
}

#define XR_DESCENDANTS(node, root)                                                                 \
    for (xr_node *node = xr_first(root); node; node = xr_next_in_tree(node, root))
#define XR_BRANCHES(child, node)                                                                   \
    for (xr_node *child = xr_branch_from(xr_first(node)); child;                                   \
         child = xr_branch_from(child->next))
#define XR_RECORDS(child, node, key)                                                               \
    for (xr_node *child = xr_record(node, key); child; child = xr_record_from(child->next, key))

#endif
