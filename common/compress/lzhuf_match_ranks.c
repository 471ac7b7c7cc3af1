/* The quick way to find matches. It keeps no trees, but two things that fix their shape: the order
 * of the keys, and a rank for each, which is lower the nearer to the root it would be. The keys of
 * a whole block are sorted beforehand, so the window is only a set of places in that order. */
#include "compress/lzhuf_match.h"

#include "base/memory.h"
#include "compress/lzhuf_keys.h"

#include <stdlib.h>

enum {
    REACH = XR_LZ_FIRST, /* the longest distance, and the number of spaces before the input */
    MOST_PER_BLOCK = XR_LZ_BLOCK - REACH - XR_LZ_LONGEST,
    /* Places count from 1 here. Place 0 and one after the last are always in the window. */
    PLACES = XR_LZ_BLOCK + 2,
};

#define UNRANKED UINT32_MAX

typedef struct {
    xr_lz_keys keys;
    uint64_t in_window[PLACES / 64 + 1]; /* a bit for each place */
    uint16_t holder[PLACES];             /* the position in the block that came to it last */
    uint32_t rank[PLACES];
    uint32_t carried_ranks[REACH]; /* of the positions in the window, between two blocks */
} matcher;

typedef struct {
    uint32_t length, distance;
} match;

static inline size_t place_of(const matcher *window, size_t position)
{
    return xr_lz_place_of(&window->keys, position) + 1;
}

static inline size_t place_below(const matcher *window, size_t place)
{
    size_t word = place / 64;
    uint64_t bits = window->in_window[word] & (((uint64_t)1 << place % 64) - 1);
    while (!bits)
        bits = window->in_window[--word];
    return word * 64 + 63 - (size_t)__builtin_clzll(bits);
}

static inline size_t place_above(const matcher *window, size_t place)
{
    size_t word = place / 64;
    uint64_t bits = window->in_window[word] & (UINT64_MAX - 1) << place % 64;
    while (!bits)
        bits = window->in_window[++word];
    return word * 64 + (size_t)__builtin_ctzll(bits);
}

/* A position that has the same key as another takes over its rank. */
static inline void insert(matcher *window, size_t position, uint32_t rank)
{
    const size_t place = place_of(window, position);
    window->in_window[place / 64] |= (uint64_t)1 << place % 64;
    window->holder[place] = (uint16_t)position;
    window->rank[place] = (uint32_t)xr_min(window->rank[place], rank);
}

/* Each first byte has a tree of its own. A neighbour in it is a descendant if its rank is higher.
 */
static inline bool is_descendant(const matcher *window, size_t neighbour, size_t position,
                                 uint32_t rank)
{
    return (window->rank[neighbour] > rank) &
           (window->keys.text[window->holder[neighbour]] == window->keys.text[position]);
}

/* In a tree, a node with two children hands its rank to the one below it in order. */
static inline void remove_position(matcher *window, size_t position)
{
    const size_t place = place_of(window, position);
    if (window->holder[place] != position)
        return;
    const size_t below = place_below(window, place), above = place_above(window, place);
    const uint32_t rank = window->rank[place];
    const bool has_left = is_descendant(window, below, position, rank),
               has_right = is_descendant(window, above, position, rank);
    window->rank[below] = (has_left & has_right) ? rank : window->rank[below];
    window->rank[place] = UNRANKED;
    window->in_window[place / 64] ^= (uint64_t)1 << place % 64;
}

static inline uint32_t common_length(const matcher *window, size_t position, size_t place)
{
    if (window->rank[place] == 0)
        return 0;
    const uint8_t *const text = window->keys.text;
    return (uint32_t)xr_common_length(text + position, text + window->holder[place], XR_LZ_LONGEST);
}

/* A search of the tree meets the ancestors of the new position: on either side of it, the nodes
 * that rank lower than all between. Of those that match best, it takes the nearest. */
static inline match best_match(const matcher *window, size_t position)
{
    const size_t place = place_of(window, position);
    if (window->rank[place] != UNRANKED)
        return (match){XR_LZ_LONGEST, (uint32_t)(position - window->holder[place])};
    const size_t beside[] = {place_below(window, place), place_above(window, place)};
    const uint32_t common[] = {common_length(window, position, beside[0]),
                               common_length(window, position, beside[1])};
    match best = {(uint32_t)xr_max(common[0], common[1]), XR_LZ_WINDOW};
#pragma GCC unroll 2
    for (size_t way = 0; way < 2; way++) {
        uint32_t lowest = UNRANKED;
        size_t other = beside[way];
        for (bool matches = common[way] == best.length && best.length >= XR_LZ_SHORTEST; matches;) {
            if (window->rank[other] < lowest) {
                lowest = window->rank[other];
                best.distance = (uint32_t)xr_min(best.distance, position - window->holder[other]);
            }
            other = way == 0 ? place_below(window, other) : place_above(window, other);
            matches = common_length(window, position, other) == best.length;
        }
    }
    return best;
}

/* Spaces come before the input. After it, keys run on into what the engine's ring still holds. */
static uint8_t byte_at(xr_bytes plain, ptrdiff_t at)
{
    at -= at >= (ptrdiff_t)plain.size ? XR_LZ_WINDOW : 0;
    return at >= 0 ? plain.data[at] : at >= -REACH ? ' ' : 0;
}

/* The block has `count` positions of the input from `done` on, after the `lead` that are in the
 * window by then. */
static void start_block(matcher *window, xr_bytes plain, size_t done, size_t lead, size_t count)
{
    xr_lz_keys *const keys = &window->keys;
    keys->size = lead + count + XR_LZ_LONGEST;
    memcpy(keys->text + lead, plain.data + done, count);
    for (size_t i = 0; i < lead; i++)
        keys->text[i] = byte_at(plain, (ptrdiff_t)(done + i) - (ptrdiff_t)lead);
    for (size_t i = count; i < count + XR_LZ_LONGEST; i++)
        keys->text[lead + i] = byte_at(plain, (ptrdiff_t)(done + i));
    xr_lz_sort_keys(keys);
    const size_t end = keys->place_count + 1;
    memset(window->in_window, 0, sizeof window->in_window);
    memset(window->rank, 0xff, end * sizeof *window->rank);
    window->in_window[0] = 1;
    window->in_window[end / 64] |= (uint64_t)1 << end % 64;
    window->rank[0] = window->rank[end] = 0;
    window->holder[0] = window->holder[end] = 0;
    for (size_t i = 0; i < lead; i++) {
        if (done == 0)
            insert(window, lead - 1 - i, (uint32_t)i + 1);
        else
            insert(window, i, window->carried_ranks[i]);
    }
}

void xr_lz_match_by_ranks(xr_bytes plain, xr_lz_token_action *take, void *context)
{
    /* After so short an input, a byte of the ring differs from its copy at the ring's end. */
    if (plain.size < (size_t)2 * XR_LZ_LONGEST) {
        xr_lz_match_by_trees(plain, take, context);
        return;
    }
    matcher *const window = xr_allocated(malloc(sizeof *window));
    xr_push_cleanup(free, window);
    for (size_t done = 0, next_token = 0; done < plain.size;) {
        const size_t lead = done == 0 ? XR_LZ_LONGEST : REACH;
        const size_t count = xr_min(plain.size - done, MOST_PER_BLOCK);
        start_block(window, plain, done, lead, count);
        for (size_t position = lead; position < lead + count; position++, done++) {
            if (done == next_token) {
                const match best = best_match(window, position);
                const uint32_t length = (uint32_t)xr_min(best.length, plain.size - done);
                const bool is_match = length >= XR_LZ_SHORTEST;
                take(context, is_match ? length : 1, is_match ? best.distance : 0);
                next_token += is_match ? length : 1;
            }
            insert(window, position, (uint32_t)done + XR_LZ_LONGEST + 1);
            if (position >= REACH)
                remove_position(window, position - REACH);
        }
        for (size_t i = 0; i < REACH && done < plain.size; i++)
            window->carried_ranks[i] = window->rank[place_of(window, lead + count - REACH + i)];
    }
    xr_pop_cleanup();
}
