#include "export.h"

#include <stdlib.h>

xr_arena arena;
xr_warnings warnings;
static const xr_json *document;
static const uint8_t *binary;

bool write_source(xr_glb_source source)
{
    xr_buffer out = {0};
    source.name = "scene";
    warnings = (xr_warnings){0};
    if (!xr_write_glb(&out, &arena, &source, &warnings, &(xr_error){0}))
        return false;
    const size_t size = out.size;
    const uint8_t *const file = (const uint8_t *)xr_keep_string(&arena, &out);
    const size_t length = xr_u32(file + 12);
    ck_assert(xr_u32(file + 4) == 2 && xr_u32(file + 8) == size && length % 4 == 0 &&
              size % 4 == 0);
    document = xr_parse_json(&arena, (xr_text){(const char *)file + 20, length}, 0, &(xr_error){0});
    binary = file + xr_min(28 + length, size);
    return document;
}

void write_model(const xr_model *model)
{
    ck_assert(write_source((xr_glb_source){.model = model}));
}

const xr_json *find(const char *path)
{
    const xr_json *value = document;
    for (xr_text rest = xr_text_of(path); rest.data;) {
        const xr_text step = xr_next_piece(&rest, '/');
        const char *const key = xr_copy(&arena, step.data, step.size);
        value = xr_json_size(value) ? xr_json_at(value, strtoul(key, NULL, 10))
                                    : xr_json_get(value, key);
    }
    return value;
}

/* Returns 0 for a member that is absent. */
static size_t count_in(const xr_json *object, const char *key)
{
    const xr_json *const value = xr_json_get(object, key);
    return value ? (size_t)value->number : 0;
}

static void check_next(const char *path, const char **wanted, double value)
{
    char *end = NULL;
    const double number = strtod(*wanted, &end);
    ck_assert_msg(end != *wanted && fabs(number - value) < 2e-5, "%s: %g at `%s`", path, value,
                  *wanted);
    *wanted = end;
}

void check(const char *path, const char *wanted)
{
    const xr_json *const value = find(path);
    if (value && value->kind == XR_JSON_NUMBER)
        check_next(path, &wanted, value->number);
    for (size_t i = 0; i < xr_json_size(value); i++)
        check_next(path, &wanted, value->items[i].number);
    ck_assert_msg(!wanted[0], "%s lacks %s", path, wanted);
}

void check_text(const char *path, const char *wanted)
{
    const xr_json *const value = find(path);
    ck_assert_str_eq(value ? value->text : "", wanted);
}

void check_data(const char *path, size_t target, const char *wanted)
{
    const xr_json *const accessor = xr_json_at(find("accessors"), (size_t)find(path)->number);
    const xr_json *const view = xr_json_at(find("bufferViews"), count_in(accessor, "bufferView"));
    const char *const type = xr_json_text(accessor, "type");
    const size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    const size_t component = count_in(accessor, "componentType"), size = component == 5123 ? 2 : 4;
    const size_t stride = xr_max(count_in(view, "byteStride"), width * size);
    size_t at = 0;
    for (size_t i = 0; i < count_in(accessor, "count") * width; i++) {
        at = count_in(accessor, "byteOffset") + i / width * stride + i % width * size;
        const uint8_t *const number = binary + count_in(view, "byteOffset") + at;
        check_next(path, &wanted,
                   component == 5126 ? (double)xr_f32(number)
                   : size == 2       ? xr_u16(number)
                                     : xr_u32(number));
    }
    ck_assert_msg(!wanted[0], "%s lacks %s", path, wanted);
    ck_assert_uint_le(at + size, count_in(view, "byteLength"));
    ck_assert_uint_eq(count_in(view, "byteOffset") % 4, 0);
    ck_assert_uint_eq(count_in(view, "target"), target);
}

size_t warned(const char *word)
{
    for (size_t i = 0; i < warnings.count; i++)
        if (strstr(warnings.kinds[i].what, word))
            return warnings.kinds[i].count;
    return 0;
}

float random_part(uint64_t *state)
{
    return (float)(next_random(state) % 2001) / 1000 - 1;
}

xr_mesh *add_triangle(xr_model *model, const char *name, const char *texture)
{
    xr_mesh *const mesh = xr_add_mesh(model, &arena, 3, 1);
    mesh->name = name;
    mesh->texture = texture;
    mesh->shader = "";
    mesh->vertices[0] = (xr_vertex){{1, 2, 3}, {0.6F, 0, 0.8F}, 0.25F, 0.125F};
    mesh->vertices[1] = (xr_vertex){{4, -5, 6}, {0, 1, 0}, 2, 3};
    mesh->vertices[2] = (xr_vertex){{-7, 8, 9}, {0, 0, -1}, -1, 0.5F};
    memcpy(mesh->indices, (const uint32_t[]){1, 2, 0}, 3 * sizeof(uint32_t));
    return mesh;
}
