/* An entity that needs a name of its own gets a stem and the smallest unused number, such as V 3.
 * These functions find that number without trying all the used ones each time. */
#ifndef XR_SCENE_NUMBERING_H
#define XR_SCENE_NUMBERING_H

#include "scene/entity.h"

/* Makes a name that no entity of this kind has in `home`. The caller drops `name`. */
bool xr_scene_unused_name(xr_heap *heap, xr_scene_entity *home, xr_scene_kind kind, xr_text stem,
                          xr_scene_text *name, xr_error *error);
/* Call this when an entity gives up its name, so that its number can be used again. */
void xr_scene_release_number(const xr_scene_entity *entity);
void xr_scene_clear_numberings(xr_scene_entity *home);

#endif
