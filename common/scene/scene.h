/* AbTim is a 3D editor whose scenes are text files; see xr-scene(5). This header is for the tools:
 * it loads and poses a scene (read.c), visits its shapes (geometry.c) and writes it (write.c).
 *
 * Each file of this folder calls only those before it here: text, location, index, entity,
 * value, edit, tokens, geometry, write, read. */
#ifndef XR_SCENE_SCENE_H
#define XR_SCENE_SCENE_H

#include "scene/edit.h"
#include "scene/tokens.h"

/* `host` gives the scene its memory limit and takes its warnings. Returns NULL after an error. The
 * message has the line and column, and `file` unless it is NULL.
 */
xr_scene *xr_scene_load(xr_scene_host *host, xr_bytes bytes, const char *file, xr_error *error);
/* Fails if a scene or script is UTF-16. Only warns if it is otherwise not UTF-8. */
bool xr_scene_check_encoding(xr_scene_host *host, xr_text text, xr_text file, xr_error *error);

/* This is called after each token, with the entity that the token created, selected or changed. */
typedef void xr_scene_observer(void *context, const xr_scene_token *token,
                               const xr_scene_entity *entity, bool is_new);
/* Reads a scene for `observer`. It goes on after a bad value, keeping the first error, and stops
 * early only at broken syntax or at an entity that cannot be created. */
void xr_scene_observe(xr_text text, xr_scene_observer *observer, void *context, xr_error *error);

/* What AbTim calls an animation is one pose, or frame: commands that give the parts of an object
 * new positions. */
bool xr_scene_apply_frame(xr_scene *scene, xr_scene_entity *object, const xr_scene_entity *frame,
                          xr_error *error);
/* Applies the frame that `pose` names in the form OBJECT=FRAME. */
bool xr_scene_pose(xr_scene *scene, const char *pose, xr_error *error);
/* Returns where the text of an animation or script starts in the scene's file, for messages. */
xr_scene_location xr_scene_location_of(const xr_scene_entity *stored);

typedef struct {
    double position[3]; /* in the world: right-handed, Y up */
    uint32_t colour;    /* red is the lowest byte, alpha the highest */
    uint64_t point;     /* the same for corners that are on the same vertex */
} xr_scene_corner;

typedef struct {
    /* 4 for a plane, which is a quad, drawn two-sided as (0 1 2) and (2 3 0); 2 for a line; 1 for a
     * vertex that neither of them uses. */
    size_t count;
    xr_scene_corner corners[4];
    xr_text object; /* its name, in UTF-8 */
    bool route;     /* it is a path for characters to walk on, which only the editor shows */
} xr_scene_shape;

typedef void xr_scene_visitor(void *context, const xr_scene_shape *shape);
/* Visits all shapes, object by object. Fails at the host's memory limit, or if a position
 * overflows. */
bool xr_scene_visit(xr_scene *scene, xr_scene_visitor *visit, void *context, xr_error *error);
/* For a line or plane, this gives its middle. */
void xr_scene_world_position(const xr_scene_entity *entity, double world[3]);

/* Writes the comment that starts the scene and all entities, or just `only`. Fails if the text
 * passes the host's memory limit. */
bool xr_scene_write(const xr_scene *scene, const xr_scene_entity *only, xr_buffer *out,
                    xr_error *error);
/* Writes the frame that would give `object` the pose that another object, `model`, has. */
void xr_scene_write_frame(const xr_scene_entity *object, const xr_scene_entity *model,
                          xr_buffer *out);

#endif
