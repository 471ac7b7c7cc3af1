/* A value is what a script's variable holds. An entity can also hold values, under any names, as
 * its properties. */
#ifndef XR_SCENE_VALUE_H
#define XR_SCENE_VALUE_H

#include "scene/entity.h"

/* The types from XR_SCENE_REFERENCE on are reference-counted. A word is a name in a script that
 * stands for nothing, and so evaluates to its own spelling. */
typedef enum {
    XR_SCENE_NUMBER,
    XR_SCENE_VECTOR,
    XR_SCENE_NIL,
    XR_SCENE_REFERENCE,
    XR_SCENE_TEXT,
    XR_SCENE_WORD
} xr_scene_type;

/* A zeroed value is the number 0. */
typedef struct {
    xr_scene_type type;
    uint32_t length; /* of a vector: 3 or 4 */
    union {
        double number, vector[4];
        xr_scene_text text;
        xr_scene_entity *entity;
    };
} xr_scene_value;

struct xr_scene_property {
    xr_scene_entry entry;
    xr_scene_value value;
    xr_scene_property *older, *newer;
};

/* Returns a copy of the value, which the caller must drop. */
static inline xr_scene_value xr_scene_copy_value(const xr_scene_value *value)
{
    if (value->type == XR_SCENE_REFERENCE)
        value->entity->references++;
    else if (value->type > XR_SCENE_REFERENCE)
        xr_scene_share(value->text);
    return *value;
}

/* A dropped value becomes a number, so dropping it again does no harm. */
static inline void xr_scene_drop_value(xr_scene_value *value)
{
    if (value->type == XR_SCENE_REFERENCE)
        xr_scene_release(value->entity);
    else if (value->type > XR_SCENE_REFERENCE)
        xr_scene_drop_text(&value->text);
    value->type = XR_SCENE_NUMBER;
}

typedef struct {
    char text[4 * XR_SCENE_NUMBER_ROOM + 8];
} xr_scene_digits;

/* Returns the value as text. Numbers and vectors are printed into `digits`. */
xr_text xr_scene_as_text(const xr_scene_value *value, xr_scene_digits *digits);

/* Returns NULL if the entity has no property of that name. */
const xr_scene_value *xr_scene_get_property(const xr_scene_entity *entity, xr_text name);
/* Setting a property to NIL removes it. */
bool xr_scene_set_property(xr_heap *heap, xr_scene_entity *entity, xr_text name,
                           const xr_scene_value *value, xr_error *error);
void xr_scene_clear_properties(xr_scene_entity *entity);

#endif
