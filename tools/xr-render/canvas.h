/* Which shape is the nearest at each sample of a picture. */
#ifndef XR_RENDER_CANVAS_H
#define XR_RENDER_CANVAS_H

#include "facet.h"

/* A picture may be drawn over this many times; a small one, more often. */
enum { MOST_LAYERS = 256 };
/* The game does not draw the back of a face. Here its nearness is multiplied by this, so that it
 * shows only where nothing else does. */
#define BEHIND_ALL (1.0F / 1024)
/* What is blended counts as solid from this alpha on. */
#define NEARLY_SOLID 0.96F

typedef struct {
    const stage *set;
    camera eye;
    float *nearness;   /* 0 where there is nothing */
    uint32_t *owners;  /* the number of the shape, plus 1; NULL on the sun's canvas */
    xr_vec3 *room;     /* for each_facet */
    int64_t work_left; /* in samples; below 0, drawing has stopped */
} canvas;

/* The samples of one row that a triangle covers. */
typedef struct {
    uint32_t y, first, end;
    float nearness, step;
} span;

typedef void span_filler(void *context, const facet *face, span row);

/* False without memory. */
bool start_canvas(canvas *sheet, xr_arena *arena, const stage *set, camera eye, bool has_owners);
/* False once the work is used up. */
bool scan_facet(canvas *sheet, const facet *face, span_filler *fill, void *context);
/* All that hides what is behind it. */
void draw_solids(canvas *sheet);
/* `unit` is the samples for a width of 1; nothing is drawn thinner than `thinnest`. */
void draw_strokes(canvas *sheet, float unit, float thinnest);

#endif
