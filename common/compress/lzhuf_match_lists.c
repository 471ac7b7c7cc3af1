/* The quick way to find matches. It keeps no trees, but two things that fix their shape: the order
 * of the keys, as a sorted list for each first byte, and a rank for each position, which is lower
 * the nearer to the root it would be. A list can be entered anywhere, so a new key finds its place
 * in a few steps from the last key that began alike. */
#include "compress/lzhuf_match.h"

enum {
    BELOW = 0,
    ABOVE = 1,
    FIRST_END = XR_LZ_WINDOW, /* each list has two nodes that mark its ends, and have the rank 0 */
    NODES = FIRST_END + 2 * 256,
    START_BITS = 56,
    HINT_BITS = 12,
};

#define UNLISTED UINT64_MAX
/* The lengths in bits of the beginnings by which a key finds others like it. */
static const uint32_t beginnings[] = {12, 16, 24, 32};

typedef struct {
    uint64_t
        start; /* the first seven bytes of the key as a number that sorts as they do, or UNLISTED */
    uint32_t rank;
    uint16_t beside[2];
} node;

typedef struct {
    xr_lz_ring ring;
    node nodes[NODES];
    uint16_t last_with[XR_COUNT(beginnings)][1 << HINT_BITS]; /* by a hash of the beginning */
} matcher;

typedef struct {
    uint32_t length, distance;
} match;

static inline uint32_t common_length(const matcher *lists, size_t a, size_t b)
{
    const uint64_t difference = lists->nodes[a].start ^ lists->nodes[b].start;
    if (difference)
        return (uint32_t)__builtin_clzll(difference) / 8 - 1;
    return (uint32_t)xr_common_length(lists->ring.bytes + a, lists->ring.bytes + b, XR_LZ_LONGEST);
}

/* Returns a node of the key's list that is likely to be near its place. */
static inline size_t take_hint(matcher *lists, size_t position, uint64_t start)
{
    /* A hint is how far a node's start is from this one, then the node, so the least is the best.
     */
    uint64_t best = UINT64_MAX;
#pragma GCC unroll 4
    for (size_t i = 0; i < XR_COUNT(beginnings); i++) {
        const uint64_t hash = (start >> (START_BITS - beginnings[i])) * 0x9e3779b97f4a7c15U;
        uint16_t *const last = &lists->last_with[i][hash >> (64 - HINT_BITS)];
        const uint64_t hint = (lists->nodes[*last].start ^ start) >> 16 << 16 | *last;
        best = hint < best ? hint : best;
        *last = (uint16_t)position;
    }
    const bool is_in_list = best >> (START_BITS - 8) == 0;
    return is_in_list ? (uint16_t)best : FIRST_END + (size_t)(start >> (START_BITS - 9));
}

/* Returns 1 if the key of `position` sorts above the other, -1 if below, and 0 if they are the
 * same. */
static inline int compare(const matcher *lists, size_t position, size_t other)
{
    const uint64_t start = lists->nodes[position].start, theirs = lists->nodes[other].start;
    if (start != theirs)
        return start > theirs ? 1 : -1;
    if (other >= FIRST_END)
        return other % 2 ? -1 : 1;
    const uint32_t common = common_length(lists, position, other);
    if (common == XR_LZ_LONGEST)
        return 0;
    return lists->ring.bytes[position + common] > lists->ring.bytes[other + common] ? 1 : -1;
}

static inline void link_between(matcher *lists, size_t position, size_t below, size_t above)
{
    lists->nodes[position].beside[BELOW] = (uint16_t)below;
    lists->nodes[position].beside[ABOVE] = (uint16_t)above;
    lists->nodes[below].beside[ABOVE] = lists->nodes[above].beside[BELOW] = (uint16_t)position;
}

/* Returns the position with the same key, whose place and rank the new one takes, or FIRST_END. */
__attribute__((always_inline)) static inline size_t insert(matcher *lists, size_t position,
                                                           uint32_t rank)
{
    const uint64_t start =
        __builtin_bswap64(xr_u64(lists->ring.bytes + position)) >> (64 - START_BITS);
    size_t at = take_hint(lists, position, start);
    lists->nodes[position].start = start;
    const int first_order = compare(lists, position, at);
    const size_t way = first_order > 0 ? ABOVE : BELOW;
    const uint64_t flip = way == ABOVE ? 0 : UINT64_MAX;
    int order = first_order;
    while (order != 0 && order == first_order) {
        do
            at = lists->nodes[at].beside[way];
        while ((lists->nodes[at].start ^ flip) < (start ^ flip));
        if (lists->nodes[at].start != start)
            break;
        order = compare(lists, position, at);
    }
    const size_t below = lists->nodes[at].beside[BELOW], above = lists->nodes[at].beside[ABOVE];
    if (order == 0) {
        link_between(lists, position, below, above);
        lists->nodes[position].rank = lists->nodes[at].rank;
        lists->nodes[at].start = UNLISTED;
        return at;
    }
    link_between(lists, position, way == ABOVE ? below : at, way == ABOVE ? at : above);
    lists->nodes[position].rank = rank;
    return FIRST_END;
}

/* In a tree, a node with two children hands its place to the one below it in order. A neighbour is
 * among a node's descendants if its rank is higher. */
static inline void remove_position(matcher *lists, size_t position)
{
    if (lists->nodes[position].start == UNLISTED)
        return;
    const size_t below = lists->nodes[position].beside[BELOW],
                 above = lists->nodes[position].beside[ABOVE];
    const uint32_t rank = lists->nodes[position].rank;
    const bool has_two = (lists->nodes[below].rank > rank) & (lists->nodes[above].rank > rank);
    lists->nodes[below].rank = has_two ? rank : lists->nodes[below].rank;
    lists->nodes[below].beside[ABOVE] = (uint16_t)above;
    lists->nodes[above].beside[BELOW] = (uint16_t)below;
    lists->nodes[position].start = UNLISTED;
}

static inline uint32_t distance_to(size_t position, size_t other)
{
    return (uint32_t)(position - other) % XR_LZ_WINDOW;
}

/* A search of the tree meets the ancestors of the new position: on either side of it, the nodes
 * that rank lower than all between. Of those that match best, it takes the nearest. */
static inline match best_match(const matcher *lists, size_t position)
{
    uint32_t common[2];
    for (size_t way = BELOW; way <= ABOVE; way++) {
        const size_t other = lists->nodes[position].beside[way];
        common[way] = other < FIRST_END ? common_length(lists, position, other) : 0;
    }
    match best = {(uint32_t)xr_max(common[BELOW], common[ABOVE]), XR_LZ_WINDOW};
    for (size_t way = BELOW; way <= ABOVE && best.length >= XR_LZ_SHORTEST; way++) {
        uint32_t lowest = UINT32_MAX;
        size_t other = lists->nodes[position].beside[way];
        for (bool matches = common[way] == best.length; matches;) {
            if (lists->nodes[other].rank < lowest) {
                lowest = lists->nodes[other].rank;
                best.distance = (uint32_t)xr_min(best.distance, distance_to(position, other));
            }
            other = lists->nodes[other].beside[way];
            matches = other < FIRST_END && common_length(lists, position, other) == best.length;
        }
    }
    return best;
}

static void start_lists(matcher *lists, xr_bytes plain)
{
    for (size_t position = 0; position < XR_LZ_WINDOW; position++)
        lists->nodes[position].start = UNLISTED;
    const uint64_t span = (uint64_t)1 << (START_BITS - 8);
    for (size_t byte = 0; byte < 256; byte++) {
        const uint16_t low = (uint16_t)(FIRST_END + 2 * byte), high = low + 1;
        lists->nodes[low] = (node){byte * span, 0, {low, high}};
        lists->nodes[high] = (node){(byte + 1) * span - 1, 0, {low, high}};
    }
    memset(lists->last_with, 0, sizeof lists->last_with);
    xr_lz_start_ring(&lists->ring, plain);
    for (uint32_t back = 1; back <= XR_LZ_LONGEST; back++)
        insert(lists, XR_LZ_FIRST - back, back);
}

void xr_lz_match_by_lists(xr_bytes plain, xr_lz_token_action *take, void *context)
{
    matcher lists;
    start_lists(&lists, plain);
    for (size_t done = 0, next_token = 0; done < plain.size; done++) {
        const size_t position = (done + XR_LZ_FIRST) % XR_LZ_WINDOW;
        const size_t same = insert(&lists, position, (uint32_t)done + XR_LZ_LONGEST + 1);
        if (done == next_token) {
            const match best = same < FIRST_END
                                   ? (match){XR_LZ_LONGEST, distance_to(position, same)}
                                   : best_match(&lists, position);
            const uint32_t length = (uint32_t)xr_min(best.length, plain.size - done);
            const bool is_match = length >= XR_LZ_SHORTEST;
            take(context, is_match ? length : 1, is_match ? best.distance : 0);
            next_token += is_match ? length : 1;
        }
        remove_position(&lists, done % XR_LZ_WINDOW);
        xr_lz_turn_ring(&lists.ring, plain, done);
    }
}
