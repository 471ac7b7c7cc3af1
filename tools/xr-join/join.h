/* xr-join takes its first input as the result, and adds each further input to it: motions
 * (motions.c), the settings of bones (bones.c), meshes (meshes.h), a grass model (grass.c) or the
 * items of a library (library.h). */
#ifndef XR_JOIN_H
#define XR_JOIN_H

#include "library.h"

/* The result so far. It has an arena of its own, since it outlives the job of each input. */
typedef struct {
    const xr_game *game; /* NULL without --game */
    const char *anchor;  /* the bone of --at, or NULL */
    bool keep_params, replaces_first;
    xr_arena arena;
    xr_file result;          /* without a format until the first input */
    xr_nodes motions;        /* the result's first motion of each name */
    xr_names motion_numbers; /* from a name to its index in `motions` */
    int64_t version;         /* of its compiled motions; 0 until some are added */
    xr_nodes bones;          /* of the result, once a .bones file has needed them */
    xr_names bone_numbers;
    joined_library library;
    xr_buffer chunks;
    bool has_chunks, has_meshes, failed;
} joiner;

/* Each adds a decoded input to the result. */
bool join_source_motions(xr_job *job, const xr_file *file);
bool join_compiled_motions(xr_job *job, const xr_file *file);
bool join_bones(xr_job *job, const xr_file *file);
bool join_meshes(xr_job *job, const xr_file *file);
bool join_grass_model(xr_job *job, const xr_file *file);

/* A model whose vertices all have long tags is taken to be for SoC, which reads no others. */
bool is_model_for_soc(const xr_node *root);
/* Converts the compiled motions under `root` to version 3, the only one that Shadow of Chernobyl
 * reads, and warns of what that loses. It has no marks, and only 8-bit keys for positions. */
bool lower_to_version_3(xr_job *job, const xr_node *root);

#endif
