/* Decides which collapses of a point are allowed, and what each would cost. The cost is an area
 * times a squared distance. That distance is how far the surface moves, together with shares of how
 * far the texture slides over it and how far it would stray when the bones move. */
#include "simplify.h"

#define SLIDE_SHARE 0.02        /* of the square of how far the texture slides */
#define SKIN_SHARE 0.01         /* of the square of the edge's length times the change of weight */
#define MOST_WEIGHT_CHANGE 0.6F /* of the whole weight of a vertex */
#define LEAST_COSINE 0.25F      /* of the angle by which a triangle may turn */

/* A triangle of a fan. Its vertices are `centre`, `left` and `right`, in that winding. */
typedef struct {
    uint16_t centre, left, right;
    uint32_t left_point, right_point;
} blade;

/* The triangles around a point, and the points at their other corners. */
typedef struct {
    const simplifier *mesh;
    uint32_t point;
    blade blades[MOST_IN_FAN];
    size_t count;
    uint32_t neighbours[2 * MOST_IN_FAN];
    size_t neighbour_count;
} fan;

static size_t count_triangles(const simplifier *mesh, uint32_t point)
{
    return mesh->corners.starts[point + 1] - mesh->corners.starts[point];
}

static blade blade_at(const simplifier *mesh, uint32_t point, size_t place)
{
    const uint32_t corner = mesh->corners.items[mesh->corners.starts[point] + place];
    const uint16_t *const all = mesh->triangles[corner / 3].corners;
    const uint16_t left = all[(corner + 1) % 3], right = all[(corner + 2) % 3];
    return (blade){all[corner % 3], left, right, mesh->points[left], mesh->points[right]};
}

static void gather_blades(fan *around, const simplifier *mesh, uint32_t point)
{
    around->mesh = mesh;
    around->point = point;
    around->count = count_triangles(mesh, point);
    around->neighbour_count = 0;
    for (size_t i = 0; i < around->count; i++)
        around->blades[i] = blade_at(mesh, point, i);
}

static size_t place_of_neighbour(const fan *around, uint32_t point)
{
    size_t place = 0;
    while (place < around->neighbour_count && around->neighbours[place] != point)
        place++;
    return place;
}

/* What the triangles on the edge to one neighbour have in common. */
typedef struct {
    uint32_t beside[2]; /* their third points; the same twice until a second one is found */
    int32_t balance;    /* how many run along the edge one way, less how many the other way */
} spoke;

static bool add_to_spoke(fan *around, spoke *spokes, uint32_t end, uint32_t third, int32_t way)
{
    const size_t place = place_of_neighbour(around, end);
    spoke *const own = &spokes[place];
    if (place == around->neighbour_count) {
        around->neighbours[around->neighbour_count++] = end;
        *own = (spoke){{third, third}, 0};
    } else if (own->beside[0] == own->beside[1]) {
        own->beside[1] = third;
    }
    own->balance += way;
    return end != around->point && end != third &&
           (third == own->beside[0] || third == own->beside[1]);
}

/* Lists the neighbours, and returns whether the surface goes on across each edge, with one triangle
 * on either side or one two-sided pair. If not, the point is on a border or where surfaces meet.
 * Other meshes may join on there, so it must not move. */
static bool gather_closed_ring(fan *around)
{
    spoke spokes[2 * MOST_IN_FAN] = {0};
    for (size_t i = 0; i < around->count; i++) {
        const blade own = around->blades[i];
        if (!add_to_spoke(around, spokes, own.left_point, own.right_point, 1) ||
            !add_to_spoke(around, spokes, own.right_point, own.left_point, -1))
            return false;
    }
    for (size_t i = 0; i < around->neighbour_count; i++)
        if (spokes[i].beside[0] == spokes[i].beside[1] || spokes[i].balance != 0)
            return false;
    return true;
}

static bool touches(const blade *own, uint32_t point)
{
    return own->left_point == point || own->right_point == point;
}

/* Finds for each blade the vertex of the point `to` that takes the place of its centre: the one
 * that shares a triangle with that centre. Fails if there is none or there are several, which means
 * that the collapse would leave a seam instead of following it. */
static bool find_heirs(const fan *around, uint32_t to, uint16_t *heirs)
{
    bool has_heir[MOST_IN_FAN] = {0};
    for (const blade *edge = around->blades; edge < around->blades + around->count; edge++) {
        if (!touches(edge, to))
            continue;
        const uint16_t heir = edge->left_point == to ? edge->left : edge->right;
        for (size_t i = 0; i < around->count; i++) {
            if (around->blades[i].centre != edge->centre)
                continue;
            if (has_heir[i] && heirs[i] != heir)
                return false;
            heirs[i] = heir;
            has_heir[i] = true;
        }
    }
    return memchr(has_heir, false, around->count) == NULL;
}

/* The ends of an edge may have only two neighbours in common, those of the triangles on the edge.
 * With a third, or in a tetrahedron, the collapse would press parts of the surface together. */
static bool would_pinch(const fan *around, uint32_t to)
{
    bool is_shared[2 * MOST_IN_FAN + 1] = {0}, has_others = false;
    size_t shared = 0;
    for (size_t i = 0; i < count_triangles(around->mesh, to); i++) {
        const blade other = blade_at(around->mesh, to, i);
        const uint32_t ends[] = {other.left_point, other.right_point};
        for (size_t end = 0; end < 2; end++) {
            const size_t place = place_of_neighbour(around, ends[end]);
            const bool is_neighbour = place < around->neighbour_count;
            shared += is_neighbour && !is_shared[place];
            is_shared[place] = true;
            has_others |= !is_neighbour && ends[end] != around->point;
        }
    }
    return shared > 2 || !has_others;
}

static xr_vec3 area_of(const vertex *a, const vertex *b, const vertex *c)
{
    return xr_cross(xr_subtract(b->position, a->position), xr_subtract(c->position, a->position));
}

static float uv_area_of(const vertex *a, const vertex *b, const vertex *c)
{
    return (b->u - a->u) * (c->v - a->v) - (c->u - a->u) * (b->v - a->v);
}

/* Whether the triangle would turn too far, face away from its normals, or mirror its texture. */
static bool would_fold(const vertex *centre, const vertex *heir, const vertex *b, const vertex *c)
{
    const xr_vec3 before = area_of(centre, b, c), after = area_of(heir, b, c);
    const xr_vec3 normals = xr_add(b->normal, c->normal);
    const float old_size = xr_length(before), new_size = xr_length(after);
    return !(xr_dot(before, after) >= LEAST_COSINE * old_size * new_size) ||
           new_size <= old_size / 1000 ||
           (xr_dot(before, xr_add(normals, centre->normal)) > 0 &&
            xr_dot(after, xr_add(normals, heir->normal)) < 0) ||
           uv_area_of(centre, b, c) * uv_area_of(heir, b, c) < 0;
}

/* Returns the share of the weight that is on different bones in the two, from 0 to 1. */
static float weight_change(const xr_links *a, const xr_links *b)
{
    float moved = 0;
    for (size_t i = 0; i < XR_MOST_LINKS && a->weights[i] > 0; i++) {
        float lost = a->weights[i];
        for (size_t j = 0; j < XR_MOST_LINKS; j++)
            lost -= b->bones[j] == a->bones[i] ? b->weights[j] : 0;
        moved += lost > 0 ? lost : 0;
    }
    return moved;
}

/* Where a triangle puts the texel of a vertex. */
typedef struct {
    float depth; /* how far inside it: the least barycentric coordinate, negative if outside */
    float squared_slide;
} texel_place;

static texel_place place_texel(const vertex *texel, const vertex *a, const vertex *b,
                               const vertex *c)
{
    const float area = uv_area_of(a, b, c);
    if (!isnormal(area))
        return (texel_place){-INFINITY, 0};
    const float of_b = uv_area_of(a, texel, c) / area, of_c = uv_area_of(a, b, texel) / area;
    const float of_a = 1 - of_b - of_c, least = of_b < of_c ? of_b : of_c;
    const xr_vec3 slide = xr_add(xr_subtract(a->position, texel->position),
                                 xr_add(xr_scale(xr_subtract(b->position, a->position), of_b),
                                        xr_scale(xr_subtract(c->position, a->position), of_c)));
    return (texel_place){of_a < least ? of_a : least, xr_dot(slide, slide)};
}

/* Returns the squared distance that the texture and the weights add to the cost of a collapse, or
 * infinity if the collapse is not allowed. */
static double damage_of(const fan *around, uint32_t to)
{
    const vertex *const all = around->mesh->vertices;
    uint16_t heirs[MOST_IN_FAN];
    if (!find_heirs(around, to, heirs))
        return INFINITY;
    texel_place texel = {-INFINITY, 0};
    float reweighted = 0;
    for (size_t i = 0; i < around->count; i++) {
        const blade *const own = &around->blades[i];
        const vertex *const centre = &all[own->centre], *const heir = &all[heirs[i]];
        if (touches(own, to)) {
            const float moved = weight_change(&centre->links, &heir->links);
            reweighted = moved > reweighted ? moved : reweighted;
            continue;
        }
        if (would_fold(centre, heir, &all[own->left], &all[own->right]))
            return INFINITY;
        const texel_place place = place_texel(centre, heir, &all[own->left], &all[own->right]);
        texel = place.depth > texel.depth ? place : texel;
    }
    if (reweighted > MOST_WEIGHT_CHANGE || would_pinch(around, to))
        return INFINITY;
    const xr_vec3 edge = xr_subtract(all[to].position, all[around->point].position);
    return SLIDE_SHARE * (double)texel.squared_slide +
           SKIN_SHARE * (double)(reweighted * reweighted * xr_dot(edge, edge));
}

bool find_collapse(const simplifier *mesh, uint32_t point, collapse *best)
{
    fan around;
    if (count_triangles(mesh, point) < 3 || count_triangles(mesh, point) > MOST_IN_FAN)
        return false;
    gather_blades(&around, mesh, point);
    if (!gather_closed_ring(&around))
        return false;
    const quadric *const planes = &mesh->quadrics[point];
    double errors[2 * MOST_IN_FAN], least = mesh->most_error * planes->weight;
    for (size_t i = 0; i < around.neighbour_count; i++)
        errors[i] = quadric_error(planes, mesh->vertices[around.neighbours[i]].position);
    bool is_found = false;
    /* The rest of the cost takes longer to find, so try the smallest errors first and stop early.
     */
    for (size_t tries = 0; tries < around.neighbour_count; tries++) {
        size_t next = 0;
        for (size_t i = 1; i < around.neighbour_count; i++)
            next = errors[i] < errors[next] ? i : next;
        if (!(errors[next] < least))
            break;
        const uint32_t to = around.neighbours[next];
        const double cost = count_triangles(mesh, to) > MOST_IN_FAN
                                ? (double)INFINITY
                                : errors[next] + planes->weight * damage_of(&around, to);
        errors[next] = INFINITY;
        if (cost < least) {
            least = cost;
            *best = (collapse){point, to, (float)cost};
            is_found = true;
        }
    }
    return is_found;
}

change change_of(xr_arena *arena, const simplifier *mesh, collapse chosen)
{
    fan around;
    uint16_t heirs[MOST_IN_FAN] = {0};
    gather_blades(&around, mesh, chosen.from);
    find_heirs(&around, chosen.to, heirs);
    change made = {XR_NEW(arena, triangle, around.count), XR_NEW(arena, triangle, around.count),
                   around.count, 0};
    for (size_t i = 0; i < around.count; i++) {
        const blade *const own = &around.blades[i];
        made.removed[i] =
            mesh->triangles[mesh->corners.items[mesh->corners.starts[chosen.from] + i] / 3];
        if (!touches(own, chosen.to))
            made.added[made.added_count++] = (triangle){{heirs[i], own->left, own->right}};
    }
    return made;
}
