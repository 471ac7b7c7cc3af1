/* Level Editor scenes: .level, .part and .group files, as chunks or as LTX text. */
#ifndef XR_FORMATS_EDITOR_H
#define XR_FORMATS_EDITOR_H

#include "formats/format.h"

#define XR_CLASSES                                                                                 \
    "group,glow,scene_object,light,shape,sound_src,spawn,way,sector,portal,sound_env,ps,detail_"   \
    "object,ai_map,wallmark,fog_volume"

enum { XR_GROUP_CLASS };

/* The layouts of a list of objects, which returns their number, and of one object of some class. */
uint32_t xr_editor_objects(xr_io *io);
void xr_editor_object_body(xr_io *io, int64_t class_id);

/* Who last changed the objects of a class, and when. */
void xr_editor_modification(xr_io *io);
// clang-format off
#define XR_MODIFICATION_CHUNK {0x7777, "modifier", xr_editor_modification, XR_NO_BRANCH}
// clang-format on

/* The layouts of the three classes that have no objects. */
void xr_editor_grass(xr_io *io);
void xr_editor_ai_map(xr_io *io);
void xr_editor_wallmarks(xr_io *io);
/* These check that slots and colours name grass models that exist, and that each link of an AI node
 * leads to another. The branch may be NULL. */
void xr_check_editor_grass(xr_checker *checker, const xr_node *grass);
void xr_check_ai_map(xr_checker *checker, const xr_node *ai_map);

/* Whether a node is the branch of a placed object, in a binary or a text scene. That includes the
 * members of a group, whose `position`, `rotation` and `scale` are in world space too. */
bool xr_is_editor_object(const xr_node *node);

#endif
