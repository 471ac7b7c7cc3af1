/* Decodes accessors, which are glTF's typed arrays in a buffer, to floats or integers. They may
 * have any component type, and be interleaved, normalised or sparse. */
#include "exchange/gltf_read_document.h"

#include "record/shape.h"

enum { MOST_VALUES = 1 << 29, FIRST_COMPONENT = 5120, FREE_ELEMENTS = 1 << 16 };

/* Where elements are read from. find_run has checked that they lie within their buffer. */
typedef struct {
    const uint8_t *data;
    size_t stride;
    xr_column column;
} run;

/* Where elements are decoded to. Either `reals` or `integers` is NULL. */
typedef struct {
    float *reals;
    uint32_t *integers;
    size_t width;
    bool normalised;
} target;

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

static bool find_run(const xr_gltf *gltf, const xr_json *owner, size_t count, size_t width,
                     run *found)
{
    const xr_json *const view =
        xr_gltf_item(gltf, "bufferViews", xr_gltf_required(gltf, owner, "bufferView"));
    const xr_json *const index = xr_gltf_required(gltf, view, "buffer");
    const size_t start = count_in(gltf, view, "byteOffset");
    const size_t length = xr_gltf_count(gltf, xr_gltf_required(gltf, view, "byteLength"), 0);
    const size_t offset = count_in(gltf, owner, "byteOffset");
    const size_t size = width * xr_type_size(found->column.type);
    const size_t stride = count_in(gltf, view, "byteStride");
    if (!xr_gltf_item(gltf, "buffers", index) || !xr_gltf_ok(gltf))
        return false;
    const xr_bytes buffer = gltf->buffers[(size_t)index->number];
    if (start + length > buffer.size)
        return XR_GLTF_INVALID(gltf, view, "the view ends at byte %zu, but its buffer has %zu",
                               start + length, buffer.size);
    if (stride > 0 && stride < size)
        return XR_GLTF_INVALID(gltf, view, "the stride is %zu, but an element has %zu bytes",
                               stride, size);
    found->stride = stride ? stride : size;
    const uint64_t needed = offset + (uint64_t)(count - 1) * found->stride + size;
    if (needed > length)
        return XR_GLTF_INVALID(gltf, owner, "count %zu needs %ju bytes, but its view has %zu",
                               count, (uintmax_t)needed, length);
    found->data = buffer.data + start + offset;
    return true;
}

/* A value that is out of range for an integer becomes UINT32_MAX, which no index check passes. */
static void copy_element(const target *to, size_t element, const run *from, size_t source)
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

static bool apply_sparse(xr_gltf *gltf, const xr_json *sparse, xr_type type, const target *to,
                         size_t element_count)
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
        copy_element(&(target){.integers = &index, .width = 1}, 0, &indices, i);
        if (index >= element_count)
            return XR_GLTF_INVALID(gltf, places, "element %zu is %u, but the accessor has %zu", i,
                                   index, element_count);
        copy_element(to, index, &values, i);
    }
    return true;
}

static bool decode(xr_gltf *gltf, const xr_json *accessor, bool as_integers, xr_gltf_values *values)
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
    void *const memory = XR_NEW(gltf->import->arena, uint32_t, count * values->width);
    const target to = {as_integers ? NULL : memory, as_integers ? memory : NULL, values->width,
                       normalised && normalised->kind == XR_JSON_BOOLEAN && normalised->number > 0};
    for (size_t i = 0; from.data && i < count; i++)
        copy_element(&to, i, &from, i);
    values->count = count;
    if (as_integers)
        values->integers = memory;
    else
        values->reals = memory;
    return !sparse || apply_sparse(gltf, sparse, from.column.type, &to, count);
}

static xr_gltf_values read_values(xr_gltf *gltf, const xr_json *index, size_t width,
                                  bool as_integers)
{
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    const xr_json *const accessor = xr_gltf_item(gltf, "accessors", index);
    if (!accessor || !xr_gltf_ok(gltf))
        return (xr_gltf_values){0};
    xr_gltf_values *const values = &gltf->values[(size_t)index->number];
    if (strcmp(xr_json_text(accessor, "type"), types[width]) != 0) {
        XR_GLTF_INVALID(gltf, index, "expected an accessor of the type %s", types[width]);
    } else if (as_integers ? !values->integers : !values->reals) {
        values->width = width;
        decode(gltf, accessor, as_integers, values);
    }
    return xr_gltf_ok(gltf) ? *values : (xr_gltf_values){0};
}

xr_gltf_values xr_gltf_reals(xr_gltf *gltf, const xr_json *index, size_t width)
{
    return read_values(gltf, index, width, false);
}

xr_gltf_values xr_gltf_integers(xr_gltf *gltf, const xr_json *index, size_t width)
{
    return read_values(gltf, index, width, true);
}

xr_gltf_values xr_gltf_attribute(xr_gltf *gltf, const xr_json *attributes, const char *name,
                                 size_t width)
{
    const xr_json *const index = xr_json_get(attributes, name);
    const size_t count = xr_gltf_reals(gltf, xr_json_get(attributes, "POSITION"), 3).count;
    const xr_gltf_values values = xr_gltf_reals(gltf, index, width);
    if (!index || values.count == count)
        return values;
    XR_GLTF_INVALID(gltf, index, "%s has %zu elements, but POSITION has %zu", name, values.count,
                    count);
    return (xr_gltf_values){0};
}
