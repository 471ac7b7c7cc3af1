/* Gathers the triangles that are drawn alike into one batch, whichever meshes they come from. On
 * the way it subdivides the triangles that are too large for light on vertices, or for packed UVs.
 */
#include "level.h"

static batch *batch_for(level *work, const xr_mesh *mesh, uint32_t sector, tree_model *model)
{
    batch kind = {.sector = sector, .is_two_sided = mesh->two_sided};
    choose_shader(work, mesh, model != NULL, &kind);
    batch_list *const list = model ? &model->batches : &work->batches;
    const size_t number =
        model ? list->count
              : xr_number_key(&work->batch_numbers,
                              xr_sprintf(work->arena, "%u %u %d %d", kind.entry, sector,
                                         kind.needs_light, kind.is_two_sided));
    if (number == list->count) {
        XR_APPEND(work->arena, *list, XR_NEW(work->arena, batch, 1));
        XR_APPEND(work->arena, work->all_batches, list->items[number]);
        *list->items[number] = kind;
    }
    return list->items[number];
}

static float mean(float a, float b)
{
    return (a + b) / 2;
}

static xr_vec3 halfway(xr_vec3 a, xr_vec3 b)
{
    return xr_scale(xr_add(a, b), 0.5F);
}

static vertex between(const vertex *a, const vertex *b)
{
    const xr_vec3 normal = halfway(a->shape.normal, b->shape.normal);
    return (vertex){{halfway(a->shape.position, b->shape.position), xr_unit(normal, normal),
                     mean(a->shape.u, b->shape.u), mean(a->shape.v, b->shape.v)},
                    {mean(a->light.u, b->light.u), mean(a->light.v, b->light.v),
                     mean(a->light.sky, b->light.sky), mean(a->light.sun, b->light.sun),
                     halfway(a->light.lamps, b->light.lamps), mean(a->light.sway, b->light.sway)}};
}

/* How much of the world and of the texture an edge may span. */
typedef struct {
    float length, uv_reach;
} edge_limits;

/* Returns the corner at which the edge to be halved starts, or 3 if the triangle can stay. Whether
 * an edge is too long depends on that edge alone, so neighbours agree and no cracks open. */
static size_t edge_to_halve(const vertex *const corners[3], edge_limits limits)
{
    bool uvs_fit = true;
    for (size_t i = 0; i < 3; i++)
        uvs_fit &= fmaxf(fabsf(corners[i]->shape.u), fabsf(corners[i]->shape.v)) < limits.uv_reach;
    size_t chosen = 3;
    float worst = 1;
    for (size_t i = 0; i < 3; i++) {
        const xr_vertex *const a = &corners[i]->shape, *const b = &corners[(i + 1) % 3]->shape;
        const float tiles = uvs_fit ? 0 : fmaxf(fabsf(a->u - b->u), fabsf(a->v - b->v));
        /* Half of the reach is left for shifting the triangle's UVs by whole tiles. */
        const float excess = fmaxf(xr_length(xr_subtract(a->position, b->position)) / limits.length,
                                   tiles / (limits.uv_reach / 2));
        chosen = excess > worst ? i : chosen;
        worst = fmaxf(excess, worst);
    }
    return chosen;
}

/* Counts the triangles that one becomes, but gives up past `most`. */
static size_t count_subdivided(const vertex *const corners[3], edge_limits limits, size_t most)
{
    const size_t edge = edge_to_halve(corners, limits);
    if (edge == 3 || most == 0)
        return 1;
    const vertex *const a = corners[edge], *const b = corners[(edge + 1) % 3];
    const vertex middle = between(a, b), *const c = corners[(edge + 2) % 3];
    const size_t first = count_subdivided((const vertex *const[]){a, &middle, c}, limits, most);
    return first > most ? first
                        : first + count_subdivided((const vertex *const[]){&middle, b, c}, limits,
                                                   most - first);
}

static void add_subdivided(xr_arena *arena, batch *group, triangle face, edge_limits limits)
{
    const vertex *const all = group->vertices.items;
    const uint32_t *const at = face.corners;
    const size_t edge =
        edge_to_halve((const vertex *const[]){&all[at[0]], &all[at[1]], &all[at[2]]}, limits);
    if (edge == 3) {
        XR_APPEND(arena, group->triangles, face);
        return;
    }
    const uint32_t a = at[edge], b = at[(edge + 1) % 3], c = at[(edge + 2) % 3];
    const uint32_t middle = (uint32_t)group->vertices.count;
    const vertex added = between(&all[a], &all[b]);
    XR_APPEND(arena, group->vertices, added);
    add_subdivided(arena, group, (triangle){{a, middle, c}}, limits);
    add_subdivided(arena, group, (triangle){{middle, b, c}}, limits);
}

static triangle triangle_of(const xr_mesh *mesh, size_t number, uint32_t base)
{
    const uint32_t *const at = &mesh->indices[3 * number];
    return (triangle){{base + at[0], base + at[1], base + at[2]}};
}

/* A mesh of grass that xr has exported has no normals, and is meant to be smooth. */
static void add_missing_normals(vertex *vertices, const xr_mesh *mesh)
{
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t *const at = &mesh->indices[i - i % 3];
        xr_vec3 *const sum = &vertices[mesh->indices[i]].shape.normal;
        *sum = xr_add(*sum,
                      xr_face_normal(vertices[at[0]].shape.position, vertices[at[1]].shape.position,
                                     vertices[at[2]].shape.position));
    }
}

static void add_vertices(xr_arena *arena, batch *group, const xr_mesh *mesh)
{
    const size_t base = group->vertices.count;
    const bool is_lit = has_own_light(mesh, group->layout == TREE);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        XR_APPEND(arena, group->vertices,
                  (vertex){mesh->vertices[i], is_lit ? mesh->baked[i] : (xr_baked){0}});
    vertex *const added = group->vertices.items + base;
    if (!mesh->has_normals)
        add_missing_normals(added, mesh);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        added[i].shape.normal = xr_unit(added[i].shape.normal, (xr_vec3){0, 1, 0});
}

/* The SDK's compiler halves edges over 12.8 m, which leaves a new scene too few vertices for its
 * shadows. So new meshes are cut finer, as far as some 50,000 more triangles allow. */
static float longest_edge_for(const level *work, const xr_mesh *mesh)
{
    const float coarsest = 12.8F, finest = 2;
    if (work->longest_edge > 0)
        return work->longest_edge;
    return has_own_light(mesh, false) ? coarsest
                                      : fminf(fmaxf(sqrtf(work->new_area) / 100, finest), coarsest);
}

void add_to_batches(level *work, const xr_mesh *mesh, uint32_t sector, tree_model *model)
{
    batch *const group = batch_for(work, mesh, sector, model);
    const uint32_t base = (uint32_t)group->vertices.count;
    const edge_limits limits = {group->needs_light && !model ? longest_edge_for(work, mesh)
                                                             : INFINITY,
                                uv_reach(group->layout)};
    const size_t most = XR_MOST_IMPORTED_TRIANGLES;
    add_vertices(work->arena, group, mesh);
    const vertex *const all = group->vertices.items + base;
    for (size_t i = 0; i < mesh->triangle_count && work->triangle_count <= most; i++) {
        const uint32_t *const at = &mesh->indices[3 * i];
        const vertex *const corners[] = {&all[at[0]], &all[at[1]], &all[at[2]]};
        work->triangle_count += (mesh->two_sided ? 2 : 1) *
                                count_subdivided(corners, limits, most - work->triangle_count);
        xr_add_warning(work->warnings,
                       edge_to_halve(corners, (edge_limits){INFINITY, 64 * limits.uv_reach}) < 3,
                       "triangles repeat their texture some thousand times, and are cut up to fit "
                       "the format; check their UVs");
    }
    if (work->triangle_count > most)
        xr_fail(&work->job->error,
                "the scene needs too many vertices: with its edges cut to %g m for the light, it "
                "has over %zu triangles; check its units and how often its textures repeat, or "
                "give a larger --max-edge",
                (double)longest_edge_for(work, mesh), most);
    for (size_t i = 0; i < mesh->triangle_count && is_sound(work); i++)
        add_subdivided(work->arena, group, triangle_of(mesh, i, base), limits);
}

/* Keeps one of each vertex that a triangle uses. */
static void join_equal_vertices(xr_arena *arena, batch *group)
{
    vertex *const all = group->vertices.items;
    const size_t count = group->vertices.count;
    const uint32_t *const first = xr_find_first_equal_keys(arena, all, sizeof *all, count);
    uint32_t *const numbers = XR_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < 3 * group->triangles.count; i++)
        numbers[first[group->triangles.items[i / 3].corners[i % 3]]] = 1;
    group->vertices.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (numbers[i]) {
            numbers[i] = (uint32_t)group->vertices.count;
            all[group->vertices.count++] = all[i];
        }
    }
    for (size_t i = 0; i < 3 * group->triangles.count; i++) {
        uint32_t *const corner = &group->triangles.items[i / 3].corners[i % 3];
        *corner = numbers[first[*corner]];
    }
}

/* The game has no flag for a two-sided surface. */
static void add_backs(xr_arena *arena, batch *group)
{
    const uint32_t base = (uint32_t)group->vertices.count;
    for (size_t i = 0; i < base; i++) {
        vertex back = group->vertices.items[i];
        back.shape.normal = xr_scale(back.shape.normal, -1);
        XR_APPEND(arena, group->vertices, back);
    }
    for (size_t i = 0; i < group->front_count; i++) {
        const triangle front = group->triangles.items[i];
        const uint32_t *const at = front.corners;
        XR_APPEND(arena, group->triangles, (triangle){{base + at[0], base + at[2], base + at[1]}});
    }
}

void finish_batch(level *work, batch *group)
{
    join_equal_vertices(work->arena, group);
    group->front_count = group->triangles.count;
    if (group->is_two_sided)
        add_backs(work->arena, group);
}
