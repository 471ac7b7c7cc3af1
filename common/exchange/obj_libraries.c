/* Finding the MTL files that an OBJ names. */
#include "exchange/obj_parts.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_LIBRARIES = 256, MOST_WARNINGS = 20 };

void xr_obj_warn(xr_obj *obj, const char *format, ...)
{
    const xr_import *const import = obj->import;
    if (!import->warn || obj->warnings++ > MOST_WARNINGS)
        return;
    xr_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.text, sizeof warning.text, format, arguments);
    va_end(arguments);
    /* The names in it are as the file has them. */
    const char *const shown = xr_is_utf8(xr_text_of(warning.text))
                                  ? warning.text
                                  : xr_to_utf8(import->arena, warning.text);
    import->warn(import->context,
                 obj->warnings > MOST_WARNINGS ? "more warnings are not shown" : shown);
}

/* An absolute path is one of the machine that the OBJ was made on; the files have moved together.
 */
static xr_text without_absolute_folder(xr_text path)
{
    const char *const end = path.data + path.size, *name = path.data;
    const bool is_absolute = path.size > 1 && (strchr("/\\", path.data[0]) || path.data[1] == ':');
    for (const char *at = path.data; is_absolute && at < end; at++)
        name = strchr("/\\:", *at) ? at + 1 : name;
    return xr_between(name, end);
}

static bool read_library(xr_obj *obj, xr_text name, xr_error *cause)
{
    const xr_import *const import = obj->import;
    const char *const path = xr_copy(import->arena, name.data, name.size);
    xr_bytes bytes;
    xr_text text;
    if (!path || xr_names_find(&obj->libraries, path))
        return true;
    if (obj->libraries.count == MOST_LIBRARIES) {
        xr_add_loss(import->losses, 1, "material libraries past the limit of 256 are left out");
        return true;
    }
    xr_names_add(&obj->libraries, path);
    if (!xr_read_beside(import, path, &bytes, cause) || !xr_plain_text(bytes, &text, cause))
        return false;
    obj->has_library = true;
    xr_read_materials(obj, path, text);
    return true;
}

/* Names may hold spaces, so in a list a name ends with its closing quote or with `.mtl`. */
static xr_text next_library(xr_text *rest)
{
    *rest = xr_trim(*rest);
    const char *const start = rest->data, *const end = start + rest->size;
    const char *const quote =
        rest->size > 1 && *start == '"' ? memchr(start + 1, '"', rest->size - 1) : NULL;
    if (quote) {
        *rest = xr_between(quote + 1, end);
        return xr_between(start + 1, quote);
    }
    for (xr_text word; (word = xr_next_word(rest)).size > 0;)
        if (word.size >= 4 && xr_is_any_case((xr_text){rest->data - 4, 4}, ".mtl"))
            break;
    return xr_between(start, rest->data);
}

void xr_read_libraries(xr_obj *obj, const xr_statements *statement)
{
    const xr_text whole = xr_without_comment(statement->values, true);
    xr_text rest = whole, after_first = whole;
    next_library(&after_first);
    /* One name, such as `a.mtl copy.mtl`, may look like a list. */
    if (after_first.size > 0 && read_library(obj, whole, &(xr_error){0}))
        return;
    for (xr_text name; (name = next_library(&rest)).size > 0;) {
        xr_error cause = {0};
        if (read_library(obj, without_absolute_folder(name), &cause))
            continue;
        obj->lacks_library = true;
        xr_obj_warn(obj,
                    "line %zu: the material library `%.*s` cannot be read: %s. Textures are named "
                    "after their materials; for the right names, put the library beside the OBJ",
                    statement->line, XR_SHOW(name), cause.text);
    }
}
