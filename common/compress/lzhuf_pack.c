/* The LZHUF packer of lzhuf.h. Which of several equal matches the engine takes depends on the shape
 * of its search trees, so they are kept here in the same way: one unbalanced tree of window
 * positions for each first byte. */
#include "compress/lzhuf.h"
#include "compress/lzhuf_code.h"

enum {
    NONE = LZ_WINDOW,
    FIRST_ROOT = LZ_WINDOW + 1,
    NODES = FIRST_ROOT + 256,
    LEFT = 0,
    RIGHT = 1
};

typedef struct {
    /* Its start is repeated at its end, so no key wraps; keys are read in whole words. */
    uint8_t ring[LZ_WINDOW + LZ_LONGEST + sizeof(uint64_t)];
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

static uint32_t common_length(const uint8_t *a, const uint8_t *b)
{
    for (uint32_t done = 0; done < LZ_LONGEST; done += sizeof(uint64_t)) {
        const uint64_t different = xr_u64(a + done) ^ xr_u64(b + done);
        if (different)
            return (uint32_t)xr_min(done + (uint32_t)__builtin_ctzll(different) / 8, LZ_LONGEST);
    }
    return LZ_LONGEST;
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
        const uint32_t common = common_length(key, &trees->ring[node]);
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

static void start(matcher *trees, xr_bytes plain)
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

static void write_symbol(bit_writer *writer, xr_lzhuf_code *code, uint32_t symbol)
{
    uint32_t path = 0, depth = 0;
    for (uint32_t slot = code->holder[LZ_SLOTS + symbol]; slot != LZ_ROOT;
         slot = code->holder[slot & ~1U])
        path |= (slot & 1) << depth++;
    write_bits(writer, path, depth);
    xr_lzhuf_count(code, symbol);
}

static void write_distance(bit_writer *writer, uint32_t distance)
{
    static const uint32_t groups[] = LZ_DISTANCE_GROUPS;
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
    xr_lzhuf_code code;
    matcher trees;
    xr_lzhuf_start(&code);
    start(&trees, plain);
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
