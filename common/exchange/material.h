/* A material of a glTF or OBJ, in terms that belong to neither format, and the rule that gives it
 * the name of its X-Ray texture. The importers put that name in the model and xr-gltf2dds writes
 * the texture under it, so the two always agree. */
#ifndef XR_EXCHANGE_MATERIAL_H
#define XR_EXCHANGE_MATERIAL_H

#include "exchange/import.h"

/* A picture file that is embedded in the input or named by it. Materials may share one. */
typedef struct {
    const char *label;   /* what messages call it */
    const char *path;    /* as the input spells it; NULL if it is embedded */
    xr_bytes bytes;      /* the readers fill this in only if it is embedded */
    const char *problem; /* NULL, or why an embedded picture has no bytes */
    const char *key;     /* a checksum of the bytes, once it has been needed */
} xr_picture_file;

typedef enum {
    XR_MAP_COLOUR,
    XR_MAP_OPACITY, /* takes the place of the colour's alpha */
    XR_MAP_OCCLUSION,
    XR_MAP_NORMALS,
    XR_MAP_BUMP, /* heights or normals, since an OBJ does not say which */
    XR_MAP_ROUGHNESS,
    XR_MAP_METAL,
    XR_MAP_KINDS
} xr_map_kind;

typedef struct {
    xr_picture_file *picture; /* NULL if the material has no such map */
    uint8_t channel;          /* of a map with one value a pixel: 0 for red, up to 3 for alpha */
    /* It multiplies the map, or stands for one that is absent. Of occlusion, normals and bump it is
     * the strength. The colour's is not used. */
    float factor;
} xr_material_map;

typedef struct xr_material xr_material;
struct xr_material {
    const char *name;             /* as the input spells it */
    const char *texture, *shader; /* in Windows-1251; the shader may be empty */
    bool is_texture_given;        /* its name is meant as it is, so it is never changed */
    bool is_undefined;            /* the input tells nothing about it but its name */
    bool is_from_game;            /* xr has exported it, so its alpha is what its shader wants */

    xr_material_map maps[XR_MAP_KINDS];
    float colour[3];     /* multiplies the colour map */
    bool is_colour_srgb; /* `colour` is as a picture would store it, and not in linear light */
    bool is_glossiness;  /* the roughness map and its factor give 1 minus the roughness */
    xr_transparency transparency;
    float cutoff;        /* the least opacity that passes the alpha test */
    xr_strings left_out; /* what else it has, in words for the user */

    const xr_material *owner; /* of those with this texture, the one to make the texture from */
};

typedef struct {
    xr_material **items;
    size_t count;
} xr_materials;

/* Whether this is a file named *.dds, and so most likely a texture of the game. It may be NULL. */
bool xr_is_dds(const xr_picture_file *picture);

/* Returns a white, opaque and dull material without maps. */
xr_material xr_plain_material(const char *name);
/* Returns the shader that obeys such alpha, or "" if any will do. */
const char *xr_shader_for(xr_transparency transparency, bool skeletal);
bool xr_is_tinted(const xr_material *material);
/* Whether the material only stands for a texture that exists, and says nothing of how it looks. */
bool xr_only_names_texture(const xr_material *material);

/* Texts that are equal for two materials if they need the same colours, the same alpha, and the
 * same in all else. `alpha` is empty for an opaque material, which any alpha suits. */
typedef struct {
    const char *colour, *alpha, *rest;
} xr_material_keys;

xr_material_keys xr_keys_of_material(xr_arena *arena, const xr_material *material);

/* Settles `texture` and `owner` for all materials that a model uses. A texture without a name gets
 * one, and of two that have one name but need other colours or alpha, one is renamed. */
void xr_name_textures(const xr_import *import, xr_materials materials);

#endif
