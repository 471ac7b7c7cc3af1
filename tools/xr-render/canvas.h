/* A canvas is a depth buffer. It records which shape is nearest to the camera at each sample, and
 * its facets give the position, normal and colour of the surface there. */
#ifndef XR_RENDER_CANVAS_H
#define XR_RENDER_CANVAS_H

#include "camera.h"

/* A facet is a triangle of the stage as one camera sees it. */
typedef struct {
    const piece *piece;
    const uint32_t *indices;
    uint32_t number;
    xr_vec3 corners[3]; /* projected */
    bool is_reversed;   /* the camera sees its back */
} facet;

/* Returns the facet for a shape number (see stage.h). */
facet find_facet(const stage *set, const camera *eye, uint32_t number);

typedef struct {
    xr_vec3 position;
    xr_vec3 normal, flat_normal; /* of unit length, on the camera's side */
    xr_vec3 weights;             /* of the three corners */
} surface_point;

/* x and y are on the picture. The colour is the mean over a square of `size` samples a side. */
surface_point surface_at(const facet *face, float x, float y);
colour colour_at(const facet *face, float x, float y, float size);

/* To limit the time, shapes may cover the picture only this many times over; a small one, more. */
enum { MOST_LAYERS = 256 };
/* The game does not draw the back of a face. Here its nearness is multiplied by this factor, so
 * that it shows only where nothing else does. */
#define BEHIND_ALL (1.0F / 1024)
/* A blended surface counts as solid where its alpha is at least this. */
#define NEARLY_SOLID 0.96F

typedef struct {
    const stage *set;
    camera eye;
    float *nearness;     /* 0 where there is nothing */
    uint32_t *shape_ids; /* the number of the shape, plus 1; NULL on the sun's canvas */
    xr_vec3 *projected;  /* room for the projected vertices of one piece */
    int64_t work_left;   /* samples left to fill; drawing stops below 0 */
} canvas;

/* The samples of one row that a triangle covers. */
typedef struct {
    uint32_t y, first, end;
    float nearness, step;
} span;

typedef void span_filler(void *context, const facet *face, span row);

canvas new_canvas(const stage *set, camera eye, bool has_shape_ids);
/* Calls `fill` for each row of each triangle of a piece. */
void scan_piece(canvas *target, const piece *part, span_filler *fill, void *context);
/* Draws all triangles that hide what is behind them. */
void draw_solids(canvas *target);
/* `unit` is the number of samples for a stroke of width 1; none is drawn thinner than
 * `thinnest`. */
void draw_strokes(canvas *target, float unit, float thinnest);

#endif
