/* The editor's limits, which scripts know as variables. */
#ifndef XR_SCENE_LIMITS_H
#define XR_SCENE_LIMITS_H

#include "scene/items.h"

typedef struct {
    const char *name;
    double usual;
    xr_scene_kind kind; /* what it counts; the root if it is not enforced */
    bool in_owner;      /* and not in the whole scene */
} xr_scene_limit;

/* A host's limits are in the same order. */
enum { XR_SCENE_LIMITS = 15 };
extern const xr_scene_limit xr_scene_limits[XR_SCENE_LIMITS];

/* Whether there is room for `more` items of a kind; with an `owner`, also in that. */
bool xr_scene_has_room(const xr_scene *scene, const xr_scene_item *owner, xr_scene_kind kind,
                       size_t more, xr_error *error);

#endif
