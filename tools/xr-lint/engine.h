/* The limits of the engine and the SDK. A buffer's size includes the NUL that ends its text. */
#ifndef XR_LINT_ENGINE_H
#define XR_LINT_ENGINE_H

enum {
    NAME_BUFFER = 256,          /* a shader, a list of textures, a bone or a LOD model */
    TEXTURE_BUFFER = 128,       /* one texture of such a list */
    MOTION_NAME_BUFFER = 128,   /* a motion, partition or bone in compiled motions */
    PATH_BUFFER = 520,          /* motion references, and the name in an #include */
    INCLUDE_BUFFER_IN_SOC = 64, /* the name in an #include */
    LINE_BUFFER = 4095,         /* a line of LTX text, or a quoted value of several */
    SHADER_ENTRY_BUFFER = 512,  /* a level's shader with its textures */
    TRACK_NAME_BUFFER = 64,     /* a bone in source motions */
    SURFACE_BUFFER = 128,       /* a surface of an .object */
    REFERENCE_BUFFER = 1024,    /* a library object in a scene */
};

enum {
    MOST_BONES = 64,
    MOST_PARTITIONS = 4,
    MOST_MOTIONS = 16382,
    MOST_REFS_IN_A_STRING = 47,
    MOST_REFS_IN_SOC = 3,
    MOST_WEIGHTS = 4,
    MOST_WEIGHTS_IN_SOC = 2,
    MOST_VERTICES = 65536, /* that 16-bit indices reach */
    MOST_PORTAL_POINTS = 6,
    MOST_GRASS_MODELS = 64,
    MOST_GRASS_VERTICES = MOST_VERTICES / 61, /* 61 copies of a model are drawn at once */
    LEAST_COLLISION_FACES = 2,
};

/* The greatest values, either way from 0. The first three are packed into 16 bits for drawing. */
enum {
    SKINNED_REACH = 12, /* metres */
    SKINNED_UV_REACH = 16,
    GRASS_UV_REACH = 2,
    NORMAL_REACH = 2,     /* it should be 1, but real files are not that exact */
    BONE_REACH = 1000,    /* metres; a debug build stops at a skeleton of this radius */
    WORLD_REACH = 100000, /* metres; here a float no longer tells centimetres apart */
};

#endif
