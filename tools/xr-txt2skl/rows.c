#include "rows.h"

#include "base/parse_number.h"

#define COLUMNS "motion,bone,frame,time,x,y,z,qx,qy,qz,qw,heading,pitch,bank"
enum { MOTION, BONE, FRAME, TIME, X, Y, Z, QX, QY, QZ, QW, HEADING, PITCH, BANK, COLUMN_COUNT };

typedef struct {
    xr_arena *arena;
    xr_error *error;
    size_t line, width;
    char separator; /* a space stands for any run of blanks */
    int32_t columns[COLUMN_COUNT];
    bool present[COLUMN_COUNT];
    xr_names motions, tracks;
    row previous;
} table;

static xr_text next_field(const table *rows, xr_text *rest)
{
    *rest = rows->separator == '\t' ? *rest : xr_trim(*rest);
    const char *const closing =
        rest->size > 1 && rest->data[0] == '"' ? memchr(rest->data + 1, '"', rest->size - 1) : NULL;
    const xr_text quoted = closing ? xr_between(rest->data + 1, closing) : (xr_text){0};
    if (closing)
        *rest = xr_between(closing, rest->data + rest->size);
    const xr_text field =
        rows->separator == ' ' ? xr_next_word(rest) : xr_trim(xr_next_piece(rest, rows->separator));
    if (rest->data && xr_trim(*rest).size == 0)
        rest->data = NULL;
    return closing ? quoted : field;
}

static size_t split(const table *rows, xr_text line, xr_text *fields)
{
    size_t count = 0;
    for (; line.data && count <= COLUMN_COUNT; count++)
        fields[count] = next_field(rows, &line);
    return count;
}

/* Commas separate only where blanks do not, since they may be decimal ones. */
static char separator_of(xr_text line)
{
    const char *const comma = memchr(line.data, ',', line.size), *const space = memchr(
                                                                     line.data, ' ', line.size);
    if (memchr(line.data, '\t', line.size))
        return '\t';
    if (memchr(line.data, ';', line.size))
        return ';';
    return comma && (!space || comma < space || line.data[0] == '"') ? ',' : ' ';
}

/* Returns whether the line names the columns; if not, they are those of xr-skl2txt. */
static bool choose_columns(table *rows, const xr_text *fields, size_t count)
{
    double ignored = 0;
    const bool is_header =
        count > 1 && xr_parse_double(fields[count - 1], &ignored) != XR_PARSED &&
        (xr_word_index(COLUMNS, fields[0]) >= 0 || xr_word_index(COLUMNS, fields[count - 1]) >= 0);
    if (!is_header && count != 10 && count != 11)
        return xr_fail(rows->error,
                       "line %zu: expected 11 columns, or 10 with angles, or a row that names some "
                       "of " COLUMNS,
                       rows->line);
    rows->width = count;
    for (size_t i = 0; i < xr_min(count, COLUMN_COUNT); i++) {
        const int32_t column = is_header ? xr_word_index(COLUMNS, fields[i])
                                         : (int32_t)(count == 10 && i >= QX ? i + HEADING - QX : i);
        if (column < 0 || rows->present[column] || count > COLUMN_COUNT)
            return xr_fail(rows->error,
                           "line %zu: the column `%.*s` is repeated, or not one of " COLUMNS,
                           rows->line, XR_SHOW(fields[i]));
        rows->columns[i] = column;
        rows->present[column] = true;
    }
    if (!rows->present[TIME] && !rows->present[FRAME])
        xr_fail(rows->error, "line %zu: expected a column `time` or `frame`", rows->line);
    return is_header;
}

static const char *intern(xr_names *known, const char *name, uint32_t *number)
{
    xr_named *const entry = name ? xr_names_add(known, name) : NULL;
    if (!entry)
        return "";
    entry->value = entry->value ? entry->value : (uint32_t)known->count;
    *number = entry->value;
    return entry->name;
}

static void name_row(table *rows, row *pose, xr_text motion, xr_text bone)
{
    *pose = rows->previous;
    if (pose->motion && xr_is(motion, pose->motion) && xr_is(bone, pose->bone))
        return;
    pose->motion = intern(&rows->motions, xr_copy(rows->arena, motion.data, motion.size),
                          &pose->motion_number);
    const char *const both =
        intern(&rows->tracks,
               xr_sprintf(rows->arena, "%u %.*s", pose->motion_number, (int)bone.size, bone.data),
               &pose->track_number);
    pose->bone = both[0] ? strchr(both, ' ') + 1 : "";
    rows->previous = *pose;
}

static bool parse_row(table *rows, const xr_text *fields, row *pose)
{
    xr_text names[] = {xr_text_of("-"), xr_text_of("-")};
    double values[COLUMN_COUNT] = {[QW] = 1};
    bool given[COLUMN_COUNT] = {0};
    for (size_t i = 0; i < rows->width; i++) {
        const int32_t column = rows->columns[i];
        given[column] = column > TIME || (fields[i].size > 0 && !xr_is(fields[i], "-"));
        if (column <= BONE)
            names[column] = given[column] ? fields[i] : names[column];
        else if (given[column] && (xr_parse_double(fields[i], &values[column]) != XR_PARSED ||
                                   !(fabs(values[column]) < 1e9)))
            return xr_fail(
                rows->error, "line %zu: expected a number under 1e9 for %.*s, found `%.*s`",
                rows->line, XR_SHOW(xr_word_at(COLUMNS, (uint64_t)column)), XR_SHOW(fields[i]));
    }
    if (!given[TIME] && !given[FRAME])
        return xr_fail(rows->error, "line %zu: expected a time or a frame", rows->line);
    if (values[QX] == 0 && values[QY] == 0 && values[QZ] == 0 && values[QW] == 0)
        return xr_fail(rows->error, "line %zu: the quaternion is zero; no rotation is 0 0 0 1",
                       rows->line);
    name_row(rows, pose, names[MOTION], names[BONE]);
    pose->line = rows->line;
    pose->has_time = given[TIME];
    pose->has_angles = given[HEADING] || given[PITCH] || given[BANK];
    pose->moment = values[given[TIME] ? TIME : FRAME];
    pose->pose =
        (xr_pose){{(float)values[X], (float)values[Y], (float)values[Z]},
                  {(float)values[QX], (float)values[QY], (float)values[QZ], (float)values[QW]}};
    pose->angles = (xr_vec3){(float)values[PITCH], (float)values[HEADING], (float)values[BANK]};
    return true;
}

static bool is_empty_line(xr_text line)
{
    size_t at = 0;
    while (at < line.size && strchr(" \t,;", line.data[at]))
        at++;
    return at == line.size || line.data[0] == '#';
}

bool read_rows(xr_text text, xr_arena *arena, xr_buffer *out, xr_error *error)
{
    table rows = {.arena = arena, .error = error, .motions.arena = arena, .tracks.arena = arena};
    if (memchr(text.data, '\0', text.size))
        return xr_fail(error, "expected rows of UTF-8 text, found binary data or UTF-16");
    while (text.data && !xr_failed(error)) {
        xr_text line = xr_skip_bom(xr_next_piece(&text, '\n')), fields[COLUMN_COUNT + 1] = {0};
        rows.line++;
        while (line.size > 0 && strchr("\r \t", line.data[line.size - 1]))
            line.size--;
        if (memchr(line.data, '\r', line.size))
            return xr_fail(error,
                           "line %zu: the lines end in CR alone; save the text with LF or CRLF",
                           rows.line);
        if (is_empty_line(line))
            continue;
        rows.separator = separator_of(line);
        const size_t count = split(&rows, line, fields);
        row pose;
        if (rows.width == 0 && (choose_columns(&rows, fields, count) || xr_failed(error)))
            continue;
        if (count != rows.width)
            xr_fail(error, "line %zu: expected %zu columns, found %s", rows.line, rows.width,
                    count < rows.width ? "fewer" : "more");
        else if (xr_word_index(COLUMNS, fields[count - 1]) != rows.columns[count - 1] &&
                 parse_row(&rows, fields, &pose))
            xr_put(out, &pose, sizeof pose);
    }
    return !xr_failed(error) &&
           ((!out->failed && !arena->failed) || xr_fail(error, "out of memory"));
}
