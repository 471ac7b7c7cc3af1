/* Changes the numbers in a record, and leaves every bit of those that do not change. */
#include "transform.h"

uint8_t *own_rows(edit *state, xr_node *record)
{
    return xr_writable_rows(state->job->arena, record);
}

void store_float(uint8_t *at, double value)
{
    const float rounded = (float)value;
    if (isfinite(rounded) && rounded != xr_f32(at))
        memcpy(at, &rounded, sizeof rounded);
}

void store_number(const xr_column *column, uint8_t *row, double value)
{
    if (column->type == XR_F32)
        store_float(row + column->offset, value);
    else
        xr_store_cell(column, row,
                      llrint(fmin(fmax(value, (double)column->least), (double)column->most)));
}

void multiply_columns(edit *state, xr_node *record, size_t first, const double *factors,
                      size_t count)
{
    uint8_t *rows = NULL;
    for (size_t i = 0; record && i < count; i++) {
        if (factors[i] == 1)
            continue;
        const xr_column *const column = &record->shape->columns[first + i];
        rows = rows ? rows : own_rows(state, record);
        for (size_t row = 0; row < record->count; row++) {
            uint8_t *const at = rows + row * record->shape->size;
            store_number(column, at, factors[i] * xr_load_real(column, at));
        }
    }
}

/* A coordinate that is not finite spoils only those that it is mixed into. */
static void map_rows(const xr_node *record, uint8_t *rows, const xr_column *x, const affine *map)
{
    for (size_t row = 0; x && row < record->count; row++, rows += record->shape->size) {
        double old[3];
        for (size_t i = 0; i < 3; i++)
            old[i] = (double)xr_f32(rows + x[i].offset);
        for (size_t i = 0; i < 3; i++) {
            double sum = map->offset[i];
            for (size_t j = 0; j < 3; j++)
                sum += map->rows[i][j] == 0 ? 0 : map->rows[i][j] * old[j];
            store_float(rows + x[i].offset, sum);
        }
    }
}

void map_columns(edit *state, xr_node *record, size_t first, const affine *map)
{
    if (record)
        map_rows(record, own_rows(state, record), &record->shape->columns[first], map);
}

void map_vertices(edit *state, xr_node *table, const affine *points, const affine *directions)
{
    static const char *const others[] = {"nx", "tx", "bx"};
    if (!table)
        return;
    uint8_t *const rows = own_rows(state, table);
    map_rows(table, rows, table->shape->columns, points);
    for (size_t i = 0; i < XR_COUNT(others); i++)
        map_rows(table, rows, xr_column_named(table->shape, others[i]), directions);
}

void map_box(edit *state, xr_node *holder, const affine *map)
{
    xr_node *const low = xr_record(holder, "box_min"), *const high = xr_record(holder, "box_max");
    if (!low || !high)
        return;
    map_columns(state, low, 0, map);
    map_columns(state, high, 0, map);
    uint8_t *const lows = own_rows(state, low), *const highs = own_rows(state, high);
    for (size_t i = 0; i < 3; i++) {
        if (map->rows[i][0] + map->rows[i][1] + map->rows[i][2] < 0)
            swap_bytes(lows + i * sizeof(float), highs + i * sizeof(float), sizeof(float));
    }
}

void swap_bytes(uint8_t *a, uint8_t *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const uint8_t kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}
