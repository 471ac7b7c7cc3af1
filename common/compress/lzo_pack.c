/* The LZO1X packer of lzo.h. It looks for each match in one place only, which is quick. */
#include "compress/lzo.h"

enum { NEAR = 2048, FAR = 16384, FARTHEST = 49151, SHORTEST = 4, HASH_BITS = 14 };

static uint8_t *put_length(uint8_t *out, size_t code, size_t length, size_t mask)
{
    *out++ = (uint8_t)(length <= mask ? code | length : code);
    if (length <= mask)
        return out;
    for (length -= mask; length > 255; length -= 255)
        *out++ = 0;
    *out++ = (uint8_t)length;
    return out;
}

static uint8_t *put_literals(uint8_t *out, xr_bytes plain, size_t from, size_t to)
{
    const size_t count = to - from;
    if (count == 0)
        return out;
    if (from == 0 && count <= 238)
        *out++ = (uint8_t)(17 + count);
    else if (count <= 3)
        out[-2] |= (uint8_t)count; /* every match leaves two bits for this */
    else
        out = put_length(out, 0, count - 3, 15);
    memcpy(out, plain.data + from, count);
    return out + count;
}

static uint8_t *put_match(uint8_t *out, size_t length, size_t distance)
{
    if (length <= 8 && distance <= NEAR) {
        *out++ = (uint8_t)((length - 1) << 5 | ((distance - 1) & 7) << 2);
        *out++ = (uint8_t)((distance - 1) >> 3);
        return out;
    }
    const size_t field = distance <= FAR ? distance - 1 : distance - FAR;
    out = distance <= FAR ? put_length(out, 32, length - 2, 31)
                          : put_length(out, 16 | (field >> 11 & 8), length - 2, 7);
    *out++ = (uint8_t)(field << 2);
    *out++ = (uint8_t)(field >> 6);
    return out;
}

static size_t match_length(xr_bytes plain, size_t earlier, size_t at)
{
    size_t length = SHORTEST;
    while (at + length < plain.size && plain.data[earlier + length] == plain.data[at + length])
        length++;
    return length;
}

void xr_lzo_pack(xr_bytes plain, xr_buffer *out)
{
    uint8_t *next = xr_room(out, plain.size + plain.size / 16 + 64);
    uint32_t last_seen[1 << HASH_BITS] = {0};
    size_t done = 0;
    for (size_t at = 1; at + SHORTEST <= plain.size;) {
        const uint32_t word = xr_u32(plain.data + at);
        uint32_t *const slot = &last_seen[word * 2654435761U >> (32 - HASH_BITS)];
        const size_t earlier = *slot;
        *slot = (uint32_t)at;
        if (at - earlier > FARTHEST || xr_u32(plain.data + earlier) != word) {
            at += 1 + xr_min((at - done) / 128, 16); /* hurry through what does not compress */
            continue;
        }
        const size_t length = match_length(plain, earlier, at);
        next = put_match(put_literals(next, plain, done, at), length, at - earlier);
        done = at += length;
    }
    next = put_literals(next, plain, done, plain.size);
    static const uint8_t end[] = {0x11, 0, 0};
    memcpy(next, end, sizeof end);
    xr_filled(out, next + sizeof end);
}
