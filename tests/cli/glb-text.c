/* Prints the GLB on standard input as lines of a path and a value, such as `nodes/0/name lid`,
 * strings with their escapes. Each accessor's numbers follow as `data/N`. With an argument, prints
 * only the bytes of that buffer view. It trusts its input, and knows only compact JSON. */
#include "base/input.h"
#include "base/names.h"

#include <stdio.h>
#include <stdlib.h>

static xr_arena arena;
static xr_names numbers = {.arena = &arena};

/* Returns the end of the value. */
static const char *flatten(const char *at, const char *path, xr_buffer *out)
{
    if (*at == '{' || *at == '[') {
        const bool has_keys = *at == '{';
        for (size_t index = 0; *at != '}' && *at != ']'; index++) {
            const char *const end = has_keys ? strchr(at + 2, '"') : NULL;
            const char *const key = end ? xr_copy(&arena, at + 2, (size_t)(end - at - 2))
                                        : xr_sprintf(&arena, "%zu", index);
            at = flatten(end ? end + 2 : at + 1,
                         xr_sprintf(&arena, "%s%s%s", path, path[0] ? "/" : "", key), out);
        }
        return at + 1;
    }
    const bool is_string = *at == '"';
    const char *const start = at + is_string;
    for (at = start; is_string ? *at != '"' : !strchr(",]}", *at); at++)
        at += *at == '\\';
    xr_putf(out, "%s\t%.*s\n", path, (int)(at - start), start);
    /* VEC3 counts as 3, MAT4 as 16 and SCALAR as 1. */
    const uint32_t width = *start == 'V' ? (uint32_t)start[3] - '0' : *start == 'M' ? 16 : 1;
    xr_names_add(&numbers, path)->value = is_string ? width : (uint32_t)strtoul(start, NULL, 10);
    return at + is_string;
}

static size_t number_at(const char *list, size_t index, const char *key)
{
    const xr_named *const entry =
        xr_names_find(&numbers, xr_sprintf(&arena, "%s/%zu/%s", list, index, key));
    return entry ? entry->value : 0;
}

static void put_accessor(xr_buffer *out, const uint8_t *binary, size_t index)
{
    enum { U16 = 5123, FLOAT = 5126 };
    const size_t view = number_at("accessors", index, "bufferView");
    const size_t type = number_at("accessors", index, "componentType"), size = type == U16 ? 2 : 4;
    const size_t width = number_at("accessors", index, "type");
    const size_t stride = xr_max(number_at("bufferViews", view, "byteStride"), size * width);
    const uint8_t *row = binary + number_at("bufferViews", view, "byteOffset") +
                         number_at("accessors", index, "byteOffset");
    xr_putf(out, "data/%zu", index);
    for (size_t left = number_at("accessors", index, "count"); left > 0; left--, row += stride)
        for (const uint8_t *at = row; at < row + size * width; at += size)
            xr_putf(out, "\t%.7g",
                    type == FLOAT ? (double)xr_f32(at) + 0
                    : type == U16 ? xr_u16(at)
                                  : xr_u32(at));
    xr_put_byte(out, '\n');
}

int main(int argc, char **argv)
{
    xr_bytes file;
    xr_buffer out = {0};
    if (!xr_read_file(&arena, "-", &file, &(xr_error){0}) || file.size < 20 ||
        xr_u32(file.data + 8) != file.size)
        return 1;
    flatten((const char *)file.data + 20, "", &out);
    const uint8_t *const binary = file.data + xr_min(28 + xr_u32(file.data + 12), file.size);
    for (size_t i = 0; number_at("accessors", i, "count") > 0; i++)
        put_accessor(&out, binary, i);
    if (argc > 1) {
        const size_t view = strtoul(argv[1], NULL, 10);
        out.size = 0;
        xr_put(&out, binary + number_at("bufferViews", view, "byteOffset"),
               number_at("bufferViews", view, "byteLength"));
    }
    const bool written = fwrite(out.data, 1, out.size, stdout) == out.size;
    xr_buffer_free(&out);
    xr_arena_free(&arena);
    return !written;
}
