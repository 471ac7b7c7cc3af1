#include "exchange/import.h"

#include <ctype.h>

enum { LONGEST_NAME = 1023, END_OF_DOS_FILE = 0x1a };

bool xr_read_beside(const xr_import *import, const char *name, xr_bytes *bytes, xr_error *error)
{
    if (!import->read)
        return xr_fail(error, "a pipe has no folder to look in; name the file");
    if (import->respell)
        name = import->respell(import->context, name);
    return import->read(import->context, name, bytes, error);
}

bool xr_plain_text(xr_bytes bytes, xr_text *text, xr_error *error)
{
    *text = xr_skip_bom((xr_text){(const char *)bytes.data, bytes.size});
    if (text->size > 0 && text->data[text->size - 1] == END_OF_DOS_FILE)
        text->size--;
    if (bytes.size >= 2 && (xr_u16(bytes.data) == 0xfeff || xr_u16(bytes.data) == 0xfffe))
        return xr_fail(error, "the text is UTF-16; save it as UTF-8");
    return true;
}

const char *xr_game_name(const xr_import *import, xr_text name)
{
    xr_buffer out = {0};
    bool is_changed = name.size > LONGEST_NAME;
    while (name.size > LONGEST_NAME ||
           (is_changed && name.size > 0 && ((uint8_t)name.data[name.size] & 0xc0) == 0x80))
        name.size = xr_min(name.size - 1, LONGEST_NAME);
    const bool converts = xr_is_utf8(name);
    if (!converts)
        xr_put(&out, name.data, name.size);
    for (size_t at = 0; converts && at < name.size;) {
        at += xr_put_as_cp1251(&out, (xr_text){name.data + at, name.size - at});
        if (at < name.size) {
            xr_put_byte(&out, '_');
            at += xr_utf8_length((xr_text){name.data + at, name.size - at});
            is_changed = true;
        }
    }
    xr_add_warning(import->warnings, is_changed,
                   "names are cut short or get _ for a letter that Windows-1251 lacks");
    return xr_keep_string(import->arena, &out);
}

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

/* Returns the game's form of a name: with single backslashes, and without a picture's extension. */
static const char *as_asset(const xr_import *import, xr_text name)
{
    const char *const dot = name.size ? xr_find_last(name.data, '.', name.size) : NULL;
    if (dot && xr_word_index("dds,png,jpg,jpeg,tga,bmp,tif,tiff,webp,psd,ktx2,exr",
                             xr_between(dot + 1, name.data + name.size)) >= 0)
        name = xr_between(name.data, dot);
    xr_buffer asset = {0};
    for (const char *at = xr_game_name(import, name); *at; at++)
        if (!is_slash(*at) || !is_slash(at[1])) /* some exporters double their backslashes */
            xr_put_byte(&asset, is_slash(*at) ? '\\' : (uint8_t)*at);
    return xr_keep_string(import->arena, &asset);
}

const char *xr_without_folders(const char *name)
{
    const char *last = name + strlen(name);
    while (last > name && !is_slash(last[-1]))
        last--;
    return last;
}

xr_node *xr_surface_named(const xr_import *import, const char *material)
{
    const char *const name = xr_game_name(import, xr_text_of(xr_without_folders(material)));
    xr_tree tree;
    xr_node *const surface = xr_start_tree(&tree, import->arena);
    xr_add_string(&tree, surface, "name", XR_STRING, name);
    return surface;
}

/* The folders of an absolute path mean nothing to the game, unless they lie under `textures`. */
const char *xr_texture_of_path(const xr_import *import, xr_text path)
{
    if (path.size > 5 && xr_is_any_case((xr_text){path.data, 5}, "file:"))
        path = (xr_text){path.data + 5, path.size - 5};
    const char *const end = path.data + path.size, *start = path.data, *step = path.data;
    bool is_absolute = path.size > 1 && (is_slash(path.data[0]) || path.data[1] == ':');
    for (const char *at = path.data; at < end; at++) {
        if (!is_slash(*at))
            continue;
        const xr_text folder = xr_between(step, at);
        const bool is_top = xr_is_any_case(folder, "textures");
        const bool is_doubled = folder.size == 0 && start == at;
        step = at + 1;
        if (is_absolute || is_top || is_doubled || xr_is(folder, ".") || xr_is(folder, ".."))
            start = step;
        is_absolute &= !is_top;
    }
    return as_asset(import, xr_between(start, end));
}

const char *xr_asset_of_name(const xr_import *import, xr_text name)
{
    size_t stem = name.size;
    while (stem > 0 && isdigit((uint8_t)name.data[stem - 1]))
        stem--;
    if (stem > 1 && stem < name.size &&
        (name.data[stem - 1] == '~' || (name.data[stem - 1] == '.' && name.size - stem == 3)))
        name.size = stem - 1;
    return as_asset(import, name);
}

const char *xr_unique_name(xr_names *taken, const char *name)
{
    const char *unique = name;
    while (xr_names_find(taken, unique))
        unique = xr_sprintf(taken->arena, "%s_%u", name, ++xr_names_add(taken, name)->value);
    xr_names_add(taken, unique)->value = 1;
    return unique;
}
