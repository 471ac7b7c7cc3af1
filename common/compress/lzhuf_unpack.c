#include "compress/lzhuf.h"

#include "compress/lzhuf_code.h"

/* A match costs at least 10 bits and yields at most 60 bytes. */
enum { BEST_RATIO = 48 };
enum { SIZE_BITS = 32 };

typedef struct {
    xr_bytes packed;
    uint64_t position; /* in bits; past the end, zeros are read */
    xr_lz_code code;
    xr_lz_distance_code distances;
} unpacker;

/* Returns at least 57 bits, the first at the top. That is enough for any token. */
static inline uint64_t peek_bits(const unpacker *reader)
{
    const size_t at = (size_t)(reader->position / 8);
    uint64_t bytes = 0;
    if (at + sizeof bytes <= reader->packed.size)
        bytes = xr_u64(reader->packed.data + at);
    else if (at < reader->packed.size)
        memcpy(&bytes, reader->packed.data + at, reader->packed.size - at);
    return __builtin_bswap64(bytes) << reader->position % 8;
}

static inline uint32_t read_symbol(unpacker *reader)
{
    size_t content = reader->code.content[XR_LZ_ROOT], depth = 0;
    for (uint64_t bits = peek_bits(reader); content < XR_LZ_SLOTS; bits <<= 1, depth++)
        content = reader->code.content[content + (size_t)(bits >> 63)];
    reader->position += depth;
    xr_lz_count_symbol(&reader->code, (uint32_t)content - XR_LZ_SLOTS);
    return (uint32_t)content - XR_LZ_SLOTS;
}

static inline uint32_t read_distance(unpacker *reader)
{
    const uint64_t bits = peek_bits(reader);
    const uint32_t used = reader->distances.bits[bits >> 56];
    reader->position += used + 6;
    return ((uint32_t)reader->distances.value[bits >> 56] << 6 | (uint32_t)(bits << used >> 58)) +
           1;
}

bool xr_lzhuf_size(xr_bytes packed, size_t *size)
{
    if (packed.size < 4)
        return false;
    *size = xr_u32(packed.data);
    return *size <= (uint64_t)(packed.size - 4) * BEST_RATIO;
}

/* The window starts as spaces, except for its oldest 60 bytes. */
static uint8_t before_start(size_t distance)
{
    return distance <= XR_LZ_FIRST ? ' ' : 0;
}

static inline void copy_match(uint8_t *out, size_t done, size_t size, size_t length,
                              size_t distance)
{
    if (distance >= 8 && distance <= done && length + 8 <= size - done) {
        for (size_t i = 0; i < length; i += 8)
            memcpy(out + done + i, out + done + i - distance, 8);
        return;
    }
    for (const size_t end = done + length; done < end; done++)
        out[done] = distance <= done ? out[done - distance] : before_start(distance - done);
}

static inline uint32_t token_of(uint32_t length, uint32_t distance)
{
    return length << 16 | distance;
}

/* Appends each token to `tokens`, unless that is NULL. */
static bool unpack(unpacker *reader, uint8_t *out, xr_buffer *tokens)
{
    const size_t size = xr_u32(reader->packed.data);
    const uint64_t end = (uint64_t)8 * reader->packed.size;
    xr_lz_start_code(&reader->code);
    xr_lz_start_distance_code(&reader->distances);
    for (size_t done = 0; done < size && reader->position <= end;) {
        const uint32_t symbol = read_symbol(reader);
        const uint32_t length = symbol < 256 ? 1 : symbol - XR_LZ_MATCH_BASE;
        const uint32_t distance = symbol < 256 ? 0 : read_distance(reader);
        if (symbol < 256)
            out[done] = (uint8_t)symbol;
        else if (length <= size - done)
            copy_match(out, done, size, length, distance);
        else
            return false;
        done += length;
        if (tokens)
            xr_put_u32(tokens, token_of(length, distance));
    }
    return reader->position <= end;
}

bool xr_lzhuf_unpack(xr_bytes packed, uint8_t *out)
{
    return unpack(&(unpacker){.packed = packed, .position = SIZE_BITS}, out, NULL);
}

typedef struct {
    const uint8_t *next; /* the stream's next token, or NULL once one has differed */
} comparison;

static void compare_token(void *context, uint32_t length, uint32_t distance)
{
    comparison *const stream = context;
    if (stream->next)
        stream->next = xr_u32(stream->next) == token_of(length, distance)
                           ? stream->next + sizeof(uint32_t)
                           : NULL;
}

/* The tokens fix every bit but those that fill the last byte, so they need not be coded again. */
bool xr_lzhuf_unpack_and_compare(xr_bytes packed, uint8_t *out, bool *is_as_packed)
{
    unpacker reader = {.packed = packed, .position = SIZE_BITS};
    xr_buffer tokens = {0};
    const bool is_sound = unpack(&reader, out, &tokens);
    *is_as_packed = is_sound && (reader.position + 7) / 8 == packed.size && peek_bits(&reader) == 0;
    if (*is_as_packed && tokens.size > 0) {
        comparison stream = {tokens.data};
        xr_lz_match_by_ranks((xr_bytes){out, xr_u32(packed.data)}, compare_token, &stream);
        *is_as_packed = stream.next != NULL;
    }
    xr_buffer_free(&tokens);
    return is_sound;
}
