/* Turns the nodes of a glTF into the objects of a level editor scene, and writes those as the
 * records of a .part, a .group or a selection. main.c finds the objects, and scene.c writes
 * them. */
#ifndef XR_GLTF2PART_PART_H
#define XR_GLTF2PART_PART_H

#include "exchange/gltf_read.h"
#include "game/engine_limits.h"

/* Objects of earlier versions have a file time, and their groups have flags. */
enum { UNDATED_VERSION = 18 };

#define SCENE_OBJECT "scene_object"

typedef struct object object;
struct object {
    const xr_gltf_node *node;
    const char *name, *class_name;
    const char *reference; /* the library object that a scene object places */
    xr_node *records;      /* the records that it was exported with, or NULL */
    const char *path;      /* the record path of those */
    const char *list;      /* the branch of its owner that it lies in; NULL without an owner */
    object *members, *next;
};

typedef struct {
    xr_gltf *gltf;
    xr_tree tree;
    object *objects; /* those without an owner */
    object *group;   /* if a .group file was exported, the group itself; else NULL */
    int64_t version; /* of the first recorded scene object or group; else 0 */

    const xr_node *like; /* the records of the file that was exported, or NULL */
    const xr_format *format;
    const char *name;
    const xr_node *guid;
    const xr_game *game; /* whose editor the objects are written for */
    bool is_text;
    bool restores; /* the exported records suit the form that is written, so they are reused */
} scene;

/* Chooses the format, the game, and text or chunks. `game` is NULL to keep the exported file's. */
void choose_form(scene *state, const char *game);
/* Returns the records of the whole file, or NULL after an error. */
xr_node *write_scene(scene *state);

#endif
