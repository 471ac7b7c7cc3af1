/* xr-gltf2dds makes the textures of a glTF's or OBJ's materials. It reads the model just as the
 * importers do, and so gets the same names. The inputs are taken one after another, so that a
 * texture that they share always comes from the first; the threads work on each texture's pixels.
 */
#include "texture.h"

#include "base/cleanup.h"
#include "base/confined.h"
#include "convert/original.h"
#include "exchange/obj_read.h"
#include "game/asset_name.h"

typedef struct made_texture {
    const char *source; /* for messages */
    xr_material_keys keys;
} made_texture;

static const char *describe(xr_arena *arena, const xr_material *material)
{
    const char *const name = material->name;
    return name[0] ? xr_sprintf(arena, "the material `%.200s`",
                                xr_is_utf8(xr_text_of(name)) ? name : xr_to_utf8(arena, name))
                   : "a material without a name";
}

/* A material needs the keys `own`, but its texture is made for another. */
static bool check_sharing(const texture *item, xr_material_keys own, made_texture made)
{
    const char *const subject = describe(item->arena, &item->material);
    const bool has_colours = strcmp(own.colour, made.keys.colour) == 0;
    if (!has_colours || (own.alpha[0] && !made.keys.alpha[0] && !item->material.is_from_game))
        return xr_fail(&item->job->error,
                       "its texture %s is made for %s, which has %s; rename the picture or "
                       "material of one of the two",
                       item->shown, made.source, has_colours ? "no alpha" : "other colours");
    if (own.alpha[0] && strcmp(own.alpha, made.keys.alpha) != 0 && !item->material.is_from_game)
        xr_say(item->job, "%s shares the texture %s with %s, and so gets the alpha of that one",
               subject, item->shown, made.source);
    if (strcmp(own.rest, made.keys.rest) != 0 && !item->material.is_from_game)
        xr_say(item->job,
               "%s shares the texture %s with %s, and so gets the normals, roughness, metal and "
               "occlusion of that one",
               subject, item->shown, made.source);
    return true;
}

static void remember(const texture *item, const char *ending, xr_material_keys keys)
{
    xr_arena *const arena = item->run->made_names.arena;
    const made_texture made = {xr_sprintf(arena, "%s%s of %s", ending[0] ? "the bump map of " : "",
                                          describe(item->arena, &item->material), item->job->path),
                               {xr_sprintf(arena, "%s%s", ending, keys.colour),
                                xr_sprintf(arena, "%s", keys.alpha),
                                xr_sprintf(arena, "%s", keys.rest)}};
    XR_APPEND(arena, item->run->made, made);
    xr_names_add(&item->run->made_names, xr_sprintf(arena, "%s%s", item->name, ending))->value =
        (uint32_t)item->run->made.count;
}

static const xr_named *find_made(const texture *item, const char *ending)
{
    return xr_names_find(&item->run->made_names,
                         xr_sprintf(item->arena, "%s%s", item->name, ending));
}

static bool exists_already(const texture *item)
{
    static const char *const endings[] = {".dds", ".seq", ".ogm", ".avi"};
    old_file old = {0};
    for (size_t i = 0; !old.path && i < XR_COUNT(endings); i++)
        if (!read_old_file(item, item->name, endings[i], &old))
            return false;
    return old.path || find_made(item, "");
}

static bool take_name(texture *item)
{
    const char *const given = xr_texture_stem(item->arena, item->material.texture);
    xr_asset_name tidy;
    if (!xr_without_folders(given)[0])
        return xr_fail(
            &item->job->error,
            "its texture has no name; give it a picture, or the custom property `texture`");
    if (xr_has_dot_dot(given) || strpbrk(given, "<>:\"|?*\r\n") || !xr_tidy_name(given, &tidy) ||
        !tidy.text[0])
        return xr_fail(&item->job->error,
                       "the texture's name `%.200s` leads out of the folder, or Windows does not "
                       "allow it; rename it",
                       xr_to_utf8(item->arena, given));
    item->name = xr_sprintf(item->arena, "%s", tidy.text);
    item->shown = xr_to_utf8(item->arena, item->name);
    return true;
}

/* A model may name a texture of the game by a .dds file that only its author had. */
static bool is_only_named(texture *item)
{
    const bool names_dds = xr_is_dds(item->material.maps[XR_MAP_COLOUR].picture);
    if (!xr_only_names_texture(&item->material) &&
        (read_pictures(item) || !names_dds ||
         item->material.maps[XR_MAP_COLOUR].picture->bytes.data))
        return false;
    item->job->error = (xr_error){0};
    return true;
}

static bool make_texture(texture *item, const xr_material *material)
{
    xr_job *const job = item->job;
    if (!take_name(item))
        return false;
    if (material->owner != material && !xr_only_names_texture(material))
        return check_sharing(item, xr_keys_of_material(job->arena, material),
                             (made_texture){describe(item->arena, material->owner),
                                            xr_keys_of_material(job->arena, material->owner)});
    if (is_only_named(item)) {
        if (has_bump_picture(item))
            xr_say(job, "%s has no colour picture, so its other maps are left out",
                   describe(item->arena, material));
        return material->owner != material || exists_already(item) ||
               xr_fail(&job->error,
                       "there is no picture to make its texture %s from; give it one, or if the "
                       "game has that texture, name the game with -G",
                       item->shown);
    }
    if (xr_failed(&job->error))
        return false;
    const xr_material_keys keys = xr_keys_of_material(item->arena, &item->material);
    const xr_named *const made = find_made(item, "");
    if (made)
        return check_sharing(item, keys, item->run->made.items[made->value - 1]);
    bool has_bump = false;
    if (!decode_pictures(item) ||
        !write_texture(item, !find_made(item, "_bump") && !find_made(item, "_bump#"), &has_bump))
        return false;
    remember(item, "", keys);
    if (has_bump) {
        remember(item, "_bump", keys);
        remember(item, "_bump#", keys);
    }
    return true;
}

/* One material that fails does not stop the others. */
static void take_material(xr_job *job, const xr_material *material)
{
    xr_arena arena = {0};
    xr_push_cleanup(xr_release_arena, &arena);
    texture item = {job, job->context, &arena, *material, .threads = xr_thread_count(job->tool)};
    const char *const subject = describe(&arena, material);
    if (!make_texture(&item, material)) {
        const xr_error cause = job->error;
        job->error = (xr_error){0};
        xr_complain(job, "%s: %s", subject, cause.text);
    } else if (material->left_out.count > 0) {
        xr_buffer list = {0};
        for (size_t i = 0; i < material->left_out.count; i++)
            xr_putf(&list, "%s%.200s", i > 0 ? ", " : "", material->left_out.items[i]);
        xr_say(job, "%s: left out: %s", subject, xr_keep_string(&arena, &list));
    }
    xr_pop_cleanup();
}

static const char *spelling_on_disk(void *context, const char *name)
{
    const xr_job *const job = context;
    settings *const run = job->context;
    return xr_spelling_on_disk(&run->cache, job->arena, xr_folder_of(job->arena, job->path), name);
}

static bool is_gltf(const xr_job *job, xr_bytes bytes)
{
    if (xr_has_extension(job->path, ".glb,.gltf,.obj"))
        return !xr_has_extension(job->path, ".obj");
    xr_text text = xr_skip_bom((xr_text){(const char *)bytes.data, bytes.size});
    while (text.size > 0 && (uint8_t)text.data[0] <= ' ')
        text = (xr_text){text.data + 1, text.size - 1};
    return text.size >= 4 && (text.data[0] == '{' || memcmp(text.data, "glTF", 4) == 0);
}

static bool read_gltf(xr_job *job, const xr_import *import, xr_materials *materials)
{
    const settings *const run = job->context;
    xr_gltf_choices choices = {.no_motions = true};
    xr_gltf gltf;
    xr_gltf_asset asset;
    xr_original like;
    if (run->like) {
        choices.find_surface = xr_find_original_surface;
        choices.original = &like;
    }
    if (!xr_open_gltf(&gltf, import) ||
        (run->like && !xr_load_original(job, run->like, import->warnings, &like)) ||
        !xr_read_gltf_model(&gltf, &choices, &asset))
        return false;
    *materials = asset.materials;
    return true;
}

/* What the model loses on import is for the importers to say. */
static bool convert(xr_job *job)
{
    xr_warnings unsaid = {0};
    xr_import import;
    xr_materials materials = {0};
    if (!xr_start_import(job, &unsaid, &import))
        return false;
    if (is_gltf(job, import.bytes)) {
        if (!read_gltf(job, &import, &materials))
            return false;
    } else {
        import.respell = spelling_on_disk;
        if (!xr_read_obj(&import, &(xr_model){0}, &materials))
            return false;
    }
    for (size_t i = 0; i < materials.count; i++)
        take_material(job, materials.items[i]);
    return true;
}

static bool is_model(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_has_extension(path, ".glb,.gltf,.obj");
}

int main(int argc, char **argv)
{
    settings run = {.cache.lock = XR_NEW_MUTEX};
    xr_tool tool = {
        .name = "xr-gltf2dds",
        .usage = "-C DIR [-n] [-j N] [-G PLACE] [--game " XR_GAME_NAMES
                 "] [--like FILE] [--pictures DIR] [--directx] "
                 "[--resize | --any-size] [--overwrite] [FILE|DIR...]",
        .summary = "Make the textures and bump maps of a glTF's or OBJ's materials.",
        .example = "xr-gltf2dds -C gamedata/textures crate.glb",
    };
    const xr_option table[] = {
        {'C', "directory", "DIR", "write under DIR, which stands for gamedata/textures",
         .text = &tool.directory},
        XR_OPTION_GAMEDATA(run.gamedata),
        XR_OPTION_GAME(run.game),
        {0, "like", "FILE", "name textures as xr-gltf2object does with this original",
         .text = &run.like},
        {0, "pictures", "DIR", "look for pictures in DIR too", .list = &run.picture_folders},
        {0, "directx", NULL, "green points down in the normal maps", .flag = &run.is_directx},
        {0, "resize", NULL, "stretch sides to powers of two without saying so",
         .flag = &run.size.resize},
        {0, "any-size", NULL, "keep sides that are no power of two", .flag = &run.size.any_size},
        XR_OPTION_OVERWRITE(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (run.size.resize && run.size.any_size)
        xr_usage_error(&tool, "--resize and --any-size exclude one another");
    if (!tool.directory)
        xr_usage_error(&tool, "name the folder for the textures, as in -C gamedata/textures");
    xr_gamedata_open(&run.gamedata, &tool);
    xr_arena arena = {0};
    run.made_names.arena = &arena;
    const bool prints_ltx = run.game && strcmp(run.game, "soc") == 0 && !tool.dry_run;
    const xr_work work = {.on_path = convert,
                          .wants = is_model,
                          .context = &run,
                          .heading = prints_ltx ? "[specification]\n" : NULL,
                          .serial = true};
    const int status = xr_run_on_paths(&tool, &work);
    xr_gamedata_close(&run.gamedata);
    xr_arena_free(&run.cache.arena);
    xr_arena_free(&arena);
    return status;
}
