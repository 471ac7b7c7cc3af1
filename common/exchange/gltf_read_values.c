/* Reads values from a glTF, and reports those of the wrong type or range. Single values are in the
 * JSON. Arrays of numbers are in a buffer, and an accessor describes each: it may have any
 * component type, and be interleaved, normalised or sparse. */
#include "exchange/gltf_read_document.h"

#include "base/parse_number.h"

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

const char *xr_gltf_uri(const xr_gltf *gltf, const xr_json *owner)
{
    xr_buffer plain = {0};
    for (const char *at = xr_json_text(owner, "uri"); *at && plain.size < 4096; at++) {
        const int32_t high = *at == '%' ? xr_hex_digit(at[1]) : -1;
        const int32_t low = high >= 0 ? xr_hex_digit(at[2]) : -1;
        const bool is_escape = low >= 0 && high + low > 0;
        xr_put_byte(&plain, (uint8_t)(is_escape ? high * 16 + low : *at));
        at += is_escape ? 2 : 0;
    }
    return xr_keep_string(gltf->import->arena, &plain);
}

enum { MOST_VALUES = 1 << 29, FIRST_COMPONENT = 5120, FREE_ELEMENTS = 1 << 16 };

/* Where elements are read from. find_run has checked that they lie within their buffer. */
typedef struct {
    const uint8_t *data;
    size_t stride;
    xr_column column;
} run;

bool xr_gltf_count_toward_limit(xr_gltf *gltf, const xr_json *user, size_t values)
{
    gltf->values_read += values;
    return gltf->values_read <= MOST_VALUES ||
           XR_GLTF_REFUSE(gltf, user,
                          "the data in use are past the limit of %d numbers; export fewer meshes "
                          "or animations at a time",
                          MOST_VALUES);
}

static xr_type component_of(const xr_gltf *gltf, const xr_json *owner)
{
    static const xr_type types[] = {XR_S8, XR_U8, XR_S16, XR_U16, XR_S32, XR_U32, XR_F32};
    const xr_json *const value = xr_gltf_required(gltf, owner, "componentType");
    const size_t code = xr_gltf_count(gltf, value, 0);
    if (code - FIRST_COMPONENT < XR_COUNT(types))
        return types[code - FIRST_COMPONENT];
    XR_GLTF_INVALID(gltf, value, "%zu is not a component type of glTF", code);
    return XR_U8;
}

static size_t count_in(const xr_gltf *gltf, const xr_json *owner, const char *key)
{
    return xr_gltf_count(gltf, xr_json_get(owner, key), 0);
}

xr_bytes xr_gltf_view(const xr_gltf *gltf, const xr_json *owner)
{
    const xr_json *const view =
        xr_gltf_item(gltf, "bufferViews", xr_gltf_required(gltf, owner, "bufferView"));
    const xr_json *const index = xr_gltf_required(gltf, view, "buffer");
    const size_t start = count_in(gltf, view, "byteOffset");
    const size_t length = xr_gltf_count(gltf, xr_gltf_required(gltf, view, "byteLength"), 0);
    if (!xr_gltf_item(gltf, "buffers", index) || !xr_gltf_ok(gltf))
        return (xr_bytes){0};
    const xr_bytes buffer = gltf->buffers[(size_t)index->number];
    if (start + length > buffer.size)
        XR_GLTF_INVALID(gltf, view, "the view ends at byte %zu, but its buffer has %zu",
                        start + length, buffer.size);
    return xr_gltf_ok(gltf) && length > 0 ? (xr_bytes){buffer.data + start, length} : (xr_bytes){0};
}

static bool find_run(const xr_gltf *gltf, const xr_json *owner, size_t count, size_t width,
                     run *found)
{
    const xr_bytes bytes = xr_gltf_view(gltf, owner);
    const xr_json *const view = xr_gltf_item(gltf, "bufferViews", xr_json_get(owner, "bufferView"));
    const size_t offset = count_in(gltf, owner, "byteOffset");
    const size_t size = width * xr_type_size(found->column.type);
    const size_t stride = count_in(gltf, view, "byteStride");
    if (!xr_gltf_ok(gltf))
        return false;
    if (stride > 0 && stride < size)
        return XR_GLTF_INVALID(gltf, view, "the stride is %zu, but an element has %zu bytes",
                               stride, size);
    found->stride = stride ? stride : size;
    const uint64_t needed = offset + (uint64_t)(count - 1) * found->stride + size;
    if (needed > bytes.size)
        return XR_GLTF_INVALID(gltf, owner, "count %zu needs %ju bytes, but its view has %zu",
                               count, (uintmax_t)needed, bytes.size);
    found->data = bytes.data + offset;
    return true;
}

/* A value that is out of range for an integer becomes UINT32_MAX, which no index check passes. */
static void copy_element(const xr_gltf_values *to, size_t element, const run *from, size_t source)
{
    static const float ranges[] = {[XR_U8] = UINT8_MAX,
                                   [XR_S8] = INT8_MAX,
                                   [XR_U16] = UINT16_MAX,
                                   [XR_S16] = INT16_MAX,
                                   [XR_F32] = 0};
    const xr_type type = from->column.type;
    const uint8_t *at = from->data + source * from->stride;
    for (size_t i = element * to->width; i < (element + 1) * to->width; i++) {
        const double value = xr_load_real(&from->column, at);
        if (to->integers)
            to->integers[i] = value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
        else
            to->reals[i] = to->normalised && ranges[type] > 0
                               ? fmaxf((float)value / ranges[type], -1)
                               : (float)value;
        at += xr_type_size(type);
    }
}

static bool apply_sparse(xr_gltf *gltf, const xr_json *sparse, xr_type type,
                         const xr_gltf_values *to)
{
    const size_t count = xr_gltf_count(gltf, xr_gltf_required(gltf, sparse, "count"), 0);
    const xr_json *const places = xr_gltf_required(gltf, sparse, "indices");
    run indices = {.column.type = component_of(gltf, places)}, values = {.column.type = type};
    if (count == 0 || !find_run(gltf, places, count, 1, &indices) ||
        !find_run(gltf, xr_gltf_required(gltf, sparse, "values"), count, to->width, &values) ||
        !xr_gltf_count_toward_limit(gltf, sparse, count * to->width))
        return xr_gltf_ok(gltf);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = 0;
        copy_element(&(xr_gltf_values){.integers = &index, .width = 1}, 0, &indices, i);
        if (index >= to->count)
            return XR_GLTF_INVALID(gltf, places, "element %zu is %u, but the accessor has %zu", i,
                                   index, to->count);
        copy_element(to, index, &values, i);
    }
    return true;
}

static bool decode(xr_gltf *gltf, const xr_json *accessor, xr_type wanted, xr_gltf_values *values)
{
    const xr_json *const sparse = xr_json_get(accessor, "sparse");
    const xr_json *const normalised = xr_json_get(accessor, "normalized");
    const size_t count = xr_gltf_count(gltf, xr_gltf_required(gltf, accessor, "count"), 0);
    const bool has_view = xr_json_get(accessor, "bufferView") && count > 0;
    run from = {.column.type = component_of(gltf, accessor)};
    if (!has_view && count > xr_max(gltf->size, FREE_ELEMENTS))
        return XR_GLTF_INVALID(gltf, accessor, "count %zu is more than the file has bytes", count);
    if ((has_view && !find_run(gltf, accessor, count, values->width, &from)) ||
        !xr_gltf_count_toward_limit(gltf, accessor, count * values->width))
        return false;
    values->count = count;
    values->normalised =
        normalised && normalised->kind == XR_JSON_BOOLEAN && normalised->number > 0;
    if (wanted == XR_U32)
        values->integers = XR_NEW(gltf->import->arena, uint32_t, count * values->width);
    else
        values->reals = XR_NEW(gltf->import->arena, float, count * values->width);
    for (size_t i = 0; from.data && i < count; i++)
        copy_element(values, i, &from, i);
    return !sparse || apply_sparse(gltf, sparse, from.column.type, values);
}

xr_gltf_values xr_gltf_decode(xr_gltf *gltf, const xr_json *index, size_t width, xr_type wanted)
{
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    const xr_json *const accessor = xr_gltf_item(gltf, "accessors", index);
    if (!accessor || !xr_gltf_ok(gltf))
        return (xr_gltf_values){0};
    xr_gltf_values *const values = &gltf->values[2 * (size_t)index->number + (wanted == XR_U32)];
    if (strcmp(xr_json_text(accessor, "type"), types[width]) != 0) {
        XR_GLTF_INVALID(gltf, index, "expected an accessor of the type %s", types[width]);
    } else if (values->width == 0) {
        values->width = width;
        decode(gltf, accessor, wanted, values);
    }
    return xr_gltf_ok(gltf) ? *values : (xr_gltf_values){0};
}

xr_gltf_values xr_gltf_attribute(xr_gltf *gltf, const xr_json *attributes, const char *name,
                                 size_t width)
{
    const xr_json *const index = xr_json_get(attributes, name);
    const size_t count = xr_gltf_decode(gltf, xr_json_get(attributes, "POSITION"), 3, XR_F32).count;
    const xr_gltf_values values = xr_gltf_decode(gltf, index, width, XR_F32);
    if (!index || values.count == count)
        return values;
    XR_GLTF_INVALID(gltf, index, "%s has %zu elements, but POSITION has %zu", name, values.count,
                    count);
    return (xr_gltf_values){0};
}
