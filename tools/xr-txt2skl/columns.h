/* Works out what each column of the table holds, from a header row or from how many there are. */
#ifndef XR_TXT2SKL_COLUMNS_H
#define XR_TXT2SKL_COLUMNS_H

#include "cells.h"
#include "cli/run.h"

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

#endif
