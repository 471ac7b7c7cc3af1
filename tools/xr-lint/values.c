/* Checks that many formats share: the length of a name, a version, the range of numbers, and the
 * size of a chunk. lint.h describes each. */
#include "lint.h"

#include <inttypes.h>

bool check_fits(lint *file, const xr_node *node, const char *what, size_t size, size_t buffer_size)
{
    return size < buffer_size ||
           REPORT(file, "name_length", node,
                  "the %s has %zu bytes and overruns the loader's buffer, which may crash the game "
                  "or the SDK; shorten it to %zu bytes",
                  what, size, buffer_size - 1);
}

void check_length(lint *file, const xr_node *record, size_t buffer_size)
{
    if (record && record->kind >= XR_STRING)
        check_fits(file, record, record->key, strlen(record->text), buffer_size);
}

void report_missing_chunk(lint *file, const xr_node *branch, const char *name)
{
    REPORT(file, XR_UNREADABLE, branch,
           "chunk %s is missing, so the game or the SDK cannot load the file; export or compile it "
           "again",
           name);
}

bool check_version(lint *file, const xr_node *branch, int64_t least, int64_t most)
{
    const xr_node *const record = xr_record(branch, "version");
    const int64_t version = xr_get_integer(branch, "version");
    if (!record || (version >= least && version <= most))
        return true;
    return REPORT(file, "version", record,
                  "version %" PRId64
                  " is refused by the game or the SDK; export the file again as version %" PRId64,
                  version, most);
}

bool report_number(lint *file, const xr_node *record, size_t row, float value, float most)
{
    const char *const name = record->kind == XR_TABLE
                                 ? xr_sprintf(file->arena, "%s %zu", record->key, row)
                                 : record->key;
    if (isfinite(value))
        return REPORT(file, "far_away", record,
                      "%s holds %g, which is so far from 0 that the game may misplace it; keep it "
                      "under %g, and check the scale and units",
                      name, (double)value, (double)most);
    /* The engine asserts that every bone has a valid matrix. With other numbers it goes on. */
    return report(
        file, "not_finite", strncmp(record->key, "bind_", 5) == 0, record,
        "%s holds %g, which spoils all that the game computes from it; give it a finite value",
        name, (double)value);
}

bool check_cells(lint *file, const xr_node *table, size_t row, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        if (xr_is_beyond(xr_cell_float(table, row, i), XR_WORLD_REACH))
            return report_number(file, table, row, xr_cell_float(table, row, i), XR_WORLD_REACH);
    return true;
}

typedef struct {
    const xr_column *column; /* NULL if all are within the limit */
    size_t row;
    float value;
} outlier;

/* Looks at `width` floats of each row, which must lie one after another from `first`. */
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
    return !bad.column || report_number(file, record, bad.row, bad.value, most);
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
               "the chunk ends with %u bytes that are only part of a %s, which the game cannot "
               "load; " CLEANING,
               rest->count, what);
}
