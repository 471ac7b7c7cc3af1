/* Gathers the configs among the inputs, and finds the roots that they belong to: system.ltx and
 * game.ltx, even if those are the base game's, and then each input that nothing includes. */
#include "configs.h"

#include "base/cleanup.h"
#include "base/path.h"
#include "base/sort.h"
#include "game/asset_name.h"

/* The inputs that lie in one gamedata folder. */
typedef struct {
    xr_job *job;
    config_input *items;
    size_t count;
    xr_names positions; /* by the name of the file */
    base_game base;
    const xr_config *system;
    hud_models models;
} config_tree;

void gather_config(lint *file)
{
    lint_run *const run = file->run;
    xr_job *const job = file->job;
    config_input input = {.index = job->index, .was_named = !job->found};
    if (!xr_job_surroundings(job, &run->gamedata, &input.around))
        return;
    xr_lock(&run->lock);
    xr_push_cleanup(xr_release_mutex, &run->lock);
    const xr_bytes bytes = file->decoded->bytes;
    input.text = (xr_text){xr_copy(&run->arena, bytes.data, bytes.size), bytes.size};
    if (input.around.level_name)
        input.around.level_name = copy_string(&run->arena, input.around.level_name);
    if (xr_locate_config(job, &run->gamedata, &run->arena, &input.located))
        XR_APPEND(&run->arena, run->configs, input);
    xr_pop_cleanup();
}

static const char *file_on_disk(xr_arena *arena, const char *path)
{
    const char *const inside = xr_name_in_archive(path);
    return inside ? xr_copy(arena, path, (size_t)(inside - 1 - path)) : path;
}

/* The user may have named a copy of a file that -G hides, or given its edited records. */
static config_input *input_for(const config_tree *tree, const xr_config_file *file)
{
    const xr_named *const known = xr_names_find(&tree->positions, file->name);
    config_input *const input = known ? &tree->items[known->value] : NULL;
    return input && (strcmp(file->path, input->located.file.path) == 0 ||
                     xr_is_same_file(file_on_disk(tree->job->arena, file->path),
                                     file_on_disk(tree->job->arena, input->located.file.path)))
               ? input
               : NULL;
}

/* These are the roots that the engine itself reads. Scripts read the others, or nothing does. */
static bool is_read_by_engine(const char *name)
{
    static const char *const patterns[] = {
        "config*\\environment\\*",
        "textures\\textures.ltx",
        "levels\\*\\level.ltx",
        "levels\\*\\textures.ltx",
    };
    xr_text rest = xr_text_of(name);
    if (xr_word_index("config,configs", xr_next_piece(&rest, '\\')) < 0)
        rest = xr_text_of(name);
    bool matches = rest.data && xr_word_index("system.ltx,game.ltx,script.ltx", rest) >= 0;
    for (size_t i = 0; i < XR_COUNT(patterns); i++)
        matches |= xr_matches_wildcard(patterns[i], name);
    return matches;
}

static xr_config start_config(const config_tree *tree, const config_input *input)
{
    lint_run *const run = tree->job->context;
    return xr_start_config(tree->job, &run->gamedata, tree->job->arena, &input->located,
                           run->named_game);
}

/* `near` is the root, or if that is no input some input of the same tree. */
static void read_root(config_tree *tree, const config_input *near, const xr_config_file *start,
                      xr_text text, bool is_system)
{
    xr_job *const job = tree->job;
    lint_run *const run = job->context;
    const xr_config_input *const located = &near->located;
    const bool is_input = start == &located->file;
    lint file = {job, run, job->arena, run->game, .base = tree->base, .input = near->index};
    config_root *const root = XR_NEW(job->arena, config_root, 1);
    *root = (config_root){&file,
                          start_config(tree, near),
                          is_input ? near->around : (xr_surroundings){0},
                          located->own,
                          &tree->models,
                          .is_loaded = is_read_by_engine(start->name),
                          .is_doubtful = located->is_loose && !near->was_named,
                          .checked = {job->arena, .is_exact = true}};
    root->around.game = run->gamedata.given ? run->gamedata.given : located->own;
    xr_read_config(&root->config, start, text);
    root->system = tree->system = is_system ? &root->config : tree->system;
    for (size_t i = 0; i < root->config.files.count; i++) {
        const xr_config_file *const part = root->config.files.items[i];
        config_input *const input = input_for(tree, part);
        if (input)
            input->is_read = true;
        if (input || (is_input && near->was_named))
            xr_names_add(&root->checked, part->path);
    }
    if (root->checked.count > 0)
        check_root(root);
}

static void read_main_root(config_tree *tree, const char *own_name, bool is_system)
{
    const config_input *const first = &tree->items[0];
    const xr_config_source source = start_config(tree, first).source;
    const char *const name =
        xr_sprintf(tree->job->arena, "%s%s", first->located.is_loose ? "" : "configs\\", own_name);
    const xr_config_files found = source.find(source.context, name);
    const config_input *const input = found.count ? input_for(tree, &found.items[0]) : NULL;
    xr_text text;
    if (input)
        read_root(tree, input, &input->located.file, input->text, is_system);
    else if (found.count > 0 && source.read(source.context, &found.items[0], &text))
        read_root(tree, first, &found.items[0], text, is_system);
}

static void note_includes(config_tree *tree, const config_input *input)
{
    const xr_config config = start_config(tree, input);
    xr_ltx_text text = {config.dialect, xr_skip_bom(input->text), 0};
    for (xr_ltx_line line; xr_next_ltx_line(&text, &line);) {
        if (line.kind != XR_LTX_INCLUDE)
            continue;
        const xr_config_files found =
            config.source.find(config.source.context,
                               xr_included_name(config.arena, input->located.file.name, line.name));
        for (size_t i = 0; i < found.count; i++) {
            config_input *const included = input_for(tree, &found.items[i]);
            if (included && included != input)
                included->is_included = true;
        }
    }
}

static bool is_mod_file(const config_input *input)
{
    return xr_name_starts_with(xr_base_name(input->located.file.path), "mod_");
}

static void check_tree(config_tree *tree)
{
    lint_run *const run = tree->job->context;
    const xr_config_input *const first = &tree->items[0].located;
    lint file = {tree->job, run, tree->job->arena, .game = run->game};
    tree->models.positions = (xr_names){tree->job->arena, .is_exact = true};
    tree->base = find_base_game(&file, first->own, first->file.path);
    for (size_t i = 0; i < tree->count; i++)
        xr_names_add(&tree->positions, tree->items[i].located.file.name)->value = (uint32_t)i;
    read_main_root(tree, "system.ltx", true);
    read_main_root(tree, "game.ltx", false);
    for (size_t i = 0; i < tree->count; i++)
        if (!tree->items[i].is_read)
            note_includes(tree, &tree->items[i]);
    /* The second round is for files that include each other, and mod files without their root. */
    for (size_t round = 0; round < 2; round++)
        for (config_input *input = tree->items; input < tree->items + tree->count; input++)
            if (!input->is_read && (round > 0 || !(input->is_included || is_mod_file(input))))
                read_root(tree, input, &input->located.file, input->text, false);
}

static int by_tree(const void *left, const void *right)
{
    const config_input *const a = left, *const b = right;
    const int order = strcmp(a->located.folder, b->located.folder);
    if (order || a->index != b->index)
        return order ? order : (a->index > b->index) - (a->index < b->index);
    return strcmp(a->located.file.name, b->located.file.name);
}

void check_configs(xr_job *job)
{
    lint_run *const run = job->context;
    config_input *const all = run->configs.items;
    xr_sort(all, run->configs.count, sizeof(config_input), by_tree);
    for (size_t start = 0, end = 0; start < run->configs.count; start = end) {
        while (end < run->configs.count &&
               strcmp(all[end].located.folder, all[start].located.folder) == 0)
            end++;
        check_tree(&(config_tree){job, all + start, end - start, .positions.arena = job->arena});
    }
}
