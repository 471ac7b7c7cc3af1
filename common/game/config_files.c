#include "game/config_files.h"

#include "base/sort.h"

static void add_file(const xr_config_places *in, xr_config_files *files, const xr_asset_file *asset)
{
    XR_APPEND(in->arena, *files, (xr_config_file){asset->name, asset->path, asset});
}

static int by_name(const void *left, const void *right)
{
    const uint8_t *a = (const uint8_t *)((const xr_config_file *)left)->name;
    const uint8_t *b = (const uint8_t *)((const xr_config_file *)right)->name;
    for (; *a && xr_fold(*a) == xr_fold(*b); a++)
        b++;
    return xr_fold(*a) - xr_fold(*b);
}

static xr_config_files match(const xr_config_places *in, const char *pattern)
{
    xr_config_files files = {0};
    xr_names seen = {.arena = in->arena};
    for (size_t i = 0; i < XR_COUNT(in->places); i++) {
        xr_assets found = {0};
        if (in->places[i])
            xr_match_in_folder(in->places[i], pattern, &found, in->error);
        for (size_t j = 0; j < found.count; j++)
            if (xr_names_add(&seen, found.items[j]->name)->value++ == 0)
                add_file(in, &files, found.items[j]);
    }
    xr_sort(files.items, files.count, sizeof(xr_config_file), by_name);
    return files;
}

static xr_config_files find_exactly(const xr_config_places *in, const char *name)
{
    if (strchr(name, '*'))
        return match(in, name);
    xr_config_files files = {0};
    for (size_t i = 0; i < XR_COUNT(in->places) && files.count == 0; i++) {
        const xr_asset_file *const asset =
            in->places[i] ? xr_find_asset(in->places[i], name, in->error) : NULL;
        if (asset)
            add_file(in, &files, asset);
    }
    return files;
}

static xr_config_files find(void *context, const char *name)
{
    const xr_config_places *const in = context;
    const xr_config_files files = find_exactly(in, name);
    xr_text rest = xr_text_of(name);
    const int32_t folder = xr_word_index("config,configs", xr_next_piece(&rest, '\\'));
    if (files.count > 0 || folder < 0 || !rest.data)
        return files;
    return find_exactly(in, xr_sprintf(in->arena, "config%s\\%s", folder ? "" : "s", rest.data));
}

static bool read(void *context, const xr_config_file *file, xr_text *text)
{
    const xr_config_places *const in = context;
    xr_bytes bytes;
    if (!xr_read_asset(file->handle, in->arena, &bytes, in->error))
        return false;
    *text = (xr_text){(const char *)bytes.data, bytes.size};
    return true;
}

xr_config_source xr_source_of_places(xr_config_places *places)
{
    return (xr_config_source){find, read, places};
}

void xr_read_config_asset(xr_config *config, const xr_asset_file *root)
{
    xr_config_file *const file = XR_NEW(config->arena, xr_config_file, 1);
    xr_text text = xr_text_of("");
    *file = (xr_config_file){root->name, root->path, root};
    config->is_partial = !read(config->source.context, file, &text);
    xr_read_config(config, file, text);
}

const xr_dialect *xr_guess_dialect(const char *name)
{
    return xr_name_starts_with(name, "config\\") ? &xr_any_early_dialect : &xr_any_late_dialect;
}
