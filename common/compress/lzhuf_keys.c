/* A radix sort in three rounds. The first orders all strings of 5 bytes, and gives each its place.
 * A place then stands for such a piece, so that 4 places make 20 bytes, and 3 of the new places
 * make 60. A string is known by the position of its last byte, and the text is taken as a ring. */
#include "compress/lzhuf_keys.h"

static inline uint16_t *places_by_end(xr_lz_keys *keys)
{
    return keys->places + XR_LZ_LONGEST;
}

static void place_single_bytes(xr_lz_keys *keys)
{
    uint16_t counts[256] = {0};
    for (size_t end = 0, size = keys->size; end < size; end++) {
        places_by_end(keys)[end] = keys->text[end];
        keys->order[0][end] = (uint16_t)end;
        counts[keys->text[end]]++;
    }
    keys->place_count = XR_COUNT(counts);
    keys->first_with[0] = 0;
    for (size_t byte = 0; byte < XR_COUNT(counts); byte++)
        keys->first_with[byte + 1] = keys->first_with[byte] + counts[byte];
}

/* A stable counting sort by the piece that ends `back` bytes before each end. It works from both
 * sides at once, since in a run of equal pieces each step must wait for the one before. */
static void order_by_piece(xr_lz_keys *keys, const uint16_t *from, uint16_t *to, size_t back)
{
    const uint16_t *const piece = places_by_end(keys) - back;
    uint16_t *const lowest = keys->free_slots[0], *const beyond = keys->free_slots[1];
    memcpy(lowest, keys->first_with, keys->place_count * sizeof *lowest);
    memcpy(beyond, keys->first_with + 1, keys->place_count * sizeof *beyond);
    const uint16_t *last = from + keys->size - 1;
#pragma GCC unroll 2
    for (; from < last; from++, last--) {
        const size_t low = *from, high = *last;
        const size_t low_piece = piece[low], high_piece = piece[high];
        const size_t low_slot = lowest[low_piece]++, high_slot = --beyond[high_piece];
        to[low_slot] = (uint16_t)low;
        to[high_slot] = (uint16_t)high;
    }
    if (from == last)
        to[lowest[piece[*from]]] = *from;
}

static inline void give_places(xr_lz_keys *keys, const uint16_t *order, uint16_t *places,
                               size_t piece, size_t pieces)
{
    const size_t size = keys->size;
    uint64_t previous = UINT64_MAX;
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        const uint16_t *const last = places_by_end(keys) + order[i];
        uint64_t string = 0;
#pragma GCC unroll 5
        for (size_t j = 0; j < pieces; j++)
            string = string << (piece == 1 ? 8 : 16) | *(last - j * piece);
        keys->first_with[count] = (uint16_t)i;
        count += string != previous;
        places[order[i]] = (uint16_t)(count - 1);
        previous = string;
    }
    keys->place_count = count;
    keys->first_with[count] = (uint16_t)size;
    memcpy(places_by_end(keys), places, size * sizeof *places);
}

/* Goes from places for `piece` bytes to places for `pieces` times as many. `passes` counts the
 * passes so far, each of which moves the order to the other list. */
__attribute__((always_inline)) static inline void lengthen(xr_lz_keys *keys, size_t piece,
                                                           size_t pieces, size_t *passes)
{
    memcpy(keys->places, keys->places + keys->size, XR_LZ_LONGEST * sizeof *keys->places);
    /* After the first round, the order is already that of the last piece. */
    for (size_t i = piece > 1; i < pieces; i++, ++*passes)
        order_by_piece(keys, keys->order[*passes % 2], keys->order[1 - *passes % 2], i * piece);
    give_places(keys, keys->order[*passes % 2], keys->order[1 - *passes % 2], piece, pieces);
}

void xr_lz_sort_keys(xr_lz_keys *keys)
{
    size_t passes = 0;
    place_single_bytes(keys);
    lengthen(keys, 1, 5, &passes);
    lengthen(keys, 5, 4, &passes);
    lengthen(keys, 20, 3, &passes);
}
