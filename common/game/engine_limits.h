/* The limits of the engine and the SDK. A buffer's size includes the NUL that ends its text. */
#ifndef XR_GAME_ENGINE_LIMITS_H
#define XR_GAME_ENGINE_LIMITS_H

#include <math.h>
#include <stdbool.h>

enum {
    XR_NAME_BUFFER = 256,          /* a shader, a list of textures, a bone or a LOD model */
    XR_TEXTURE_BUFFER = 128,       /* one texture of such a list */
    XR_MOTION_NAME_BUFFER = 128,   /* a motion, partition or bone in compiled motions */
    XR_PATH_BUFFER = 520,          /* motion references, and the name in an #include */
    XR_INCLUDE_BUFFER_IN_SOC = 64, /* the name in an #include */
    XR_LINE_BUFFER = 4095,         /* a line of LTX text, or a quoted value of several */
    XR_SHADER_ENTRY_BUFFER = 512,  /* a level's shader with its textures */
    XR_TRACK_NAME_BUFFER = 64,     /* a bone in source motions */
    XR_SURFACE_BUFFER = 128,       /* a surface of an .object */
    XR_REFERENCE_BUFFER = 1024,    /* a library object in a scene */
};

enum {
    XR_MOST_BONES = 64,
    XR_MOST_PARTITIONS = 4,
    XR_MOST_MOTIONS = 16382,
    XR_MOST_REFS_IN_A_STRING = 47,
    XR_MOST_REFS_IN_SOC = 3,
    XR_MOST_WEIGHTS = 4,
    XR_MOST_WEIGHTS_IN_SOC = 2,
    XR_MOST_VERTICES = 65536, /* that 16-bit indices reach */
    XR_MOST_PORTAL_POINTS = 6,
    XR_MOST_GRASS_MODELS = 64,
    XR_MOST_GRASS_VERTICES = XR_MOST_VERTICES / 61, /* 61 copies of a model are drawn at once */
    XR_LEAST_COLLISION_FACES = 2,
};

/* The greatest values, either way from 0. The first three are packed into 16 bits for drawing. */
enum {
    XR_SKINNED_REACH = 12, /* metres */
    XR_SKINNED_UV_REACH = 16,
    XR_GRASS_UV_REACH = 2,
    XR_NORMAL_REACH = 2,     /* it should be 1, but real files are not that exact */
    XR_BONE_REACH = 1000,    /* metres; a debug build stops at a skeleton of this radius */
    XR_WORLD_REACH = 100000, /* metres; here a float no longer tells centimetres apart */
};

/* Whether a float is beyond `most` either way, or is not a number. */
static inline bool xr_is_beyond(float value, float most)
{
    return !(fabsf(value) <= most);
}

#endif
