/* What the compilers share. They turn the neutral model and motions into the records of the files
 * that the game loads: .ogf, .dm and .omf. */
#ifndef XR_MODEL_COMPILE_H
#define XR_MODEL_COMPILE_H

#include "game/engine_limits.h"
#include "model/motion.h"

/* Fails if `name` does not fit in an engine buffer of `size` bytes. `what` is for the message, and
 * says what has the name: "bone", "texture". */
bool xr_check_name_length(xr_arena *arena, const char *what, const char *name, size_t size,
                          xr_error *error);
/* Checks the vertices, texture and shader of a mesh for an .ogf or a .dm. */
bool xr_check_mesh(xr_arena *arena, const xr_mesh *mesh, xr_warnings *warnings, xr_error *error);
/* Fails if one file cannot hold that many motions. */
bool xr_check_motion_count(size_t count, xr_error *error);

/* Some of the games' shaders are meant only for the geometry of levels. A compiler gives a model
 * another in their place. */
typedef struct {
    const char *glob, *for_models; /* a pattern for the level's shader, and its replacement */
    bool needs_light_map;          /* if so, the static renderer aborts on it outside a level */
} xr_level_shader;

/* Returns NULL if the shader is not one that is meant for levels. */
const xr_level_shader *xr_find_level_shader(const char *name);

/* How many bits the keys for positions get. */
typedef enum {
    XR_8_BITS,
    XR_16_BITS_IF_FAR,     /* 16 if the bone travels over 3 m, as in the SDK */
    XR_16_BITS_IF_INEXACT, /* 16 also if 8 would not reproduce the poses */
    XR_16_BITS,
} xr_key_bits;

/* Fills the branch `track` with keys for the poses of one bone. There must be at least one pose,
 * and all must be finite. Returns the greatest error that rounding causes in a position on any one
 * axis, in metres. */
float xr_compile_track(xr_tree *tree, xr_node *track, const xr_pose *poses, size_t count,
                       xr_key_bits bits);

/* Copies settings from a motion's `records`, which may be NULL, to the `item` of a compiled motion:
 * `speed`, `power`, the rates of blending in and out (`accrue` and `falloff`), and the marks, which
 * are named lists of time intervals that trigger footsteps and the like. */
void xr_compile_settings(xr_tree *tree, xr_node *item, const xr_node *records, const xr_game *game,
                         xr_warnings *warnings);

/* Returns the first of a mark's intervals that runs backwards or starts before the previous one, or
 * their count if all are in order. The engine can miss intervals that are out of order. */
size_t xr_first_unordered_interval(const xr_node *intervals);

/* What the motions are compiled for. */
typedef struct {
    const xr_model *skeleton;
    /* The root of the skeleton's file, or NULL. It gives the partitions and any `transform`. */
    const xr_node *like;
    const xr_node *partitions; /* the root of another file to take the partitions from, or NULL */
    const xr_game *game;
    bool high_quality;    /* use 16-bit keys throughout, if the game has them */
    bool lacks_bind_pose; /* only the bones' names are known, so each needs a track */
} xr_motion_target;

/* Makes the root bone carry the travel of a root_mover motion, unless it does so already. `poses`
 * has the `count` frames of the first bone, then those of the next. `order` is the SDK's order of
 * the bones. */
void xr_move_root(xr_arena *scratch, const xr_motion_target *target, const uint32_t *order,
                  xr_pose *poses, size_t count, xr_warnings *warnings);

/* Adds `params`, `partitions` and `motions` to the tree's root. The motions may be source or
 * compiled ones. Each bone gets a track, in the skeleton's order, with a key for every frame. */
bool xr_compile_motions(xr_tree *tree, const xr_motion *motions, size_t count,
                        const xr_motion_target *target, xr_warnings *warnings, xr_error *error);

#endif
