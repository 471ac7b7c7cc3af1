/* Lays out the levels of detail of a mesh as sliding windows. The engine draws one span of the
 * indices, a window, and chooses it by distance. Each round of collapses has a block of triangles:
 *
 *     added by n ... added by 1 | untouched | removed by n ... removed by 1
 *
 * The block's first window holds the last two parts. Each collapse slides it towards the front,
 * dropping the triangles that it removes and gaining those that it adds. As in the SDK's files, the
 * coarsest block comes first, and window 0, which is the full mesh, ends at the last index. */
#include "cache_order.h"
#include "simplify.h"

enum {
    MOST_COPIES = 7,   /* all blocks may be this many times the full mesh, about as in the SDK */
    LEAST_PERCENT = 2, /* of its triangles that a round has to take out */
};
#define MOST_DISTANCE 0.05F /* that a collapse may move the surface, as a share of the diagonal */

typedef struct {
    collapse_round *items;
    size_t count;
    size_t triangle_count, change_count; /* in all their blocks */
} round_list;

static size_t block_size(const collapse_round *round)
{
    size_t size = round->untouched_count;
    for (size_t i = 0; i < round->change_count; i++)
        size += round->changes[i].removed_count + round->changes[i].added_count;
    return size;
}

/* The first round is always kept, since its block holds the full mesh. Each later one costs another
 * copy of the mesh, so it has to be worth that. */
static round_list find_rounds(xr_arena *scratch, const ogf_mesh *mesh, float most_distance)
{
    simplifier coarse = start_simplifier(scratch, mesh, most_distance);
    round_list rounds = {0};
    for (;;) {
        const size_t before = coarse.triangle_count;
        const collapse_round round = simplify(scratch, &coarse);
        const size_t total = rounds.triangle_count + block_size(&round);
        const bool is_worthwhile =
            100 * (before - coarse.triangle_count) >= LEAST_PERCENT * before &&
            total <= MOST_COPIES * mesh->triangle_count;
        if (rounds.count > 0 && !is_worthwhile)
            return rounds;
        XR_APPEND(scratch, rounds, round);
        rounds.triangle_count = total;
        rounds.change_count += round.change_count;
    }
}

/* Fills the indices of a mesh from the back, and its windows from the finest. */
typedef struct {
    ogf_mesh *mesh;
    size_t start; /* the first triangle that is filled in */
} layout;

static void prepend(layout *out, const triangle *triangles, size_t count)
{
    out->start -= count;
    memcpy(out->mesh->indices + 3 * out->start, triangles, count * sizeof *triangles);
}

static void add_window(layout *out, size_t end)
{
    out->mesh->windows[out->mesh->window_count++] =
        (window){.offset = (uint32_t)(3 * out->start), .triangles = (uint16_t)(end - out->start)};
}

static void add_block(layout *out, const collapse_round *round)
{
    size_t end = out->start;
    for (size_t i = 0; i < round->change_count; i++)
        prepend(out, round->changes[i].removed, round->changes[i].removed_count);
    prepend(out, round->untouched, round->untouched_count);
    /* The block before ends with this same mesh, whose triangles are in a better order here. */
    out->mesh->window_count -= out->mesh->window_count > 0;
    add_window(out, end);
    for (size_t i = 0; i < round->change_count; i++) {
        prepend(out, round->changes[i].added, round->changes[i].added_count);
        end -= round->changes[i].removed_count;
        add_window(out, end);
    }
}

/* A window may use only the first so many vertices, so those that drop out first have to come last.
 * No window has a vertex that the one before it lacks. */
static void count_vertices(xr_arena *scratch, ogf_mesh *mesh)
{
    uint32_t *const ranks = XR_NEW(scratch, uint32_t, mesh->vertex_count);
    bool *const is_used = XR_NEW(scratch, bool, mesh->vertex_count);
    size_t next = 0;
    uint16_t used = 0;
    for (uint32_t rank = 0; rank < mesh->window_count; rank++) {
        window *const own = &mesh->windows[mesh->window_count - 1 - rank];
        next = xr_max(next, own->offset);
        for (; next < own->offset + (size_t)3 * own->triangles; next++) {
            const uint16_t number = mesh->indices[next];
            if (is_used[number])
                continue;
            is_used[number] = true;
            ranks[number] = rank;
            used++;
        }
        own->vertices = used;
    }
    order_vertices(scratch, mesh, ranks, mesh->window_count);
}

void make_windows(xr_arena *arena, xr_arena *scratch, ogf_mesh *mesh)
{
    const float size = xr_length(xr_subtract(mesh->box.high, mesh->box.low));
    const round_list rounds = find_rounds(scratch, mesh, size * MOST_DISTANCE);
    mesh->triangle_count = rounds.triangle_count;
    mesh->indices = XR_NEW(arena, uint16_t, 3 * rounds.triangle_count);
    mesh->windows = XR_NEW(arena, window, rounds.change_count + 1);
    layout out = {.mesh = mesh, .start = rounds.triangle_count};
    for (const collapse_round *round = rounds.items; round < rounds.items + rounds.count; round++) {
        order_triangles(scratch, round->untouched, round->untouched_count, mesh->vertex_count);
        add_block(&out, round);
    }
    count_vertices(scratch, mesh);
}
