/* The LZHUF unpacker of lzhuf.h. */
#include "compress/lzhuf.h"
#include "compress/lzhuf_code.h"

/* A match costs at least 10 bits and yields at most 60 bytes. */
enum { BEST_RATIO = 48 };

typedef struct {
    xr_bytes bytes;
    size_t position; /* in bits; past the end, zeros are read */
} bit_reader;

static uint32_t read_bits(bit_reader *reader, uint32_t count)
{
    uint32_t value = 0;
    for (; count > 0; count--, reader->position++) {
        const size_t at = reader->position / 8;
        const uint32_t byte = at < reader->bytes.size ? reader->bytes.data[at] : 0;
        value = value << 1 | (byte >> (7 - reader->position % 8) & 1);
    }
    return value;
}

static uint32_t read_symbol(bit_reader *reader, xr_lzhuf_code *code)
{
    uint32_t content = code->content[LZ_ROOT];
    while (content < LZ_SLOTS)
        content = code->content[content + read_bits(reader, 1)];
    xr_lzhuf_count(code, content - LZ_SLOTS);
    return content - LZ_SLOTS;
}

static size_t read_distance(bit_reader *reader)
{
    static const uint32_t groups[] = LZ_DISTANCE_GROUPS;
    uint32_t first = 0;
    uint32_t rank = read_bits(reader, 3);
    for (size_t i = 0; i + 1 < XR_COUNT(groups) && rank >= groups[i]; i++) {
        first += groups[i];
        rank = (rank - groups[i]) << 1 | read_bits(reader, 1);
    }
    return ((first + rank) << 6 | read_bits(reader, 6)) + 1;
}

bool xr_lzhuf_size(xr_bytes packed, size_t *size)
{
    if (packed.size < 4)
        return false;
    *size = xr_u32(packed.data);
    return *size <= (packed.size - 4) * BEST_RATIO;
}

/* The window starts as spaces, except for its oldest 60 bytes. */
static uint8_t before_start(size_t distance)
{
    return distance <= LZ_WINDOW - LZ_LONGEST ? ' ' : 0;
}

bool xr_lzhuf_unpack(xr_bytes packed, uint8_t *out)
{
    const size_t size = xr_u32(packed.data);
    bit_reader reader = {packed, 32};
    xr_lzhuf_code code;
    xr_lzhuf_start(&code);
    for (size_t done = 0; done < size && reader.position <= 8 * packed.size;) {
        const uint32_t symbol = read_symbol(&reader, &code);
        if (symbol < 256) {
            out[done++] = (uint8_t)symbol;
            continue;
        }
        const size_t end = done + symbol - LZ_MATCH_BASE;
        const size_t distance = read_distance(&reader);
        if (end > size)
            return false;
        for (; done < end; done++)
            out[done] = distance <= done ? out[done - distance] : before_start(distance - done);
    }
    return reader.position <= 8 * packed.size;
}
