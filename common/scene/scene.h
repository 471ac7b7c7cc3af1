/* AbTim scenes, for those who only look at them: load one, pose it, visit its shapes.
 * items.h has the scene itself. */
#ifndef XR_SCENE_SCENE_H
#define XR_SCENE_SCENE_H

#include "base/heap.h"
#include "base/text.h"

#define XR_SCENE_MEMORY ((size_t)512 << 20)

typedef struct xr_scene xr_scene;

/* What the scenes of one job share. It must outlive them. */
typedef struct {
    xr_heap heap;
    const double *limits; /* see limits.h; NULL leaves only that of the heap */
    void (*warn)(void *context, const char *message); /* of skipped text; may be NULL */
    void *context;
    size_t warnings;
    uint64_t serial;
} xr_scene_host;

#define XR_SCENE_HOST ((xr_scene_host){.heap.limit = XR_SCENE_MEMORY})

/* NULL after an error, which gives line and column, and the `file` unless that is NULL. */
xr_scene *xr_scene_load(xr_scene_host *host, xr_bytes bytes, const char *file, xr_error *error);
/* Warns if a scene or script is not UTF-8, since its names then match none that are typed. */
void xr_scene_check_encoding(xr_scene_host *host, xr_text text, const char *file);
void xr_scene_free(xr_scene *scene);

/* Applies a frame to an object, given as OBJECT=FRAME. */
bool xr_scene_pose(xr_scene *scene, const char *pose, xr_error *error);

typedef struct {
    double position[3]; /* in the world: right-handed, Y up */
    uint32_t colour;    /* red is the lowest byte, alpha the highest */
    uint64_t point;     /* the same for corners that are on the same vertex */
} xr_scene_corner;

typedef struct {
    /* 4 for a quad, drawn two-sided as (0 1 2) and (2 3 0); 2 for a line; 1 for a vertex that
     * neither of them uses. */
    size_t count;
    xr_scene_corner corners[4];
    xr_text object; /* its name, in UTF-8 */
    bool route;     /* it belongs to the walking graph; the game view omits such lines */
} xr_scene_shape;

/* Object by object. Fails without memory, or if a position overflows. */
bool xr_scene_visit(xr_scene *scene, void (*visit)(void *context, const xr_scene_shape *shape),
                    void *context, xr_error *error);

#endif
