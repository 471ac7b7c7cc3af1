/* Configs. Form feeds divide the input into files: the first is the root, a name that ends in a
 * digit leads to the file with that number, and a pattern to the last. */
#include "config/config.h"
#include "formats/file.h"
#include "targets.h"

enum { MOST_FILES = 10 };

typedef struct {
    xr_config_file files[MOST_FILES];
    xr_text texts[MOST_FILES];
    size_t count;
} folder;

static xr_config_files find(void *context, const char *name)
{
    folder *const all = context;
    const size_t number = strchr(name, '*') ? all->count - 1
                          : name[0]         ? (size_t)(name[strlen(name) - 1] - '0')
                                            : MOST_FILES;
    return number < all->count ? (xr_config_files){&all->files[number], 1} : (xr_config_files){0};
}

static bool read(void *context, const xr_config_file *file, xr_text *text)
{
    (void)context;
    *text = *(const xr_text *)file->handle;
    return true;
}

static void resolve(folder *all, const xr_dialect *dialect, xr_arena *arena)
{
    xr_config config = {arena, dialect, .source = {find, read, all}};
    xr_read_config(&config, &all->files[0], all->texts[0]);
    xr_inherit_keys(&config);
    for (size_t i = 0; i < config.sections.count; i++) {
        const xr_section *const section = config.sections.items[i];
        for (size_t j = 0; j < section->keys.count; j++)
            must(xr_find_key(section, section->keys.items[j]->name) == section->keys.items[j],
                 "a section has each key once, in order", section->name);
    }
}

static void check_reference(void *context, const xr_reference *reference)
{
    (void)context;
    must(reference->node && reference->line > 0, "a reference has its place", reference->name);
}

void fuzz_config(xr_bytes input, xr_arena *arena)
{
    static const xr_dialect *const dialects[] = {&xr_soc_dialect, &xr_cop_dialect, &xr_dltx_dialect,
                                                 &xr_any_late_dialect};
    folder all = {0};
    xr_text rest = {xr_copy(arena, input.data, input.size), input.size};
    for (; rest.data && all.count < MOST_FILES; all.count++) {
        const char *const name = xr_sprintf(arena, "%zu.ltx", all.count);
        all.texts[all.count] = xr_next_piece(&rest, '\f');
        all.files[all.count] = (xr_config_file){name, name, &all.texts[all.count]};
    }
    for (size_t i = 0; i < XR_COUNT(dialects); i++)
        resolve(&all, dialects[i], arena);

    xr_file file = {.format = &xr_ltx_format, .bytes = input};
    xr_encoder encoder = {0};
    xr_decode_exactly(&file, arena, &encoder);
    xr_encoder_free(&encoder);
    must(!xr_failed(&file.problem) || xr_is_utf16(input) || input.size > XR_LONGEST_LINE / 4,
         "any text becomes records that pack back", file.problem.text);
    xr_each_reference(&file, &(xr_reference_visitor){arena, check_reference, .context = NULL});
}
