/* These functions put an input file on the stage. xray.c does so for X-Ray files, with the help of
 * materials.c and markers.c; abtim.c does so for AbTim scenes. */
#ifndef XR_RENDER_SUBJECT_H
#define XR_RENDER_SUBJECT_H

#include "convert/load.h"
#include "stage.h"

typedef struct {
    xr_load_options sources;
    xr_strings poses; /* of an AbTim scene */
    double frame;
    bool has_frame, no_textures, with_skeleton;
    size_t pixels; /* of the picture; textures are kept no finer than it needs */
} staging;

bool stage_xray(xr_job *job, staging *how, xr_file *file, stage *set);
bool stage_abtim(xr_job *job, const staging *how, const xr_file *file, stage *set);

/* One frame of a motion. */
typedef struct {
    const xr_motion *motion; /* NULL for the bind pose */
    double frame;            /* counted from the motion's first frame */
} moment;

void choose_materials(xr_job *job, staging *how, const xr_file *file, stage *set);
/* baked.c. Gives the pieces of a level their baked light, and loads its light maps. */
void use_baked_light(xr_job *job, staging *how, const xr_model *model, stage *set);

/* These add lines and dots for things that have no surface. */
void mark_skeleton(stage *set, const xr_model *model);
void mark_faults(stage *set, const xr_model *model);
void mark_places(stage *set, const xr_model *model);
void mark_camera_path(stage *set, moment when);
/* Adds a grid under everything that is on the stage. */
void mark_floor(stage *set);

#endif
