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

typedef struct baked_light baked_light;

/* A piece is one mesh at one place. Every shape on the stage has a number: first the triangles of
 * all pieces, then the strokes. */
typedef struct {
    const xr_mesh *mesh;
    const xr_placement *placement; /* may be NULL */
    const xr_vec3 *colours;        /* one a vertex, or NULL */
    material material;
    const baked_light *baked; /* NULL unless it is shown with the light of its level */
    size_t first;             /* the number of its first triangle */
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

/* A stage starts zeroed, except for its arena. */
typedef struct {
    xr_arena *arena;
    struct {
        piece *items;
        size_t count;
    } pieces;
    struct {
        stroke *items;
        size_t count;
    } strokes;
    size_t triangle_count, most_vertices;
    bool is_landscape; /* best seen from higher up */
} stage;

/* Past MOST_SHAPES triangles, a piece is only counted. */
static inline void add_piece(stage *set, piece added)
{
    added.first = set->triangle_count;
    set->triangle_count += added.mesh->triangle_count;
    if (added.mesh->triangle_count == 0 || set->triangle_count > MOST_SHAPES)
        return;
    set->most_vertices = xr_max(set->most_vertices, added.mesh->vertex_count);
    XR_APPEND(set->arena, set->pieces, added);
}

static inline void add_line(stage *set, xr_vec3 from, xr_vec3 to, uint32_t rgb, float width)
{
    XR_APPEND(set->arena, set->strokes, (stroke){from, to, rgb, width, false});
}

/* A point is drawable unless it is NaN, or so far out that its square would overflow. */
static inline bool is_drawable(xr_vec3 point)
{
    return xr_dot(point, point) < 1e24F;
}

#endif
