#include "base_thm.h"
#include "names.h"

#include "base/path.h"
#include "convert/texture_settings.h"
#include "convert/texture_tools.h"
#include "formats/edit.h"
#include "game/asset_name.h"
#include "record/escape.h"
#include "texture/resample.h"

typedef struct {
    const char *stem;      /* the path of the base texture, without its extension */
    const char *thm, *dds; /* NULL if there is none */
    const char *bump;      /* the bump map's asset name, or NULL if the game cannot spell it */
    bool is_bump_guessed;  /* there is no `textures` folder for that name to start at */
} base_texture;

/* Returns the asset name for what follows a `textures` folder, or NULL if it leads out again. */
static const char *asset_name_of(xr_arena *arena, const char *path)
{
    const char *const name = xr_name_from_disk(arena, xr_with_extension(arena, path, ""));
    xr_asset_name tidy;
    return name && xr_tidy_name(name, &tidy) ? xr_copy(arena, tidy.text, strlen(tidy.text)) : NULL;
}

static base_texture base_of(xr_job *job, const char *bump_path)
{
    xr_arena *const arena = job->arena;
    const char *const stem =
        xr_copy(arena, bump_path, (size_t)(bump_mark_in(bump_path) - bump_path));
    base_texture base = {stem, xr_find_with_ending(arena, stem, "", ".thm"),
                         xr_find_with_ending(arena, stem, "", ".dds"), NULL, false};
    const char *inside = xr_after_textures_folder(bump_path);
    char folder[XR_PATH_SIZE];
    if ((!inside || strstr(inside, "../")) &&
        xr_os_real_path(xr_join_path(arena, xr_folder_of(arena, bump_path), "."), folder))
        inside = xr_after_textures_folder(xr_join_path(arena, folder, xr_base_name(bump_path)));
    base.is_bump_guessed = !inside;
    if (!inside)
        inside = job->tool->directory ? bump_path + strlen(job->tool->directory)
                                      : xr_base_name(bump_path);
    base.bump = asset_name_of(arena, inside + strspn(inside, "/"));
    return base;
}

static bool load_thm(xr_arena *arena, const char *path, xr_file *file, xr_error *error)
{
    if (!xr_load_path(arena, path, &(xr_formats){{&xr_thm_format}}, file, error))
        return false;
    const xr_node *const root = file->tree.root;
    return (xr_get_integer(root, "type") == XR_THM_OF_TEXTURE && xr_is_thm_of_surface(root)) ||
           xr_fail(error,
                   "%s is not the .thm of a surface's texture, so the game takes no bump map from "
                   "it; check its type and texture_type with xr-dump",
                   path);
}

/* Returns the name of the bump map that the game loads by this .thm, or "". */
static const char *bump_in_use(xr_arena *arena, const xr_node *root)
{
    const char *const name = xr_bump_of_thm(arena, root);
    return name ? name : "";
}

/* Where the folder is not known, the .thm knows better than the guess. */
static bool is_this_bump(const base_texture *base, const char *name)
{
    const size_t size = strlen(name), own = base->bump ? strlen(base->bump) : SIZE_MAX;
    if (base->is_bump_guessed && size > own && xr_fold((uint8_t)name[size - own - 1]) == '\\')
        name += size - own;
    return base->bump && xr_same_name(name, base->bump);
}

static xr_node *new_thm(xr_job *job, const base_texture *base)
{
    xr_bytes bytes;
    xr_dds dds;
    xr_image image;
    xr_error cause = {0};
    if (!xr_read_file(job->arena, base->dds, &bytes, &job->error))
        return NULL;
    if (!xr_dds_parse(bytes, &dds, &cause) ||
        !xr_dds_decode(&dds, 0, 0, job->arena, &image, &cause) ||
        (dds.faces > 1 && !xr_fail(&cause, "a cube or array cannot have a bump map"))) {
        xr_fail(&job->error, "%s: %s", base->dds, cause.text);
        return NULL;
    }
    const xr_texture_settings settings = {
        .dds = &dds, .has_alpha = !xr_is_opaque(&image), .bump = base->bump, .material = 1};
    return xr_thm_records(job->arena, &settings);
}

bool name_in_base_thm(xr_job *job, const char *bump_path, xr_new_file *thm)
{
    const base_texture base = base_of(job, bump_path);
    if (!base.thm && !base.dds)
        return xr_fail(&job->error,
                       "--thm needs the base texture %s.dds or its .thm; make that first, with "
                       "xr-png2dds",
                       base.stem);
    if (!base.bump)
        return xr_fail(&job->error,
                       "a .thm cannot name %s, which is too long or has a letter that "
                       "Windows-1251 lacks; rename it",
                       bump_path);
    xr_file file = {0};
    if (base.thm && !load_thm(job->arena, base.thm, &file, &job->error))
        return false;
    const char *const old = bump_in_use(job->arena, file.tree.root);
    if (is_this_bump(&base, old))
        return true;
    if (base.thm)
        xr_set_thm_bump(&file.tree, base.bump);
    const xr_node *const root = base.thm ? file.tree.root : new_thm(job, &base);
    xr_file packed;
    if (!root || !xr_pack_tree(root, job->arena, job->encoder, &packed, &job->error))
        return false;
    *thm = (xr_new_file){base.thm ? base.thm : xr_with_extension(job->arena, base.dds, ".thm"),
                         packed.bytes};
    const char *const shown = xr_escaped(job->arena, base.bump, XR_AS_ASSET);
    if (old[0])
        xr_say(job, "%s gets the bump map %s in place of %s", thm->path, shown,
               xr_escaped(job->arena, old, XR_AS_ASSET));
    if (base.is_bump_guessed)
        xr_say(job,
               "%s is in no folder named textures, so it names the bump map %s; the game looks "
               "for that in gamedata/textures",
               thm->path, shown);
    return true;
}

void hint_at_base_thm(xr_job *job, const char *bump_path)
{
    const base_texture base = base_of(job, bump_path);
    xr_file file;
    xr_error cause = {0};
    if (!base.thm && base.dds)
        xr_say(job, "%s has no .thm, so the game will not use this bump map; --thm makes one",
               base.dds);
    else if (base.thm && !load_thm(job->arena, base.thm, &file, &cause))
        xr_say(job, "%s", cause.text);
    else if (base.thm && !is_this_bump(&base, bump_in_use(job->arena, file.tree.root)))
        xr_say(job, "%s does not name this bump map, so the game will not use it; --thm names it",
               base.thm);
}
