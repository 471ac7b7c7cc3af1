#include "compress/lzhuf_code.h"

#include <stddef.h>

enum { RESCALE_AT = 0x4000 };

static void place(xr_lzhuf_code *code, size_t slot, uint16_t content)
{
    code->content[slot] = content;
    code->holder[content] = (uint16_t)slot;
}

/* Makes the inner nodes over leaves that fill the first slots. */
static void build(xr_lzhuf_code *code)
{
    for (size_t child = 0, filled = LZ_SYMBOLS; filled < LZ_SLOTS; child += 2, filled++) {
        const uint16_t weight = (uint16_t)(code->weight[child] + code->weight[child + 1]);
        size_t slot = filled;
        for (; code->weight[slot - 1] > weight; slot--) {
            code->weight[slot] = code->weight[slot - 1];
            code->content[slot] = code->content[slot - 1];
        }
        code->weight[slot] = weight;
        code->content[slot] = (uint16_t)child;
    }
    for (size_t slot = 0; slot < LZ_SLOTS; slot++)
        place(code, slot, code->content[slot]);
}

void xr_lzhuf_start(xr_lzhuf_code *code)
{
    for (size_t symbol = 0; symbol < LZ_SYMBOLS; symbol++) {
        code->weight[symbol] = 1;
        code->content[symbol] = (uint16_t)(LZ_SLOTS + symbol);
    }
    code->weight[LZ_SLOTS] = UINT16_MAX; /* ends every search for an equal weight */
    build(code);
}

static void halve(xr_lzhuf_code *code)
{
    size_t leaves = 0;
    for (size_t slot = 0; slot < LZ_SLOTS; slot++) {
        if (code->content[slot] >= LZ_SLOTS) {
            code->weight[leaves] = (uint16_t)((code->weight[slot] + 1) / 2);
            code->content[leaves++] = code->content[slot];
        }
    }
    build(code);
}

void xr_lzhuf_count(xr_lzhuf_code *code, uint32_t symbol)
{
    if (code->weight[LZ_ROOT] == RESCALE_AT)
        halve(code);
    for (size_t slot = code->holder[LZ_SLOTS + symbol];;) {
        size_t last = slot;
        while (code->weight[last + 1] == code->weight[slot])
            last++;
        if (last != slot) {
            const uint16_t moved = code->content[last];
            place(code, last, code->content[slot]);
            place(code, slot, moved);
        }
        code->weight[last]++;
        if (last == LZ_ROOT)
            return;
        slot = code->holder[last & ~(size_t)1];
    }
}
