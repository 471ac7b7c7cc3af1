/* An outline is a view of a tree of records for comparing it with another. It has an item for each
 * branch and record, with the name by which it is known and a hash of all that it holds. Records
 * that describe the dump and not the file, such as `dumped_index`, are left out. */
#ifndef XR_RECORD_OUTLINE_H
#define XR_RECORD_OUTLINE_H

#include "record/tree.h"

typedef struct xr_item xr_item;
struct xr_item {
    const xr_node *node;
    /* A record's key, or a branch's label. It is empty for a branch that has only a number. */
    const char *name;
    uint64_t name_hash; /* the letter case of a label does not count */
    uint64_t hash;      /* of the name and the contents */
    const xr_item *children;
    size_t count;
};

/* A label that is its branch's position counts as no name, unless `has_only_names` is set. */
const xr_item *xr_outline(xr_arena *arena, const xr_node *root, bool has_only_names);

/* Returns whether both have the same name and contents, or both are NULL. */
bool xr_same_item(const xr_item *a, const xr_item *b);
/* Returns whether two records have the same values, whatever their keys. */
bool xr_same_values(const xr_node *a, const xr_node *b);
/* Returns the bytes in which a record's values are held. */
xr_bytes xr_value_bytes(const xr_node *record);

/* Combines two hashes. */
uint64_t xr_mix_hashes(uint64_t a, uint64_t b);
/* Returns a table's entry for a number, such as a hash, as xr_names_add does for a name. */
xr_named *xr_names_add_number(xr_names *names, uint64_t number);

static inline bool xr_is_branch_item(const xr_item *item)
{
    return item->node->kind == XR_BRANCH;
}

#endif
