/* These functions add, rename and delete the entities of a scene, and keep its name indexes and
 * counts right. Those that return a pointer return NULL after an error. */
#ifndef XR_SCENE_EDIT_H
#define XR_SCENE_EDIT_H

#include "scene/entity.h"

/* The AbTim editor limits how many entities of each kind there may be. Scripts see these limits as
 * variables, and can change them. */
typedef struct {
    const char *name;
    double usual;
    xr_scene_kind kind; /* what it counts; XR_SCENE_ROOT if it is not enforced */
    bool in_owner;      /* counts one owner's children, not the whole scene */
} xr_scene_limit;

/* The `limits` of an xr_scene_host are in the order of this table. */
enum { XR_SCENE_LIMITS = 15 };
extern const xr_scene_limit xr_scene_limits[XR_SCENE_LIMITS];

xr_scene *xr_scene_new(xr_scene_host *host, xr_error *error);
void xr_scene_free(xr_scene *scene);
/* Fails if a scene file could not hold this name. */
bool xr_scene_check_name(xr_scene_kind kind, xr_text name, xr_error *error);
/* The name must be unused. A line or plane goes to the parent's object, and all its corners start
 * attached to the parent. */
xr_scene_entity *xr_scene_add(xr_scene *scene, xr_scene_entity *parent, xr_scene_kind kind,
                              xr_text name, xr_error *error);
/* Adds an entity whose name is `stem` followed by the smallest unused number. */
xr_scene_entity *xr_scene_add_numbered(xr_scene *scene, xr_scene_entity *parent, xr_scene_kind kind,
                                       xr_text stem, xr_error *error);
bool xr_scene_rename(xr_scene *scene, xr_scene_entity *entity, xr_text name, xr_error *error);
void xr_scene_attach_corner(xr_scene_entity *shape, size_t corner, xr_scene_entity *point);
/* Replaces the text of an animation or script. */
void xr_scene_set_text(xr_scene_entity *stored, xr_scene_text text);
/* Deletes an entity, everything under it, and the lines and planes attached to any of those. */
void xr_scene_delete(xr_scene *scene, xr_scene_entity *entity);
/* Moves all objects, animations or scripts out of `from`. A name that is in use gets a number. */
bool xr_scene_move_all(xr_scene *scene, xr_scene *from, xr_scene_kind kind, xr_error *error);

#endif
