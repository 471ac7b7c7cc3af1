/* Works out what each column of the table holds, from a header row or from how many there are. */
#include "table.h"

#include "base/parse_number.h"

enum { WIDTH_WITH_ANGLES = 10, WIDTH_WITH_QUATERNION = 11 };

bool is_number(xr_text cell)
{
    double ignored = 0;
    return xr_parse_double(cell, &ignored) != XR_NOT_A_NUMBER;
}

size_t count_numbers(const cells *row)
{
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++)
        numbers += is_number(row->items[i]);
    return numbers;
}

bool is_header(const cells *row)
{
    size_t known = 0;
    for (size_t i = row->count; i-- > 0;) {
        if (is_number(row->items[i]))
            return false;
        known += xr_word_index(COLUMNS, row->items[i]) >= 0;
    }
    return known >= 2;
}

void take_header(const cells *header, columns *taken)
{
    *taken = (columns){.width = xr_min(header->width, MOST_CELLS), .separator = header->separator};
    for (size_t i = 0; i < taken->width; i++) {
        const xr_text name = header->items[i];
        taken->meanings[i] = name.size > 0 ? xr_word_index(COLUMNS, name) : UNNAMED;
        taken->needed = taken->meanings[i] >= 0 ? i + 1 : taken->needed;
    }
}

bool check_header(xr_job *job, const cells *header, size_t line)
{
    bool present[COLUMN_COUNT] = {0};
    for (size_t i = 0; i < header->count; i++) {
        const xr_text name = header->items[i];
        const int32_t meaning = xr_word_index(COLUMNS, name);
        if (meaning == UNKNOWN && name.size > 0)
            xr_say(job,
                   "line %zu: the column `%.*s` is repeated, or not one of " COLUMNS
                   ", so it is ignored",
                   line, XR_SHOW(name));
        if (meaning == UNKNOWN)
            continue;
        if (present[meaning])
            return xr_fail(&job->error, "line %zu: two columns are called `%.*s`; rename one", line,
                           XR_SHOW(name));
        present[meaning] = true;
    }
    if ((present[QX] || present[QY] || present[QZ] || present[QW]) &&
        (present[HEADING] || present[PITCH] || present[BANK]))
        xr_say(job, "line %zu: the quaternion is ignored, since there are angles too", line);
    return present[TIME] || present[FRAME] ||
           xr_fail(&job->error,
                   "line %zu: no column says when a pose is; name one `time` or `frame`", line);
}

bool take_usual_columns(const cells *row, columns *taken)
{
    size_t width = row->count;
    while (width > 0 && !is_number(row->items[width - 1]))
        width--;
    if ((width != WIDTH_WITH_ANGLES && width != WIDTH_WITH_QUATERNION) || !is_number(row->items[Z]))
        return false;
    *taken = (columns){.width = width, .needed = width, .separator = row->separator};
    for (size_t i = 0; i < width; i++)
        taken->meanings[i] =
            (int32_t)(width == WIDTH_WITH_ANGLES && i >= QX ? i + HEADING - QX : i);
    return true;
}
