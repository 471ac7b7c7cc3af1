/* All that is to be drawn, in X-Ray's axes, whatever it was read from. */
#ifndef XR_RENDER_STAGE_H
#define XR_RENDER_STAGE_H

#include "model/model.h"
#include "texture.h"

enum { MOST_SHAPES = 1 << 27 };

typedef struct {
    const texture *texture; /* or NULL, and then it has the `plain` colour */
    colour plain;
    finish finish;
    bool is_unlit;
} material;

/* One use of a mesh. Triangles are numbered through all pieces, and strokes after them. */
typedef struct {
    const xr_mesh *mesh;
    const xr_placement *placement; /* may be NULL */
    const xr_vec3 *colours;        /* one a vertex, or NULL */
    material material;
    size_t first;
} piece;

static inline xr_vec3 placed_vertex(const piece *part, size_t vertex)
{
    return xr_place_point(part->placement, part->mesh->vertices[vertex].position);
}

/* A line of even width on the picture; a dot if its ends are the same. */
typedef struct {
    xr_vec3 from, to;
    uint32_t rgb;
    float width;        /* in pixels, on a picture of the default size */
    bool shows_through; /* nothing hides it */
} stroke;

/* Starts zeroed. */
typedef struct {
    xr_buffer pieces, strokes;
    size_t triangle_count, most_vertices;
    bool is_landscape; /* best seen from higher up */
} stage;

piece *stage_pieces(const stage *set, size_t *count);
const stroke *stage_strokes(const stage *set, size_t *count);
void add_piece(stage *set, piece added);
void add_line(stage *set, xr_vec3 from, xr_vec3 to, uint32_t rgb, float width);
void add_stroke(stage *set, stroke added);
void free_stage(stage *set);

/* Not NaN, and not so far out that its square overflows. */
static inline bool is_drawable(xr_vec3 point)
{
    return xr_dot(point, point) < 1e24F;
}

/* Visits the points that a picture must hold. Beams of light may run out of it. Returns how many
 * shapes are not drawable. */
size_t each_point(const stage *set, void (*visit)(void *context, xr_vec3 point), void *context);
/* Of those points; its low end is above its high end if there are none. */
xr_extent stage_extent(const stage *set, size_t *undrawable);

#endif
