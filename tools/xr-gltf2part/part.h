/* From the nodes of a glTF to the objects of an editor scene. */
#ifndef XR_GLTF2PART_PART_H
#define XR_GLTF2PART_PART_H

#include "exchange/gltf.h"

#define SCENE_OBJECT "scene_object"

typedef struct object object;
struct object {
    const xr_gltf_node *node;
    const char *name, *class_name;
    const char *reference; /* of a scene object */
    xr_node *records;      /* that it was exported with, or NULL */
    const char *list;      /* the branch of its owner that it lies in; NULL without an owner */
    object *members, *next;
};

typedef struct {
    xr_gltf *gltf;
    xr_tree tree;
    object *objects; /* those without an owner */
    object *group;   /* the one that a .group file itself is, or NULL */
    int64_t version; /* of the first recorded scene object or group; else 0 */

    const xr_node *like; /* the records of the file that was exported, or NULL */
    const char *format, *name;
    const xr_node *guid;
    bool for_soc, is_text;
    bool restores; /* the records are in the form that is being written */
} scene;

bool find_objects(scene *state);
/* `game` is NULL for that of the exported file. */
void choose_form(scene *state, const char *game);
/* NULL after an error. */
xr_node *write_scene(scene *state);

typedef struct {
    const char *key, *words;
} setting;

/* They end with a NULL key. */
void add_settings(scene *state, xr_node *branch, const setting *settings);
/* Adds a branch for objects, where the editor has its chunk. */
xr_node *add_list(scene *state, xr_node *item, const char *label);
/* Adds an object and its members to a list. */
void add_object(scene *state, xr_node *list, const object *thing);
/* Fills `item` with its records alone, at the node's place and with its name. */
void restore_object(scene *state, xr_node *item, const object *thing);

#endif
