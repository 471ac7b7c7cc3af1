/* The LZO1X unpacker of lzo.h. It checks every length and distance, since input may be damaged. */
#include "compress/lzo.h"

enum { FAR = 16384, MANY = 4, WORD = 8 };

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
    d->done += found.length;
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
