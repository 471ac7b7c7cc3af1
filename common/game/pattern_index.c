/* A name can match a pattern only if it contains the pattern's longest stretch of plain text.
 * These stretches form a prefix tree, which is followed from each position of the name. */
#include "game/pattern_index.h"

#include "base/text.h"

typedef struct xr_pattern_node {
    struct xr_pattern_node *child, *sibling;
    void **items; /* of the patterns whose stretch ends here */
    size_t count;
    uint8_t letter;
} node;

static xr_text longest_plain_text(const char *pattern)
{
    xr_text longest = {pattern, 0};
    for (const char *at = pattern; *at;) {
        const xr_text plain = {at, strcspn(at, "*?[")};
        longest = plain.size > longest.size ? plain : longest;
        at += plain.size;
        /* Skipping to the last `]` saves working out where each set of letters ends. */
        const char *const closing = *at == '[' ? strrchr(at, ']') : NULL;
        at = closing ? closing + 1 : at + (*at != '\0');
    }
    return longest;
}

static node *child_for(const node *parent, char letter)
{
    const uint8_t folded = xr_fold((uint8_t)letter);
    node *child = parent->child;
    while (child && child->letter != folded)
        child = child->sibling;
    return child;
}

void xr_index_pattern(xr_pattern_index *index, const char *pattern, void *item)
{
    if (!index->root)
        index->root = XR_NEW(index->arena, node, 1);
    const xr_text plain = longest_plain_text(pattern);
    node *at = index->root;
    for (size_t i = 0; i < plain.size; i++) {
        node *child = child_for(at, plain.data[i]);
        if (!child) {
            child = XR_NEW(index->arena, node, 1);
            *child = (node){.sibling = at->child, .letter = xr_fold((uint8_t)plain.data[i])};
            at->child = child;
        }
        at = child;
    }
    XR_APPEND(index->arena, *at, item);
}

static bool test_items(const node *at, const char *name, bool (*test)(void *item, const char *name))
{
    bool passed = false;
    for (size_t i = 0; i < at->count; i++)
        passed |= test(at->items[i], name);
    return passed;
}

bool xr_test_patterns(const xr_pattern_index *index, const char *name,
                      bool (*test)(void *item, const char *name))
{
    if (!index->root)
        return false;
    bool passed = test_items(index->root, name, test);
    for (const char *start = name; *start; start++) {
        const node *at = index->root;
        for (const char *next = start; *next && (at = child_for(at, *next)); next++)
            passed |= test_items(at, name, test);
    }
    return passed;
}
