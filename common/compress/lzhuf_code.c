#include "compress/lzhuf_code.h"

enum { HALVE_AT = 0x4000 };

static void place(xr_lz_code *code, size_t slot, uint16_t content)
{
    code->content[slot] = content;
    code->holder[content] = (uint16_t)slot;
}

/* Makes the inner nodes over leaves that fill the first slots. */
static void build(xr_lz_code *code)
{
    for (size_t child = 0, filled = XR_LZ_SYMBOLS; filled < XR_LZ_SLOTS; child += 2, filled++) {
        const uint16_t weight = (uint16_t)(code->weight[child] + code->weight[child + 1]);
        size_t slot = filled;
        for (; code->weight[slot - 1] > weight; slot--) {
            code->weight[slot] = code->weight[slot - 1];
            code->content[slot] = code->content[slot - 1];
        }
        code->weight[slot] = weight;
        code->content[slot] = (uint16_t)child;
    }
    for (size_t slot = 0; slot < XR_LZ_SLOTS; slot++)
        place(code, slot, code->content[slot]);
}

void xr_lz_start_code(xr_lz_code *code)
{
    for (size_t symbol = 0; symbol < XR_LZ_SYMBOLS; symbol++) {
        code->weight[symbol] = 1;
        code->content[symbol] = (uint16_t)(XR_LZ_SLOTS + symbol);
    }
    code->weight[XR_LZ_SLOTS] = UINT16_MAX; /* ends every search for an equal weight */
    build(code);
}

static void halve(xr_lz_code *code)
{
    size_t leaves = 0;
    for (size_t slot = 0; slot < XR_LZ_SLOTS; slot++) {
        if (code->content[slot] >= XR_LZ_SLOTS) {
            code->weight[leaves] = (uint16_t)((code->weight[slot] + 1) / 2);
            code->content[leaves++] = code->content[slot];
        }
    }
    build(code);
}

void xr_lz_count_symbol(xr_lz_code *code, uint32_t symbol)
{
    if (code->weight[XR_LZ_ROOT] == HALVE_AT)
        halve(code);
    for (size_t slot = code->holder[XR_LZ_SLOTS + symbol]; slot != XR_LZ_ROOT;
         slot = xr_lz_parent(code, slot)) {
        const uint16_t weight = code->weight[slot];
        if (code->weight[slot + 1] == weight) {
            const size_t from = slot;
            while (code->weight[++slot + 1] == weight)
                continue;
            const uint16_t moved = code->content[slot];
            place(code, slot, code->content[from]);
            place(code, from, moved);
        }
        code->weight[slot] = weight + 1;
    }
    code->weight[XR_LZ_ROOT]++;
}

void xr_lz_start_distance_code(xr_lz_distance_code *code)
{
    static const uint8_t values_with_bits[] = {0, 0, 0, 1, 3, 8, 12, 24, 16};
    size_t byte = 0;
    uint8_t value = 0;
    for (size_t bits = 0; bits < XR_COUNT(values_with_bits); bits++) {
        const size_t span = 256U >> bits;
        for (size_t i = 0; i < values_with_bits[bits]; i++, value++, byte += span) {
            code->first_byte[value] = (uint8_t)byte;
            memset(code->bits + byte, (int)bits, span);
            memset(code->value + byte, value, span);
        }
    }
}
