/* Checks bump maps, and the settings (.thm) of a texture, which name its bump map. A bump map has
 * two halves: NAME_bump.dds holds the normals and the gloss, and NAME_bump#.dds the height and what
 * compression took from those normals. The game puts a flat stub in the place of a missing half. */
#include "lint.h"

#include "base/path.h"
#include "formats/thm.h"

#define MAKING "make the two together, and ship both"

void check_bump_pair(lint *file)
{
    const char *const path = file->job->name;
    const bool is_second = path && xr_glob("*_bump#.dds", path);
    if (!path || !(is_second || xr_glob("*_bump.dds", path)) || !is_on_disk(file, path))
        return;
    const int size = (int)(strlen(path) - strlen(".dds") - is_second);
    const char *const other =
        xr_sprintf(file->arena, "%.*s%s.dds", size, path, is_second ? "" : "#");
    if (is_on_disk(file, other))
        return;
    const char *const name = texture_name(file, other);
    if (!name || !find_asset(file, XR_REF_BUMP, name))
        REPORT(file, "bump_pair", NULL,
               "the other half of the bump map, %s, is not found, so %s; " MAKING,
               escaped_path(file, xr_base_name(other)),
               is_second ? "the surface is flat, unless the game has that file"
                         : "the game takes a stub, or a file of its own that may not fit");
}

static bool is_in_checked_folder(const lint *file, const char *path)
{
    const xr_strings operands = file->job->tool->operands;
    char real[XR_PATH_SIZE], folder[XR_PATH_SIZE];
    if (!file->job->found || !xr_os_real_path(path, real))
        return false;
    for (size_t i = 0; i < operands.count; i++)
        if (xr_os_real_path(operands.items[i], folder) &&
            strncmp(real, folder, strlen(folder)) == 0 && real[strlen(folder)] == '/')
            return true;
    return false;
}

/* With -G, references.c reports each missing half. Without it, a bump map that is missing whole is
 * probably one of the game's. */
static void check_named_pair(lint *file, const xr_node *record)
{
    if (file->run->gamedata.given)
        return;
    const char *const names[] = {record->text, xr_sprintf(file->arena, "%s#", record->text)};
    const xr_asset_file *const first = find_asset(file, XR_REF_BUMP, names[0]);
    const xr_asset_file *const second = find_asset(file, XR_REF_BUMP, names[1]);
    if (!first == !second)
        return;
    if (xr_glob("*_bump", names[0]) && is_in_checked_folder(file, (first ? first : second)->path))
        return; /* check_bump_pair reports the half that is there */
    REPORT(file, "bump_pair", record,
           "the bump map has the half `%s`, but `%s` is not found; " MAKING,
           escaped(file, names[!first]), escaped(file, names[!second]));
}

/* Returns why the game does not take the bump map that the settings name, or NULL if it does. */
static const char *why_ignored(const lint *file, bool is_parallax)
{
    enum { DXT1 = 0, DXT5 = 3, ARGB4444 = 4 };
    const int64_t format = xr_get_integer(file->root, "texture_format");
    if (file->game->picks_thm_by_format && format != DXT1 && format != DXT5 && format != ARGB4444)
        return "it skips a .thm whose texture_format is not dxt1, dxt5 or argb4444; choose one of "
               "those, or name the bump map in textures.ltx";
    if (is_parallax && !file->game->has_parallax_mode)
        return "it does not know the bump_mode parallax; change that to use";
    return NULL;
}

void check_texture_settings(lint *file)
{
    const char *const path = file->job->name;
    if (!xr_record(file->root, "type"))
        report_missing_chunk(file, file->root, "0x813 (type)");
    else if (!xr_record(file->root, "texture_format") && path &&
             xr_glob(file->job->archive ? "*:textures/*" : "*gamedata/textures/*", path))
        REPORT(file, XR_UNREADABLE, NULL,
               "the .thm is not that of a texture, and the game aborts on it at the start, when it "
               "reads every .thm under textures; move it elsewhere");
    const xr_node *const bump = xr_branch(file->root, "bump");
    const int64_t mode = xr_get_integer(bump, "bump_mode");
    if ((mode != XR_BUMP_USE && mode != XR_BUMP_USE_PARALLAX) ||
        !xr_get_string(bump, "texture")[0] || !xr_is_thm_of_surface(file->root))
        return;
    const xr_node *const name = xr_record(bump, "texture");
    const char *const reason = why_ignored(file, mode == XR_BUMP_USE_PARALLAX);
    if (reason)
        REPORT(file, "bump_ignored", name, "%s does not take the bump map `%s` from here, as %s",
               file->game->name, escaped(file, name->text), reason);
    else
        check_named_pair(file, name);
}
