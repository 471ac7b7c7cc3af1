/* What the X-Ray engine and its editors (the SDK) can load, and what breaks when a file goes past
 * that. The compilers keep within these limits, and xr-lint reports the files that do not.
 *
 * Limits that all games share are constants. Those that differ are fields of an xr_game. Code asks
 * for the field that it depends on, as in `game->most_weights`, and never which game it has. */
#ifndef XR_GAME_ENGINE_LIMITS_H
#define XR_GAME_ENGINE_LIMITS_H

#include "config/dialect.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* One game as it was first released, or an engine that mods run on. To add one, add a row to the
 * table in engine_limits.c and its name to XR_GAME_NAMES. */
typedef struct {
    const char *name;  /* as --game spells it: "soc" */
    const char *title; /* "Shadow of Chernobyl" */

    /* How many bones may move one vertex. The game aborts on a mesh that has more. */
    size_t most_weights;
    /* The number that tells how many weights a mesh's vertices have is called its tag, and has a
     * long and a short form. A game that does not read the short form aborts on it. */
    bool reads_short_vertex_tags;
    /* Whether a model names the file of its LOD model, the simpler one that is drawn from afar.
     * If not, the game expects the whole LOD model in that chunk. Each fails on the other form. */
    bool has_lod_refs;
    /* The debug build of the game stops at a skeleton with more bones than this. */
    size_t most_bones_in_debug_build;

    /* Motion references name the .omf files that hold a model's motions. Every game reads them as
     * one string with commas (the chunk `motion_refs_soc`), and aborts if that has more names than
     * this. */
    size_t most_refs_in_string;
    /* Whether the game also reads them as a list of any length (the chunk `motion_refs`). If not,
     * it finds no motions for such a model, and aborts. */
    bool reads_motion_ref_list;

    /* The version of compiled motions that is written for the game. */
    int motions_version;
    /* Whether the game also loads older versions. If not, it aborts on any other than its own. */
    bool reads_older_motions;
    /* Whether translation keys may have 16 bits. If not, the game misreads them as 8-bit keys. */
    bool has_16_bit_keys;
    /* Whether a motion may have marks, the named spans of time that trigger footsteps and such. */
    bool has_motion_marks;

    /* How the game reads configs and userdata. */
    const xr_dialect *dialect;

    /* Whether the game has renderers for DirectX 10 and 11, besides those for DirectX 9. Only they
     * load BC4 to BC7 and DX10 headers, and only they need whole 4x4 blocks of compressed pixels.
     */
    bool has_directx_10;
    /* The longest side of a texture that all renderers take on a modern card. DirectX 9 scales a
     * larger texture down, and DirectX 10 and 11 do not take it. */
    size_t longest_texture_side;
    /* Whether a .thm may have the bump mode `parallax`. If not, such a texture gets no bump map. */
    bool has_parallax_mode;
    /* Whether the game tests the format in a .thm where it means the type, and so skips the
     * settings of every texture that is not DXT1, DXT5 or ARGB4444. */
    bool picks_thm_by_format;

    /* Whether the game aborts when it cannot find a texture or shader. If not, it uses a stub. */
    bool aborts_without_texture_or_shader;
    /* Whether it aborts when it cannot find a sound. If not, it plays silence. */
    bool aborts_without_sound;
    /* Whether it aborts when an item asks for a motion that the model of the hands lacks. If not,
     * it plays another. */
    bool aborts_without_hands_motion;
    /* Whether the header of an archive says where its files are mounted. Such a game stops on an
     * archive without a header; the others ignore it, and go by the name of the archive. */
    bool reads_archive_header;

    /* Whether the game plays sounds of any sample rate, and if not, whether it aborts on one that
     * is not XR_SAMPLE_RATE or just leaves it silent. */
    bool plays_any_sample_rate, aborts_on_sample_rate;
    /* Whether it aborts on a sound whose greatest distance is below 0.1, or leaves it silent. */
    bool aborts_on_sound_distance;
    /* How many sounds each list of a pair of game materials may have. The game aborts on more. */
    size_t most_pair_sounds;
    /* Whether the game reads the particle action `target_color` with its two times, and without. */
    bool reads_color_times, reads_plain_colors;

    /* Whether the SDK takes the smoothing number of a face as a flag for each hard edge. If not, it
     * is a smoothing group. The wrong meaning gives wrong normals. */
    bool smooths_by_edge_flags;
    /* Whether the level editor saves scenes as LTX text. If not, it saves binary chunks. */
    bool has_text_scenes;
    /* The version that the level editor gives to an object in a scene. */
    int scene_object_version;
    /* Whether the level editor loads a group of objects that was saved while it was open. */
    bool loads_open_groups;
} xr_game;

/* The values of --game, in the form that an option table takes. */
#define XR_GAME_NAMES "soc|cs|cop|openxray|anomaly"

/* Returns the game of this name, or NULL if there is none. A NULL name gives the default, cop. */
const xr_game *xr_game_named(const char *name);

/* The engine copies names into buffers of these sizes. A name that does not fit, with the NUL that
 * ends it, overruns the buffer, which crashes the game or the SDK. */
enum {
    XR_NAME_BUFFER = 256,         /* a shader, a list of textures, a bone or a LOD model */
    XR_TEXTURE_BUFFER = 128,      /* one texture of such a list */
    XR_MOTION_NAME_BUFFER = 128,  /* a motion, bone part or bone in compiled motions */
    XR_PATH_BUFFER = 520,         /* one motion reference, or a whole string of them */
    XR_SHADER_ENTRY_BUFFER = 512, /* a level's shader together with its textures */
    XR_TRACK_NAME_BUFFER = 64,    /* a bone in source motions (.skl, .skls) */
    XR_SURFACE_BUFFER = 128,      /* a surface of an .object */
    XR_REFERENCE_BUFFER = 1024,   /* a library object in a scene */
};

enum {
    /* A skeleton has one bit for each bone that says whether it is visible. More bones share bits,
     * so that hiding one hides another. */
    XR_MOST_BONES = 64,
    /* Bone parts (partitions) are the groups of bones that can play different motions at once. More
     * overrun the engine's array. */
    XR_MOST_PARTITIONS = 4,
    /* The motions of one file are numbered with 14 bits, so later ones cannot be played. */
    XR_MOST_MOTIONS = 16382,
    /* The engine clamps the speed, power, accrue and falloff of a motion to 0 up to this. */
    XR_MOST_MOTION_RATE = 100,
    /* The indices of a mesh have 16 bits, so no triangle can use a later vertex. */
    XR_MOST_VERTICES = 65536,
    /* The SDK refuses to export a surface with bones that has more vertices. */
    XR_MOST_SURFACE_VERTICES = 65535,
    /* The triangles of a mesh with bones are numbered with 16 bits for finding where a shot has
     * hit, so hits and decals miss the later ones. */
    XR_MOST_SKINNED_TRIANGLES = 65535,
    /* A portal is stored with room for this many corners; the engine reads more from beyond it. */
    XR_MOST_PORTAL_POINTS = 6,
    /* A grass slot names its models with 6 bits, and more models overrun the engine's array. */
    XR_MOST_GRASS_MODELS = 64,
    /* 61 copies of a grass model are drawn as one mesh, and a larger model is drawn garbled. */
    XR_MOST_GRASS_VERTICES = XR_MOST_VERTICES / 61,
    /* The game aborts on a pair of game materials with more particle effects, or more wallmarks. */
    XR_MOST_PAIR_EFFECTS = 4,
    /* The only number of samples a second that the released games take in a sound. */
    XR_SAMPLE_RATE = 44100,
    /* The engine aborts when it builds a collision tree from fewer faces. */
    XR_LEAST_COLLISION_FACES = 2,
};

/* The greatest values, either way from 0. The first three are packed into 16 bits for drawing, so
 * greater ones are clamped, which distorts the mesh or its texture. */
enum {
    XR_SKINNED_REACH = 12, /* a vertex of a mesh with bones, in metres */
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
