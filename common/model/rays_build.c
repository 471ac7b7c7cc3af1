/* Builds the tree from the top down. A set of triangles is cut in two where the boxes of the halves
 * have the least surface for their triangles, as a ray is that much less likely to enter them. This
 * is known as the surface area heuristic. */
#include "model/rays_tree.h"

#include "base/cleanup.h"

enum { BINS = 16 };

/* The first three lanes are x, y and z. */
typedef struct {
    floats low, high;
} box;

#define NO_BOX ((box){all_lanes(INFINITY), all_lanes(-INFINITY)})

/* Triangles that lie next to each other in the builder's lists. */
typedef struct {
    box bounds;
    size_t first, count;
} range;

typedef struct {
    const xr_blocker *triangles;
    box *boxes; /* of each triangle; these two lists are reordered together */
    uint32_t *numbers;
    xr_buffer nodes;
    struct {
        uint32_t *items; /* the first triangle of each leaf; it ends where the next one starts */
        size_t count;
    } leaves;
    xr_arena scratch;
} builder;

static box joined(box a, box b)
{
    return (box){lesser(a.low, b.low), greater(a.high, b.high)};
}

static float surface_of(box bounds)
{
    const floats size = bounds.high - bounds.low;
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

/* A leaf costs the same with one triangle as with four. */
static float cost_of(range part)
{
    const size_t leaves = (part.count + LANES - 1) / LANES;
    return part.count ? surface_of(part.bounds) * (float)leaves : INFINITY;
}

static range range_of(const builder *state, size_t first, size_t count)
{
    range part = {NO_BOX, first, count};
    for (size_t i = first; i < first + count; i++)
        part.bounds = joined(part.bounds, state->boxes[i]);
    return part;
}

/* Triangles are sorted into bins on each axis by their centres. A cut lies between two bins. */
typedef struct {
    floats start, scale;
    size_t axis;
    int32_t bin; /* the first of the second half; 0 if there is no cut */
    range halves[2];
} cut;

static masks bins_of(const cut *plan, box bounds)
{
    const floats place = (bounds.low + bounds.high - plan->start) * plan->scale;
    return __builtin_convertvector(lesser(greater(place, all_lanes(0)), all_lanes(BINS - 1)),
                                   masks);
}

static range both(range a, range b)
{
    return (range){joined(a.bounds, b.bounds), 0, a.count + b.count};
}

static cut cheapest_cut(const builder *state, range whole)
{
    const floats size = greater(whole.bounds.high - whole.bounds.low, all_lanes(1e-6F));
    cut plan = {2 * whole.bounds.low, .scale = (0.5F * BINS) / size};
    range bins[3][BINS];
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t bin = 0; bin < BINS; bin++)
            bins[axis][bin] = (range){NO_BOX, 0, 0};
    for (size_t i = whole.first; i < whole.first + whole.count; i++) {
        const masks places = bins_of(&plan, state->boxes[i]);
        for (size_t axis = 0; axis < 3; axis++)
            bins[axis][places[axis]] =
                both(bins[axis][places[axis]], (range){state->boxes[i], 0, 1});
    }
    float least = INFINITY;
    for (size_t axis = 0; axis < 3; axis++) {
        range before[BINS] = {{NO_BOX, 0, 0}}, after = before[0];
        for (size_t bin = 1; bin < BINS; bin++)
            before[bin] = both(before[bin - 1], bins[axis][bin - 1]);
        for (int32_t bin = BINS - 1; bin > 0; bin--) {
            after = both(after, bins[axis][bin]);
            const float cost = cost_of(before[bin]) + cost_of(after);
            if (cost < least)
                plan = (cut){plan.start, plan.scale, axis, bin, {before[bin], after}};
            least = cost < least ? cost : least;
        }
    }
    return plan;
}

static void swap_triangles(builder *state, size_t a, size_t b)
{
    const box bounds = state->boxes[a];
    const uint32_t number = state->numbers[a];
    state->boxes[a] = state->boxes[b];
    state->numbers[a] = state->numbers[b];
    state->boxes[b] = bounds;
    state->numbers[b] = number;
}

/* Cuts `halves[0]` in two. Deep in the tree it is simply halved, which bounds the depth. */
static void split(builder *state, range halves[2], size_t depth)
{
    const range whole = halves[0];
    const cut plan = depth < DEEPEST_TREE / 2 ? cheapest_cut(state, whole) : (cut){0};
    if (plan.bin == 0) {
        halves[0] = range_of(state, whole.first, whole.count / 2);
        halves[1] = range_of(state, whole.first + whole.count / 2, whole.count - whole.count / 2);
        return;
    }
    size_t middle = whole.first;
    for (size_t i = whole.first; i < whole.first + whole.count; i++)
        if (bins_of(&plan, state->boxes[i])[plan.axis] < plan.bin)
            swap_triangles(state, i, middle++);
    halves[0] = (range){plan.halves[0].bounds, whole.first, plan.halves[0].count};
    halves[1] = (range){plan.halves[1].bounds, middle, plan.halves[1].count};
}

/* Cuts the largest part again and again, and returns how many there are. They stay in order. */
static size_t split_for_node(builder *state, range parts[LANES], size_t depth)
{
    size_t count = 1;
    for (; count < LANES; count++) {
        size_t largest = count;
        for (size_t i = 0; i < count; i++)
            if (parts[i].count > LANES &&
                (largest == count || cost_of(parts[i]) > cost_of(parts[largest])))
                largest = i;
        if (largest == count)
            break;
        memmove(&parts[largest + 1], &parts[largest], (count - largest) * sizeof *parts);
        split(state, &parts[largest], depth);
    }
    return count;
}

static int32_t add_leaf(builder *state, range part)
{
    XR_APPEND(&state->scratch, state->leaves, (uint32_t)part.first);
    return -(int32_t)state->leaves.count;
}

static int32_t add_node(builder *state, range whole, size_t depth)
{
    const size_t offset = state->nodes.size;
    range parts[LANES] = {whole};
    const size_t count = whole.count ? split_for_node(state, parts, depth) : 0;
    tree_node node = {0};
    xr_put(&state->nodes, &node, sizeof node);
    for (size_t lane = 0; lane < LANES; lane++) {
        const box bounds = lane < count ? parts[lane].bounds : NO_BOX;
        /* The margin keeps rounding from losing a ray that grazes a flat box. */
        const floats margin = 1e-6F * greater(greater(bounds.high, -bounds.low), all_lanes(1));
        for (size_t axis = 0; axis < 3; axis++) {
            node.bounds[0][axis][lane] = bounds.low[axis] - margin[axis];
            node.bounds[1][axis][lane] = bounds.high[axis] + margin[axis];
        }
        if (lane < count)
            node.children[lane] = parts[lane].count > LANES
                                      ? add_node(state, parts[lane], depth + 1)
                                      : add_leaf(state, parts[lane]);
    }
    memcpy(state->nodes.data + offset, &node, sizeof node);
    return (int32_t)(offset / sizeof node);
}

static void set_lane(floats axes[3], size_t lane, xr_vec3 value)
{
    axes[0][lane] = value.x;
    axes[1][lane] = value.y;
    axes[2][lane] = value.z;
}

static tree_leaf leaf_of(const builder *state, size_t first, size_t end)
{
    tree_leaf leaf = {0};
    for (size_t lane = 0; lane < end - first; lane++) {
        const xr_blocker *const triangle = &state->triangles[state->numbers[first + lane]];
        set_lane(leaf.corner, lane, triangle->corners[0]);
        set_lane(leaf.edges[0], lane, xr_subtract(triangle->corners[1], triangle->corners[0]));
        set_lane(leaf.edges[1], lane, xr_subtract(triangle->corners[2], triangle->corners[0]));
        leaf.passing[lane] = triangle->passing;
        leaf.numbers[lane] = state->numbers[first + lane];
    }
    return leaf;
}

static box box_of(xr_vec3 point)
{
    const floats lanes = {point.x, point.y, point.z, 0};
    return (box){lanes, lanes};
}

const xr_ray_tree *xr_build_ray_tree(xr_arena *arena, const xr_blocker *triangles, size_t count)
{
    builder state = {.triangles = triangles};
    xr_push_cleanup(xr_release_arena, &state.scratch);
    xr_push_cleanup(xr_release_buffer, &state.nodes);
    state.boxes = XR_NEW(&state.scratch, box, count);
    state.numbers = XR_NEW(&state.scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const xr_vec3 *const corners = triangles[i].corners;
        state.boxes[i] = joined(joined(box_of(corners[0]), box_of(corners[1])), box_of(corners[2]));
        state.numbers[i] = i;
    }
    add_node(&state, range_of(&state, 0, count), 0);

    xr_ray_tree *const tree = XR_NEW(arena, xr_ray_tree, 1);
    tree->nodes = memcpy(xr_alloc(arena, state.nodes.size, 1), state.nodes.data, state.nodes.size);
    tree->leaves = XR_NEW(arena, tree_leaf, state.leaves.count);
    for (size_t i = 0; i < state.leaves.count; i++)
        tree->leaves[i] = leaf_of(&state, state.leaves.items[i],
                                  i + 1 < state.leaves.count ? state.leaves.items[i + 1] : count);
    xr_pop_cleanup();
    xr_pop_cleanup();
    return tree;
}
