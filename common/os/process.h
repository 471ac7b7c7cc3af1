/* What the operating system provides to the running program: its environment, the clock,
 * the tables of text encodings, the standard streams and their terminal, and signals such as
 * Ctrl-C. */
#ifndef XR_OS_PROCESS_H
#define XR_OS_PROCESS_H

#include "system.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns the value of an environment variable, which is empty if it is not set. */
const char *xr_environment(const char *variable);
/* Returns a number that no other running program has. */
uint32_t xr_process_id(void);
/* Returns the time in whole seconds since 1970. */
int64_t xr_clock_seconds(void);
/* Describes a value of errno to the user. */
const char *xr_os_error_text(int number);

typedef enum { XR_CP1251_TO_UTF8, XR_UTF8_TO_CP1251 } xr_recoding;

/* Converts up to the first character that is invalid or that the other encoding lacks, and returns
 * how many bytes of `text` that was. The result is written at `*out`, which needs room for three
 * times `size` bytes and is moved to the end of the result. Most code wants base/text.h instead. */
size_t xr_os_recode(xr_recoding direction, const char *text, size_t size, char **out);

/* A descriptor is the number by which the system knows an open file. */
typedef int xr_descriptor;
enum { XR_NOT_OPEN = -1, XR_STDIN, XR_STDOUT, XR_STDERR };

/* Raises the limit on the number of open files as far as the system allows. */
void xr_allow_many_open_files(void);

typedef struct {
    size_t columns, rows;
} xr_terminal_size;

bool xr_is_terminal(xr_descriptor stream);
/* Returns 80 by 24 if the stream is not a terminal, or the terminal does not tell its size. */
xr_terminal_size xr_size_of_terminal(xr_descriptor stream);
/* Returns false only for terminals that are known to lack 24-bit colour, because most have it
 * without saying so. */
bool xr_terminal_has_true_colour(void);

/* Makes a write to a closed pipe end the program quietly, and makes a write past the limit on file
 * size an ordinary error, so that the unfinished file is removed. */
void xr_set_up_signals(void);

/* Makes Ctrl-C and the other requests to end the program wait, so that a change to several files is
 * not cut short. It applies to this thread and to the threads that it starts. */
xr_held_signals xr_hold_signals(void);
/* Returns whether such a request is waiting, in which case no further work should be started. */
bool xr_is_asked_to_end(const xr_held_signals *held);
/* Undoes xr_hold_signals. If a request was waiting, the program ends here. */
void xr_release_signals(const xr_held_signals *held);

#endif
