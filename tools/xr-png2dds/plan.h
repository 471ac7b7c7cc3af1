/* xr-png2dds works out a plan for each picture, and then builds the texture from that. The options
 * decide first, then the texture of --like, then a .thm file beside the picture, and last the
 * picture itself. */
#ifndef XR_PNG2DDS_PLAN_H
#define XR_PNG2DDS_PLAN_H

#include "base/path.h"
#include "convert/texture_settings.h"
#include "convert/texture_tools.h"

typedef struct {
    const char *to, *like;
    bool no_mips, cutout, cube, sky, thm;
    xr_size_options size;
    xr_strings other_faces; /* if a cube map is given as six pictures, all but the first */
} options;

typedef struct {
    xr_job *job;
    const options *asked;
    const char *path; /* of the result */

    bool has_target; /* without one, the picture's alpha chooses between DXT1 and DXT5 */
    xr_target target;
    bool has_mips;
    xr_texture_type type;
    xr_build_options build;
    xr_tree source_thm; /* the .thm beside the picture; its root is NULL if there is none */

    xr_image faces[XR_CUBE_FACES];
    uint32_t face_count;
    bool has_alpha;

    struct {
        xr_new_file *items;
        size_t count;
    } results; /* they are written together, at the end */
} plan;

static inline void add_result(plan *texture, const char *path, xr_bytes bytes)
{
    XR_APPEND(texture->job->arena, texture->results, (xr_new_file){path, bytes});
}

/* Finds the file that has this ending in place of the extension of `path`. */
static inline const char *find_beside(xr_arena *arena, const char *path, const char *ending,
                                      const char *extensions)
{
    return xr_find_with_ending(arena, xr_with_extension(arena, path, ""), ending, extensions);
}

/* cube.c. Replaces the one picture in `faces` with the six faces that it holds or that follow it.
 */
bool make_cube(plan *texture);
/* Turns an ordinary cube map into one for the game's sky, which shows only what is above the
 * horizon. */
void remap_for_sky(plan *texture);

/* thm.c. Takes the settings of a .thm beside the picture, if there is one. */
bool read_source_thm(plan *texture);
/* Builds the bump map for a picture whose .thm says that it is a height map, as the SDK does. */
bool add_bump_map(plan *texture, xr_dds *dds);
/* Makes the .thm that goes beside the texture. */
bool add_thm(plan *texture, const xr_dds *dds);

/* like.c. The texture that --like names. */
typedef struct {
    const char *head; /* the path of the file with its header */
    xr_dds dds;
    xr_dds alpha; /* CryEngine's attached alpha texture; its width is 0 if there is none */
    bool is_split;
    bool has_new_layout; /* its head is x.dds, and not x.dds.0 */
} old_texture;

bool read_old_texture(plan *texture, old_texture *old);
/* Builds a texture with the old one's header and layout. `dds` is set to describe it. */
bool add_texture_like(plan *texture, const old_texture *old, xr_dds *dds);

#endif
