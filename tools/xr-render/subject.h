/* Putting an input on the stage. */
#ifndef XR_RENDER_SUBJECT_H
#define XR_RENDER_SUBJECT_H

#include "convert/sources.h"
#include "stage.h"

typedef struct {
    xr_sources sources;
    xr_strings poses; /* of an AbTim scene */
    double frame;
    bool has_frame, no_textures, with_skeleton;
    size_t pixels; /* of the picture; textures are kept no finer than it needs */
} staging;

/* Any X-Ray file. */
bool stage_xray(xr_job *job, staging *how, xr_file *file, stage *set);
bool stage_abtim(xr_job *job, const staging *how, const xr_file *file, stage *set);

/* The steps of the first. */

typedef struct {
    const xr_motion *motion; /* NULL for the bind pose */
    double frame;            /* from its first */
} moment;

/* What -m and --frame ask for. */
bool choose_moment(xr_job *job, staging *how, const xr_file *file, moment *chosen);
/* Moves the bones and the vertices. */
bool pose_model(xr_job *job, xr_model *model, moment when);
/* Gives each piece its material. */
void dress_pieces(xr_job *job, staging *how, const xr_file *file, stage *set);

/* Lines and dots for what has no surface. */
void mark_skeleton(stage *set, const xr_model *model);
void mark_faults(stage *set, const xr_model *model);
void mark_places(stage *set, const xr_model *model);
void mark_camera_path(stage *set, moment when);
/* A grid under all that is on the stage. */
void mark_floor(stage *set);

#endif
