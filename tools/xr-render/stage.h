/* The stage holds everything that is to be drawn, whatever file it came from: meshes, and strokes
 * (lines and dots). Its coordinates are X-Ray's, left-handed with Y up. */
#ifndef XR_RENDER_STAGE_H
#define XR_RENDER_STAGE_H

#include "model/model.h"
#include "texture.h"

enum { MOST_SHAPES = 1 << 27 };

typedef struct {
    const texture *texture; /* if NULL, the `plain` colour is used */
    colour plain;
    alpha_mode alpha_mode;
    bool is_unlit;
} material;

/* A piece is one mesh at one place. Every shape on the stage has a number: first the triangles of
 * all pieces, then the strokes. */
typedef struct {
    const xr_mesh *mesh;
    const xr_placement *placement; /* may be NULL */
    const xr_vec3 *colours;        /* one a vertex, or NULL */
    material material;
    size_t first; /* the number of its first triangle */
} piece;

static inline xr_vec3 placed_vertex(const piece *part, size_t vertex)
{
    return xr_place_point(part->placement, part->mesh->vertices[vertex].position);
}

/* A stroke is a line of constant width on the picture, or a dot if both its ends are the same. */
typedef struct {
    xr_vec3 from, to;
    uint32_t rgb;
    float width;        /* in pixels, on a picture of the default size */
    bool shows_through; /* nothing hides it */
} stroke;

/* A zeroed stage is empty. */
typedef struct {
    piece *pieces;
    stroke *strokes;
    xr_buffer piece_buffer, stroke_buffer; /* the memory of those two arrays */
    size_t piece_count, stroke_count, triangle_count, most_vertices;
    bool is_landscape; /* best seen from higher up */
} stage;

/* Past MOST_SHAPES triangles, a piece is only counted. */
void add_piece(stage *set, piece added);
void add_line(stage *set, xr_vec3 from, xr_vec3 to, uint32_t rgb, float width);
void add_stroke(stage *set, stroke added);
void free_stage(stage *set);

/* A point is drawable unless it is NaN, or so far out that its square would overflow. */
static inline bool is_drawable(xr_vec3 point)
{
    return xr_dot(point, point) < 1e24F;
}

#endif
