/* Scrambles and unscrambles the archive tables of Shadow of Chernobyl. Each byte is substituted,
 * and then combined with the next byte of a random sequence. */
#include "game/archive.h"

static const struct {
    uint32_t table_seed, swaps, stream_seed;
} keys[] = {[XR_KEY_RU] = {20091958, 2048, 20031955}, [XR_KEY_WW] = {6011979, 1024, 24031979}};

static uint8_t next_random(uint32_t *state)
{
    *state = *state * 0x08088405U + 1;
    return (uint8_t)(*state >> 24);
}

static void make_substitution(xr_table_key key, uint8_t table[256])
{
    for (size_t i = 0; i < 256; i++)
        table[i] = (uint8_t)i;
    uint32_t state = keys[key].table_seed;
    for (size_t i = 0; i < keys[key].swaps; i++) {
        const uint8_t a = next_random(&state);
        uint8_t b = a;
        while (b == a)
            b = next_random(&state);
        const uint8_t held = table[a];
        table[a] = table[b];
        table[b] = held;
    }
}

void xr_scramble(xr_table_key key, uint8_t *bytes, size_t size)
{
    uint8_t table[256];
    make_substitution(key, table);
    uint32_t state = keys[key].stream_seed;
    for (size_t i = 0; key != XR_NO_KEY && i < size; i++)
        bytes[i] = table[bytes[i]] ^ next_random(&state);
}

void xr_unscramble(xr_table_key key, uint8_t *bytes, size_t size)
{
    uint8_t table[256], inverse[256];
    make_substitution(key, table);
    for (size_t i = 0; i < 256; i++)
        inverse[table[i]] = (uint8_t)i;
    uint32_t state = keys[key].stream_seed;
    for (size_t i = 0; key != XR_NO_KEY && i < size; i++)
        bytes[i] = inverse[bytes[i] ^ next_random(&state)];
}
