/* This works out where the points of a scene are in the world, from their positions within their
 * owners. */
#include "scene/scene.h"

#include <math.h>

/* A rotation matrix: where each of the three axes points afterwards. */
typedef struct {
    double axes[3][3];
} rotation;

static void turn_in_plane(double *from, double *towards, double angle)
{
    const double sine = sin(angle), cosine = cos(angle), old = *from;
    *from = old * cosine - *towards * sine;
    *towards = old * sine + *towards * cosine;
}

/* Turns about X, then Y, then Z. In AbTim, the first two go against the right-hand rule. */
static void turn(double point[3], const double angles[3])
{
    turn_in_plane(&point[2], &point[1], angles[0]);
    turn_in_plane(&point[0], &point[2], angles[1]);
    turn_in_plane(&point[0], &point[1], angles[2]);
}

void xr_scene_world_position(const xr_scene_entity *entity, double world[3])
{
    if (xr_scene_corner_count(entity) > 0) {
        double other[3];
        xr_scene_world_position(entity->corners[0].point, world);
        xr_scene_world_position(entity->corners[xr_scene_corner_count(entity) / 2].point, other);
        for (size_t i = 0; i < 3; i++)
            world[i] = (world[i] + other[i]) / 2;
        return;
    }
    memcpy(world, entity->position, sizeof entity->position);
    for (entity = entity->owner; entity->kind != XR_SCENE_ROOT; entity = entity->owner) {
        turn(world, entity->angles);
        for (size_t i = 0; i < 3; i++)
            world[i] += entity->position[i];
    }
}

static void rotate(const rotation *by, const double point[3], double out[3])
{
    for (size_t i = 0; i < 3; i++)
        out[i] = by->axes[0][i] * point[0] + by->axes[1][i] * point[1] + by->axes[2][i] * point[2];
}

static bool set_world_position(xr_scene_entity *entity, const rotation *owners, xr_error *error)
{
    rotate(owners, entity->position, entity->world);
    for (size_t i = 0; i < 3; i++)
        if (!isfinite(entity->world[i] += entity->owner->world[i]))
            return xr_fail(error,
                           "the position of `%.*s` overflows; make the coordinates of it and its "
                           "owners smaller",
                           XR_SHOW(xr_scene_name(entity)));
    return true;
}

/* Sets `world` throughout an object in one pass. `stack` has room for a rotation at each depth. */
static bool place_object(xr_scene_entity *object, rotation *stack, xr_error *error)
{
    for (xr_scene_entity *at = object; at; at = xr_scene_next_container(at, object)) {
        rotation own = stack[0];
        for (size_t i = 0; i < 3; i++) {
            turn(own.axes[i], at->angles);
            rotate(&stack[at->depth - 1], own.axes[i], stack[at->depth].axes[i]);
        }
        if (!set_world_position(at, &stack[at->depth - 1], error))
            return false;
        for (xr_scene_entity *vertex = xr_scene_first(at, XR_SCENE_VERTEX); vertex;
             vertex = vertex->next)
            if (!set_world_position(vertex, &stack[at->depth], error))
                return false;
    }
    return true;
}

static uint32_t colour_at(const xr_scene_entity *entity, size_t corner)
{
    if (entity->kind != XR_SCENE_PLANE || entity->colour_mode == XR_SCENE_ONE_COLOUR)
        return entity->colour;
    return entity->colour_mode == XR_SCENE_CORNER_COLOURS ? entity->corner_colours[corner]
                                                          : entity->corners[corner].point->colour;
}

static void visit_list(const xr_scene_entity *owner, xr_scene_kind kind, xr_scene_visitor *visit,
                       void *context)
{
    for (const xr_scene_entity *entity = xr_scene_first(owner, kind); entity;
         entity = entity->next) {
        xr_scene_shape shape = {.count = xr_max(xr_scene_corner_count(entity), 1),
                                .object = xr_scene_name(entity->home),
                                .route = entity->route};
        for (size_t i = 0; i < shape.count; i++) {
            const xr_scene_entity *const point =
                shape.count > 1 ? entity->corners[i].point : entity;
            memcpy(shape.corners[i].position, point->world, sizeof point->world);
            shape.corners[i].colour = colour_at(entity, i);
            shape.corners[i].point = point->serial;
        }
        if (!entity->attachments)
            visit(context, &shape);
    }
}

bool xr_scene_visit(xr_scene *scene, xr_scene_visitor *visit, void *context, xr_error *error)
{
    rotation *const stack = xr_heap_alloc(
        &scene->host->heap, (scene->counts[XR_SCENE_ELEMENT] + 2) * sizeof *stack, error);
    if (!stack)
        return false;
    stack[0] = (rotation){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    xr_scene_entity *object = xr_scene_first(&scene->root, XR_SCENE_OBJECT);
    for (; object && place_object(object, stack, error); object = object->next) {
        visit_list(object, XR_SCENE_PLANE, visit, context);
        visit_list(object, XR_SCENE_LINE, visit, context);
        for (const xr_scene_entity *at = object; at; at = xr_scene_next_container(at, object))
            visit_list(at, XR_SCENE_VERTEX, visit, context);
    }
    xr_heap_free(stack);
    return !object;
}
