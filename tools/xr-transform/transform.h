/* xr-transform scales, mirrors, turns and moves models and their motions. change.c folds all the
 * options into one change, which is then made in two steps.
 *
 * The first step, in resize.c, scales and mirrors. It does the same to the model's space and to the
 * space of each bone, so it needs to know only what kind of value a record holds. mirror.c adds
 * what a mirror does to triangles and joints. The second step, in place.c, turns and moves. It
 * changes only what is in the model's space: the vertices, the bounds and the root bone.
 *
 * keys.c and curves.c change compiled and source motions, roots.c finds the root bone for a file
 * of motions, and advice.c says what could not follow. */
#ifndef XR_TRANSFORM_TRANSFORM_H
#define XR_TRANSFORM_TRANSFORM_H

#include "cli/changed_records.h"
#include "convert/input_survey.h"
#include "model/read.h"
#include "model/skin.h"

/* Each coordinate of a result is its row's sum of the three coordinates given, plus its offset. */
typedef struct {
    double rows[3][3], offset[3];
} affine;

typedef struct {
    double scale, signs[3]; /* the first step; the sign of a mirrored axis is -1 */
    affine place;           /* the second step */
    xr_quat turn;           /* the rotation of `place` */
} change;

/* For each model, the names of its bones. Each has the value 1, or 2 if the bone is a root. */
typedef struct {
    xr_names *items;
    size_t count;
} skeletons;

typedef struct {
    xr_editor editor;
    xr_tool *tool;
    change change;
    const char *as_typed; /* the options that make the change, for the commands in messages */
    const char *skeleton; /* the value of --skeleton */
    xr_input_survey inputs;
    skeletons models;
} settings;

/* The state of changing one file. */
typedef struct {
    xr_job *job;
    const settings *chosen;
    const change *change;
    xr_file *file;
    xr_nodes parts; /* the root of the file, and each mesh or LOD model in it */
    xr_warnings warnings;
    bool has_edge_flags;  /* in an .object, as read.h describes them */
    bool has_16_bit_keys; /* so the game that it is meant for reads those */
    double key_error;     /* the farthest that rounding has moved a key, in metres */
} edit;

/* change.c */
extern const change no_change;
/* Adds --scale, --rotate, --move or --mirror to the `settings`, after those given before it. */
void take_step(void *context, const char *name, const char *value);
bool turns(const change *whole);
bool turns_or_moves(const change *whole);
/* Whether the y axis stays as it is, and if so by what angle the rest turns about it. */
bool turns_about_y(const change *whole, double *angle);
/* Whether each axis ends up along an axis. */
bool keeps_axes(const change *whole);
bool is_mirror_image(const change *whole);
/* Returns -1 if the mirrors reverse a rotation about the axis, or else 1. */
double turn_sign(const change *whole, size_t axis);
/* These two return the first step as it acts on a point and on a direction. */
affine resizing(const change *whole);
affine mirroring(const change *whole);
affine without_offset(affine map);

/* values.c */
/* Gives a record a copy of its rows, which may be changed. */
uint8_t *own_rows(edit *state, xr_node *record);
/* Stores a float, unless it equals the old one or is not finite, so that zeros keep their sign and
 * junk stays as it is. */
void store_float(uint8_t *at, double value);
/* Stores a number in a column of any type. An integer is rounded and kept in range. */
void store_number(const xr_column *column, uint8_t *row, double value);
/* Each of these changes all rows of a record, which may be NULL. The first multiplies `count`
 * columns from `first` on, and the second maps three. */
void multiply_columns(edit *state, xr_node *record, size_t first, const double *factors,
                      size_t count);
void map_columns(edit *state, xr_node *record, size_t first, const affine *map);
void swap_bytes(uint8_t *a, uint8_t *b, size_t size);
/* Maps the positions of a table of vertices, and their normals and tangents. */
void map_vertices(edit *state, xr_node *table, const affine *points, const affine *directions);
/* Maps `box_min` and `box_max`. The map must keep the axes. */
void map_box(edit *state, xr_node *holder, const affine *map);

/* resize.c. This changes everything below `branch`. */
void resize(edit *state, xr_node *branch);

/* place.c. These two leave the parts below the given one alone, and the first changes only vertices
 * and normals. */
void place_mesh(edit *state, xr_node *mesh);
void place(edit *state, xr_node *part);
/* Returns the table of vertices of a compiled mesh, or NULL unless bones move them. */
const xr_node *skinned_vertices(const xr_node *mesh);
/* Version 3 stores a skinned vertex in the space of its bone. */
bool is_in_bone_space(const xr_node *mesh);

/* mirror.c */
void reverse_triangles(edit *state, xr_node *mesh);
void resize_joint(edit *state, xr_node *bone);

/* keys.c and curves.c. A track of an .anm is the motion itself. */
void place_keys(edit *state, xr_node *track);
void resize_curves(edit *state, xr_node *motion, xr_node *records);
void place_curves(edit *state, xr_node *motion, xr_node *records, bool is_root);

/* roots.c */
/* Surveys the inputs, and lists the bones of --skeleton or else of the models among them. */
bool load_skeletons(settings *chosen, xr_error *error);
/* Turns and moves the root's track in each motion of a model, or of a file of motions. */
void place_motions(edit *state, xr_node *holder);

/* advice.c */
/* Returns a space and the word, in quotes if the shell needs them. */
const char *as_argument(xr_arena *arena, const char *word);
size_t count_far_vertices(const edit *state);
/* `were_far` is that count from before the change. */
void advise(edit *state, size_t were_far);

#endif
