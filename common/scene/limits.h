/* The AbTim editor limits how many entities of each kind there may be. Scripts see these limits as
 * variables, and can change them. */
#ifndef XR_SCENE_LIMITS_H
#define XR_SCENE_LIMITS_H

#include "scene/entity.h"

typedef struct {
    const char *name;
    double usual;
    xr_scene_kind kind; /* what it counts; XR_SCENE_ROOT if it is not enforced */
    bool in_owner;      /* counts one owner's children, not the whole scene */
} xr_scene_limit;

/* The `limits` of an xr_scene_host are in the order of this table. */
enum { XR_SCENE_LIMITS = 15 };
extern const xr_scene_limit xr_scene_limits[XR_SCENE_LIMITS];

/* Fails if `more` entities of this kind would pass a limit of the scene, or of `owner` unless that
 * is NULL. */
bool xr_scene_has_room(const xr_scene *scene, const xr_scene_entity *owner, xr_scene_kind kind,
                       size_t more, xr_error *error);

#endif
