/* Adds the meshes of a later model to the result. meshes.c matches the two skeletons, and then
 * compiled_meshes.c copies the meshes of an .ogf, or source_meshes.c those of an .object. */
#ifndef XR_JOIN_MESHES_H
#define XR_JOIN_MESHES_H

#include "join.h"

#include "model/skin.h"

/* Where the vertices of one bone of the later model go. */
typedef struct {
    uint32_t bone; /* of the result */
    bool moves;    /* the two bones have different bind poses */
    xr_placement shift;
} binding;

typedef struct {
    xr_job *job;
    xr_file *result;
    const xr_file *input;
    xr_model ours, theirs; /* the skeletons */
    binding *bindings;     /* for each of their bones */
    const binding *anchor; /* with --at, the one for all vertices; otherwise NULL */
    xr_stale_bounds stale;
    size_t mesh_count; /* of the result so far */
} graft;

/* The move of one vertex, which is that of each of its bones by its weight. Start with zeros. */
typedef struct {
    xr_placement sum;
    float weight;
    bool moves;
} blend;

static inline void add_to_blend(blend *all, const binding *bound, float weight)
{
    for (size_t i = 0; i < 3; i++)
        all->sum.axes[i] = xr_add(all->sum.axes[i], xr_scale(bound->shift.axes[i], weight));
    all->sum.origin = xr_add(all->sum.origin, xr_scale(bound->shift.origin, weight));
    all->weight += weight;
    all->moves |= bound->moves && weight > 0;
}

/* Both change three floats in a row of a table. A direction keeps its length. */
static inline void move_point(const blend *all, uint8_t *at)
{
    xr_vec3 point;
    memcpy(&point, at, sizeof point);
    point = xr_scale(xr_place_point(&all->sum, point), 1 / all->weight);
    memcpy(at, &point, sizeof point);
}

static inline void turn_direction(const blend *all, uint8_t *at)
{
    xr_placement turn = all->sum;
    xr_vec3 direction;
    turn.origin = (xr_vec3){0};
    memcpy(&direction, at, sizeof direction);
    direction =
        xr_scale(xr_unit(xr_place_point(&turn, direction), (xr_vec3){0}), xr_length(direction));
    memcpy(at, &direction, sizeof direction);
}

bool add_compiled_meshes(graft *state);
bool add_source_meshes(graft *state);

#endif
