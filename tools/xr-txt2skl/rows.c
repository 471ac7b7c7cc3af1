/* Parses a table of poses, as xr-skl2txt, awk or a spreadsheet writes it. Each row is the pose of
 * one bone at one time. */

#include "base/parse_number.h"
#include "table.h"

/* A title may hold a date; with more numbers than that, it is a row that has gone wrong. */
enum { MOST_NUMBERS_IN_TITLE = 3 };

typedef struct {
    xr_job *job;
    size_t line;
    cells cells; /* of that line */
    columns columns;
    /* A header is checked only when a row follows it, since a title may look like one. */
    cells header;
    size_t unchecked_header;        /* the line of such a header, or 0 */
    size_t first_title, broken_row; /* lines before the columns are known, or 0 */
    xr_text last_title;
    size_t last_title_line;
    size_t first_note, note_count; /* lines with text that is ignored */
    xr_text grouped;               /* a number such as 1,234 */
    size_t grouped_line;
    bool has_decimal_point;
    xr_names motions, tracks;
    pose_row previous;
} table;

/* Names that differ only in case get the same number, since the game takes them for the same. */
static void name_row(table *rows, pose_row *pose, xr_text motion, xr_text bone)
{
    xr_arena *const arena = rows->job->arena;
    *pose = rows->previous;
    if (pose->motion && xr_is(motion, pose->motion) && xr_is(bone, pose->bone))
        return;
    pose->motion = xr_copy(arena, motion.data, motion.size);
    pose->bone = xr_copy(arena, bone.data, bone.size);
    pose->motion_number = xr_number_key(&rows->motions, xr_caseless(arena, motion));
    pose->track_number = xr_number_key(
        &rows->tracks, xr_sprintf(arena, "%u %s", pose->motion_number, xr_caseless(arena, bone)));
    rows->previous = *pose;
}

/* 1,234 is a decimal fraction, unless other numbers have a decimal point. */
static bool check_decimal_mark(table *rows, xr_text number)
{
    const size_t sign = number.data[0] == '-';
    rows->has_decimal_point = rows->has_decimal_point || memchr(number.data, '.', number.size);
    if (!rows->grouped_line && number.size > sign + 4 && number.data[number.size - 4] == ',' &&
        number.data[sign] != '0') {
        rows->grouped = number;
        rows->grouped_line = rows->line;
    }
    return !rows->grouped_line || !rows->has_decimal_point ||
           xr_fail(&rows->job->error,
                   "line %zu: the comma in `%.*s` may separate thousands, since other numbers have "
                   "a decimal point; write the number without a comma",
                   rows->grouped_line, XR_SHOW(rows->grouped));
}

static bool parse_number(table *rows, xr_text cell, int32_t column, double *value)
{
    if (xr_parse_double(cell, value) == XR_PARSED && fabs(*value) < 1e9)
        return check_decimal_mark(rows, cell);
    return xr_fail(&rows->job->error,
                   "line %zu: expected a number under 1e9 in the column %.*s, found `%.*s`; write "
                   "it like 0 or -1.5",
                   rows->line, XR_SHOW(xr_word_at(COLUMNS, (uint64_t)column)), XR_SHOW(cell));
}

/* A spreadsheet saves merged cells as one name and then empty cells. */
static bool check_name(const table *rows, xr_text cell, int32_t column)
{
    const char *const above = column == MOTION ? rows->previous.motion : rows->previous.bone;
    return cell.size > 0 || !above || strcmp(above, "-") == 0 ||
           xr_fail(
               &rows->job->error,
               "line %zu: the cell of the %.*s is empty; repeat `%s` in it, or write - for none",
               rows->line, XR_SHOW(xr_word_at(COLUMNS, (uint64_t)column)), above);
}

static bool parse_row(table *rows, pose_row *pose)
{
    xr_error *const error = &rows->job->error;
    xr_text names[] = {xr_text_of("-"), xr_text_of("-")};
    double values[COLUMN_COUNT] = {[QW] = 1};
    bool given[COLUMN_COUNT] = {0};
    for (size_t i = 0; i < rows->columns.needed; i++) {
        const int32_t column = rows->columns.meanings[i];
        const xr_text cell = rows->cells.items[i];
        if (column < 0)
            continue;
        given[column] = column > TIME || (cell.size > 0 && !xr_is(cell, "-"));
        if (column <= BONE ? !check_name(rows, cell, column)
                           : given[column] && !parse_number(rows, cell, column, &values[column]))
            return false;
        if (column <= BONE && given[column])
            names[column] = cell;
    }
    if (!given[TIME] && !given[FRAME])
        return xr_fail(error, "line %zu: the row has neither a time nor a frame; give it one",
                       rows->line);
    if (values[QX] == 0 && values[QY] == 0 && values[QZ] == 0 && values[QW] == 0)
        return xr_fail(error, "line %zu: the quaternion is 0 0 0 0; for no rotation write 0 0 0 1",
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

static void count_note(table *rows, size_t line)
{
    if (rows->note_count++ == 0)
        rows->first_note = line;
}

/* Whether the row has a cell for each column. Extra text may follow, but an extra number shows that
 * the cells have shifted. After a column of notes any extra cell does, unless the separator is a
 * space. */
static bool fits(const cells *line, const columns *known)
{
    if (line->width < known->needed || line->count > MOST_CELLS)
        return false;
    if (line->count <= known->width)
        return true;
    return known->width > known->needed ? line->separator == ' ' && known->separator == ' '
                                        : !is_number(line->items[known->width]);
}

/* The table's separator is tried first, since a note may contain any other. But awk rewrites the
 * rows that it changes with spaces, so a row that does not fit is tried with its own separator. */
static void split_next_row(table *rows, xr_text text)
{
    const columns *const known = &rows->columns;
    xr_text rest = text;
    const char own = separator_of(xr_next_piece(&rest, '\n'));
    if (known->width > 0)
        split_row(text, known->separator, known->width, &rows->cells);
    if (known->width == 0 || (own != known->separator && !fits(&rows->cells, known)))
        split_row(text, own, known->width, &rows->cells);
}

/* Tries to start a table without a header at this line. Returns false if the line is a title. */
static bool find_columns(table *rows)
{
    if (take_usual_columns(&rows->cells, &rows->columns)) {
        if (rows->first_title)
            count_note(rows, rows->first_title);
        return !rows->broken_row;
    }
    if (!rows->first_title)
        rows->first_title = rows->line;
    rows->last_title = rows->cells.all;
    rows->last_title_line = rows->line;
    if (!rows->broken_row && count_numbers(&rows->cells) > MOST_NUMBERS_IN_TITLE)
        rows->broken_row = rows->line;
    return false;
}

static bool check_last_header(table *rows)
{
    const size_t line = rows->unchecked_header;
    rows->unchecked_header = 0;
    return !line || check_header(rows->job, &rows->header, line);
}

/* Whether the row has text under no heading. An unknown heading has a warning of its own. */
static bool has_stray_text(const table *rows)
{
    const columns *const known = &rows->columns;
    for (size_t i = 0; i < xr_min(rows->cells.count, known->width); i++)
        if (known->meanings[i] == UNNAMED && rows->cells.items[i].size > 0)
            return true;
    return rows->cells.count > known->width && known->width == known->needed;
}

/* A line without a number is a note, or the units under the header, unless it has the shape of the
 * rows above it. */
static bool is_note(const table *rows)
{
    const cells *const line = &rows->cells;
    size_t filled = 0;
    for (size_t i = line->count; i-- > 0;) {
        if (is_number(line->items[i]))
            return false;
        filled += line->items[i].size > 0;
    }
    return filled == 1 || !rows->previous.motion || line->count < rows->columns.needed ||
           line->count > rows->columns.width;
}

static void take_row(table *rows, xr_buffer *out)
{
    pose_row pose;
    if (!check_last_header(rows))
        return;
    if (!fits(&rows->cells, &rows->columns)) {
        xr_fail(&rows->job->error,
                "line %zu: expected %zu columns, found %zu; put quotes around a cell that holds a "
                "separator, and # before a line that is not a row",
                rows->line, rows->columns.width, rows->cells.width);
        return;
    }
    if (has_stray_text(rows))
        count_note(rows, rows->line);
    if (parse_row(rows, &pose))
        xr_put(out, &pose, sizeof pose);
}

static bool looks_like_row(const cells *line, const columns *known)
{
    return line->count >= known->needed && fits(line, known) && count_numbers(line) > 0;
}

static void start_table(table *rows)
{
    const xr_text text = rows->cells.all, earlier = rows->header.all;
    if (text.size != earlier.size || memcmp(text.data, earlier.data, text.size) != 0)
        rows->unchecked_header = rows->line;
    rows->header = rows->cells;
    rows->broken_row = 0;
    take_header(&rows->header, &rows->columns);
    if (!rows->last_title.data)
        return;
    cells above;
    split_row(rows->last_title, rows->columns.separator, 0, &above);
    if (looks_like_row(&above, &rows->columns))
        xr_say(rows->job,
               "line %zu: everything above the header is taken for a title; if this line is a row, "
               "move the header to the top",
               rows->last_title_line);
    rows->last_title = (xr_text){0};
}

static void take_line(table *rows, xr_buffer *out)
{
    const cells *const line = &rows->cells;
    if (line->count > MOST_CELLS) {
        xr_fail(&rows->job->error, "line %zu: %zu columns are past the limit of %d; delete some",
                rows->line, line->count, MOST_CELLS);
    } else if (is_header(line)) {
        start_table(rows);
    } else if (rows->columns.width > 0 && is_note(rows)) {
        count_note(rows, rows->line);
    } else if (rows->columns.width > 0 || find_columns(rows)) {
        take_row(rows, out);
    }
}

/* A spreadsheet's error values, such as #REF! and #N/A, start no comment. */
static bool is_comment(const cells *line)
{
    const xr_text first = line->items[0];
    return line->all.data[0] == '#' &&
           xr_word_index("#N/A,#REF!,#NAME?,#NUM!,#VALUE!,#DIV/0!,#Н/Д,#ССЫЛКА!,#ИМЯ?,#ЧИСЛО!,"
                         "#ЗНАЧ!,#ДЕЛ/0!",
                         first) < 0;
}

static bool check_text(xr_text text, xr_error *error)
{
    if (memchr(text.data, '\0', text.size))
        return xr_fail(error, "this is binary data or UTF-16, not rows of text; in a spreadsheet, "
                              "save them as CSV UTF-8");
    for (size_t line = 1; text.data; line++) {
        xr_text piece = xr_next_piece(&text, '\n');
        while (piece.size > 0 && strchr("\r \t", piece.data[piece.size - 1]))
            piece.size--;
        if (memchr(piece.data, '\r', piece.size))
            return xr_fail(
                error, "line %zu: the lines end in CR alone; save the text with LF or CRLF", line);
    }
    return true;
}

bool read_rows(xr_job *job, xr_text text, xr_buffer *out)
{
    table rows = {.job = job,
                  .line = 1,
                  .motions = {.arena = job->arena, .is_exact = true},
                  .tracks = {.arena = job->arena, .is_exact = true}};
    const char *const end = text.data + text.size;
    check_text(text, &job->error);
    while (text.size > 0 && !xr_failed(&job->error)) {
        split_next_row(&rows, xr_skip_bom(text));
        const xr_text taken = rows.cells.all;
        if (rows.cells.count > 0 && !is_comment(&rows.cells))
            take_line(&rows, out);
        else if (rows.columns.meanings[0] < 0 && looks_like_row(&rows.cells, &rows.columns))
            count_note(&rows, rows.line); /* the # may only start a note in the first column */
        for (xr_text rest = taken; rest.data; rows.line++)
            xr_next_piece(&rest, '\n');
        text = xr_between(taken.data + taken.size + (taken.data + taken.size < end), end);
    }
    if (rows.broken_row || (rows.columns.width == 0 && rows.first_title))
        return xr_fail(&job->error,
                       "line %zu: expected 11 columns as xr-skl2txt prints them, or 10 with "
                       "angles; for others, add a row that names some of " COLUMNS,
                       rows.broken_row ? rows.broken_row : rows.first_title);
    if (xr_failed(&job->error) || !check_last_header(&rows))
        return false;
    if (rows.note_count > 0)
        xr_say(job,
               "line %zu: text that belongs to no column is ignored; lines with such text: %zu",
               rows.first_note, rows.note_count);
    return true;
}
