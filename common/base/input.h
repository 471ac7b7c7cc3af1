/* Reads a file or standard input, either whole or a piece at a time. */
#ifndef XR_BASE_INPUT_H
#define XR_BASE_INPUT_H

#include "base/arena.h"
#include "base/buffer.h"
#include "os/file.h"

#define XR_LARGEST_FILE ((size_t)INT32_MAX)

/* Zero it once, then open and close it for each file: its memory is reused. */
typedef struct {
    xr_descriptor descriptor;
    bool regular, ended;
    uint64_t length;  /* of a regular file */
    xr_buffer buffer; /* what was read, less what the caller has removed */
    void *mapping;    /* the whole file, if xr_input_all mapped it into memory */
    /* Unless `end` is 0, the bytes from `offset` up to there are read, wherever the descriptor
     * stands. So several inputs can share one. */
    uint64_t offset, end;
} xr_input;

/* The path `-` is standard input. The messages of these functions do not name the file. */
bool xr_input_open(xr_input *input, const char *path, xr_error *error);
/* Opens an input of `size` bytes that is no file. The caller appends them all to the buffer. */
bool xr_input_open_in_memory(xr_input *input, uint64_t size, xr_error *error);
/* Appends to the buffer until it holds `size` bytes or the input ends. */
bool xr_input_fill(xr_input *input, size_t size, xr_error *error);
/* Gives the whole input, which stays valid until the input is closed. */
bool xr_input_all(xr_input *input, xr_bytes *all, xr_error *error);
/* Fails if these whole lines of the input came through a pipe that has damaged them. xr_input_all
 * checks this itself. */
bool xr_check_piped_bytes(const xr_input *input, xr_bytes bytes, xr_error *error);
void xr_input_close(xr_input *input);
void xr_input_free(xr_input *input);
/* This is xr_input_free in the form that xr_push_cleanup takes. */
void xr_release_input(void *input);

/* Reads a whole file into the arena, with a NUL after it. Its messages name the file. */
bool xr_read_file(xr_arena *arena, const char *path, xr_bytes *bytes, xr_error *error);

#endif
