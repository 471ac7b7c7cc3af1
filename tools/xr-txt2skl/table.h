/* xr-txt2skl reads its table in three steps: cells.c cuts a row into cells, columns.c works out
 * what each column holds, and rows.c makes a pose of each row. */
#ifndef XR_TXT2SKL_TABLE_H
#define XR_TXT2SKL_TABLE_H

#include "cli/run.h"
#include "model/motion.h"

enum { MOST_CELLS = 256 };

typedef struct {
    xr_text items[MOST_CELLS]; /* without their quotes */
    size_t count;              /* cells up to the last that is not empty; may pass MOST_CELLS */
    size_t width;              /* all cells, with the empty ones at the end */
    char separator;            /* a space stands for any run of blanks */
    xr_text all;               /* the row without its line end; a quoted cell may add lines */
} cells;

/* Guesses the separator from one line alone: a tab, a semicolon, a comma or a space. */
char separator_of(xr_text line);
/* Splits the row that `text` starts with. `table_width` is the `width` of earlier rows, or 0. */
void split_row(xr_text text, char separator, size_t table_width, cells *row);

#define COLUMNS "motion,bone,frame,time,x,y,z,qx,qy,qz,qw,heading,pitch,bank"
enum { MOTION, BONE, FRAME, TIME, X, Y, Z, QX, QY, QZ, QW, HEADING, PITCH, BANK, COLUMN_COUNT };
enum { UNKNOWN = -1, UNNAMED = -2 }; /* such columns are ignored */

typedef struct {
    int32_t meanings[MOST_CELLS]; /* for each column, one of the constants above */
    size_t width;                 /* 0 while no columns are known */
    size_t needed;                /* the cells up to the last one that is not ignored */
    char separator;
} columns;

bool is_number(xr_text cell);
size_t count_numbers(const cells *row);
/* Whether the row names the columns. */
bool is_header(const cells *row);
void take_header(const cells *header, columns *taken);
/* Fails if the header's columns are not enough for a pose, and warns of those that are ignored. */
bool check_header(xr_job *job, const cells *header, size_t line);
/* For a table without a header, assumes the columns that xr-skl2txt prints. Returns false if the
 * row does not have their form. */
bool take_usual_columns(const cells *row, columns *taken);

typedef struct {
    const char *motion, *bone;            /* as typed */
    uint32_t motion_number, track_number; /* from 0, in order of first appearance */
    size_t line;
    bool has_time, has_angles;
    double moment; /* the time if `has_time`, or else the frame */
    xr_pose pose;
    xr_vec3 angles;
} pose_row;

/* Appends a `pose_row` to the buffer for each pose. Titles, notes and comments are skipped. */
bool read_rows(xr_job *job, xr_text text, xr_buffer *rows);

#endif
