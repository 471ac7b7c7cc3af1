/* Where things are in the world. */
#include "scene/items.h"

#include <math.h>

/* The images of the three axes. */
typedef struct {
    double axes[3][3];
} rotation;

typedef struct {
    void (*visit)(void *context, const xr_scene_shape *shape);
    void *context;
} visitor;

static void turn_in_plane(double *from, double *towards, double angle)
{
    const double sine = sin(angle), cosine = cos(angle), old = *from;
    *from = old * cosine - *towards * sine;
    *towards = old * sine + *towards * cosine;
}

/* About X, then Y, then Z; the first two against the right-hand rule. */
static void turn(double point[3], const double angles[3])
{
    turn_in_plane(&point[2], &point[1], angles[0]);
    turn_in_plane(&point[0], &point[2], angles[1]);
    turn_in_plane(&point[0], &point[1], angles[2]);
}

void xr_scene_world_position(const xr_scene_item *item, double world[3])
{
    if (xr_scene_corner_count(item) > 0) {
        double other[3];
        xr_scene_world_position(item->corners[0].point, world);
        xr_scene_world_position(item->corners[xr_scene_corner_count(item) / 2].point, other);
        for (size_t i = 0; i < 3; i++)
            world[i] = (world[i] + other[i]) / 2;
        return;
    }
    memcpy(world, item->position, sizeof item->position);
    for (item = item->owner; item->kind != XR_SCENE_ROOT; item = item->owner) {
        turn(world, item->angles);
        for (size_t i = 0; i < 3; i++)
            world[i] += item->position[i];
    }
}

static void rotate(const rotation *by, const double point[3], double out[3])
{
    for (size_t i = 0; i < 3; i++)
        out[i] = by->axes[0][i] * point[0] + by->axes[1][i] * point[1] + by->axes[2][i] * point[2];
}

static bool place(xr_scene_item *item, const rotation *owners, xr_error *error)
{
    rotate(owners, item->position, item->world);
    for (size_t i = 0; i < 3; i++)
        if (!isfinite(item->world[i] += item->owner->world[i]))
            return xr_fail(error,
                           "the position of `%.*s` overflows; make the coordinates of it and its "
                           "owners smaller",
                           XR_SHOW(xr_scene_name(item)));
    return true;
}

/* One pass from the top, however deep the elements nest. `stack` has a rotation for each depth. */
static bool place_object(xr_scene_item *object, rotation *stack, xr_error *error)
{
    for (xr_scene_item *at = object; at; at = xr_scene_next_container(at, object)) {
        rotation own = stack[0];
        for (size_t i = 0; i < 3; i++) {
            turn(own.axes[i], at->angles);
            rotate(&stack[at->depth - 1], own.axes[i], stack[at->depth].axes[i]);
        }
        if (!place(at, &stack[at->depth - 1], error))
            return false;
        for (xr_scene_item *vertex = xr_scene_first(at, XR_SCENE_VERTEX); vertex;
             vertex = vertex->next)
            if (!place(vertex, &stack[at->depth], error))
                return false;
    }
    return true;
}

static uint32_t colour_at(const xr_scene_item *item, size_t corner)
{
    if (item->kind != XR_SCENE_PLANE || item->mode == XR_SCENE_ONE_COLOUR)
        return item->colour;
    return item->mode == XR_SCENE_CORNER_COLOURS ? item->corner_colours[corner]
                                                 : item->corners[corner].point->colour;
}

static void visit_list(const xr_scene_item *owner, xr_scene_kind kind, const visitor *to)
{
    for (const xr_scene_item *item = xr_scene_first(owner, kind); item; item = item->next) {
        xr_scene_shape shape = {.count = xr_max(xr_scene_corner_count(item), 1),
                                .object = xr_scene_name(item->home),
                                .route = item->route};
        for (size_t i = 0; i < shape.count; i++) {
            const xr_scene_item *const point = shape.count > 1 ? item->corners[i].point : item;
            memcpy(shape.corners[i].position, point->world, sizeof point->world);
            shape.corners[i].colour = colour_at(item, i);
            shape.corners[i].point = point->serial;
        }
        if (!item->ties)
            to->visit(to->context, &shape);
    }
}

bool xr_scene_visit(xr_scene *scene, void (*visit)(void *context, const xr_scene_shape *shape),
                    void *context, xr_error *error)
{
    const visitor to = {visit, context};
    rotation *const stack = xr_heap_alloc(
        &scene->host->heap, (scene->counts[XR_SCENE_ELEMENT] + 2) * sizeof *stack, error);
    if (!stack)
        return false;
    stack[0] = (rotation){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    xr_scene_item *object = xr_scene_first(&scene->root, XR_SCENE_OBJECT);
    for (; object && place_object(object, stack, error); object = object->next) {
        visit_list(object, XR_SCENE_PLANE, &to);
        visit_list(object, XR_SCENE_LINE, &to);
        for (const xr_scene_item *at = object; at; at = xr_scene_next_container(at, object))
            visit_list(at, XR_SCENE_VERTEX, &to);
    }
    xr_heap_free(stack);
    return !object;
}
