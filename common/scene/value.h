/* What a property, or a script's variable, holds. */
#ifndef XR_SCENE_VALUE_H
#define XR_SCENE_VALUE_H

#include "scene/items.h"

/* Those from the reference on hold memory. A word is one that names nothing. */
typedef enum {
    XR_SCENE_NUMBER,
    XR_SCENE_VECTOR,
    XR_SCENE_NIL,
    XR_SCENE_REFERENCE,
    XR_SCENE_TEXT,
    XR_SCENE_WORD
} xr_scene_type;

/* Zeroed, it is the number 0. */
typedef struct {
    xr_scene_type type;
    uint32_t length; /* of a vector: 3 or 4 */
    union {
        double number, vector[4];
        xr_scene_text text;
        xr_scene_item *item;
    };
} xr_scene_value;

struct xr_scene_property {
    xr_scene_entry entry;
    xr_scene_value value;
    xr_scene_property *older, *newer;
};

static inline xr_scene_value xr_scene_hold(const xr_scene_value *value)
{
    if (value->type == XR_SCENE_REFERENCE)
        value->item->holders++;
    else if (value->type > XR_SCENE_REFERENCE)
        xr_scene_share(value->text);
    return *value;
}

/* Leaves a number, so it may be done twice. */
static inline void xr_scene_drop(xr_scene_value *value)
{
    if (value->type == XR_SCENE_REFERENCE)
        xr_scene_release(value->item);
    else if (value->type > XR_SCENE_REFERENCE)
        xr_scene_drop_text(&value->text);
    value->type = XR_SCENE_NUMBER;
}

typedef struct {
    char text[4 * XR_SCENE_NUMBER_ROOM + 8];
} xr_scene_digits;

/* The value as text, which for numbers and vectors is put in `digits`. */
xr_text xr_scene_spell(const xr_scene_value *value, xr_scene_digits *digits);

/* NULL if the item has none of that name. */
const xr_scene_value *xr_scene_get_property(const xr_scene_item *item, xr_text name);
/* NIL removes it. */
bool xr_scene_set_property(xr_heap *heap, xr_scene_item *item, xr_text name,
                           const xr_scene_value *value, xr_error *error);
void xr_scene_clear_properties(xr_scene_item *item);

#endif
