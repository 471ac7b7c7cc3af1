/* Finds what moves: all files of a folder, or a file with its companions. A companion is a file
 * that the game finds by the name of another, such as the .thm of a texture. */
#include "mv.h"

#include "cli/message.h"
#include "record/escape.h"

#include <ctype.h>

/* What may follow the name of an asset, without its extension, in the names of its companions. */
static const char texture_endings[] =
    ".dds,.thm,.seq,.ogm,.avi,.ini,#.dds,#.thm,#small.dds,#small.thm,"
    "_bump.dds,_bump.thm,_bump#.dds,_bump#.thm,_mask.dds,_mask.thm,_nm.dds,_nm.thm";
static const char model_endings[] = ".ogf,.ltx";

static const char *shown(const plan *work, const char *name)
{
    return xr_name_for_disk(work->arena, name);
}

/* Besides the names that are built in, the engine has its own ways to these files. */
static bool is_loaded_unasked(const char *name)
{
    static const char *const patterns[] = {
        "config*\\system.ltx",    "config*\\game.ltx",       "config*\\script.ltx",
        "config*\\mod_*.ltx",     "config*\\environment\\*", "config*\\*.xml",
        "textures\\textures.ltx", "levels\\*\\level*",       "anims\\camera_effects\\weapon\\*",
    };
    for (size_t i = 0; i < XR_COUNT(patterns); i++)
        if (xr_matches_wildcard(patterns[i], name))
            return true;
    return xr_is_built_in(name);
}

static bool add_move(plan *work, const xr_asset_file *file, const char *new_name)
{
    const xr_asset_file *const hidden =
        xr_find_other_copy(work->places, file->name, file->path, work->error);
    if (hidden && is_own(work, hidden))
        return xr_fail(work->error, "%s and %s are one name to the game; remove one of them",
                       file->path, hidden->path);
    if (xr_os_status_unfollowed(file->path).is_symlink)
        return xr_fail(work->error,
                       "%s is a symlink, which moving could break; replace it with a copy",
                       file->path);
    if (hidden)
        count_in(&work->replacing, file->path);
    if (is_loaded_unasked(file->name))
        count_in(&work->unasked, file->path);
    else if (is_loaded_unasked(new_name))
        count_in(&work->newly_unasked, file->path);
    xr_names_add(&work->move_numbers, file->name)->value = (uint32_t)work->moves.count;
    XR_APPEND(work->arena, work->moves, (move){file, new_name});
    watch_for(work, file->name);
    return !xr_failed(work->error);
}

/* Whether a file whose name is that of the asset and then `ending` belongs to the asset. */
static bool is_companion(const char *asset, const char *ending)
{
    const xr_text extension = xr_text_of(extension_of(asset));
    if (xr_word_index(".dds,.thm,.seq,.ogm,.avi", extension) >= 0)
        return xr_word_index(texture_endings, xr_text_of(ending)) >= 0;
    if (xr_is_any_case(extension, ".ogf"))
        return xr_word_index(model_endings, xr_text_of(ending)) >= 0;
    if (xr_is_any_case(extension, ".ogg"))
        return xr_word_index(".ogg,_l.ogg,_r.ogg",
                             xr_text_of(ending + strspn(ending, "0123456789"))) >= 0;
    return xr_is_any_case(extension, ending);
}

/* Lists the asset of this name and its companions, in all places. */
static xr_assets family_of(const plan *work, const char *name)
{
    const char *const stem = stem_of(work->arena, name);
    xr_assets similar = {0}, family = {0};
    xr_match_assets(work->places, xr_sprintf(work->arena, "%s*", stem), &similar, work->error);
    for (size_t i = 0; i < similar.count; i++)
        if (xr_name_starts_with(similar.items[i]->name, stem) &&
            is_companion(name, similar.items[i]->name + strlen(stem)))
            XR_APPEND(work->arena, family, similar.items[i]);
    return family;
}

/* A file that is in the way of a companion would become one, so it counts as a target too. */
static bool check_targets(const plan *work, xr_assets targets)
{
    for (size_t i = 0; i < targets.count; i++) {
        const xr_asset_file *const target = targets.items[i];
        if (!is_own(work, target))
            xr_print_message(work->tool,
                             "%s has the new name too, so the game may take one for the other",
                             target->path);
        else if (!xr_same_name(work->old_name, work->new_name))
            return xr_fail(work->error, "%s exists; choose another name, or move that away first",
                           target->path);
    }
    return !xr_failed(work->error);
}

/* The last part keeps the letter case that the user has typed. */
static const char *path_for_target(const plan *work, const char *name)
{
    const char *const last = strrchr(name, '\\');
    return xr_join_path(work->arena,
                        path_for_name(work, xr_copy(work->arena, name, (size_t)(last - name))),
                        shown(work, last + 1));
}

static bool check_file_names(const plan *work)
{
    const char *const old = work->old_name, *const new = work->new_name;
    const char *const old_stem = stem_of(work->arena, old), *const new_stem =
                                                                stem_of(work->arena, new);
    const bool is_texture = is_companion(old, ".thm");
    if (!xr_same_name(extension_of(old), extension_of(new)))
        return xr_fail(work->error,
                       "the new name must end in %s too; end it with / if it is a folder",
                       extension_of(old));
    if (extension_of(new_stem)[0] && !is_texture)
        return xr_fail(work->error,
                       "the game takes all after a dot for the extension; leave the dot out of %s",
                       shown(work, new_stem));
    const char *const mark = strrchr(old_stem, '#');
    if (is_texture && mark && xr_word_index("#,#small", xr_text_of(mark)) >= 0) {
        const char *const main =
            xr_sprintf(work->arena, "%.*s.dds", (int)(mark - old_stem), old_stem);
        if (xr_find_asset(work->places, main, work->error))
            return xr_fail(work->error,
                           "the game finds %s by the name of %s; move that, and both will go",
                           shown(work, old), shown(work, main));
    }
    return true;
}

static bool plan_file(plan *work)
{
    const xr_assets family = family_of(work, work->old_name);
    const size_t stem_size = strlen(stem_of(work->arena, work->old_name));
    const xr_asset_file *const named = xr_find_asset(work->places, work->old_name, work->error);
    if (named && !is_own(work, named))
        return xr_fail(work->error,
                       "%s is not a loose file of this mod; extract or copy it there first",
                       named->path);
    /* Numbered sounds are moved by their stem, which need not be a file. */
    if (!named && (family.count == 0 || !is_companion(work->old_name, ".ogg")))
        return xr_fail(work->error, "%s is not found; give its name with the extension",
                       path_in(work, work->arena, shown(work, work->old_name)));
    if (!check_file_names(work) || !check_targets(work, family_of(work, work->new_name)))
        return false;
    for (size_t i = 0; i < family.count; i++) {
        const xr_asset_file *const file = family.items[i];
        const char *const name =
            file == named ? work->new_name
                          : xr_sprintf(work->arena, "%s%s", stem_of(work->arena, work->new_name),
                                       file->name + stem_size);
        if (!is_own(work, file))
            xr_print_message(work->tool,
                             "%s belongs to it, but cannot move; copy it into the mod as %s",
                             file->path, shown(work, name));
        else if (add_move(work, file, name))
            XR_APPEND(work->arena, work->steps,
                      (step){file->path + strlen(work->root), path_for_target(work, name)});
    }
    return work->moves.count > 0 ? !xr_failed(work->error)
                                 : xr_fail(work->error, "no loose file of this mod has that name");
}

static bool plan_folder(plan *work, const char *path)
{
    const char *const old = xr_sprintf(work->arena, "%s\\", work->old_name);
    const char *const new = xr_sprintf(work->arena, "%s\\", work->new_name);
    const char *const inside = xr_sprintf(work->arena, "%s%s/", work->root, path);
    xr_assets files = {0}, targets = {0};
    if (root_length(old) == strlen(old))
        return xr_fail(work->error,
                       "the name of a level is also in the game graph and in saved games, "
                       "so its folder cannot be renamed");
    if (xr_name_starts_with(new, old) && !xr_same_name(new, old))
        return xr_fail(work->error, "a folder cannot move into itself; move it aside first");
    if (xr_os_status_unfollowed(path_in(work, work->arena, path)).is_symlink)
        return xr_fail(work->error, "%s is a symlink, which moving could break",
                       path_in(work, work->arena, path));
    xr_match_assets(work->places, xr_sprintf(work->arena, "%s*", old), &files, work->error);
    for (size_t i = 0; i < files.count && !xr_failed(work->error); i++) {
        const char *const name =
            xr_sprintf(work->arena, "%s%s", new, files.items[i]->name + strlen(old));
        const xr_asset_file *const target = xr_find_asset(work->places, name, work->error);
        if (!is_own(work, files.items[i]))
            continue;
        if (strncmp(files.items[i]->path, inside, strlen(inside)) != 0)
            return xr_fail(work->error,
                           "%s is in a folder that differs from %s only in letter case; merge the "
                           "two first",
                           files.items[i]->path, inside);
        if (add_move(work, files.items[i], name) && target)
            XR_APPEND(work->arena, targets, target);
    }
    XR_APPEND(work->arena, work->steps, (step){path, path_for_target(work, work->new_name)});
    return check_targets(work, targets);
}

static bool check_new_name(const plan *work)
{
    const char *const old = work->old_name, *const new = work->new_name;
    const size_t root = root_length(old);
    if (xr_word_index("scripts,shaders,spawns", (xr_text){old, strcspn(old, "\\")}) >= 0)
        return xr_fail(
            work->error,
            "the names of scripts, shaders and spawns cannot be followed; move them by hand");
    if (strcmp(old, new) == 0)
        return xr_fail(work->error, "the two names are the same");
    if (root != root_length(new) || !xr_name_starts_with(new, xr_copy(work->arena, old, root)))
        return xr_fail(work->error, "the game looks for it only under %s, so it must stay there",
                       shown(work, xr_copy(work->arena, old, root)));
    for (const char *at = new; *at; at++)
        if (iscntrl((uint8_t)*at) || strchr(",;=\"'<>&|?*:[]{}%", *at))
            return xr_fail(work->error,
                           "the new name has the character 0x%02x (%c), which has a meaning in "
                           "configs, scripts or Windows; leave it out",
                           *at, isprint((uint8_t)*at) ? *at : '?');
    if (new[root] == '$')
        return xr_fail(work->error, "a name that starts with $ is the engine's own; leave it out");
    if (strstr(new, " \\") || strstr(new, "\\ ") || strstr(new, ".\\") ||
        strchr(" .", new[strlen(new) - 1]))
        return xr_fail(work->error, "the new name has a space or dot next to a slash or at its "
                                    "end, which Windows or the game would drop; leave it out");
    const char *const path = path_in(work, work->arena, path_for_name(work, new));
    return xr_same_name(old, new) || !xr_os_status_unfollowed(path).exists ||
           xr_fail(work->error, "%s exists; choose another name%s", path,
                   xr_is_folder(path) ? ", or end it with / to move into that folder" : "");
}

static bool has_dotted_folder(const char *name, bool is_folder)
{
    return strchr(name, '.') && (is_folder || strchr(strchr(name, '.'), '\\'));
}

/* The engine cuts the name of a sound or model at its last dot, wherever that is. */
static bool check_dots(const plan *work, bool is_folder)
{
    const char *const new = work->new_name;
    return xr_word_index("sounds,meshes", (xr_text){new, strcspn(new, "\\")}) < 0 ||
           !has_dotted_folder(new, is_folder) || has_dotted_folder(work->old_name, is_folder) ||
           xr_fail(work->error,
                   "the game takes all after a dot for the extension; leave the dot out of the "
                   "folders of %s",
                   shown(work, new));
}

bool plan_moves(plan *work)
{
    const char *const path = path_for_name(work, work->old_name);
    const bool is_folder = xr_is_folder(path_in(work, work->arena, path));
    const bool is_there = is_folder || family_of(work, work->old_name).count > 0;
    if ((is_there && !(check_new_name(work) && check_dots(work, is_folder))) ||
        !(is_folder ? plan_folder(work, path) : plan_file(work)))
        return false;
    find_parted_companions(work);
    return !xr_failed(work->error);
}
