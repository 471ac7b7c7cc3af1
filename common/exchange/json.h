/* Parses JSON text into a tree, looks values up in it, and writes JSON. Each look-up accepts NULL
 * for a value that is absent, so look-ups can be nested without checks between them. */
#ifndef XR_EXCHANGE_JSON_H
#define XR_EXCHANGE_JSON_H

#include "base/text.h"

enum { XR_DEEPEST_JSON = 128, XR_MOST_JSON_VALUES = 1 << 24 };

typedef enum {
    XR_JSON_NULL,
    XR_JSON_BOOLEAN,
    XR_JSON_NUMBER,
    XR_JSON_STRING,
    XR_JSON_ARRAY,
    XR_JSON_OBJECT,
} xr_json_kind;

typedef struct xr_json xr_json;
struct xr_json {
    const char *key; /* set in the members of an object, which are sorted by it */
    union {
        double number; /* 0 or 1 for a boolean */
        const char *text;
        const xr_json *items;
    };
    uint32_t offset, count; /* where the value starts in the file, and how many `items` it has */
    xr_json_kind kind;
};

/* Returns NULL after an error. `start` is the offset of the text in its file. NaN, Infinity and
 * bytes that are not UTF-8 are accepted, since real programs write them. */
const xr_json *xr_parse_json(xr_arena *arena, xr_text text, size_t start, xr_error *error);

/* Returns the member of that name, or NULL if it is absent or `null`. */
const xr_json *xr_json_get(const xr_json *object, const char *key);
/* Returns the text of the member of that name, or "" if it is not a string. */
const char *xr_json_text(const xr_json *object, const char *key);
/* Returns the keys and indices that lead to a value, like `nodes/3/mesh`. */
const char *xr_json_path(xr_arena *arena, const xr_json *root, const xr_json *value);

/* Returns the length of an array, or 0 for anything else. */
static inline size_t xr_json_size(const xr_json *array)
{
    return array && array->kind == XR_JSON_ARRAY ? array->count : 0;
}

static inline const xr_json *xr_json_at(const xr_json *array, size_t index)
{
    return index < xr_json_size(array) ? &array->items[index] : NULL;
}

/* The rest append compact JSON to a buffer, and put in the commas. The buffer must have no `drain`,
 * since its last byte tells whether a comma is due. `key` is the name of an object's member, which
 * is not escaped, or NULL for an element of an array. */

/* Appends `json` as it is. It may be a whole value, or the start of one such as `{`. */
void xr_put_json(xr_buffer *out, const char *key, const char *json);
void xr_put_json_string(xr_buffer *out, const char *key, xr_text utf8);
void xr_put_json_count(xr_buffer *out, const char *key, size_t value);
/* The values must be finite, since JSON has no NaN or infinity. */
void xr_put_json_float(xr_buffer *out, const char *key, float value);
void xr_put_json_floats(xr_buffer *out, const char *key, const float *values, size_t count);

#endif
