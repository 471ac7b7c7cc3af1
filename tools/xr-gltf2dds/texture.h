/* The making of one texture from a material, with its bump map and .thm. The declarations are
 * grouped by file, and a file calls only those that come before it. A function that fails leaves
 * its error in the job. */
#ifndef XR_GLTF2DDS_TEXTURE_H
#define XR_GLTF2DDS_TEXTURE_H

#include "cli/gamedata.h"
#include "convert/spelling.h"
#include "convert/texture_settings.h"
#include "convert/texture_tools.h"
#include "exchange/material.h"

/* The side of one compressed block, and so of a texture of one colour. */
enum { SMALLEST_SIDE = 4 };

/* The options, and what the inputs of a run share. */
typedef struct {
    const char *game, *like;
    xr_strings picture_folders;
    bool is_directx;
    xr_size_options size;
    xr_gamedata gamedata;

    xr_folder_cache cache;
    xr_names made_names; /* maps a texture's name to a place in `made` plus 1 */
    struct {
        struct made_texture *items;
        size_t count;
    } made;
} settings;

typedef struct {
    xr_job *job;
    settings *run;
    xr_arena *arena;      /* emptied after each texture */
    xr_material material; /* with its own copies of the picture files */
    const char *name;     /* of the texture, as the game spells it */
    const char *shown;    /* that name for messages */
    size_t threads;

    xr_picture pictures[XR_MAP_KINDS]; /* a width of 0 stands for none */
} texture;

/* pictures.c finds the files of the material's maps and reads them, and then decodes them. */
bool read_pictures(texture *item);
bool decode_pictures(texture *item);
/* Chooses the size of a texture that is made of the maps from `first` to `last`, and brings them to
 * it. Returns an image of that size. `what` is for the message about that. */
xr_image fit_pictures(texture *item, xr_map_kind first, xr_map_kind last, const char *what);
/* Returns the value of a map at a pixel, from 0 to 1 and without its factor; 1 if it is absent. */
float value_at(const texture *item, xr_map_kind kind, size_t pixel);

/* old_files.c returns the path under -C of an asset in `textures`. */
const char *path_of(const texture *item, const char *name, const char *ending);
/* Reads that file, or else the one in the game of -G. `path` is NULL if there is neither. */
typedef struct {
    const char *path;
    xr_bytes bytes;
    bool is_in_game;
} old_file;
bool read_old_file(const texture *item, const char *name, const char *ending, old_file *old);
/* Returns an image of width 0 if there is no file, or it is no texture that xr can decode. */
xr_image decode_old_file(const texture *item, old_file old);

/* colour.c tells whether the material shows this image exactly as it is. */
bool shows_unchanged(const texture *item, const xr_image *old);
/* Returns the DDS file, and describes it in `dds` and `thm`. */
xr_bytes build_colour(texture *item, xr_dds *dds, xr_texture_settings *thm);

/* shine.c tells whether the material has a picture for a bump map, or at least shines more than a
 * surface without one. */
bool has_bump_picture(const texture *item);
bool is_shiny(const texture *item);
/* Returns the pair of files. They are empty if the bump map `old_name` is the same already.
 * `is_foreign` tells that the texture was made by other means than this tool. */
xr_bump_pair build_bump(texture *item, const char *old_name, bool is_foreign);
/* Returns the .thm's number for the kind of highlight. */
float highlight_of(const texture *item);

/* write.c writes those files of the texture that are new or have changed. `has_bump` tells whether
 * it has made a bump map. */
bool write_texture(texture *item, bool may_have_bump, bool *has_bump);

#endif
