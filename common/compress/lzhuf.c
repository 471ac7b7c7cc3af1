/* This file has three parts: the two Huffman codes, which are an adaptive one for bytes and match
 * lengths and a fixed one for distances; the unpacker; and the packer. */
#include "compress/lzhuf.h"

enum {
    LZ_WINDOW = 4096,
    LZ_SHORTEST = 3,
    LZ_LONGEST = 60,
    LZ_MATCH_BASE = 256 - LZ_SHORTEST, /* a match's symbol is this plus its length */
    LZ_SYMBOLS = LZ_MATCH_BASE + LZ_LONGEST + 1,
    LZ_SLOTS = 2 * LZ_SYMBOLS - 1,
    LZ_ROOT = LZ_SLOTS - 1,
    RESCALE_AT = 0x4000,
};

/* The adaptive code: slots in order of weight. A slot's content is the first of its two child
 * slots, or LZ_SLOTS plus a symbol. */
typedef struct {
    uint16_t weight[LZ_SLOTS + 1];
    uint16_t content[LZ_SLOTS];
    uint16_t holder[LZ_SLOTS + LZ_SYMBOLS]; /* the slot that has each content */
} adaptive_code;

/* The fixed code of a distance's upper six bits: how many values have each length, from 3 bits. */
static const uint32_t groups[] = {1, 3, 8, 12, 24, 16};

static void place(adaptive_code *code, size_t slot, uint16_t content)
{
    code->content[slot] = content;
    code->holder[content] = (uint16_t)slot;
}

/* Makes the inner nodes over leaves that fill the first slots. */
static void build(adaptive_code *code)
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

static void start_code(adaptive_code *code)
{
    for (size_t symbol = 0; symbol < LZ_SYMBOLS; symbol++) {
        code->weight[symbol] = 1;
        code->content[symbol] = (uint16_t)(LZ_SLOTS + symbol);
    }
    code->weight[LZ_SLOTS] = UINT16_MAX; /* ends every search for an equal weight */
    build(code);
}

static void halve(adaptive_code *code)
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

/* Adapts the code after a symbol has been written or read. */
static void count_symbol(adaptive_code *code, uint32_t symbol)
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

static uint32_t read_symbol(bit_reader *reader, adaptive_code *code)
{
    uint32_t content = code->content[LZ_ROOT];
    while (content < LZ_SLOTS)
        content = code->content[content + read_bits(reader, 1)];
    count_symbol(code, content - LZ_SLOTS);
    return content - LZ_SLOTS;
}

static size_t read_distance(bit_reader *reader)
{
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
    adaptive_code code;
    start_code(&code);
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

/* Which of several equal matches the engine takes depends on the shape of its search trees, so the
 * packer keeps them in the same way: one unbalanced tree of window positions for each first byte.
 */
enum {
    NONE = LZ_WINDOW,
    FIRST_ROOT = LZ_WINDOW + 1,
    NODES = FIRST_ROOT + 256,
    LEFT = 0,
    RIGHT = 1
};

typedef struct {
    /* Its start is repeated at its end, so no key wraps. */
    uint8_t ring[LZ_WINDOW + LZ_LONGEST];
    uint16_t child[NODES][2], parent[NODES];
    uint32_t length, distance; /* the best match of the position inserted last */
} matcher;

typedef struct {
    xr_buffer *out;
    uint64_t pending;
    uint32_t count;
} bit_writer;

static void attach(matcher *trees, uint16_t parent, size_t side, uint16_t child)
{
    trees->child[parent][side] = child;
    trees->parent[child] = parent;
}

static void unlink_for(matcher *trees, uint16_t old, uint16_t heir)
{
    const uint16_t parent = trees->parent[old];
    attach(trees, parent, trees->child[parent][RIGHT] == old ? RIGHT : LEFT, heir);
    trees->parent[old] = NONE;
}

static void replace(matcher *trees, uint16_t old, uint16_t heir)
{
    attach(trees, heir, LEFT, trees->child[old][LEFT]);
    attach(trees, heir, RIGHT, trees->child[old][RIGHT]);
    unlink_for(trees, old, heir);
}

static void insert(matcher *trees, uint16_t position)
{
    const uint8_t *const key = &trees->ring[position];
    uint16_t node = (uint16_t)(FIRST_ROOT + key[0]);
    size_t side = RIGHT;
    trees->child[position][LEFT] = trees->child[position][RIGHT] = NONE;
    trees->length = 0;
    while (trees->child[node][side] != NONE) {
        node = trees->child[node][side];
        const uint32_t common = (uint32_t)xr_common_length(key, &trees->ring[node], LZ_LONGEST);
        const uint32_t distance = (uint32_t)(position - node) % LZ_WINDOW;
        if (common >= LZ_SHORTEST &&
            (common > trees->length || (common == trees->length && distance < trees->distance))) {
            trees->length = common;
            trees->distance = distance;
        }
        if (common == LZ_LONGEST) {
            replace(trees, node, position);
            return;
        }
        side = key[common] > trees->ring[node + common] ? RIGHT : LEFT;
    }
    attach(trees, node, side, position);
}

static void remove_position(matcher *trees, uint16_t position)
{
    const uint16_t *const children = trees->child[position];
    if (trees->parent[position] == NONE)
        return;
    if (children[LEFT] == NONE || children[RIGHT] == NONE) {
        unlink_for(trees, position, children[children[LEFT] == NONE ? RIGHT : LEFT]);
        return;
    }
    uint16_t heir = children[LEFT];
    while (trees->child[heir][RIGHT] != NONE)
        heir = trees->child[heir][RIGHT];
    unlink_for(trees, heir, trees->child[heir][LEFT]);
    replace(trees, position, heir);
}

static void start_trees(matcher *trees, xr_bytes plain)
{
    const uint16_t first = LZ_WINDOW - LZ_LONGEST;
    for (size_t node = 0; node < NODES; node++)
        trees->child[node][LEFT] = trees->child[node][RIGHT] = trees->parent[node] = NONE;
    memset(trees->ring, 0, sizeof trees->ring);
    memset(trees->ring, ' ', first);
    memcpy(trees->ring + first, plain.data, xr_min(plain.size, LZ_LONGEST));
    for (int32_t back = 1; back <= LZ_LONGEST; back++)
        insert(trees, (uint16_t)(first - back));
    insert(trees, first);
}

/* Moves the window on by one byte, after `done` bytes of input. */
static void slide(matcher *trees, xr_bytes plain, size_t done)
{
    const uint16_t oldest = (uint16_t)(done % LZ_WINDOW);
    remove_position(trees, oldest);
    if (done + LZ_LONGEST < plain.size) {
        trees->ring[oldest] = plain.data[done + LZ_LONGEST];
        if (oldest < LZ_LONGEST)
            trees->ring[LZ_WINDOW + oldest] = trees->ring[oldest];
    }
    if (done + 1 < plain.size)
        insert(trees, (uint16_t)((done + 1 + LZ_WINDOW - LZ_LONGEST) % LZ_WINDOW));
}

static void write_bits(bit_writer *writer, uint32_t value, uint32_t count)
{
    writer->pending = writer->pending << count | value;
    for (writer->count += count; writer->count >= 8; writer->count -= 8)
        xr_put_byte(writer->out, (uint8_t)(writer->pending >> (writer->count - 8)));
}

static void write_symbol(bit_writer *writer, adaptive_code *code, uint32_t symbol)
{
    uint32_t path = 0, depth = 0;
    for (uint32_t slot = code->holder[LZ_SLOTS + symbol]; slot != LZ_ROOT;
         slot = code->holder[slot & ~1U])
        path |= (slot & 1) << depth++;
    write_bits(writer, path, depth);
    count_symbol(code, symbol);
}

static void write_distance(bit_writer *writer, uint32_t distance)
{
    uint32_t rank = (distance - 1) >> 6;
    uint32_t first_code = 0, group = 0;
    for (; group + 1 < XR_COUNT(groups) && rank >= groups[group]; group++) {
        rank -= groups[group];
        first_code = (first_code + groups[group]) << 1;
    }
    write_bits(writer, first_code + rank, 3 + group);
    write_bits(writer, (distance - 1) & 63, 6);
}

void xr_lzhuf_pack(xr_bytes plain, xr_buffer *out)
{
    xr_put_u32(out, (uint32_t)plain.size);
    if (plain.size == 0)
        return;
    bit_writer writer = {.out = out};
    adaptive_code code;
    matcher trees;
    start_code(&code);
    start_trees(&trees, plain);
    for (size_t done = 0; done < plain.size;) {
        size_t length = xr_min(trees.length, plain.size - done);
        if (length < LZ_SHORTEST) {
            length = 1;
            write_symbol(&writer, &code, plain.data[done]);
        } else {
            write_symbol(&writer, &code, (uint32_t)length + LZ_MATCH_BASE);
            write_distance(&writer, trees.distance);
        }
        for (; length > 0; length--)
            slide(&trees, plain, done++);
    }
    write_bits(&writer, 0, (8 - writer.count) % 8);
}
