/* The packer looks for each match in one place only, which is quick. The unpacker checks every
 * length and distance, since its input may be damaged. */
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
        size_t length = SHORTEST;
        while (at + length < plain.size && plain.data[earlier + length] == plain.data[at + length])
            length++;
        next = put_match(put_literals(next, plain, done, at), length, at - earlier);
        done = at += length;
    }
    next = put_literals(next, plain, done, plain.size);
    static const uint8_t end[] = {0x11, 0, 0};
    memcpy(next, end, sizeof end);
    xr_filled(out, next + sizeof end);
}

enum { MANY = 4, WORD = 8 };

typedef struct {
    xr_lzo_input input;
    uint8_t *out;
    size_t done, size;
    bool failed;
} decoder;

typedef struct {
    uint64_t length; /* 0 at the end of the stream */
    size_t distance, literals;
} match;

static inline bool has_input(xr_lzo_input *input)
{
    if (input->piece.size == 0 && input->more)
        input->piece = input->more(input->context);
    return input->piece.size > 0;
}

/* Past the end of the input this returns 1, since a 0 would keep read_length going for ever. */
static inline size_t next_byte(decoder *d)
{
    if (!has_input(&d->input)) {
        d->failed = true;
        return 1;
    }
    d->input.piece.size--;
    return *d->input.piece.data++;
}

static inline uint64_t read_length(decoder *d, size_t code, size_t mask)
{
    if (code & mask)
        return code & mask;
    uint64_t length = mask;
    size_t byte = 0;
    while ((byte = next_byte(d)) == 0)
        length += 255;
    return length + byte;
}

static inline void copy_literals(decoder *d, uint64_t count)
{
    xr_bytes *const piece = &d->input.piece;
    d->failed |= count > d->size - d->done;
    while (count > 0 && !d->failed) {
        if (!has_input(&d->input)) {
            d->failed = true;
            return;
        }
        const size_t step = xr_min(count, piece->size);
        memcpy(d->out + d->done, piece->data, step);
        *piece = (xr_bytes){piece->data + step, piece->size - step};
        d->done += step;
        count -= step;
    }
}

/* `state` is how many literals came just before. */
static inline match read_match(decoder *d, size_t code, size_t state)
{
    if (code >= 64)
        return (match){1 + (code >> 5), 1 + (code >> 2 & 7) + 8 * next_byte(d), code & 3};
    if (code < 16) {
        const size_t distance = 1 + (code >> 2) + 4 * next_byte(d);
        return state < MANY ? (match){2, distance, code & 3}
                            : (match){3, 2048 + distance, code & 3};
    }
    const uint64_t length = 2 + read_length(d, code, code >= 32 ? 31 : 7);
    const size_t low = next_byte(d);
    const size_t distance = low >> 2 | next_byte(d) << 6;
    if (code >= 32)
        return (match){length, 1 + distance, low & 3};
    const size_t beyond = 2048 * (code & 8) + distance;
    return (match){beyond ? length : 0, FAR + beyond, low & 3};
}

static inline void copy_match(decoder *d, match found)
{
    const size_t room = d->size - d->done;
    d->failed |= found.distance > d->done || found.length > room;
    if (d->failed)
        return;
    uint8_t *const to = d->out + d->done;
    const uint8_t *const from = to - found.distance;
    if (found.distance >= WORD && found.length + WORD <= room)
        for (size_t i = 0; i < found.length; i += WORD)
            memcpy(to + i, from + i, WORD);
    else
        for (size_t i = 0; i < found.length; i++)
            to[i] = from[i];
    d->done += (size_t)found.length;
}

bool xr_lzo_unpack(xr_lzo_input input, uint8_t *out, size_t size)
{
    decoder d = {.input = input, .size = size};
    d.out = out;
    size_t state = 0;
    if (has_input(&d.input) && d.input.piece.data[0] > 17) {
        state = next_byte(&d) - 17;
        copy_literals(&d, state);
    }
    while (!d.failed) {
        const size_t code = next_byte(&d);
        if (code < 16 && state == 0) {
            copy_literals(&d, 3 + read_length(&d, code, 15));
            state = MANY;
            continue;
        }
        const match found = read_match(&d, code, state);
        if (found.length == 0)
            return !d.failed && d.done == size && !has_input(&d.input);
        copy_match(&d, found);
        state = found.literals;
        copy_literals(&d, state);
    }
    return false;
}
