/* Reading a file or standard input, whole or as it comes. */
#ifndef XR_BASE_INPUT_H
#define XR_BASE_INPUT_H

#include "base/arena.h"
#include "base/buffer.h"

#define XR_LARGEST_FILE ((size_t)INT32_MAX)

/* Zero it once, then open and close it for each file: its memory is reused. */
typedef struct {
    int descriptor;
    bool regular, ended;
    uint64_t length;  /* of a regular file */
    xr_buffer buffer; /* what was read, less what the caller has removed */
    void *mapping;
} xr_input;

/* `-` is standard input. Errors do not repeat the path. */
bool xr_input_open(xr_input *input, const char *path, xr_error *error);
/* Appends to the buffer until it holds `size` bytes or the input ends. */
bool xr_input_fill(xr_input *input, size_t size, xr_error *error);
/* The whole input, valid until it is closed. */
bool xr_input_all(xr_input *input, xr_bytes *all, xr_error *error);
void xr_input_close(xr_input *input);
void xr_input_free(xr_input *input);

/* A file's bytes in the arena, with a NUL after them. Errors name the path. */
bool xr_read_file(xr_arena *arena, const char *path, xr_bytes *bytes, xr_error *error);

#endif
