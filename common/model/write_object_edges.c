/* Finds the faces of an .object's mesh that meet at each edge, to merge faces that are back to back
 * ("twins") and to tell hard edges from soft ones. A "side" is an edge as one face has it: side 3f
 * + c runs from corner c of face f to the next corner. */
#include "model/write_object_mesh.h"

/* At an edge with more faces than this, a side is compared only with the nearest in order. */
enum { MOST_COMPARED = 8 };
/* Smoothing groups start here, since a reader could take lower numbers for edge flags. */
enum { FIRST_GROUP = 16 };

typedef struct {
    xr_source_mesh *mesh;
    uint32_t *sides;  /* sorted, so that the sides of one edge are together */
    uint8_t *matches; /* for each of them, how many of the following are at its edge */
    uint32_t *twins;  /* for each face, the face on its back, or else itself */
    uint32_t *sets;   /* union-find sets of faces: sheets at first, then smoothing groups */
    bool *dropped;
    uint8_t *shared, *soft; /* of each face, a bit for each side */
    size_t twin_count;
} edge_list;

static uint32_t point_at(const edge_list *edges, uint32_t side, uint32_t step)
{
    return edges->mesh->faces[side / 3].points[(side + step) % 3];
}

static const xr_vertex *corner_at(const edge_list *edges, uint32_t side, uint32_t step)
{
    return edges->mesh->faces[side / 3].corners[(side + step) % 3];
}

static void sort_sides(edge_list *edges, xr_arena *arena)
{
    const size_t count = 3 * edges->mesh->face_count, points = edges->mesh->point_count;
    uint32_t *const low = XR_NEW(arena, uint32_t, count);
    uint32_t *const high = XR_NEW(arena, uint32_t, count);
    for (size_t face = 0; face < edges->mesh->face_count; face++) {
        const uint32_t *const ends = edges->mesh->faces[face].points;
        for (size_t from = 2, to = 0; to < 3; from = to++) {
            low[3 * face + from] = (uint32_t)xr_min(ends[from], ends[to]);
            high[3 * face + from] = (uint32_t)xr_max(ends[from], ends[to]);
        }
    }
    const uint32_t *const by_high = xr_sort_by_key(arena, high, points, NULL, count).items;
    edges->sides = xr_sort_by_key(arena, low, points, by_high, count).items;
    for (size_t i = count; i-- > 1;) {
        const uint32_t a = edges->sides[i - 1], b = edges->sides[i];
        const bool same = (low[a] == low[b]) & (high[a] == high[b]);
        edges->matches[i - 1] = (uint8_t)(same * xr_min(edges->matches[i] + 1U, MOST_COMPARED));
    }
}

static inline void each_pair(edge_list *edges, void (*visit)(edge_list *, uint32_t, uint32_t))
{
    for (size_t i = 0; i < 3 * edges->mesh->face_count; i++)
        for (size_t step = 1; step <= edges->matches[i]; step++)
            visit(edges, edges->sides[i], edges->sides[i + step]);
}

/* The SDK merges normals that agree within 0.001 on each axis. */
static bool is_slight(xr_vec3 difference)
{
    return xr_dot(difference, difference) < 4e-6F;
}

static bool is_back_of(const xr_vertex *a, const xr_vertex *b)
{
    return is_slight(xr_add(a->normal, b->normal)) && a->u == b->u && a->v == b->v;
}

static void pair_twins(edge_list *edges, uint32_t a, uint32_t b)
{
    const uint32_t surface = edges->mesh->faces[a / 3].surface;
    if (point_at(edges, a, 2) != point_at(edges, b, 2) ||
        point_at(edges, a, 0) != point_at(edges, b, 1) || surface % 2 ||
        surface != edges->mesh->faces[b / 3].surface || edges->twins[a / 3] != a / 3 ||
        edges->twins[b / 3] != b / 3)
        return;
    for (uint32_t step = 0; step < 3; step++)
        if (!is_back_of(corner_at(edges, a, step), corner_at(edges, b, 4 - step)))
            return;
    edges->twins[a / 3] = b / 3;
    edges->twins[b / 3] = a / 3;
    edges->twin_count++;
}

/* Of a two-sided sheet, the faces that are kept must all look the same way. So neighbours are
 * joined into one set and their twins into another, unless that would join a front to a back. */
static void join_sheets(edge_list *edges, uint32_t a, uint32_t b)
{
    const uint32_t one = a / 3, other = b / 3;
    if (edges->twins[one] == one || edges->twins[other] == other ||
        point_at(edges, a, 0) != point_at(edges, b, 1) ||
        xr_lowest_in_set(edges->sets, one) == xr_lowest_in_set(edges->sets, edges->twins[other]))
        return;
    xr_join_sets(edges->sets, one, other);
    xr_join_sets(edges->sets, edges->twins[one], edges->twins[other]);
}

static void drop_backs(edge_list *edges)
{
    each_pair(edges, join_sheets);
    for (uint32_t face = 0; face < edges->mesh->face_count; face++) {
        const uint32_t twin = edges->twins[face];
        edges->dropped[face] =
            xr_lowest_in_set(edges->sets, face) > xr_lowest_in_set(edges->sets, twin);
        edges->mesh->faces[face].surface |= twin != face;
    }
    for (uint32_t face = 0; face < edges->mesh->face_count; face++)
        edges->sets[face] = face;
}

static void soften(edge_list *edges, uint32_t a, uint32_t b)
{
    if (edges->dropped[a / 3] || edges->dropped[b / 3])
        return;
    edges->shared[a / 3] |= (uint8_t)(1 << a % 3);
    edges->shared[b / 3] |= (uint8_t)(1 << b % 3);
    const bool opposed = point_at(edges, a, 0) != point_at(edges, b, 0);
    for (uint32_t end = 0; end < 2; end++)
        if (!is_slight(xr_subtract(corner_at(edges, a, end)->normal,
                                   corner_at(edges, b, end ^ opposed)->normal)))
            return;
    edges->soft[a / 3] |= (uint8_t)(1 << a % 3);
    edges->soft[b / 3] |= (uint8_t)(1 << b % 3);
    if (edges->sets)
        xr_join_sets(edges->sets, a / 3, b / 3);
}

static void keep_faces(edge_list *edges)
{
    xr_source_mesh *const mesh = edges->mesh;
    size_t kept = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        if (edges->dropped[face])
            continue;
        mesh->faces[kept] = mesh->faces[face];
        mesh->smoothing[kept++] = edges->sets ? FIRST_GROUP + xr_lowest_in_set(edges->sets, face)
                                              : (uint32_t)(edges->shared[face] ^ edges->soft[face]);
    }
    mesh->face_count = kept;
}

void xr_weld_edges(xr_source_mesh *mesh, xr_arena *arena, bool edge_flags)
{
    const size_t count = mesh->face_count;
    mesh->smoothing = XR_NEW(arena, uint32_t, count);
    if (!mesh->has_normals)
        return;
    edge_list edges = {.mesh = mesh,
                       .matches = XR_NEW(arena, uint8_t, 3 * count),
                       .twins = xr_new_sets(arena, count),
                       .sets = xr_new_sets(arena, count),
                       .dropped = XR_NEW(arena, bool, count),
                       .shared = XR_NEW(arena, uint8_t, count),
                       .soft = XR_NEW(arena, uint8_t, count)};
    sort_sides(&edges, arena);
    each_pair(&edges, pair_twins);
    if (edges.twin_count > 0)
        drop_backs(&edges);
    if (edge_flags)
        edges.sets = NULL;
    each_pair(&edges, soften);
    keep_faces(&edges);
}
