/* Decides which files of a texture to write, given those that are there already, and writes them.
 */
#include "texture.h"

#include "base/confined.h"
#include "base/output.h"
#include "cli/guard.h"
#include "formats/edit.h"
#include "texture/resample.h"

typedef struct {
    texture *item;
    old_file old;    /* the texture */
    xr_file old_thm; /* its root is NULL if there is none */
    bool is_kept;    /* the old texture is the picture, so it stays */
    xr_dds dds;
    xr_texture_settings thm;
    xr_new_file files[4];
    size_t count;
} plan;

static bool add_file(plan *work, const char *ending, xr_bytes bytes)
{
    const texture *const item = work->item;
    old_file old;
    if (!read_old_file(item, item->name, ending, &old))
        return false;
    if (old.path && xr_same_bytes(old.bytes, bytes))
        return true;
    const char *const path = path_of(item, item->name, ending);
    if (old.is_in_game)
        xr_say(item->job, "%s hides the game's %s from every model that uses it", path, old.path);
    work->files[work->count++] = (xr_new_file){path, bytes};
    return true;
}

static bool load_old_thm(plan *work)
{
    const texture *const item = work->item;
    old_file old;
    if (!read_old_file(item, item->name, ".thm", &old))
        return false;
    if (!old.path)
        return true;
    xr_file *const file = &work->old_thm;
    *file = (xr_file){old.path, &xr_thm_format, .bytes = old.bytes};
    xr_decode_exactly(file, item->arena, item->job->encoder);
    const xr_node *const root = file->tree.root;
    if (xr_failed(&file->problem) || !xr_record(root, "texture_format"))
        return xr_fail(&item->job->error,
                       "%s is damaged or not the .thm of a texture, so its settings cannot be "
                       "kept; mend or remove it",
                       old.path);
    return xr_is_thm_of_surface(root) ||
           xr_fail(&item->job->error,
                   "%s makes this name a cube map or bump map; rename the picture or the material",
                   old.path);
}

static const char *old_bump_of(const plan *work)
{
    return xr_bump_of_thm(work->item->arena, work->old_thm.tree.root);
}

static bool plan_colour(plan *work)
{
    texture *const item = work->item;
    xr_job *const job = item->job;
    const xr_material *const material = &item->material;
    const xr_image old = decode_old_file(item, work->old);
    const xr_picture_file *const picture = material->maps[XR_MAP_COLOUR].picture;
    if (picture && work->old.path && xr_same_bytes(picture->bytes, work->old.bytes) &&
        !shows_unchanged(item, &old))
        return xr_fail(&job->error,
                       "%s is the material's own picture, so it is not replaced by a changed copy; "
                       "give the material a copy of another name",
                       work->old.path);
    work->is_kept = shows_unchanged(item, &old);
    /* A simple picture may survive compression, and then the old texture can be this tool's own. */
    const bool may_be_own = !material->is_from_game && xr_is_power_of_two(old.width) &&
                            xr_is_power_of_two(old.height) &&
                            (material->transparency != XR_OPAQUE || xr_is_opaque(&old));
    xr_bytes bytes = {0};
    if (!work->is_kept || may_be_own)
        bytes = build_colour(item, &work->dds, &work->thm);
    work->is_kept &= !xr_same_bytes(bytes, work->old.bytes);
    if (work->is_kept) {
        xr_say(job, "%s is left alone, since its picture has not changed", work->old.path);
        work->thm.has_alpha = !xr_is_opaque(&old);
        work->thm.is_cutout = false;
        return xr_dds_parse_header(work->old.bytes, &work->dds, &job->error);
    }
    if (!picture && work->dds.width == SMALLEST_SIDE && old.width > SMALLEST_SIDE &&
        !job->tool->overwrites)
        return xr_fail(&job->error,
                       "%s is a picture, and the material has only a colour; rename the material, "
                       "or use --overwrite",
                       work->old.path);
    if (material->is_from_game && !work->old.path)
        xr_say(job,
               "%s came from the game, and this copy is compressed again and hides the game's own; "
               "with -G, unchanged textures are left alone and a .thm keeps its settings",
               item->shown);
    if (material->is_from_game && old.width > 0 && !work->thm.has_alpha && !xr_is_opaque(&old))
        xr_say(job, "%s had alpha, which its shader may use, and the new picture has none",
               work->old.path);
    return add_file(work, ".dds", bytes);
}

/* Decides for a material with no picture for a bump map. Its mere number for the roughness is no
 * reason to give up a bump map that was made by other means. */
static bool gets_flat_bump(plan *work, const char *name, const char *old_name)
{
    const texture *const item = work->item;
    old_file old;
    if (!read_old_file(item, old_name ? old_name : name, ".dds", &old))
        return false;
    if (decode_old_file(item, old).width <= SMALLEST_SIDE &&
        (!old_name || xr_same_name(old_name, name)))
        return old_name || is_shiny(item);
    if (!work->old_thm.tree.root) /* textures.ltx may name it, and the new .thm overrides that */
        work->thm.bump = name;
    if (old_name || work->thm.bump)
        xr_say(item->job,
               "%s: the material has no normal map, so the bump map that is there stays, with its "
               "own gloss",
               item->shown);
    return false;
}

static bool plan_bump(plan *work)
{
    texture *const item = work->item;
    const char *const name = xr_sprintf(item->arena, "%s_bump", item->name);
    const char *const old_name = old_bump_of(work);
    const bool is_foreign = work->is_kept || item->material.is_from_game;
    if (!has_bump_picture(item) && (is_foreign || !gets_flat_bump(work, name, old_name)))
        return !xr_failed(&item->job->error);
    const xr_bump_pair pair = build_bump(item,
                                         old_name     ? old_name
                                         : is_foreign ? name
                                                      : NULL,
                                         is_foreign);
    if (pair.bump.size == 0 || xr_failed(&item->job->error))
        return !xr_failed(&item->job->error);
    if (old_name && !xr_same_name(old_name, name))
        xr_say(item->job, "%s gets a bump map of its own in place of %s", item->shown,
               xr_to_utf8(item->arena, old_name));
    work->thm.bump = name;
    return add_file(work, "_bump.dds", pair.bump) && add_file(work, "_bump#.dds", pair.error);
}

/* The game's textures may have their settings in an archive or in textures.ltx, and a new .thm
 * would override those. So they get one only to name a new bump map. */
static bool plan_thm(plan *work)
{
    const texture *const item = work->item;
    const bool is_foreign = work->is_kept || item->material.is_from_game;
    xr_node *root = work->old_thm.tree.root;
    work->thm.material = highlight_of(item);
    if (!work->thm.bump && (work->is_kept || (is_foreign && !root)))
        return true;
    if (root) {
        const float old =
            (float)xr_get_integer(root, "lighting") + xr_get_float(root, "lighting_weight");
        if (!is_foreign && xr_record(root, "lighting") && fabsf(old - work->thm.material) > 0.1F)
            xr_say(item->job,
                   "%s keeps its material value %.2f, though the model suggests %.2f; change "
                   "`lighting` with xr-set, or remove the file",
                   work->old_thm.name, (double)old, (double)work->thm.material);
        work->thm.material = xr_record(root, "lighting") ? old : 1;
        if (!work->is_kept)
            xr_update_thm(item->arena, root, &work->thm);
        if (work->thm.bump &&
            !(old_bump_of(work) && xr_same_name(old_bump_of(work), work->thm.bump)))
            xr_set_thm_bump(&work->old_thm.tree, work->thm.bump);
    } else {
        root = xr_thm_records(item->arena, &work->thm);
    }
    xr_file packed;
    return xr_pack_tree(root, item->arena, item->job->encoder, &packed, &item->job->error) &&
           add_file(work, ".thm", packed.bytes);
}

static bool write_files(const plan *work)
{
    xr_job *const job = work->item->job;
    for (size_t i = 0; i < work->count; i++)
        if (!xr_stays_under(job->tool->directory, work->files[i].path, &job->error))
            return false;
    for (size_t i = 0; i < work->count; i++)
        if (!xr_keep_backup(job, work->files[i].path, work->files[i].bytes,
                            "its name comes from inside the input (--overwrite keeps no copy)"))
            return false;
    return xr_write_together(job, work->files, work->count);
}

/* The lines are in Windows-1251, like the file that they are for. */
static void print_ltx_line(const plan *work)
{
    const texture *const item = work->item;
    const char *const bump = work->thm.bump ? work->thm.bump : old_bump_of(work);
    if (strpbrk(xr_sprintf(item->arena, "%s%s", item->name, bump ? bump : ""), " \t;=[]"))
        xr_say(item->job,
               "%s gets no line for textures.ltx, which allows no blank, `;`, `=` or bracket in a "
               "name; rename it",
               item->shown);
    else
        xr_putf(item->job->out, "%s = bump_mode[%s%s], material[%.2f]\n", item->name,
                bump ? "use:" : "none", bump ? bump : "", (double)work->thm.material);
}

bool write_texture(texture *item, bool may_have_bump, bool *has_bump)
{
    plan work = {.item = item};
    work.thm.dds = &work.dds;
    if (!read_old_file(item, item->name, ".dds", &work.old) || !load_old_thm(&work) ||
        !plan_colour(&work) || !plan_bump(&work))
        return false;
    *has_bump = work.thm.bump;
    if (*has_bump && !may_have_bump)
        return xr_fail(
            &item->job->error,
            "its bump map would have the name of another texture, %s_bump; rename one of the two",
            item->shown);
    if (!plan_thm(&work) || !write_files(&work))
        return false;
    const bool has_settings = *has_bump || !(work.is_kept || item->material.is_from_game);
    if (has_settings && !item->job->tool->dry_run && item->run->game &&
        strcmp(item->run->game, "soc") == 0)
        print_ltx_line(&work);
    return true;
}
