/* The order of triangles follows the idea of Tipsify (Sander, Nehab and Barczak, 2007): draw all
 * that are left around one vertex, and then go on to a vertex that is still in the cache. */
#include "cache_order.h"

/* The cards of the games' time cache from 16 to 32 vertices, and drop the oldest first. */
enum { SMALL_CACHE = 16, LARGE_CACHE = 32 };
enum {
    NO_VERTEX = XR_MOST_VERTICES,
    COST_OF_MISS = 1000, /* outweighs all else in a choice */
    AGE_PER_LOAD = 4,    /* one load fewer is worth this many places in the cache */
    MOST_SEARCHED =
        32, /* the triangles of a fan; searching larger ones would take quadratic time */
};

typedef struct {
    const triangle *source;
    xr_buckets corners; /* of each vertex; a corner is 3 times its triangle plus 0, 1 or 2 */
    uint32_t *left;     /* for each vertex, how many of its triangles are still to be drawn */
    bool *is_drawn;
    triangle *drawn;
    size_t drawn_count;

    uint16_t *loads;  /* the vertex of each miss so far; the last few are what the cache holds */
    uint32_t *places; /* for each vertex, the number of misses up to its last one, or 0 */
    uint32_t load_count;
    uint32_t first_open_load; /* the vertices of the loads before it have no triangles left */

    uint32_t *searches, search; /* for each vertex, the last search of a fan that counted it */
    const uint32_t *starts;     /* the vertices, those with the fewest triangles first */
} orderer;

static bool is_cached(uint32_t place, uint32_t load_count, uint32_t cache_size)
{
    return place > 0 && load_count - place < cache_size;
}

static uint32_t count_misses(xr_arena *scratch, const triangle *triangles, size_t count,
                             size_t vertex_count, uint32_t cache_size)
{
    uint32_t *const places = XR_NEW(scratch, uint32_t, vertex_count), misses = 0;
    for (const triangle *face = triangles; face < triangles + count; face++)
        for (size_t i = 0; i < 3; i++)
            if (!is_cached(places[face->corners[i]], misses, cache_size))
                places[face->corners[i]] = ++misses;
    return misses;
}

static void draw(orderer *order, uint32_t number)
{
    const triangle face = order->source[number];
    order->is_drawn[number] = true;
    order->drawn[order->drawn_count++] = face;
    for (size_t i = 0; i < 3; i++) {
        const uint16_t corner = face.corners[i];
        order->left[corner]--;
        if (is_cached(order->places[corner], order->load_count, SMALL_CACHE))
            continue;
        order->loads[order->load_count++] = corner;
        order->places[corner] = order->load_count;
    }
}

/* Returns the triangle around the vertex that causes the fewest misses. Of equal ones it takes that
 * with the fewest neighbours left, which would be the first to be stranded. */
static uint32_t next_in_fan(const orderer *order, uint32_t centre)
{
    uint32_t best = 0, least = UINT32_MAX;
    for (uint32_t i = order->corners.starts[centre]; i < order->corners.starts[centre + 1]; i++) {
        const uint32_t number = order->corners.items[i] / 3;
        if (order->is_drawn[number])
            continue;
        uint32_t cost = 0;
        for (size_t corner = 0; corner < 3; corner++) {
            const uint16_t own = order->source[number].corners[corner];
            const bool is_hit = is_cached(order->places[own], order->load_count, SMALL_CACHE);
            cost += order->left[own] + (is_hit ? 0 : COST_OF_MISS);
        }
        if (cost < least) {
            least = cost;
            best = number;
        }
    }
    return best;
}

static void draw_fan(orderer *order, uint32_t centre)
{
    const uint32_t start = order->corners.starts[centre], end = order->corners.starts[centre + 1];
    while (order->left[centre] > 0 && end - start <= MOST_SEARCHED)
        draw(order, next_in_fan(order, centre));
    for (uint32_t i = start; i < end; i++)
        if (!order->is_drawn[order->corners.items[i] / 3])
            draw(order, order->corners.items[i] / 3);
}

/* Returns how many vertices would be loaded to draw what is left of a fan. */
static int32_t loads_for_fan(orderer *order, uint32_t centre)
{
    const uint32_t start = order->corners.starts[centre], end = order->corners.starts[centre + 1];
    if (end - start > MOST_SEARCHED)
        return (int32_t)xr_min(order->left[centre], SMALL_CACHE);
    int32_t loads = 0;
    order->search++;
    for (uint32_t i = start; i < end; i++) {
        const uint32_t number = order->corners.items[i] / 3;
        for (size_t corner = 0; corner < 3 && !order->is_drawn[number]; corner++) {
            const uint16_t own = order->source[number].corners[corner];
            loads += order->searches[own] != order->search &&
                     !is_cached(order->places[own], order->load_count, SMALL_CACHE);
            order->searches[own] = order->search;
        }
    }
    return loads;
}

/* Prefers a vertex whose fan needs few loads, and which is about to leave the cache but will last
 * until the fan is drawn. */
static uint32_t best_in_cache(orderer *order)
{
    uint32_t best = NO_VERTEX;
    int32_t best_score = INT32_MIN;
    const int32_t oldest = (int32_t)xr_min(SMALL_CACHE, order->load_count) - 1;
    for (int32_t age = oldest; age >= 0 && age > best_score; age--) {
        const uint32_t number = order->loads[order->load_count - 1 - (uint32_t)age];
        if (order->left[number] == 0)
            continue;
        const int32_t loads = loads_for_fan(order, number);
        const int32_t score =
            age - AGE_PER_LOAD * loads - (age + loads < SMALL_CACHE ? 0 : COST_OF_MISS);
        if (score > best_score) {
            best_score = score;
            best = number;
        }
    }
    return best;
}

/* If the cache is of no use, this goes back to the oldest loose end, or else starts a new patch of
 * the mesh at one of its corners. */
static uint32_t next_centre(orderer *order)
{
    const uint32_t cached = best_in_cache(order);
    if (cached != NO_VERTEX)
        return cached;
    for (; order->first_open_load < order->load_count; order->first_open_load++)
        if (order->left[order->loads[order->first_open_load]] > 0)
            return order->loads[order->first_open_load];
    while (order->left[*order->starts] == 0)
        order->starts++;
    return *order->starts;
}

void order_triangles(xr_arena *scratch, triangle *triangles, size_t count, size_t vertex_count)
{
    uint32_t *const vertices = XR_NEW(scratch, uint32_t, 3 * count);
    orderer order = {.source = triangles,
                     .left = XR_NEW(scratch, uint32_t, vertex_count),
                     .is_drawn = XR_NEW(scratch, bool, count),
                     .drawn = XR_NEW(scratch, triangle, count),
                     .loads = XR_NEW(scratch, uint16_t, 3 * count),
                     .places = XR_NEW(scratch, uint32_t, vertex_count),
                     .searches = XR_NEW(scratch, uint32_t, vertex_count)};
    for (size_t i = 0; i < 3 * count; i++) {
        vertices[i] = triangles[i / 3].corners[i % 3];
        order.left[vertices[i]]++;
    }
    order.corners = xr_sort_by_key(scratch, vertices, vertex_count, NULL, 3 * count);
    order.starts = xr_sort_by_key(scratch, order.left, 3 * count + 1, NULL, vertex_count).items;
    while (order.drawn_count < count)
        draw_fan(&order, next_centre(&order));
    for (uint32_t size = SMALL_CACHE; size <= LARGE_CACHE; size *= 2)
        if (count_misses(scratch, order.drawn, count, vertex_count, size) >
            count_misses(scratch, triangles, count, vertex_count, size))
            return;
    memcpy(triangles, order.drawn, count * sizeof *triangles);
}

void order_vertices(xr_arena *scratch, ogf_mesh *mesh, const uint32_t *ranks, size_t rank_count)
{
    const size_t count = mesh->vertex_count;
    uint32_t *const by_use = XR_NEW(scratch, uint32_t, count);
    bool *const is_used = XR_NEW(scratch, bool, count);
    for (size_t i = 0, used = 0; i < 3 * mesh->triangle_count; i++) {
        if (!is_used[mesh->indices[i]])
            by_use[used++] = mesh->indices[i];
        is_used[mesh->indices[i]] = true;
    }
    const uint32_t *const sorted = xr_sort_by_key(scratch, ranks, rank_count, by_use, count).items;
    const vertex *const before = (void *)xr_copy(scratch, mesh->vertices, count * sizeof(vertex));
    uint16_t *const numbers = XR_NEW(scratch, uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        mesh->vertices[i] = before[sorted[i]];
        numbers[sorted[i]] = (uint16_t)i;
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        mesh->indices[i] = numbers[mesh->indices[i]];
}
