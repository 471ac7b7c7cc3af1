/* Finds and reads the other files that checks need: those that a file names, such as the .omf of a
 * model, and the game's libraries of materials (gamemtl.xr) and shaders (shaders.xr). */
#include "lint.h"

#include "base/cleanup.h"
#include "base/path.h"
#include "game/asset_name.h"
#include "model/compile.h"
#include "record/chunk.h"

enum { MATERIALS = 0x1002, MAIN = 0x1000, FLAGS = 0x1001, DYNAMIC = 1 << 8 };
enum { SHADERS = 2, CLASS_SIZE = 8, SHADER_NAME_SIZE = 128 };

const char *copy_string(xr_arena *arena, const char *text)
{
    return xr_copy(arena, text, strlen(text));
}

const xr_asset_file *find_asset(lint *file, xr_reference_kind kind, const char *name)
{
    xr_job *const job = file->job;
    const xr_reference reference = {.kind = kind,
                                    .name = xr_with_backslashes(job->arena, xr_text_of(name))};
    xr_surroundings around = {0};
    xr_assets found = {0};
    if (xr_job_surroundings(job, &file->run->gamedata, &around))
        xr_resolve(&around, &reference, job->arena, &found, &job->error);
    return found.count > 0 ? found.items[0] : NULL;
}

static const char *key_of(xr_arena *arena, const char *folder, const char *name)
{
    return xr_sprintf(arena, "%s%s", folder, xr_caseless(arena, xr_text_of(name)));
}

bool is_on_disk(lint *file, const char *path)
{
    lint_run *const run = file->run;
    const char *const folder = xr_folder_of(file->arena, path);
    const char *const key = key_of(file->arena, folder, xr_base_name(path));
    const xr_child *child = NULL;
    xr_lock(&run->lock);
    xr_push_cleanup(xr_release_mutex, &run->lock);
    if (!xr_names_find(&run->on_disk, folder)) {
        xr_list_folder(file->arena, folder, &child, &(xr_error){0});
        for (; child; child = child->next)
            xr_names_add(&run->on_disk, key_of(&run->arena, folder, child->name));
        xr_names_add(&run->on_disk, copy_string(&run->arena, folder));
    }
    const bool is_there = xr_names_find(&run->on_disk, key) != NULL;
    xr_pop_cleanup();
    return is_there;
}

/* Returns what follows the last folder `textures` in a path, or NULL. */
static const char *below_textures(const char *path)
{
    const char *below = NULL;
    for (xr_text rest = xr_text_of(path); rest.data;)
        if (xr_is_any_case(xr_next_piece(&rest, '/'), "textures") && rest.data)
            below = rest.data + strspn(rest.data, "/");
    return below;
}

const char *texture_name(const lint *file, const char *path)
{
    xr_arena *const arena = file->arena;
    const char *below = path ? below_textures(path) : NULL;
    char real[XR_PATH_SIZE];
    /* The working folder may be `textures`, or inside it. */
    if (path && !below &&
        xr_os_real_path(xr_join_path(arena, xr_folder_of(arena, path), "."), real))
        below = below_textures(xr_join_path(arena, real, xr_base_name(path)));
    const char *const name = below ? xr_name_from_disk(arena, below) : NULL;
    xr_asset_name tidy;
    return name && xr_tidy_name(name, &tidy) ? copy_string(arena, tidy.text) : NULL;
}

const void *summary_of(lint *file, const xr_asset_file *asset, const xr_formats *formats,
                       summariser *summarise)
{
    lint_run *const run = file->run;
    const char *const key =
        xr_sprintf(file->arena, "%p %s", (const void *)asset, formats->items[0]->name);
    xr_lock(&run->lock);
    if (!xr_names_find(&run->summarised, key)) {
        xr_arena scratch = {0};
        xr_error error = {0};
        xr_file decoded;
        const bool is_whole = xr_load_asset(asset, formats, &scratch, &decoded, &error);
        const char *const problem = is_whole ? NULL : copy_string(&run->arena, error.text);
        xr_names_add(&run->summarised, copy_string(&run->arena, key))->value =
            (uint32_t)run->summaries.count;
        XR_APPEND(&run->arena, run->summaries, summarise(&run->arena, &decoded, problem));
        xr_arena_free(&scratch);
    }
    const void *const summary = run->summaries.items[xr_names_find(&run->summarised, key)->value];
    xr_unlock(&run->lock);
    return summary;
}

static bool add_material(libraries *library, xr_bytes material)
{
    const xr_bytes head = xr_top_chunk(material, MAIN), flags = xr_top_chunk(material, FLAGS);
    if (head.size < 5 || flags.size < 4 || !memchr(head.data + 4, '\0', head.size - 4))
        return false;
    xr_names_add(&library->material_flags, (const char *)head.data + 4)->value |=
        xr_u32(flags.data);
    if (xr_u32(head.data) < XR_COUNT(library->is_static_material))
        library->is_static_material[xr_u32(head.data)] |= !(xr_u32(flags.data) & DYNAMIC);
    return true;
}

/* The script of the shader `a\b` is the file a_b.s, so shaders are looked up in that spelling. */
static const char *script_name(xr_arena *arena, const char *name, size_t size)
{
    char *const copy = xr_copy(arena, name, size);
    for (char *at = copy; (at = strchr(at, '\\'));)
        *at = '_';
    return copy;
}

static bool add_shader(libraries *library, xr_bytes shader)
{
    xr_names *const shaders = &library->shader_textures;
    if (shader.size < CLASS_SIZE + SHADER_NAME_SIZE)
        return false;
    /* The classes with light maps are LM, LM_AREF, LmEbB and BmmDold. They are stored backwards. */
    const xr_text class = xr_trim((xr_text){(const char *)shader.data, CLASS_SIZE});
    const char *const name = (const char *)shader.data + CLASS_SIZE;
    xr_names_add(shaders, script_name(shaders->arena, name, SHADER_NAME_SIZE))->value =
        xr_is(class, "ML")                                   ? 3
        : xr_word_index("FERA_ML,BbEmL,dloDmmB", class) >= 0 ? 2
                                                             : 1;
    return true;
}

/* Calls `add` for each item in one chunk of a library. If an item is damaged, `table` is emptied,
 * which switches off the checks that need it. */
static bool read_list(lint_run *run, const char *name, uint32_t chunk, xr_names *table,
                      bool (*add)(libraries *library, xr_bytes item), xr_error *error)
{
    const xr_asset_file *const asset = xr_find_asset(run->gamedata.given, name, error);
    xr_bytes bytes;
    if (!asset || !xr_read_asset(asset, &run->arena, &bytes, error))
        return !xr_failed(error);
    table->arena = &run->arena;
    for (xr_bytes rest = xr_top_chunk(bytes, chunk); rest.size >= XR_HEADER_SIZE;) {
        const xr_bytes item = xr_chunk_at(rest).payload;
        if (!add(&run->library, item)) {
            *table = (xr_names){0};
            break;
        }
        rest = (xr_bytes){item.data + item.size, rest.size - XR_HEADER_SIZE - item.size};
    }
    return true;
}

static bool add_scripted_shaders(lint_run *run, xr_error *error)
{
    xr_assets scripts = {0};
    if (run->library.shader_textures.count > 0 &&
        !xr_match_assets(run->gamedata.given, "shaders\\*.s", &scripts, error))
        return false;
    for (size_t i = 0; i < scripts.count; i++) {
        const char *const name = strrchr(scripts.items[i]->name, '\\') + 1;
        xr_names_add(&run->library.shader_textures,
                     script_name(&run->arena, name, strlen(name) - strlen(".s")));
    }
    return true;
}

bool read_libraries(lint_run *run, xr_error *error)
{
    libraries *const library = &run->library;
    return !run->gamedata.given ||
           (read_list(run, "gamemtl.xr", MATERIALS, &library->material_flags, add_material,
                      error) &&
            read_list(run, "shaders.xr", SHADERS, &library->shader_textures, add_shader, error) &&
            add_scripted_shaders(run, error));
}

void check_bone_materials(lint *file, const xr_node *bones)
{
    const xr_names *const materials = &file->run->library.material_flags;
    XR_BRANCHES (bone, materials->count > 0 ? bones : NULL) {
        const char *const name = xr_get_string(bone, "game_material");
        const xr_named *const known = xr_names_find(materials, name);
        if (name[0] && !(known && known->value & DYNAMIC))
            report(file, "game_material", is_format(file, "ogf"), bone,
                   "the material `%s` is not %sin gamemtl.xr, so the game aborts; choose a dynamic "
                   "one, such as default_object",
                   escaped(file, name), known ? "dynamic " : "");
    }
}

void check_face_materials(lint *file)
{
    const libraries *const library = &file->run->library;
    const xr_node *const faces =
        library->material_flags.count > 0 ? xr_record(file->root, "triangle") : NULL;
    for (size_t row = 0; faces && row < faces->count; row++) {
        if (!library->is_static_material[xr_cell(faces, row, 3)]) {
            REPORT(file, "game_material", faces,
                   "triangle %zu: gamemtl.xr has no static material %d, so the game aborts; use "
                   "the gamemtl.xr that the level was compiled with",
                   row, (int)xr_cell(faces, row, 3));
            return;
        }
    }
}

/* Returns how many textures a shader needs according to the shaders.xr of the released games. */
static size_t stock_textures(const char *shader)
{
    const xr_level_shader *const known = xr_find_level_shader(shader);
    return !known || !known->needs_light_map ? 1 : xr_glob("default*", shader) ? 3 : 2;
}

size_t check_shader(lint *file, const xr_node *shader)
{
    const xr_names *const shaders = &file->run->library.shader_textures;
    if (shaders->count == 0)
        return stock_textures(shader->text);
    const xr_named *const known =
        xr_names_find(shaders, script_name(file->arena, shader->text, strlen(shader->text)));
    if (!known)
        report(file, "missing_shader", !is_format(file, "object"), shader,
               "the shader `%s` is not in shaders.xr and has no script, so the game %s; correct "
               "the name, or name the place that has it with -G",
               escaped(file, shader->text),
               file->game->aborts_without_texture_or_shader ? "aborts" : "uses a stub");
    return known ? known->value : 1;
}
