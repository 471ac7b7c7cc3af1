/* JSON text as a tree. Every function that reads one takes NULL for a value that is absent. */
#ifndef XR_EXCHANGE_JSON_READ_H
#define XR_EXCHANGE_JSON_READ_H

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
    const char *key; /* of an object's member; they are sorted by it */
    union {
        double number; /* of a boolean, 0 or 1 */
        const char *text;
        const xr_json *items;
    };
    uint32_t offset, count;
    xr_json_kind kind;
};

/* `start` is the place of the text in its file, which offsets count from. NaN and Infinity are
 * taken, and bytes that are not UTF-8 kept, since real programs write both. NULL after an error. */
const xr_json *xr_parse_json(xr_arena *arena, xr_text text, size_t start, xr_error *error);

/* A member that is `null` counts as absent. */
const xr_json *xr_json_get(const xr_json *object, const char *key);
/* Empty unless it is a string. */
const char *xr_json_text(const xr_json *object, const char *key);
/* The keys and indices that lead to a value, like `nodes/3/mesh`. */
const char *xr_json_path(xr_arena *arena, const xr_json *root, const xr_json *value);

/* 0 unless it is an array. */
static inline size_t xr_json_size(const xr_json *array)
{
    return array && array->kind == XR_JSON_ARRAY ? array->count : 0;
}

static inline const xr_json *xr_json_at(const xr_json *array, size_t index)
{
    return index < xr_json_size(array) ? &array->items[index] : NULL;
}

#endif
