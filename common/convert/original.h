/* Reads the original file that --like names, and matches the names in a glTF to those in it.
 * Blender cuts a name at 63 bytes of UTF-8, and tells items of the same name apart by `.001`,
 * `.002` and so on, in the order it meets them. */
#ifndef XR_CONVERT_ORIGINAL_H
#define XR_CONVERT_ORIGINAL_H

#include "convert/import.h"

enum { XR_NOT_FOUND = -1 };

/* A xr_name_index finds a bone, material or motion of the original by the name that Blender gives
 * it. */
typedef struct {
    xr_names items;  /* maps both of an item's names to its number plus 1 */
    xr_names counts; /* how many items had each name */
} xr_name_index;

xr_name_index xr_start_name_index(xr_arena *arena);
/* Adds an item to the index, and returns the name that Blender gives it. */
const char *xr_index_name(xr_name_index *index, const char *name, size_t item);
int32_t xr_find_exact_name(const xr_name_index *index, const char *name);
/* Also accepts the name with a suffix such as `.001`, which Blender adds to a name in use. */
int32_t xr_find_numbered_name(const xr_name_index *index, const char *name);

typedef struct {
    xr_file file;
    xr_model model;
    xr_name_index bones, materials;
    struct {
        const xr_node **items;
        size_t count;
    } surfaces; /* the records of each different material */
    /* The next two map to a place in `surfaces` plus 1. */
    xr_names descriptions; /* by name and shader */
    xr_names textures;     /* by a texture's name without its folders */
    xr_names doubtful;     /* the textures that go with several shaders */
    xr_name_index seen;    /* the glTF's materials so far */
    xr_warnings *warnings;
} xr_original;

bool xr_load_original(xr_job *job, const char *path, xr_warnings *warnings, xr_original *like);
/* This is the `find_surface` of xr_gltf_choices. Its context is an xr_original. */
const xr_node *xr_find_original_surface(void *context, const char *material, const char *picture,
                                        const xr_node *recorded);

#endif
