/* Checks of single values, which many formats share. */
#include "lint.h"

#include <inttypes.h>
#include <stdio.h>

void check_length(lint *file, const xr_node *record, size_t size)
{
    if (record && record->kind >= XR_STRING && strlen(record->text) >= size)
        REPORT(file, "name_length", record,
               "the %s has %zu bytes and overruns the loader's buffer; shorten it to %zu",
               record->key, strlen(record->text), size - 1);
}

bool check_version(lint *file, const xr_node *branch, int64_t least, int64_t most)
{
    const xr_node *const record = xr_record(branch, "version");
    const int64_t version = xr_get_integer(branch, "version");
    if (!record || (version >= least && version <= most))
        return true;
    REPORT(file, "version", record,
           "version %" PRId64 " does not load; export the file again as version %" PRId64, version,
           most);
    return false;
}

void report_number(lint *file, const xr_node *record, size_t row, float value, float most)
{
    /* The engine asserts that every bone has a valid matrix. With other numbers it goes on. */
    const bool is_bind_pose = strncmp(record->key, "bind_", 5) == 0;
    char number[24] = "";
    if (record->kind == XR_TABLE)
        snprintf(number, sizeof number, " %zu", row);
    if (isfinite(value))
        REPORT(file, "far_away", record,
               "%s%s holds %g, which is absurdly far from 0; keep it under %g, and check the scale "
               "and units",
               record->key, number, (double)value, (double)most);
    else
        report(
            file, "not_finite", is_bind_pose, record,
            "%s%s holds %g, which spoils all that the game computes from it; give it a real value",
            record->key, number, (double)value);
}

typedef struct {
    const xr_column *column; /* NULL if all are within the limit */
    size_t row;
    float value;
} outlier;

/* The columns must lie one after another. */
static outlier first_outlier(const xr_node *table, const xr_column *first, size_t width, float most)
{
    const size_t size = table->shape->size, count = table->count;
    const uint8_t *const data = table->data + first->offset;
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < width; i++) {
            const float value = xr_f32(data + row * size + i * sizeof(float));
            if (xr_is_beyond(value, most))
                return (outlier){first + i, row, value};
        }
    }
    return (outlier){0};
}

bool check_numbers(lint *file, const xr_node *record, size_t width, float most)
{
    const outlier bad =
        record ? first_outlier(record, record->shape->columns, width, most) : (outlier){0};
    if (bad.column)
        report_number(file, record, bad.row, bad.value, most);
    return !bad.column;
}

void check_vertex_range(lint *file, const xr_node *vertices, const char *first, size_t width,
                        float most)
{
    const xr_column *const column = vertices ? xr_column_named(vertices->shape, first) : NULL;
    const outlier bad = column ? first_outlier(vertices, column, width, most) : (outlier){0};
    if (bad.column)
        REPORT(file, "vertex_range", vertices,
               "%s %zu: %s is %g, so its faces are misdrawn; keep it between -%g and %g",
               vertices->key, bad.row, bad.column->name, (double)bad.value, (double)most,
               (double)most);
}

void check_exact_size(lint *file, const xr_node *chunk)
{
    const xr_node *const rest = xr_record(chunk, "raw");
    if (rest)
        REPORT(file, XR_UNREADABLE, chunk,
               "the chunk is %u bytes too long, so the game aborts; " CLEANING, rest->count);
}

void check_whole_rows(lint *file, const xr_node *chunk, const char *what)
{
    const xr_node *const rest = xr_record(chunk, "raw");
    if (rest)
        REPORT(file, "table_length", chunk,
               "the chunk ends with %u bytes that are only part of a %s; " CLEANING, rest->count,
               what);
}
