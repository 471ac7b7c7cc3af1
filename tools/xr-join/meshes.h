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

void add_to_blend(blend *all, const binding *bound, float weight);
/* Both change three floats in a row of a table. A direction keeps its length. */
void move_point(const blend *all, uint8_t *at);
void turn_direction(const blend *all, uint8_t *at);
/* Says how many vertices of the table the game would clamp, if the join is the cause of that. */
void say_far_vertices(const graft *state, const xr_node *vertices);
/* A model without bones may have a shader for levels, which is replaced when it goes to a bone. It
 * may also lack a texture, which is then said. */
void suit_material_to_bones(const graft *state, const xr_node *material);

bool add_compiled_meshes(graft *state);
bool add_source_meshes(graft *state);

#endif
