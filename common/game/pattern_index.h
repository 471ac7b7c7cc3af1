/* Finds, among many wildcard patterns, the few that could match a name, so that the cost of a
 * name does not grow with the number of patterns. */
#ifndef XR_GAME_PATTERN_INDEX_H
#define XR_GAME_PATTERN_INDEX_H

#include "base/arena.h"

typedef struct {
    xr_arena *arena; /* the one member that the caller sets */
    struct xr_pattern_node *root;
} xr_pattern_index;

/* `pattern` is Windows-1251 and may hold `*`, `?` and `[...]`. The index keeps only `item`. */
void xr_index_pattern(xr_pattern_index *index, const char *pattern, void *item);
/* Calls `test` with the item of every pattern that matches `name` or a part of it, in any case,
 * and perhaps with other items too, or twice with one. Returns whether any call returned true. */
bool xr_test_patterns(const xr_pattern_index *index, const char *name,
                      bool (*test)(void *item, const char *name));

#endif
