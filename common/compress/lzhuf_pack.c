#include "compress/lzhuf.h"

#include "compress/lzhuf_code.h"

typedef struct {
    const uint8_t *next; /* the first byte that is in no token yet */
    xr_lz_code code;
    xr_lz_distance_code distances;
    xr_buffer *out;
    uint64_t pending; /* the last `count` bits of it are not yet part of `out` */
    uint32_t count;
} packer;

static inline void write_bits(packer *writer, uint32_t value, uint32_t count)
{
    writer->pending = writer->pending << count | value;
    writer->count += count;
    const uint64_t bytes = __builtin_bswap64(writer->pending << (64 - writer->count));
    memcpy(xr_room(writer->out, sizeof bytes), &bytes, sizeof bytes);
    writer->out->size += writer->count / 8;
    writer->count %= 8;
}

static inline void write_symbol(packer *writer, uint32_t symbol)
{
    xr_lz_code *const code = &writer->code;
    uint32_t path = 0, depth = 0;
    for (size_t slot = code->holder[XR_LZ_SLOTS + symbol]; slot != XR_LZ_ROOT;
         slot = xr_lz_parent(code, slot))
        path |= (uint32_t)(slot & 1) << depth++;
    write_bits(writer, path, depth);
    xr_lz_count_symbol(code, symbol);
}

static inline void write_distance(packer *writer, uint32_t distance)
{
    const uint32_t byte = writer->distances.first_byte[(distance - 1) >> 6];
    const uint32_t bits = writer->distances.bits[byte];
    write_bits(writer, byte >> (8 - bits) << 6 | ((distance - 1) & 63), bits + 6);
}

static void write_token(void *context, uint32_t length, uint32_t distance)
{
    packer *const writer = context;
    write_symbol(writer, length == 1 ? *writer->next : XR_LZ_MATCH_BASE + length);
    if (length > 1)
        write_distance(writer, distance);
    writer->next += length;
}

void xr_lzhuf_pack(xr_bytes plain, xr_buffer *out)
{
    xr_put_u32(out, (uint32_t)plain.size);
    if (plain.size == 0)
        return;
    packer writer = {.next = plain.data, .out = out};
    xr_lz_start_code(&writer.code);
    xr_lz_start_distance_code(&writer.distances);
    xr_lz_match_by_ranks(plain, write_token, &writer);
    if (writer.count > 0)
        write_bits(&writer, 0, 8 - writer.count);
}
