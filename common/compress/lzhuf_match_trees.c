/* The plain way to find matches, which the tests compare the quick one with: one unbalanced search
 * tree of window positions for each first byte. */
#include "compress/lzhuf_match.h"

enum {
    NONE = XR_LZ_WINDOW,
    FIRST_ROOT = XR_LZ_WINDOW + 1,
    NODES = FIRST_ROOT + 256,
    LEFT = 0,
    RIGHT = 1
};

typedef struct {
    xr_lz_ring ring;
    uint16_t child[NODES][2], parent[NODES];
    uint32_t length, distance; /* the best match of the position inserted last */
} matcher;

static void attach(matcher *trees, uint16_t parent, size_t side, uint16_t child)
{
    trees->child[parent][side] = child;
    trees->parent[child] = parent;
}

static void unlink_for(matcher *trees, uint16_t old, uint16_t heir)
{
    const uint16_t parent = trees->parent[old];
    attach(trees, parent, trees->child[parent][RIGHT] == old ? RIGHT : LEFT, heir);
    trees->parent[old] = NONE;
}

static void replace(matcher *trees, uint16_t old, uint16_t heir)
{
    attach(trees, heir, LEFT, trees->child[old][LEFT]);
    attach(trees, heir, RIGHT, trees->child[old][RIGHT]);
    unlink_for(trees, old, heir);
}

static void insert(matcher *trees, uint16_t position)
{
    const uint8_t *const key = &trees->ring.bytes[position];
    uint16_t node = (uint16_t)(FIRST_ROOT + key[0]);
    size_t side = RIGHT;
    trees->child[position][LEFT] = trees->child[position][RIGHT] = NONE;
    trees->length = 0;
    while (trees->child[node][side] != NONE) {
        node = trees->child[node][side];
        const uint32_t common =
            (uint32_t)xr_common_length(key, &trees->ring.bytes[node], XR_LZ_LONGEST);
        const uint32_t distance = (uint32_t)(position - node) % XR_LZ_WINDOW;
        if (common >= XR_LZ_SHORTEST &&
            (common > trees->length || (common == trees->length && distance < trees->distance))) {
            trees->length = common;
            trees->distance = distance;
        }
        if (common == XR_LZ_LONGEST) {
            replace(trees, node, position);
            return;
        }
        side = key[common] > trees->ring.bytes[node + common] ? RIGHT : LEFT;
    }
    attach(trees, node, side, position);
}

static void remove_position(matcher *trees, uint16_t position)
{
    const uint16_t *const children = trees->child[position];
    if (trees->parent[position] == NONE)
        return;
    if (children[LEFT] == NONE || children[RIGHT] == NONE) {
        unlink_for(trees, position, children[children[LEFT] == NONE ? RIGHT : LEFT]);
        return;
    }
    uint16_t heir = children[LEFT];
    while (trees->child[heir][RIGHT] != NONE)
        heir = trees->child[heir][RIGHT];
    unlink_for(trees, heir, trees->child[heir][LEFT]);
    replace(trees, position, heir);
}

void xr_lz_match_by_trees(xr_bytes plain, xr_lz_token_action *take, void *context)
{
    matcher trees;
    for (size_t node = 0; node < NODES; node++)
        trees.child[node][LEFT] = trees.child[node][RIGHT] = trees.parent[node] = NONE;
    xr_lz_start_ring(&trees.ring, plain);
    for (int32_t back = 1; back <= XR_LZ_LONGEST; back++)
        insert(&trees, (uint16_t)(XR_LZ_FIRST - back));
    for (size_t done = 0, next_token = 0; done < plain.size; done++) {
        insert(&trees, (uint16_t)((done + XR_LZ_FIRST) % XR_LZ_WINDOW));
        if (done == next_token) {
            const uint32_t length = (uint32_t)xr_min(trees.length, plain.size - done);
            const bool is_match = length >= XR_LZ_SHORTEST;
            take(context, is_match ? length : 1, is_match ? trees.distance : 0);
            next_token += is_match ? length : 1;
        }
        remove_position(&trees, (uint16_t)(done % XR_LZ_WINDOW));
        xr_lz_turn_ring(&trees.ring, plain, done);
    }
}
