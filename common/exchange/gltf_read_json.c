/* Reads single values from the JSON of a glTF, and reports those of the wrong type or range. */
#include "exchange/gltf_read_document.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>

bool xr_gltf_fail(const xr_gltf *gltf, const xr_json *value, const char *advice, const char *format,
                  ...)
{
    const xr_import *const import = gltf->import;
    if (xr_failed(import->error))
        return false;
    char message[sizeof import->error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    value = value ? value : gltf->root;
    return xr_fail(import->error, "%s at byte %u: %s%s",
                   xr_json_path(import->arena, gltf->root, value), value->offset, message, advice);
}

const xr_json *xr_gltf_required(const xr_gltf *gltf, const xr_json *owner, const char *key)
{
    const xr_json *const value = xr_json_get(owner, key);
    if (!value)
        XR_GLTF_INVALID(gltf, owner, "`%s` is missing", key);
    return value;
}

const xr_json *xr_gltf_array(const xr_gltf *gltf, const xr_json *owner, const char *key)
{
    const xr_json *const value = xr_json_get(owner, key);
    return !value || value->kind == XR_JSON_ARRAY ||
                   XR_GLTF_INVALID(gltf, value, "expected an array")
               ? value
               : NULL;
}

size_t xr_gltf_count(const xr_gltf *gltf, const xr_json *value, size_t usual)
{
    if (!value)
        return usual;
    if (value->kind == XR_JSON_NUMBER && value->number >= 0 && value->number <= INT32_MAX &&
        value->number == floor(value->number))
        return (size_t)value->number;
    XR_GLTF_INVALID(gltf, value, "expected a whole number from 0 to %d", INT32_MAX);
    return usual;
}

bool xr_gltf_floats(const xr_gltf *gltf, const xr_json *array, float *values, size_t count)
{
    if (!array)
        return false;
    if (xr_json_size(array) != count)
        return XR_GLTF_INVALID(gltf, array, "expected %zu numbers", count);
    for (const xr_json *item = array->items; item < array->items + count; item++)
        if (item->kind != XR_JSON_NUMBER || !(fabs(item->number) <= (double)FLT_MAX))
            return XR_GLTF_INVALID(gltf, item, "expected a finite number");
    for (size_t i = 0; i < count; i++)
        values[i] = (float)array->items[i].number;
    return true;
}

const xr_json *xr_gltf_item(const xr_gltf *gltf, const char *list, const xr_json *index)
{
    const xr_json *const items = index ? xr_gltf_array(gltf, gltf->root, list) : NULL;
    const size_t number = xr_gltf_count(gltf, index, SIZE_MAX);
    const xr_json *const item = xr_json_at(items, number);
    if (index && !item)
        XR_GLTF_INVALID(gltf, index, "index %zu is past the end of `%s`, which has %zu", number,
                        list, xr_json_size(items));
    return !item || item->kind == XR_JSON_OBJECT ||
                   XR_GLTF_INVALID(gltf, item, "expected an object")
               ? item
               : NULL;
}

xr_gltf_node *xr_gltf_node_at(const xr_gltf *gltf, const xr_json *index)
{
    return xr_gltf_item(gltf, "nodes", index) ? &gltf->nodes[(size_t)index->number] : NULL;
}

xr_text xr_gltf_text(const xr_json *owner, const char *key)
{
    const char *const text = xr_json_text(owner, key);
    return (xr_text){text, strnlen(text, 4096)};
}

const char *xr_gltf_name(const xr_gltf *gltf, const xr_json *owner)
{
    return xr_game_name(gltf->import, xr_gltf_text(owner, "name"));
}
